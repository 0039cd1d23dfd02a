"""Find a table's header, and with it the separator, under whatever title stands above it."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from wordaxes.text.records import key_of

SEPARATORS = "\t;,|"
# The separator of a table with one column, whose commas are all part of its text.
NO_SEPARATOR = "\x1f"
LINES_SEARCHED = 50
_LONGEST_HEADER = 100_000


@dataclass(frozen=True)
class Header:
    # Its place among the lines.
    row: int
    separator: str
    names: list[str]


def find_header(lines: Sequence[str], text_fields: Sequence[str]) -> Header | None:
    """The first line that names a text field. One that has no other cell may be a title."""
    wanted = set(map(key_of, text_fields))
    named = [each for each in _readings(lines) if wanted & set(map(key_of, each.names))]
    if not named:
        return None
    first = named[0]
    if len(first.names) > 1:
        return first
    below = (each for each in named if len(each.names) > 1 and fits_rows(each, lines))
    return next(below, first)


def likely_header(lines: Sequence[str]) -> Header | None:
    """For a message on a table that names no text field: the first line that its rows fit."""
    readings = _readings(lines)
    wide = (each for each in readings if len(each.names) > 1 and fits_rows(each, lines))
    return next(wide, readings[0] if readings else None)


def fits_rows(header: Header, lines: Sequence[str]) -> bool:
    """Whether there are rows below the header, and most of them are as wide as it."""
    rows = csv.reader(lines[header.row :], delimiter=header.separator, skipinitialspace=True)
    try:
        width, *widths = [len(cells) for cells in rows if any(map(str.strip, cells))]
    except csv.Error:
        return False
    return 3 * widths.count(width) >= 2 * len(widths) > 0


def _readings(lines: Sequence[str]) -> list[Header]:
    """Each line, split by the separator that gives it most cells."""
    found = []
    for row, line in enumerate(lines[:LINES_SEARCHED]):
        if len(line) > _LONGEST_HEADER or re.match(r'"?sep=.', line, re.IGNORECASE):
            continue
        splits = {mark: _split(line, mark) for mark in NO_SEPARATOR + SEPARATORS}
        separator = max(splits, key=lambda mark: len(splits[mark]))
        names = splits[separator]
        while names and not names[-1]:
            names.pop()
        if names:
            found.append(Header(row, separator, names))
    return found


def _split(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]
