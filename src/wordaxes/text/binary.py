"""Word, PDF, Excel and Parquet files, each through its usual library."""

import logging
import os
import zipfile
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, time
from itertools import chain, islice
from typing import Any

from wordaxes.corpus.opening import TextFile
from wordaxes.errors import InputError
from wordaxes.text.header import LINES_SEARCHED
from wordaxes.text.records import Broken, Fields, Record, key_of, record_of, require_fields

# Word's and Excel's files are zip archives, which may unpack to a thousand times their size.
MAX_UNPACKED_BYTES = 2_000_000_000
Records = Iterator[Record | Broken]
Row = tuple[int, Sequence[object]]


def read_binary(file: TextFile, fields: Fields, format: str) -> Records:
    try:
        yield from FORMATS[format](file.path, fields)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # Each library has exception classes of its own.
        yield Broken(1, f"this can't be read as {format} ({error})")


def why_unreadable(path: str, format: str, text_fields: Sequence[str]) -> str:
    """Empty if its first document can be read."""
    try:
        next(FORMATS[format](path, Fields(list(text_fields), None), first=True), None)
    except MemoryError:
        raise
    except Exception as error:
        return str(error).partition("\n")[0].removeprefix(path).strip(":,. ") or "it is damaged"
    return ""


def _word(path: str, fields: Fields, first: bool = False) -> Records:
    """The body's paragraphs, with those of its tables and its tracked insertions."""
    import docx

    _require_small(path)
    body = docx.Document(path).element.body
    # A text box is a paragraph within a paragraph, and is stored twice.
    paragraphs = body.xpath(".//w:p[not(ancestor::w:p)]")
    runs = "./w:r | ./*[not(self::w:del or self::w:moveFrom)]/w:r"
    yield Record(1, path, ["".join(r.text for r in p.xpath(runs)) + "\n\n" for p in paragraphs])


def _pdf(path: str, fields: Fields, first: bool = False) -> Records:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    pages = list(PdfReader(path).pages)
    yield Record(1, path, [] if first else [page.extract_text().strip() + "\n" for page in pages])


def _excel(path: str, fields: Fields, first: bool = False) -> Records:
    """Each sheet that has the text fields. A cell is its value, and never its formula."""
    from openpyxl import load_workbook

    _require_small(path)
    book, wanted = load_workbook(path, read_only=True, data_only=True), {*map(key_of, fields.text)}
    seen: list[str] = []
    try:
        for sheet in book.worksheets:
            sheet.reset_dimensions()
            rows = enumerate(sheet.iter_rows(values_only=True), start=1)
            for _, row in islice(rows, LINES_SEARCHED):
                names = list(map(_cell, row))
                if wanted <= set(map(key_of, names)):
                    source = path if len(book.worksheets) == 1 else f"{path}:{sheet.title}"
                    yield from _table(names, rows, fields, source)
                    seen = names
                    break
                seen = seen or list(filter(None, names))
    finally:
        book.close()
    require_fields(seen, fields, path)


def _parquet(path: str, fields: Fields, first: bool = False) -> Records:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as file:
        rows = chain.from_iterable(batch.to_pylist() for batch in file.iter_batches(1000))
        cells = ((number, list(row.values())) for number, row in enumerate(rows, start=1))
        yield from _table(file.schema_arrow.names, cells, fields, path)


def _table(names: list[str], rows: Iterator[Row], fields: Fields, path: str) -> Records:
    require_fields(names, fields, path)
    for number, row in rows:
        if any(cells := list(map(_cell, row))) and cells != names:
            yield record_of(dict(zip(names, cells, strict=False)), fields, path, number)


def _cell(value: Any) -> str:
    """Excel keeps a day as its midnight, and pandas a year with gaps as 1990.0."""
    if value is None or value != value or isinstance(value, bytes):
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list):
        return "\n\n".join(map(_cell, value))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _require_small(path: str) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.\n"
                "Save it as CSV or text."
            )


FORMATS: dict[str, Callable[..., Records]] = {
    "docx": _word,
    "pdf": _pdf,
    "xlsx": _excel,
    "parquet": _parquet,
}


def binary_format(path: str) -> str | None:
    """By its suffix, or for a PDF, its first bytes."""
    with open(path, "rb") as file:
        suffix = "pdf" if file.read(5) == b"%PDF-" else os.path.splitext(path)[1][1:].lower()
    return suffix if suffix in FORMATS else None
