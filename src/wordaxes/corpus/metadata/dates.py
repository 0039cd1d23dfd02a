"""Dates as people spell them, made into `1995`, `1995-03` or `1995-03-01`."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from wordaxes.corpus.metadata import spellings as spelled
from wordaxes.corpus.metadata.spellings import iso
from wordaxes.errors import excerpt

_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?:,? \d\d?:.*)?")
_YEAR_AND_MORE = re.compile(r"(\d{4})[-/](\d\d)")
_LONG_NUMBER = re.compile(r"(\d{9,13})(?:\.\d+)?")
# One Unix time in a hundred could be a date with its hour, so this many are no accident.
FEWEST_PACKED = 3
_SET = "Set corpus.metadata.date_format"
# What follows "The date …" for each kind of doubt.
_DOUBTS = {
    "order": "is ambiguous, since the day or the month may come first, so only the year is used. "
    f'{_SET}, such as "%d/%m/%Y" or "%m/%d/%Y".',
    "span": "is ambiguous, since it may be a month or two years, so only the first year is used. "
    f'{_SET} to "%Y-%m" if it is a month.',
    "range": "is a range, whose first year is used.",
    "number": "is ambiguous, since it may be a day with its hour or a Unix time, and is not used. "
    f'{_SET} to "%Y%m%d%H" or to "%s".',
    "century": "has no century, and is taken to lie within the last hundred years. "
    f'{_SET} with the century before %y, as in "%d/%m/19%y".',
    "era": "is before the common era or of another calendar, and is not used. Give such years as "
    "numbers in a field of another name, such as -350 in composed, and ask by that field.",
    "spelling": "is ambiguous or unreadable, so at most a year of four digits in it is used. "
    f'{_SET}, such as "%d/%m/19%y", or save the dates as 1995-03-01.',
}


class Dates(NamedTuple):
    by_spelling: dict[str, str | None]
    # What could not be read in full, and the remedy.
    doubts: list[str]


class DateReading(NamedTuple):
    date: str | None
    # One of `_DOUBTS`.
    doubt: str = ""


def read_dates(spellings: Collection[str], format: str | None) -> Dates:
    """Read the dates of one field, which tell one another how they are spelled."""
    texts = {text.strip() for text in spellings}
    by_others = _years_last(texts) | _months_or_spans(texts) | _long_numbers(texts)
    dates, doubted = {}, defaultdict[str, list[str]](list)
    for text in spellings:
        date, doubt = _read(text.strip(), format, by_others.get(text.strip()))
        if not date and not doubt:
            date, doubt = spelled.lone_year(text), "spelling"
        dates[text] = date
        doubted[doubt].append(text)
    kinds = filter(doubted.__contains__, _DOUBTS)
    return Dates(dates, [f"The date {_some(doubted[kind])} {_DOUBTS[kind]}" for kind in kinds])


def _read(text: str, format: str | None, by_others: DateReading | None) -> DateReading:
    if format and (date := spelled.by_format(text, format)):
        return DateReading(date, "century" if re.search(r"(?<!\d\d)%y", format) else "")
    if spelled.is_of_other_era(text):
        return DateReading(None, "era")
    reading = by_others or DateReading(spelled.plain(text))
    if not any(reading) and (year := spelled.start_of_range(text)):
        return DateReading(year, "range")
    return reading


def _years_last(texts: Collection[str]) -> dict[str, DateReading]:
    """A number above 12 shows whether the day comes first. With dots it does, unless one shows."""
    matches = [match for text in texts if (match := _YEAR_LAST.fullmatch(text))]
    orders = {int(m[1]) > 12 for m in matches if max(int(m[1]), int(m[3])) > 12}
    readings = {}
    for match in matches:
        first, mark, second, year = int(match[1]), match[2], int(match[3]), match[4]
        day_first, month_first = iso(year, second, first), iso(year, first, second)
        if day_first == month_first or not (day_first and month_first):
            readings[match[0]] = DateReading(day_first or month_first)
        elif len(orders) == 1 or (mark == "." and not orders):
            readings[match[0]] = DateReading(day_first if all(orders) else month_first)
        else:
            readings[match[0]] = DateReading(year, "order")
    return readings


def _months_or_spans(texts: Collection[str]) -> dict[str, DateReading]:
    """1810-11 is a month beside 1810-03, and two years beside 1812-13."""
    matches = [match for text in texts if (match := _YEAR_AND_MORE.fullmatch(text))]
    spans = [m for m in matches if (int(m[1]) + 1) % 100 == int(m[2])]
    has_months = any(iso(m[1], int(m[2])) for m in matches if m not in spans)
    if has_months and all(iso(m[1], int(m[2])) for m in spans):
        return {}
    return {m[0]: DateReading(m[1], "span" if iso(m[1], int(m[2])) else "spelling") for m in spans}


def _long_numbers(texts: Collection[str]) -> dict[str, DateReading]:
    """They are days with their times, as 199503011230, if most can be. Else they are Unix times."""
    digits = {text: match[1] for text in texts if (match := _LONG_NUMBER.fullmatch(text))}
    packed = {text: spelled.packed(number) for text, number in digits.items()}
    fitting = sum(map(bool, packed.values()))
    readings = {}
    for text, number in digits.items():
        unix = spelled.unix_time(number)
        if 2 * fitting <= len(digits):
            readings[text] = DateReading(unix)
        elif unix and len(number) == 10 and fitting < FEWEST_PACKED:
            readings[text] = DateReading(None, "number")
        else:
            readings[text] = DateReading(packed[text])
    return readings


def _some(spellings: list[str]) -> str:
    more = f", like {len(spellings) - 1:,} more," if len(spellings) > 1 else ""
    return excerpt(spellings[0], 40) + more
