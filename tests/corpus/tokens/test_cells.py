import numpy as np
import pytest

from wordaxes.corpus.tokens.lines import Lines

PIECES = ["a", "b", "é", "糖", " ", "\0", "\x0b", "\r", "\t", "\t", "\n", "abcdefgh"]


@pytest.mark.parametrize("seed", range(20))
def test_lines_are_split_as_python_splits_them(seed):
    random = np.random.default_rng(seed)
    text = "".join(PIECES[at] for at in random.integers(len(PIECES), size=600)) + "\n"
    wanted = [line.encode() for line in text.split("\n")[:-1]]
    lines = Lines(memoryview(text.encode()), 1)
    assert [lines.line(row).encode() for row in range(len(lines))] == [x.strip() for x in wanted]
    assert lines.width.tolist() == [line.count(b"\t") + 1 for line in wanted]
    assert lines.filled.tolist() == [line.rstrip().count(b"\t") + 1 for line in wanted]
    for index in range(3):
        cells = [line.decode().split("\t")[: index + 1][-1] for line in wanted]
        column = lines.column(index, np.arange(len(lines)))
        assert column.to_pylist() == cells
        assert len(column.dictionary) == len(set(cells))


def test_cells_with_one_key_stay_apart():
    # The Thue-Morse sequence and its opposite collide under any polynomial modulo 2⁶⁴.
    first, second = ("".join(pair[n.bit_count() % 2] for n in range(2048)) for pair in ("ab", "ba"))
    lines = Lines(memoryview(f"{first}\n{second}\n".encode()), 1)
    assert lines.column(0, np.arange(2)).to_pylist() == [first, second]
