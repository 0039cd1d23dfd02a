"""A table beside the corpus, with a row for each document, file, or value of a field."""

import csv
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wordaxes.corpus.metadata.fields import Column
from wordaxes.corpus.metadata.keys import KEY_HEADINGS, Key, find_key, spelled
from wordaxes.corpus.text.cells import sheets_of, text_of
from wordaxes.corpus.text.delimited import SEPARATORS, Row, read_lines, read_rows
from wordaxes.corpus.text.formats import excel
from wordaxes.corpus.tokens.encodings import AUTO
from wordaxes.errors import InputError, at_line, excerpt

MAX_CHARACTERS = 500_000_000
_CELLS = re.compile(f"[{SEPARATORS}]")


class MetadataTable(NamedTuple):
    name: str
    # The filled rows under each separator that it may have, or of each of its sheets.
    readings: list[list[Row]]


class Join(NamedTuple):
    # The fields by which the rows found their documents, unless that was by ids or file names.
    by: str
    # Each document's new fields, by its place.
    fields: dict[int, dict[str, str]]


def addition_of(
    table: Any,
    pattern: str | Sequence[str],
    date_field: str | None = None,
    date_format: str | None = None,
    encoding: str = AUTO,
    encodings: Mapping[str, str] = {},
) -> dict[str, Any]:
    """The arguments with which `describe` gives the documents the fields that a user adds."""
    sources = table if isinstance(table, list | tuple) else [table]
    tables = [
        table_of(source, encodings.get(str(source), encoding))
        for source in sources
        if source is not None
    ]
    patterns = [pattern] if isinstance(pattern, str) else list(pattern)
    dating = {"date_field": date_field, "date_format": date_format}
    return {"tables": tables, "patterns": patterns, **dating}


def table_of(source: Any, encoding: str) -> MetadataTable:
    """Read a path, or a DataFrame, whose index counts as a column if it is no mere numbering."""
    if isinstance(source, str | os.PathLike):
        path = os.path.expanduser(source)
        if path.lower().endswith(excel.FORMAT.suffixes):
            return MetadataTable(path, _sheets(path))
        lines = read_lines(path, encoding, MAX_CHARACTERS, "corpus.metadata.encoding")
        csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
        marks = (mark for mark in SEPARATORS if any(mark in line for line in lines[:100]))
        return MetadataTable(
            path, [[r for r in read_rows(lines, mark) if any(r.cells)] for mark in marks]
        )
    frame = source.reset_index(drop=source.index.name is None and source.index.dtype.kind == "i")
    cells = frame.convert_dtypes().astype("string").fillna("").to_numpy().tolist()
    rows = [list(map(str, frame.columns)), *cells]
    return MetadataTable(
        "The DataFrame", [[Row(line, row) for line, row in enumerate(rows, start=1)]]
    )


def _sheets(path: str) -> list[list[Row]]:
    readings = []
    with open(path, "rb") as content:
        try:
            for sheet in sheets_of(content, path):
                rows = (Row(n, [text_of(cell).strip() for cell in row]) for n, row in sheet.rows)
                readings += [] if sheet.is_hidden else [[row for row in rows if any(row.cells)]]
        except InputError:
            raise
        except Exception as error:
            # openpyxl passes on whatever its zip and XML readers raise.
            remedy = "Save it again from Excel, with no password, or as CSV."
            raise InputError(f"{path} is unreadable as Excel ({error}).\n{remedy}") from None
    # A sheet's row ends with its last filled cell.
    for filled in readings:
        width = max((len(row.cells) for row in filled), default=0)
        for row in filled:
            row.cells.extend([""] * (width - len(row.cells)))
    return readings


def join_table(
    table: MetadataTable,
    ids: Sequence[str],
    sources: Sequence[str],
    known: Mapping[str, Column],
    works: Column | None = None,
) -> Join:
    """`known` are the fields that the documents have so far, by their names in lower case."""
    key = find_key(table.readings, ids, sources, known, works or [])
    if key is None:
        or_fields = f", or of one of their fields: {', '.join(known)}" if known else ""
        raise InputError(
            f"No column of {table.name} names the documents.\nGive it one of ids or file names, "
            f"such as {excerpt(os.path.basename(ids[0]))}{or_fields}. A table that goes by a "
            "field must come after the one that gives that field."
        )
    first = next(at for at, row in enumerate(key.rows) if key.name_in(row) in key.documents)
    header = key.header or _header(table.name, key.rows[:first], key.rows[first], key.columns[0])
    names = [cell.casefold() for cell in header.cells if cell]
    if len(set(names)) < len(names):
        place = at_line(table.name, header.line)
        raise InputError(f"{place}: two columns have one name.\nRename one.")
    by = " and ".join(header.cells[column] for column in key.columns) if key.header else ""
    fields: dict[int, dict[str, str]] = {}
    for row in key.rows[first:]:
        if row.cells == header.cells:
            continue
        place = at_line(table.name, row.line)
        _check_row(place, row, header, key)
        cells = enumerate(zip(header.cells, row.cells, strict=False))
        values = {
            name: cell for at, (name, cell) in cells if at not in key.columns and name and cell
        }
        documents = key.documents.get(key.name_in(row), [])
        if any(fields.setdefault(at, values) != values for at in documents):
            remedy = f" {by}." if by else ", and give the folder too where files share a name."
            raise InputError(
                f"{place}: {excerpt(row.cells[key.columns[0]])} names a document that has another "
                f"row.\nKeep one row for each{remedy}"
            )
    return Join(by, fields)


def _check_row(place: str, row: Row, header: Row, key: Key) -> None:
    swallowed = (line for cell in row.cells for line in cell.split("\n")[1:])
    rows = (Row(0, [cell.strip() for cell in _CELLS.split(line)]) for line in swallowed)
    if any(key.name_in(other) in key.documents for other in rows):
        raise InputError(f"{place}: a quote opens in this row and takes in the next.\nEnd it.")
    if any(row.cells[len(header.cells) :]):
        cause = f"{place}: this row has more cells than the header."
        raise InputError(f"{cause}\nPut a cell that holds the separator in double quotes.")


def _header(name: str, above: list[Row], first: Row, key: int) -> Row:
    """`above` the first row that names a document may stand a title, and rows that name none."""
    filled = sum(map(bool, first.cells))
    wide = [row for row in above if sum(map(bool, row.cells)) >= max(filled - 1, 2)]
    headed = [row for row in wide if spelled(row.cell(key)) in KEY_HEADINGS]
    # Where the rows have a number, the header has none, and a title with a comma may have one.
    worded = [row for row in wide if not any(re.search(r"\d{3}", cell) for cell in row.cells)]
    full = [row for row in worded or wide if len(row.cells) >= len(first.cells)]
    header = next(iter(headed or full or above[-1:]), None)
    if header is None:
        cause = f"{at_line(name, first.line)}: this row is a document's, and no header is above it."
        raise InputError(f"{cause}\nAdd a line that names the columns, such as file,year,speaker.")
    return header
