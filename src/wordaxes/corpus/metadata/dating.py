"""Which of a document's fields gives its date, or else whether its file's name does."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from wordaxes.corpus.metadata.dates import read_dates
from wordaxes.corpus.metadata.fields import Column
from wordaxes.corpus.metadata.names import dates_in_names
from wordaxes.errors import InputError, counted, excerpt

Fields = Mapping[str, str]
# In the order in which they are believed. After them comes any field with `date` in its name.
DATE_FIELDS = ("date", "timestamp", "year", "published", "created_at", "created_utc", "created")
_DATE_IN_NAME = re.compile(r"(^|[\W_]|pub)date(time)?($|[\W_])")


class Dating(NamedTuple):
    dates: Column
    doubts: list[str]
    # The fields that gave dates, and how many documents have theirs from a file's name.
    fields: list[str]
    by_name: int


def find_dates(
    fields: Sequence[Fields],
    sources: Sequence[str],
    field: str | None = None,
    format: str | None = None,
) -> Dating:
    """Date documents by their `fields` and files. `field` is the user's choice, if there is one."""
    # Documents that share a mapping of fields and a file, as a speaker's turns do, are dated once.
    keys = list(zip(map(id, fields), sources, strict=True))
    alike = dict(zip(keys, fields, strict=True))
    times = list(Counter(keys).values())
    dating = _find_dates(list(alike.values()), [path for _, path in alike], times, field, format)
    return dating._replace(dates=list(map(dict(zip(alike, dating.dates, strict=True)).get, keys)))


def _find_dates(
    fields: Sequence[Fields],
    sources: Sequence[str],
    times: Sequence[int],
    field: str | None,
    format: str | None,
) -> Dating:
    fields = [{name.casefold(): value for name, value in own.items()} for own in fields]
    names = list(dict.fromkeys(name for own in fields for name in own))
    if field and field.casefold() not in names:
        remedy = f"Name one of their fields: {', '.join(names) or 'there are none'}."
        raise InputError(f"The date's field is {excerpt(field)}, which no document has.\n{remedy}")
    usual = [*DATE_FIELDS, *(n for n in names if _DATE_IN_NAME.search(n) and n != "date")]
    dates: Column = [None] * len(fields)
    doubts, used, with_field = [], [], set[str]()
    for name in filter(names.__contains__, [field.casefold()] if field else usual):
        lacking = [at for at, date in enumerate(dates) if not date and fields[at].get(name)]
        spelled = {at: _whole_date(fields[at], name) for at in lacking}
        read = read_dates(dict.fromkeys(spelled.values()), format)
        doubts += read.doubts
        if any(read.by_spelling.values()):
            used.append(name)
        for at, text in spelled.items():
            dates[at] = read.by_spelling[text]
            with_field.add(sources[at])
    if field:
        return Dating(dates, doubts, used, 0)
    doubts += _other_years(fields, dates, times, used)
    named = _named(set(sources), with_field)
    read = read_dates(dict.fromkeys(sorted(named.values())), format)
    by_name = [at for at, source in enumerate(sources) if source in named]
    for at in by_name:
        dates[at] = read.by_spelling[named[sources[at]]]
    return Dating(dates, doubts + read.doubts, used, sum(times[at] for at in by_name))


def _named(sources: set[str], with_field: set[str]) -> dict[str, str]:
    """A file that dates any of its documents is not dated by its name."""
    others = sources - with_field
    named = (dates_in_names(sources) or dates_in_names(others)) if others else {}
    return {source: date for source, date in named.items() if source in others}


def _other_years(
    fields: Sequence[Fields], dates: Column, times: Sequence[int], used: Sequence[str]
) -> Iterator[str]:
    years = (own.get("year", "").strip().removesuffix(".0") for own in fields)
    rows = zip(years, dates, times, strict=True)
    dated = [
        (year, date, count) for year, date, count in rows if date and re.fullmatch(r"\d{4}", year)
    ]
    if differing := [(year, date, count) for year, date, count in dated if year != date[:4]]:
        documents = counted(sum(count for *_, count in differing), "document")
        yield (
            f"The fields {used[0]} and year disagree in {documents}, as "
            f"{differing[0][1]} and {differing[0][0]} do. The {used[0]} counts, and the other is "
            "called metadata_year. To go by that, set corpus.metadata.date_field: year."
        )


def _whole_date(fields: Fields, name: str) -> str:
    """A year may have its month and day in fields of their own."""
    year, month, day = (
        fields.get(part, "").strip().removesuffix(".0") for part in (name, "month", "day")
    )
    if name != "year" or not year.isdecimal() or not month:
        return fields[name]
    month = re.sub(rf"^{year}[-/](?=\d\d?$)", "", month)
    if month.startswith(year):
        return month
    if month.isdecimal():
        return f"{year}-{month}-{day}" if day else f"{month}/{year}"
    return f"{year} {month} {day}".strip()
