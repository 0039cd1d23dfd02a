"""A field of numbers as people type it: with any minus sign, and a word where one is missing."""

import re
from collections.abc import Sequence

from wordaxes.corpus.metadata.fields import Column
from wordaxes.errors import InputError, excerpt

NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)"
# As a spreadsheet may show 1200, or 1.2.
UNCLEAR_NUMBER = re.compile(r"-?\d{1,3}(([,\s]\d{3})+(\.\d+)?|,\d+)|[\d.]+e[-+]?\d+")
PLAIN_DIGITS = "Save the field's numbers in plain digits, with a point for any decimals."
_MINUS = re.compile(r"(?<!\w)[\u2212\u2010-\u2014](?=\.?\d)")
_PLAIN = re.compile(rf"{NUMBER}(e[-+]?\d+)?|\d{{4}}-\d\d(-\d\d)?", re.IGNORECASE)
# What R, pandas, Excel, SPSS, SQL and cataloguers write for no value.
_MISSING = re.compile(
    r"#?n[./ ]?[ad]\.?|s\.?d\.?|nan|nat|<na>|null|none|nil|missing|unknown|[-–—.?]+|#\w+[!?]|\\N",
    re.IGNORECASE,
)
# A field is one of numbers, though some values are none, if it has so many distinct numbers and
# they are this share of its values.
FEWEST_NUMBERS, MOSTLY = 6, 0.75


def with_plain_minus(text: str) -> str:
    return text if text.isascii() else _MINUS.sub("-", text)


def as_numbers(column: Column) -> Column:
    """If the field is one of numbers or dates, give `NA` and its like as no value.

    In any other field such a word may be a value, as NA is Namibia.
    """
    plain: dict[str | None, str | None] = {}
    for value in filter(None, set(column)):
        if not _MISSING.fullmatch(text := with_plain_minus(value.strip())):
            if not _PLAIN.fullmatch(text):
                return column
            plain[value] = text
    return list(map(plain.get, column)) if plain else column


def require_plain_numbers(field: str, values: Sequence[str]) -> None:
    """Refuse distinct `values` that are mostly numbers but not all, which would pass for groups."""
    texts = [with_plain_minus(value) for value in values if not _MISSING.fullmatch(value)]
    odd = [text for text in texts if not _PLAIN.fullmatch(text)]
    numbers = len(texts) - sum(not UNCLEAR_NUMBER.fullmatch(text) for text in odd)
    if odd and numbers >= max(FEWEST_NUMBERS, MOSTLY * len(texts)):
        raise InputError(
            f"The values of {field} are mostly numbers, but {excerpt(odd[0])} is not plainly one.\n"
            f"{PLAIN_DIGITS} Leave an unknown one empty. If they are codes, put a letter before "
            "each."
        )
