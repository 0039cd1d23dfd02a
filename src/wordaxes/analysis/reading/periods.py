"""The periods, or other groups, into which a field divides the documents."""

import glob
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.reading.collection import Collection, Where, fields_of
from wordaxes.arrays import Flags, Floats
from wordaxes.corpus.metadata.fields import PERIODS, Column
from wordaxes.corpus.metadata.numbers import require_plain_numbers
from wordaxes.corpus.metadata.values import in_one_spelling, items_of, matches
from wordaxes.errors import InputError, counted, excerpt

MOST_PERIODS, FEWEST_YEARS_FOR_DECADES = 1_000, 30


# A field, a number of years, or the years at which new periods begin.
By = str | int | Sequence[int]
_EDGES = re.compile(r"\d{3,4}(\s*,\s*\d{3,4})*\s*,\s*(\d{3,4})?")


class Periods(NamedTuple):
    # The field whose values they hold, and what they are called, as in "by 25 years".
    field: str
    by: str
    # The periods in their order, and each one's place in time if they have one.
    names: list[Any]
    times: np.ndarray | None
    # Each document's period, or -1.
    of_documents: np.ndarray
    # Whether every document that was asked about has a period.
    is_complete: bool = True
    # The first and last year of each period of several years, as far as the documents reach.
    spans: Mapping[int, tuple[int, int]] | None = None
    # The months that the documents have in each quarter.
    months: Mapping[str, list[str]] | None = None

    @property
    def unit(self) -> str:
        """What `times` are measured in."""
        is_date = self.field in PERIODS or isinstance(self.names[0], str)
        return "year" if is_date else f"unit of {self.field}"

    def ends_of(self, period: Any) -> tuple[Any, Any]:
        return self.spans[period] if self.spans else (period, period)

    def label(self, period: Any) -> str:
        first, last = self.ends_of(period)
        return str(first) if first == last else f"{first}–{last}"

    def place_of(self, period: Any) -> str:
        """Within a sentence: `in 1990–1999`, or `where the party is Whig`."""
        is_dated = self.field in ("date", *PERIODS)
        return f"in {self.label(period)}" if is_dated else f"where the {self.by} is {period}"

    def with_spans(self, rows: pd.DataFrame, column: str) -> pd.DataFrame:
        """A period of several years goes by its first in `column`, and in full in `span`."""
        return rows.assign(span=rows[column].map(self.label)) if self.spans else rows

    def all_of(self, where: Where | None) -> dict[str, list[str]] | None:
        """The part that has all the periods, and so no document that lacks the field."""
        fields = fields_of(where)
        is_named = self.field in map(str.casefold, fields)
        return (fields if is_named or self.is_complete else fields | {self.field: ["*"]}) or None

    def narrowed(self, where: Where | None, period: Any) -> dict[str, list[str]]:
        """The part that has the documents of one period, among those of `where`."""
        fields = fields_of(where)
        if self.months:
            return fields | {"month": self.months[period]}
        if isinstance(period, str):
            return fields | {self.field: [glob.escape(period)]}
        first, last = self.ends_of(period) if self.field == "year" else (period, period)
        if first < last and "year" in fields:
            years = map(str, range(first, last + 1))
            return fields | {"year": [year for year in years if matches(year, fields["year"])]}
        return fields | {self.field: [f"{first}..{last}"]}


def periods_of(collection: Collection, part: Flags, by: By | None) -> Periods:
    """With no `by`, the span of the dates decides."""
    typed = _suiting(collection, part) if by is None else as_text(by).strip().casefold()
    if typed.isdecimal() or _EDGES.fullmatch(typed):
        periods = _of_years(_values(collection, part, "year"), typed)
    elif typed == "quarter" and typed not in map(str.casefold, collection.fields):
        periods = _of_quarters(_values(collection, part, "month"))
    else:
        periods = _of_values(_values(collection, part, typed), typed)
    if not 1 < len(periods.names) <= MOST_PERIODS:
        raise InputError(
            f"By {periods.by}, the documents fall into {counted(len(periods.names), 'period')}.\n"
            f"There may be from 2 to {MOST_PERIODS:,}. Choose year, decade, quarter, month, a "
            "number of years, or the years at which periods begin, as in 1861,1914."
        )
    if typed == "decade" and any(collection.fields["date"]):
        years = pd.to_numeric(pd.Series(collection.fields["year"]).where(part))
        spans = [_within(years, first, first + 9) for first in periods.names]
        by_name = dict(zip(periods.names, spans, strict=True))
        periods = periods._replace(spans=by_name, times=np.mean(spans, axis=1))
    return periods._replace(is_complete=bool((periods.of_documents[part] >= 0).all()))


def as_text(by: By) -> str:
    """As a command takes it. A lone edge keeps a comma, so as not to be a number of years."""
    if isinstance(by, str) or not isinstance(by, Iterable):
        return str(by)
    edges = ",".join(map(str, by))
    return edges if "," in edges else f"{edges},"


def _values(collection: Collection, part: Flags, field: str) -> pd.Series:
    values = pd.Series(in_one_spelling(collection.column(field)))
    values = values.where(collection.having([field], part))
    if several := next((own for own in values.dropna().unique() if len(items_of(own)) > 1), None):
        raise InputError(
            f"A document has several values of {field}, as in {excerpt(several)}, and so belongs "
            f"to no one group.\nAsk about one as a part, as in {field}={items_of(several)[0]}."
        )
    return values


def _of_values(values: pd.Series, field: str) -> Periods:
    require_plain_numbers(field, values.dropna().unique())
    numbers = pd.to_numeric(values, errors="coerce")
    # Beside 7, 007 is a code, as it is in a part.
    if numbers.nunique() == values.nunique():
        of_documents, times = pd.factorize(numbers.astype(np.float64), sort=True)
        names = [int(time) if time.is_integer() else time for time in times.tolist()]
        return Periods(field, field, names, times.to_numpy(), of_documents)
    of_documents, texts = pd.factorize(values, sort=True)
    years = years_of(texts)
    is_ordered = not np.isnan(years).any()
    return Periods(field, field, texts.tolist(), years if is_ordered else None, of_documents)


def _of_years(values: pd.Series, typed: str) -> Periods:
    years = pd.to_numeric(values, errors="coerce")
    # One of the corpus's own years is where a period begins, if it is too large for a length.
    if (
        typed.isdecimal()
        and not max(years.min(), years.max() - years.min()) < int(typed) <= years.max()
    ):
        if (length := int(typed)) == 0:
            raise InputError("A period of 0 years is none.\nGive a field, or a number of years.")
        of_documents, firsts = pd.factorize(years // length * length, sort=True)
        spans = [_within(years, first, first + length - 1) for first in firsts]
        by = f"{length} years"
    else:
        edges = sorted(set(map(int, re.findall(r"\d+", typed))))
        bounds = np.array([-np.inf, *edges, np.inf])
        of_documents, places = pd.factorize(
            pd.cut(years, bounds, right=False, labels=False), sort=True
        )
        spans = [_within(years, bounds[at], bounds[at + 1] - 1) for at in map(int, places)]
        by = "period"
    names = [first for first, _ in spans]
    by_name = dict(zip(names, spans, strict=True))
    # The documents may reach only some years into a period, so it stands at the middle of those.
    times = np.array([np.mean(span) for span in spans], np.float64)
    return Periods("year", by, names, times, of_documents, spans=by_name)


def _within(years: pd.Series, first: float, last: float) -> tuple[int, int]:
    return int(max(first, years.min())), int(min(last, years.max()))


def _of_quarters(values: pd.Series) -> Periods:
    months: dict[str, list[str]] = {}
    for month in sorted(values.dropna().unique()):
        if not re.fullmatch(r"\d{4}-\d\d", month):
            raise InputError("Quarters need dates that have a month.\nGive the documents such.")
        months.setdefault(f"{month[:4]}-Q{(int(month[5:]) + 2) // 3}", []).append(month)
    places = {month: place for place, own in enumerate(months.values()) for month in own}
    times = np.array([int(name[:4]) + (int(name[-1]) - 1) / 4 for name in months])
    of_documents = np.array([places.get(month, -1) for month in values])
    return Periods("month", "quarter", list(months), times, of_documents, months=months)


def whole_of(part: Flags) -> Periods:
    """One period, which has all of the part."""
    return Periods("part", "part", ["all"], None, np.where(part, 0, -1))


def years_of(texts: pd.Index) -> np.ndarray:
    """Dates as years with their fractions, and anything else as NaN."""
    dates = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
    return (dates.year + (dates.day_of_year - 1) / 365.25).to_numpy(np.float64)


def times_of(dates: Column) -> Floats:
    """Turn dates such as 1995, 1995-03 or 1995-03-01 into years. Every month has 31 days."""
    texts = pd.Series(dates, dtype="string")
    year, month, day = (
        pd.to_numeric(texts.str[start:stop], errors="coerce").astype(np.float64)
        for start, stop in [(0, 4), (5, 7), (8, 10)]
    )
    return (year + (month.fillna(1) - 1) / 12 + (day.fillna(1) - 1) / 372).to_numpy()


def _suiting(collection: Collection, part: Flags) -> str:
    dated = zip(collection.fields.get("year", []), part, strict=False)
    years = {int(year) for year, is_chosen in dated if year and is_chosen}
    if len(years) == 1:
        return "month"
    return "decade" if years and max(years) - min(years) >= FEWEST_YEARS_FOR_DECADES else "year"
