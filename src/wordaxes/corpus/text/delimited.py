"""Lines to rows of cells, for every table that a user gives: documents, metadata or pairs."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordaxes.corpus.tokens.opening import read_whole

SEPARATORS = "\t;,|"


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_lines(path: str, encoding: str, most: int, setting: str) -> list[str]:
    """A table that fits in memory, of at `most` so many characters. `setting` sets its encoding."""
    return [f"{line}\n" for line in read_whole(path, encoding, most, setting).split("\n")]


def read_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Each row with its first line, from 1. A quoted cell may run over several lines."""
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    for cells in reader:
        yield Row(line, [cell.strip() for cell in cells])
        line = reader.line_num + 1


def cells_of(line: str, separator: str) -> list[str]:
    """The cells of one line, without the empty ones at its end."""
    try:
        cells = next(read_rows([line], separator)).cells
    except csv.Error:
        cells = [line.strip()]
    while cells and not cells[-1]:
        cells.pop()
    return cells
