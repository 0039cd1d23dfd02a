"""Rows whose cells have types, as those of Excel and Parquet do."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from typing import IO, Any, NamedTuple

from wordaxes.corpus.text.opened import require_zipped
from wordaxes.corpus.text.records import Fields, Records, key_of, record_of, refuse_repeats

Row = tuple[int, Sequence[object]]
# Excel's escape for a character that XML can't hold, such as a carriage return.
_ESCAPE = re.compile(r"_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")


class Sheet(NamedTuple):
    title: str
    is_hidden: bool
    rows: Iterator[Row]


def sheets_of(content: IO[bytes], path: str) -> Iterator[Sheet]:
    """A cell is its value, and never its formula. An error such as #N/A is no value."""
    from openpyxl import load_workbook

    require_zipped(content, path)
    book = load_workbook(content, read_only=True, data_only=True)
    try:
        for sheet in book.worksheets:
            sheet.reset_dimensions()
            rows = (list(map(_value_of, row)) for row in sheet.iter_rows())
            yield Sheet(sheet.title, sheet.sheet_state != "visible", enumerate(rows, start=1))
    finally:
        book.close()


def _value_of(cell: Any) -> object:
    if cell.data_type == "e":
        return None
    if isinstance(cell.value, str):
        return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), cell.value)
    return cell.value


def records_of(names: list[str], rows: Iterable[Row], fields: Fields, path: str) -> Records:
    """`names` are the header's."""
    refuse_repeats(names, fields, path)
    is_text = [key_of(name) in map(key_of, fields.text) for name in names]
    for number, row in rows:
        cells = [text_of(value, flag) for value, flag in zip(row, is_text, strict=False)]
        if any(cells) and cells != names:
            yield record_of(dict(zip(names, cells, strict=False)), fields, path, number)


def text_of(value: Any, is_text: bool = False) -> str:
    """Excel keeps a day as its midnight, and pandas a year with gaps as 1990.0."""
    if value is None or value != value or isinstance(value, bytes):
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list):
        items = list(map(text_of, value))
        return "\n\n".join(items) if is_text else json.dumps(items, ensure_ascii=False)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
