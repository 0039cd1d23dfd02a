"""Which of a field's values are the same, and which a pattern or a range means."""

import ast
import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from unicodedata import normalize

from wordaxes.corpus.metadata.fields import Column
from wordaxes.corpus.metadata.numbers import NUMBER, PLAIN_DIGITS, UNCLEAR_NUMBER, with_plain_minus
from wordaxes.corpus.metadata.spellings import BEFORE_COMMON_ERA
from wordaxes.errors import InputError, excerpt

_RANGE = re.compile(rf"({NUMBER})?\s*\.\.\s*({NUMBER})?")
_BEFORE_COMMON_ERA = re.compile(rf"\d+ ?{BEFORE_COMMON_ERA}", re.IGNORECASE)
_LIST = re.compile(r"""\[\s*(["'].*["']|[-\d][\d.,\s-]*)?\s*\]""", re.DOTALL)


def folded(text: str) -> str:
    """The text without what can't be seen: the kind of a space or a minus, or an accent's code."""
    text = with_plain_minus(" ".join(normalize("NFKC", text).casefold().split()))
    # pandas writes the year 1990 as 1990.0, if any row has none.
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def items_of(value: str) -> list[str]:
    """Those of a list, as JSON or pandas writes it. Any other value is its own one item."""
    if _LIST.fullmatch(value):
        for read in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return [str(item) for item in read(value) if item not in (None, "")]
    return [value]


def in_one_spelling(column: Column) -> Column:
    """Values that are the same get their commonest spelling. A list of one item is that item."""
    spellings: dict[str, str] = {}
    same: dict[str | None, str | None] = {}
    for value, _ in Counter(filter(None, column)).most_common():
        items = items_of(value)
        own = (items[0] if len(items) == 1 else value).strip()
        if items and own:
            same[value] = spellings.setdefault(folded(own), own)
    return list(map(same.get, column))


def matching(values: set[str], patterns: Sequence[str]) -> set[str]:
    """A list matches if any of its items does. A pattern that is itself a value means just that."""
    items = {value: set(map(folded, items_of(value))) for value in values}
    known = set[str]().union(*items.values())
    wanted = {folded(item) for pattern in patterns for item in items_of(pattern)}
    chosen = (wanted & known) - {"*"}
    if others := sorted(wanted - chosen):
        chosen |= {item for item in known if matches(item, others)}
    return {value for value in values if items[value] & chosen}


def matches(value: str, patterns: Sequence[str]) -> bool:
    """A range such as `1990..1999` takes the number that starts the value: a date's year."""
    value = folded(value)
    for pattern in map(folded, patterns):
        if bounds := _RANGE.fullmatch(pattern):
            if UNCLEAR_NUMBER.fullmatch(value):
                raise InputError(
                    f"The range {pattern} can't be applied to the value {excerpt(value)}.\n"
                    f"{PLAIN_DIGITS}"
                )
            if float(bounds[1] or "-inf") <= _number_in(value) <= float(bounds[2] or "inf"):
                return True
        elif value == pattern or fnmatchcase(value, pattern):
            return True
    return False


def _number_in(value: str) -> float:
    if not (number := re.match(NUMBER, value)):
        return float("nan")
    return -float(number[0]) if _BEFORE_COMMON_ERA.fullmatch(value) else float(number[0])
