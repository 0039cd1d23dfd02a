"""Answers as text for a terminal, and as JSON."""

from __future__ import annotations

import json
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

BAR_WIDTH = 12
WORDS_AROUND = 14
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def as_text(lines: Iterable[str]) -> str:
    """A corpus may hold control characters, which a terminal would obey."""
    return "\n".join(_CONTROL.sub("\ufffd", line) for line in lines)


def as_json(answer: dict[str, Any]) -> str:
    def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
        return frame.astype(object).where(frame.notna(), None).to_dict("records")

    return json.dumps(answer, default=records, indent=1)


def table(frame: pd.DataFrame, empty: str, bar: str = "", decimals: int = 2) -> list[str]:
    """With `bar`, that column is also drawn."""
    if frame.empty:
        return [f"  {empty}"]
    columns = []
    for name in frame:
        show = chance if name in ("p", "q") else partial(_cell, decimals=decimals)
        cells = [name.replace("_", " "), *map(show, frame[name].tolist())]
        widths = list(map(cache(_width), cells))
        widest = max(widths)
        gaps = [" " * (widest - width) for width in widths]
        numeric = frame[name].dtype.kind in "if"
        columns.append([g + c if numeric else c + g for c, g in zip(cells, gaps, strict=True)])
    if bar:
        lengths = frame[bar] / frame[bar].max() * BAR_WIDTH
        bars = [("█" * math.ceil(length)).ljust(BAR_WIDTH) for length in [0, *lengths]]
        numbers = max(at for at, name in enumerate(frame) if frame[name].dtype.kind in "if")
        columns.insert(numbers + 1, bars)
    return [("  " + "  ".join(cells)).rstrip() for cells in zip(*columns, strict=True)]


def clipped(sentence: str) -> str:
    """A long sentence, without what lies far from its marked words."""
    words = sentence.split(" ")
    marked = [at for at, word in enumerate(words) if "[[" in word or "]]" in word]
    near = {at + step for at in marked for step in range(-WORDS_AROUND, WORDS_AROUND + 1)}
    shown = (at for at in range(len(words)) if at in near or at - 1 in near or not at)
    return " ".join(words[at] if at in near else "…" for at in shown)


def chance(p: float) -> str:
    return "" if math.isnan(p) else "<0.0001" if p < 0.0001 else f"{p:.4f}"


def _cell(value: object, decimals: int) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.{decimals}f}"
    if isinstance(value, dict):
        return ", ".join(f"{member} {share:.0%}" for member, share in value.items())
    return ", ".join(value) if isinstance(value, list) else str(value)


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(each) in "WF" for each in text)
    return len(text) + wide - sum(unicodedata.category(each) == "Mn" for each in text)
