"""Which columns of a table say what documents each row is about."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple
from unicodedata import normalize

from wordaxes.corpus.metadata.fields import Column
from wordaxes.corpus.metadata.values import folded
from wordaxes.corpus.text.delimited import Row
from wordaxes.corpus.text.records import whole_number
from wordaxes.portable import slashed

KEY_HEADINGS = ("id", "file", "filename", "file_name", "file name", "path", "document", "source")
ROWS_SAMPLED, ROWS_ABOVE_HEADER = 2_000, 20

Name = tuple[str, ...]


class Key(NamedTuple):
    # The table's rows, under the separator that gives this key.
    rows: list[Row]
    columns: list[int]
    # The places of the documents that each name in those columns means.
    documents: Mapping[Name, list[int]]
    # If the columns are fields of the documents, the row that says so.
    header: Row | None = None

    def name_in(self, row: Row) -> Name:
        if self.header:
            return tuple(folded(row.cell(column)) for column in self.columns)
        name = _exactly(row.cell(self.columns[0]))
        return (name if (name,) in self.documents else name.casefold(),)

    @property
    def names(self) -> set[Name]:
        return set(map(self.name_in, self.rows))

    @property
    def hits(self) -> int:
        return len(self.names & self.documents.keys())


def find_key(
    readings: Sequence[list[Row]],
    ids: Sequence[str],
    sources: Sequence[str],
    fields: Mapping[str, Column],
    works: Column,
) -> Key | None:
    """A column of ids or file names, or else columns that are headed by some of the `fields`."""
    named = _names(ids, sources, works)
    of_names = (Key(rows, [column], named) for rows in readings for column in _columns(rows))
    by_name = max((key for key in of_names if key.hits), key=_fitness, default=None)
    if by_name and _has_usual_heading(by_name):
        return by_name
    of_fields = (key for rows in readings for key in _by_fields(rows, fields))
    by_field = next((key for key in of_fields if key.hits), None)
    if by_name is None or by_field is None:
        return by_name or by_field
    # A year of birth may happen to be some document's id, and a speaker's name that of a file.
    is_numbers = all(name.isdigit() for (name,) in by_name.names & named.keys())
    is_chance = by_name.columns == by_field.columns or 2 * by_name.hits < by_field.hits
    is_first = by_field.columns[0] < by_name.columns[0]
    return by_field if is_chance or (is_numbers and is_first) else by_name


def spelled(name: str) -> str:
    return _exactly(name).casefold()


@lru_cache(1_000)
def _exactly(name: str) -> str:
    return normalize("NFC", whole_number(name)).replace("\\", "/").removeprefix("./")


def _names(ids: Sequence[str], sources: Sequence[str], works: Column) -> dict[Name, list[int]]:
    """The documents that each name may mean: an id, a work, or a path's end, with any suffixes.

    Letter case counts only between names that differ in nothing else.
    """
    by_id: dict[Name, list[int]] = {}
    by_source: dict[str, list[int]] = {}
    for place, (identifier, source) in enumerate(zip(ids, sources, strict=True)):
        by_id.setdefault((_exactly(identifier),), []).append(place)
        by_source.setdefault(_exactly(source), []).append(place)
    for place, work in enumerate(works):
        if work and work != ids[place]:
            by_id.setdefault((_exactly(work),), []).append(place)
    by_end: dict[Name, list[int]] = {}
    for source, places in by_source.items():
        parts = PurePath(source).parts
        ends = {slashed(os.path.join(*parts[start:])) for start in range(len(parts))}
        for _ in range(2):
            ends |= {os.path.splitext(end)[0] for end in ends}
        for end in ends:
            by_end.setdefault((end,), []).extend(places)
    exact = by_end | by_id
    alike = Counter(name.casefold() for (name,) in exact)
    return {
        (name if alike[name.casefold()] > 1 else name.casefold(),): places
        for (name,), places in exact.items()
    }


def _columns(rows: list[Row]) -> range:
    """There are none under a separator that leaves most rows whole."""
    widths = Counter(len(row.cells) for row in rows[:ROWS_SAMPLED])
    width = widths.most_common(1)[0][0] if rows else 0
    return range(width if width > 1 else 0)


def _has_usual_heading(key: Key) -> bool:
    return any((heading,) in key.names for heading in KEY_HEADINGS)


def _fitness(key: Key) -> tuple[bool, int, int]:
    return _has_usual_heading(key), key.hits, len(_columns(key.rows))


def _by_fields(rows: list[Row], fields: Mapping[str, Column]) -> Iterator[Key]:
    """Each field that tells the rows apart, and then all of them, as a country and a year do."""
    for place, header in enumerate(rows[:ROWS_ABOVE_HEADER]):
        headings = [cell.casefold() for cell in header.cells]
        columns = [column for column, heading in enumerate(headings) if heading in fields]
        if not columns or sum(map(bool, headings)) < 2:
            continue
        below = [row for row in rows[place + 1 :] if row.cells != header.cells]
        distinct = {tuple(row.cells) for row in below}
        telling = [[column] for column in columns if _tells_apart(distinct, column)]
        for chosen in [*telling, columns]:
            documents: dict[Name, list[int]] = {}
            values = zip(*(fields[headings[column]] for column in chosen), strict=True)
            for document, own in enumerate(values):
                if all(own):
                    documents.setdefault(tuple(map(folded, own)), []).append(document)
            yield Key(below, chosen, documents, header)


def _tells_apart(rows: set[tuple[str, ...]], column: int) -> bool:
    values = [folded(cells[column]) for cells in rows if any(cells[column : column + 1])]
    return len(set(values)) == len(values)
