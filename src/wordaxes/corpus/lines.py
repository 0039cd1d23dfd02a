"""A file as blocks of lines, split into columns by Arrow."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordaxes.corpus.opening import TextFile
from wordaxes.errors import InputError, at_line

BLOCK_CHARACTERS = 4_000_000
# Past this the file has no sentence breaks that we know, and reading on would exhaust memory.
MAX_SENTENCE_CHARACTERS = 16_000_000

Flags = NDArray[np.bool_]
Rows = NDArray[np.int64]


class Lines:
    """Whole lines of one file. `first` is the number, in the file, of the first of them."""

    def __init__(self, raw: pa.Array, first: int) -> None:
        self.raw = raw
        self.first = first
        self.text = pc.ascii_trim_whitespace(raw)
        self.blank: Flags = pc.binary_length(self.text).to_numpy() == 0
        fields = pc.split_pattern(raw, "\t")
        self._cells = fields.values
        self._offsets = fields.offsets.to_numpy()
        self.width = np.diff(self._offsets)
        # A spreadsheet pads every line with tabs to the width of the widest.
        self.filled = pc.count_substring(pc.ascii_rtrim_whitespace(raw), "\t").to_numpy() + 1

    def __len__(self) -> int:
        return len(self.raw)

    def start_with(self, prefix: str) -> Flags:
        return pc.starts_with(self.text, prefix).to_numpy(zero_copy_only=False)

    def matching(self, pattern: str, among: Flags) -> Flags:
        """Which of the lines `among` match a regular expression, in any letter case."""
        rows = np.flatnonzero(among)
        found = pc.match_substring_regex(self.text.take(rows), pattern, ignore_case=True)
        flags = np.zeros(len(self), bool)
        flags[rows] = found.to_numpy(zero_copy_only=False)
        return flags

    def column(self, index: int, rows: Rows) -> pa.Array:
        """One cell of each row. A row that is too short gives its last."""
        return self._cells.take(self._offsets[rows] + np.minimum(index, self.width[rows] - 1))

    def line(self, row: int) -> str:
        return self.text[row].as_py()


class LineStream:
    """Blocks of lines, each led by whatever the reader handed back from the block before."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._held = pa.array([], pa.string())
        self._first = 1
        self.at_end = False

    def __iter__(self) -> Iterator[Lines]:
        unfinished = ""
        while not self.at_end:
            if self._held.nbytes + len(unfinished) > MAX_SENTENCE_CHARACTERS:
                raise InputError(
                    f"{at_line(self._file.path, self._first)}: no sentence ends within "
                    f"{MAX_SENTENCE_CHARACTERS:,} characters of here.\n"
                    "Put each token on a line, and <s> tags or an empty line between sentences."
                )
            block = self._file.read(BLOCK_CHARACTERS)
            self.at_end = len(block) < BLOCK_CHARACTERS
            text = unfinished + block
            if not self.at_end:
                text, newline, unfinished = text.rpartition("\n")
                if not newline:
                    continue
            lines = Lines(pa.concat_arrays([self._held, self._split(text)]), self._first)
            self.hand_back(lines, len(lines))
            yield lines

    def hand_back(self, lines: Lines, row: int) -> None:
        """Have the lines from `row` on lead the next block, as their sentence may go on there."""
        self._held = pa.concat_arrays([lines.raw.slice(row)])
        self._first = lines.first + row

    def _split(self, text: str) -> pa.Array:
        # Each file that Windows saved, and that was joined to this one, starts with a BOM.
        data = text.removeprefix("\ufeff").replace("\n\ufeff", "\n").encode()
        return pc.split_pattern(pa.array([data], pa.binary()), "\n").values.view(pa.string())


def map_cells(cells: pa.Array, function: Callable[[str], int]) -> Rows:
    """Apply a function once to each distinct cell."""
    encoded = pc.dictionary_encode(cells)
    values = np.array([function(cell) for cell in encoded.dictionary.to_pylist()], np.int64)
    return values[encoded.indices.to_numpy()]
