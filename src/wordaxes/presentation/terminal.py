"""Views as text for a terminal, and answers as JSON."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import pandas as pd

from wordaxes.analysis.reading.quotations import published
from wordaxes.analysis.views.blocks import Column, Item, Link, Quote, Row, Table, View

# The characters of a bar, and those that the lists of one row share.
BAR_WIDTH, LISTS_WIDTH = 12, 76
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def as_text(lines: Iterable[str]) -> str:
    """A corpus may hold control characters, which a terminal would obey."""
    return "\n".join(_CONTROL.sub("\ufffd", line) for line in lines)


def as_json(answer: dict[str, Any]) -> str:
    def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
        frame = published(frame)
        return frame.astype(object).where(frame.notna(), None).to_dict("records")

    return json.dumps(answer, default=records, indent=1)


def lines_of(view: View, top: int | None) -> Iterator[str]:
    """The view with the `top` rows of each table."""
    yield from filter(None, [view.title, view.answer])
    yield from filter(None, map(_joined, view.lines))
    for table in (table.first(top) for table in view.tables):
        yield from ["", table.title] if table.title else [""]
        if len(table.rows):
            yield from _table_lines(table)
        if table.omission or not table.total:
            yield f"  {table.omission} --top all shows all." if table.total else "  None."


def _table_lines(table: Table) -> Iterator[str]:
    """Sentences are too long for a column, so they and the lists beside them stand below."""
    rows = table.rows.to_dict("records")
    looks = {column.look for column in table.columns}
    long = ("quotation", "remark", "several") if "quotation" in looks else ("remark",)
    below = [column for column in table.columns if column.look in long]
    beside = [
        column for column in table.columns if column not in below and column.look != "address"
    ]
    lists = sum(column.look == "several" for column in beside)
    columns: list[list[str]] = []
    for column in beside:
        texts = [column.heading, *(_cell(column, row, lists) for row in rows)]
        if table.rows_per_axis and not columns:
            texts[1:] = ("" if at % table.rows_per_axis else t for at, t in enumerate(texts[1:]))
        columns.append(_padded(texts, is_right=column.look in ("number", "left")))
        if column.bar and lists < 2:
            lengths = (table.rows[column.bar] / table.rows[column.bar].max()).fillna(0).clip(0, 1)
            columns.append(_padded(["", *("█" * math.ceil(BAR_WIDTH * n) for n in lengths)], False))
    heading, *lines = (f"  {'  '.join(cells)}".rstrip() for cells in zip(*columns, strict=True))
    yield heading
    for line, row in zip(lines, rows, strict=True):
        yield line
        for column in (column for column in below if column.cell(row)):
            if isinstance(quote := column.cell(row)[0], Quote):
                # Of several sentences, the first is enough for a screen.
                texts = [_text(quote), *([quote.source.text] if quote.source else [])]
            else:
                heading = f"{column.heading}: " if column.look == "several" else ""
                texts = [heading + _cell(column, row, 1)]
            yield from (f"      {text}" for text in texts)


def _cell(column: Column, row: Row, lists: int) -> str:
    texts = list(map(_text, column.cell(row)))
    if column.look != "several":
        return "".join(texts)
    fitting = 1
    while fitting < len(texts) and len(", ".join(texts[: fitting + 1])) <= LISTS_WIDTH // lists:
        fitting += 1
    return ", ".join(map(_text, column.shortened(row, fitting)))


def _joined(items: Sequence[Item]) -> str:
    """A paragraph, with commas between links that follow one another."""
    text = ""
    for item, following in zip(items, [*items[1:], ""], strict=False):
        is_run = isinstance(item, Link) and isinstance(following, Link)
        text += _text(item) + (", " if is_run else " ")
    return text.strip()


def _text(item: Item) -> str:
    if isinstance(item, Quote):
        return "".join(f"[[{piece}]]" if at % 2 else piece for at, piece in enumerate(item.pieces))
    return f"{item.text} {item.after}".rstrip() if isinstance(item, Link) else item


def _padded(texts: list[str], is_right: bool) -> list[str]:
    widths = list(map(cache(_width), texts))
    widest = max(widths)
    gaps = zip(texts, (" " * (widest - width) for width in widths), strict=True)
    return [gap + text if is_right else text + gap for text, gap in gaps]


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(unicodedata.category(letter) == "Mn" for letter in text)
