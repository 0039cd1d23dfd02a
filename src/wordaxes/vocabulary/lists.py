"""The lists of targets and contexts, in the order of the matrices' rows and columns."""

from collections.abc import Iterable
from pathlib import Path

from wordaxes.textfiles import write_tsv


def write_word_counts(path: str, counts: Iterable[tuple[str, int]]) -> None:
    write_tsv(path, ["word", "count"], counts)


def read_word_counts(path: str) -> dict[str, int]:
    # Nearly every job reads one, and a dict for each row would take four times as long.
    cells = Path(path).read_text(encoding="utf-8").split()
    return dict(zip(cells[2::2], map(int, cells[3::2]), strict=True))


def read_word_rows(path: str) -> dict[str, int]:
    return {word: row for row, word in enumerate(read_word_counts(path))}
