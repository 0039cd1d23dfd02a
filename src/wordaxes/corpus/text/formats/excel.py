"""Excel: each row of a visible sheet that has the text fields is a document."""

from collections.abc import Iterator
from itertools import islice
from typing import IO

from wordaxes.corpus.text.cells import Sheet, records_of, sheets_of, text_of
from wordaxes.corpus.text.header import LINES_SEARCHED
from wordaxes.corpus.text.opened import binary_format
from wordaxes.corpus.text.records import Fields, Omitted, Records, key_of, require_fields


def read_excel(content: IO[bytes], path: str, fields: Fields) -> Records:
    is_alone = sum(1 for _ in sheets_of(content, path)) == 1
    for sheet, names in _headed(content, path, fields):
        if sheet.is_hidden:
            yield Omitted(1, "hidden sheet")
        else:
            yield from records_of(
                names, sheet.rows, fields, path if is_alone else f"{path}:{sheet.title}"
            )


def _headed(content: IO[bytes], path: str, fields: Fields) -> Iterator[tuple[Sheet, list[str]]]:
    """Each sheet that has the text fields, with its header, which is read off its rows."""
    wanted, seen = set(map(key_of, fields.text)), list[str]()
    for sheet in sheets_of(content, path):
        for _, row in islice(sheet.rows, LINES_SEARCHED):
            names = list(map(text_of, row))
            if wanted & set(map(key_of, names)):
                if not sheet.is_hidden:
                    require_fields(seen := names, fields, path)
                yield sheet, names
                break
            if not sheet.is_hidden:
                seen = seen or list(filter(None, names))
    require_fields(seen, fields, path)


def _check(content: IO[bytes], path: str, fields: Fields) -> None:
    next(sheet for sheet, _ in _headed(content, path, fields) if not sheet.is_hidden)


FORMAT = binary_format("xlsx", read_excel, _check)
