"""CSV and its kin: a header, and a document in each row."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice

from wordaxes.corpus.text import records
from wordaxes.corpus.text.header import LINES_SEARCHED, NO_SEPARATOR, Header, find_header
from wordaxes.corpus.text.records import (
    BrokenRecord,
    Fields,
    Format,
    Record,
    record_of,
    refuse_repeats,
    require_fields,
)
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.errors import at_line, counted

Line = tuple[int, str]


def read_csv(file: TextFile, fields: Fields) -> Iterator[Record | BrokenRecord]:
    csv.field_size_limit(2 * records.MAX_RECORD_CHARACTERS + 2)
    lines = records.lines_of(file)
    top = list(islice(lines, LINES_SEARCHED))
    texts = [text for _, text in top]
    header = find_header(texts, fields.text) or find_header(texts)
    if header is None:
        return
    place = at_line(file.path, top[header.row][0])
    require_fields(header.names, fields, place)
    refuse_repeats(header.names, fields, place)
    width = len(header.names)
    for line, cells in _Rows(file.path, header, top[header.row + 1 :], lines):
        if cells is None:
            yield BrokenRecord(
                line, "a quote opens in this row, and doesn't close at the end of a cell"
            )
        elif not any(map(str.strip, cells)) or [c.strip() for c in cells[:width]] == header.names:
            continue  # Files that were joined repeat their header.
        elif len(cells) < width or any(map(str.strip, cells[width:])):
            yield BrokenRecord(
                line,
                f"{counted(len(cells), 'cell')}, but the header has {width}. Text that holds "
                f"{header.separator!r} or a line break must be in double quotes",
            )
        else:
            yield record_of(dict(zip(header.names, cells, strict=False)), fields, file.path, line)


class _Rows:
    """Each row's first line, and its cells, or None where its quotes don't match."""

    def __init__(self, path: str, header: Header, top: list[Line], rest: Iterator[Line]) -> None:
        self._path = path
        self._separator = header.separator
        self._width = len(header.names)
        self._waiting = deque(top)
        self._rest = rest

    def __iter__(self) -> Iterator[tuple[int, list[str] | None]]:
        while first := self._peek():
            taken: list[Line] = []
            cells = self._bare_row() if '"' in first[1] else None
            if cells is None:
                cells = self._parse(self._take(taken))
            if cells is None:
                # Only the first line is given up, since the others may be rows of their own.
                self._waiting.extendleft(reversed(taken[1:]))
                if self._separator == NO_SEPARATOR and len(taken) == 1:
                    cells = [first[1]]
            yield first[0], cells

    def _bare_row(self) -> list[str] | None:
        """Tabs often separate cells with no quoting, and then a quote in the text opens nothing.

        A line is a whole row if it has all of the row's tabs, and so has the next.
        """
        if self._separator != "\t" or self._waiting[0][1].count("\t") + 1 < self._width:
            return None
        first = self._waiting.popleft()
        following = self._peek()
        if following and following[1].count("\t") != first[1].count("\t"):
            self._waiting.appendleft(first)
            return None
        return self._parse(iter([first[1]])) or first[1].rstrip("\n").split("\t")

    def _parse(self, lines: Iterator[str]) -> list[str] | None:
        rows = csv.reader(lines, delimiter=self._separator, skipinitialspace=True, strict=True)
        try:
            return next(rows)
        except csv.Error:
            return None

    def _take(self, taken: list[Line]) -> Iterator[str]:
        characters = 0
        while self._peek():
            taken.append(self._waiting.popleft())
            characters += len(taken[-1][1])
            if characters > records.MAX_RECORD_CHARACTERS + 1:
                raise records.too_long(self._path, taken[0][0])
            # Spaces after a row's last quote are no fault.
            text = taken[-1][1]
            yield text.rstrip(" \n") + "\n" if text.endswith(" \n") else text

    def _peek(self) -> Line | None:
        if not self._waiting:
            self._waiting.extend(islice(self._rest, 1))
        return self._waiting[0] if self._waiting else None


FORMAT = Format("csv", read_csv, (".csv", ".tsv", ".tab"))
