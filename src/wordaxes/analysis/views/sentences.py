"""The pieces of the plain sentence with which a page leads."""

import math
import re
from collections.abc import Iterable, Mapping

import pandas as pd

from wordaxes.analysis.measures.significance import LEVEL
from wordaxes.analysis.queries.query import Query, unquoted
from wordaxes.analysis.reading.collection import Part
from wordaxes.analysis.views.figures import figure

NAMED = 3
NO_TEST = "There are too few documents or voices for a test."
_RANGES = {
    r"=\.\.(\S+)": r" up to \1",
    r"=([^\s,]+)\.\.(?=\s|$)": r" from \1",
    r"=([^\s,]+)\.\.([^\s,]+)": r" \1 to \2",
    r"=": " ",
}


def in_quotes(text: str) -> str:
    """An entry loses the letter of its class: `tax-n` is “tax”."""
    if re.fullmatch(r"\S+-[nvjro]", text):
        text = text[:-2].replace("_", " ")
    return f"“{unquoted(text)}”"


def called(query: Query) -> str:
    """A query at the start of a sentence."""
    if len(query.themes) == 1 and "|" not in query.typed:
        return f"The theme {in_quotes(query.themes[0])}"
    return in_quotes(query.typed)


def joined(texts: Iterable[str]) -> str:
    *others, last = list(texts) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def first_named(names: Iterable[str], labels: Mapping[str, str] | None = None) -> str:
    """The first few words, or with their `labels` axes, as in “a”, “b” and “c”."""
    first: list[str] = []
    for name in names:
        quoted = in_quotes(labels[name] if labels else name)
        if quoted not in first:
            first.append(quoted)
        if len(first) == NAMED:
            break
    return joined(first)


def beyond_chance(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["q"] < LEVEL]


def in_part(part: Part) -> str:
    """As in `in A (year up to 1899)`."""
    name = part.name
    for pattern, words in _RANGES.items():
        name = re.sub(pattern, words, name)
    return f"in {part.letter} ({name})"


def course_of(slope: float, chance: float, column: str) -> str:
    """What a frequency did over time. `chance` is the test's p or q, as `column` says."""
    if math.isnan(chance):
        return "cannot be tested for a rise or fall"
    test = f"({column} {figure(chance, column)})"
    if chance >= LEVEL:
        return f"shows no clear, steady rise or fall in frequency {test}"
    return f"became {'more' if slope > 0 else 'less'} frequent over time {test}"
