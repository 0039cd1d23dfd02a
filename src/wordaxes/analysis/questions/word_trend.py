"""One word through the periods: its frequency, its values on the axes, and how they are shown."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.coding.queries import read_query
from wordaxes.analysis.design.intervals import FEWEST_FOR_INTERVAL
from wordaxes.analysis.measures.adjusted import (
    ADJUSTED,
    as_drawn,
    factors_by_period,
    with_adjusted_rates,
)
from wordaxes.analysis.measures.decomposition import Decomposer, Decomposition
from wordaxes.analysis.measures.examples import example_of
from wordaxes.analysis.measures.frequencies import by_period
from wordaxes.analysis.measures.hit_counts import counts_by_document
from wordaxes.analysis.measures.profiles import axis_tests
from wordaxes.analysis.measures.rates import rate_tests
from wordaxes.analysis.measures.trends import (
    RATES,
    moving_axes,
    values_by_period,
)
from wordaxes.analysis.measures.vectors import Words, find_axis
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.shares import Shares, count_query
from wordaxes.analysis.questions import ranked
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.designed import Compared, OverPeriods
from wordaxes.analysis.questions.question import WORDS_QUOTED, Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.entries import find_entries
from wordaxes.analysis.reading.periods import By, Periods, periods_of
from wordaxes.analysis.reading.tokens import frequency_of
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.blocks import Column, Plot, Row, View
from wordaxes.analysis.views.change import (
    change_answer,
    change_facts,
    change_lines,
    parts_by_half,
    parts_tables,
)
from wordaxes.analysis.views.columns import TRACED, adjusted_columns, interval, linked
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import called, course_of
from wordaxes.analysis.views.shares import make_up, query_lines
from wordaxes.arrays import Flags
from wordaxes.errors import InputError

USUAL_AXES, MOST_AXES_DRAWN = 5, 11
VALUE = ["value", "low", "high"]
ADJUSTED_RATES = [f"{name}_per_million" for name in ADJUSTED]


class WordTrend(NamedTuple):
    periods: Periods
    query: Query
    shares: Shares
    # The entry that the hits are, if they are all of its tokens and no others.
    entry: str | None
    # A row for each period, and one for each axis and period. The axes that move most are first.
    frequency: pd.DataFrame
    values: pd.DataFrame
    # If the periods have an order: their halves, and the frequency's slope with its p.
    compared: Compared | None
    slope: float
    p: float
    # If the hits are an entry's and the periods have an order, its change of meaning.
    decomposition: Decomposition | None
    # If that is above 0, the axes that fade and those that grow, each with their number in all.
    parts: list[tuple[pd.DataFrame, int]]

    def of_axes(self, top: int | None) -> pd.DataFrame:
        return self.values[: None if top is None else top * len(self.frequency)]


class TrendOfWord(OverPeriods[WordTrend]):
    """What `trend` asks when it is given a word, or any other query."""

    title, variant_of, rows_are = "Trend", "trend", "periods"
    needs, has_plot = ("corpus", "model"), True

    word: str = parameter("query", "Word, phrase or pattern")
    by: By | None = parameter("period", "Period", "what suits the dates", None)
    axes: Words | None = parameter("axes", "Axis to follow", "those that move most", None)

    def answer(self, subject: Subject) -> WordTrend:
        collection = subject.collection
        periods = periods_of(collection, collection.part(self.where, self.without), self.by)
        if self.controls:
            require_order(periods)
        return follow_word(self, subject, periods, self.word)

    def table(self, result: WordTrend) -> pd.DataFrame:
        if len(values := result.of_axes(self.most_axes)):
            rows = result.frequency.merge(values, "left", "period")
        else:
            rows = result.frequency.assign(axis=None, value=np.nan, low=np.nan, high=np.nan)
            rows = rows.assign(p=np.nan, q=np.nan)
        columns = ["period", "count", RATES[0], "axis", "value", "low", "high", *RATES[1:]]
        columns += ["documents", "p", "q", *(n for n in ADJUSTED_RATES + ADJUSTED if n in rows)]
        return result.periods.with_spans(rows[columns], "period")

    def facts(self, result: WordTrend) -> dict[str, Any]:
        facts = {"by": result.periods.by} | (result.compared.facts if result.compared else {})
        test = {} if np.isnan(result.p) else {"slope": result.slope, "p": result.p}
        return result.shares.facts(result.query) | facts | test | change_facts(result.decomposition)

    def view(self, result: WordTrend, subject: Subject) -> View:
        view = view_of_word(self, result, subject, f"by {result.periods.by}{self.within}")
        return self.under(result.compared.design, view) if result.compared else view

    def method(self) -> str:
        return (
            "A value in a period is the model's own formula on the word's counts there, and is "
            "drawn towards 0 where those are few. An interval is a Poisson one, widened for how "
            "much the period's documents differ and how few they are (Korn and Graubard, 1998). "
            f"{self.method_of_adjusting()}"
            "Unless they are named, the axes are those with the largest parts of "
            "the word's change of meaning. If it has none beyond chance, those with a trend come "
            "first, and then those that vary most for the width of their intervals. "
            f"{ranked.CHANGE} "
            f"{ranked.PROFILES} "
            + self.method_of_test("Each axis of it, and the word's rate,", "time")
        )

    def quotations(self, result: WordTrend, subject: Subject) -> Iterator[Quotation]:
        names, own = result.periods.names, result.periods.of_documents
        values = result.of_axes(self.most_axes).dropna(subset="value")
        for axis, rows in list(values.groupby("axis", sort=False))[:WORDS_QUOTED]:
            peak = rows["period"][rows["value"].idxmax()]
            part, label = own == names.index(peak), result.periods.label(peak)
            if result.entry:
                examples = [example_of(subject.counter, part, result.entry, axis)]
            else:
                where = part[subject.collection.inside]
                lines = Concordance(word=result.query.typed, where=where, axis=axis, top=1)
                examples = list(lines.answer(subject).examples())
            yield from (Quotation(result.query.typed, label, axis, one) for one in examples)

    def usual_top(self, medium: Literal["page", "study"]) -> int | None:
        return USUAL_AXES

    @property
    def most_axes(self) -> int | None:
        return self.top if self.axes is None else None


def require_order(periods: Periods) -> None:
    if periods.times is None:
        raise InputError(
            f"The values of {periods.by} have no order.\nContrast two of them instead."
        )


def follow_word(question: TrendOfWord, subject: Subject, periods: Periods, word: str) -> WordTrend:
    """Count a query and its axes in each period, and test them for a trend."""
    model, collection, chosen = subject.model, subject.collection, periods.of_documents >= 0
    query, occurrences, shares = count_query(collection, read_query(collection, word), chosen)
    typed = [question.axes] if isinstance(question.axes, str) else question.axes
    named = np.array([*{find_axis(model, axis): 0 for axis in typed or ()}], int)
    if not occurrences.any():
        raise InputError(f"{query.name} is absent from these documents.\nWiden the part.")
    by_document = counts_by_document(subject.counter, query, chosen)
    compared, slope, p = None, np.nan, np.nan
    axis_p = axis_q = np.full(len(model.axes), np.nan)
    if periods.times is None:
        design = question.design_for_bands(collection, chosen)
    else:
        compared = question.over_time(collection, periods)
        design = compared.design
        (slope,), (p,) = rate_tests(design, csr_array([occurrences]), collection.tokens)
        _, axis_p, axis_q, _ = axis_tests(design, by_document)
    clusters = design.band_clusters
    frequency = by_period(periods, clusters, occurrences, collection.tokens)
    frequency = with_adjusted_rates(frequency, periods, design, occurrences, collection.tokens)
    renamed = zip(
        ["group", *VALUE[1:], *ADJUSTED], ["period", *RATES[1:], *ADJUSTED_RATES], strict=True
    )
    frequency = frequency.rename(columns=dict(renamed)).drop(columns=["tokens", "dispersion"])
    share = collection.tokens[chosen].sum() / collection.tokens[collection.inside].sum()
    values_in = partial(values_by_period, subject.counter, periods, clusters, by_document, share)
    figures = values_in()
    if thin := int((np.isnan(figures[:, 1]) & ~np.isnan(figures[:, 0])).any(axis=1).sum()):
        units = "clusters" if design.as_named.voices.field else "documents"
        text = (
            f"In {thin} of {len(frequency)} periods, {query.name} is in fewer than "
            f"{FEWEST_FOR_INTERVAL} {units}, which are too few for an interval."
        )
        Caution("too-few", text, Remedy("Choose longer periods, which have more")).warn()
    if design.has_controls:
        documents, _, counts, _ = by_document
        factors = factors_by_period(periods, design, documents, counts[:, :-1], counts[:, -1])
        figures = np.hstack([figures, values_in(factors)])
    entry, decomposition = _as_entry(collection, query, shares, chosen), None
    if entry and compared:
        decomposer = Decomposer(subject.counter, subject.space, design)
        decomposition = decomposer.of(find_entries(collection, entry))
    columns = moving_axes(figures[:, -3:], frequency["documents"].to_numpy(), axis_q)
    if typed:
        columns = named
    elif decomposition and decomposition.change.low > 0:
        leading = decomposition.order[decomposition.parts[decomposition.order] > 0]
        columns = np.append(leading, columns[~np.isin(columns, leading)])
    by_row = figures[:, :, columns].transpose(1, 2, 0).reshape(figures.shape[1], -1)
    values = pd.MultiIndex.from_product([model.axis_names(columns), frequency["period"]])
    values = values.to_frame(False, ["axis", "period"])
    values = values.assign(**dict(zip(VALUE + ADJUSTED, by_row, strict=False)))
    repeated = columns.repeat(len(frequency))
    values = values.assign(p=axis_p[repeated], q=axis_q[repeated])
    parts = []
    if compared and decomposition and decomposition.change.effect:
        parts = list(parts_by_half(subject, decomposition, compared.parts, question.top))
    return WordTrend(
        periods,
        query,
        shares,
        entry,
        frequency,
        values,
        compared,
        1e6 * slope,
        p,
        decomposition,
        parts,
    )


def view_of_word(question: TrendOfWord, result: WordTrend, subject: Subject, scope: str) -> View:
    entry, name, size = (
        result.entry or result.query.typed,
        result.query.name,
        len(result.frequency),
    )

    def in_period(row: Row) -> Row:
        where = result.periods.narrowed(question.where, row["period"])
        return {"word": entry, "where": where, "without": question.without}

    period = Column("Period", lambda row: [result.periods.label(row["period"])])
    shown = {"period": period, RATES[0]: "Per million", RATES[1]: interval(*RATES)}
    if question.controls:
        shown = {"period": period, **adjusted_columns("Per million", RATES[0], ADJUSTED_RATES)}
        shown[RATES[0]] = "Unadjusted"
    shown["count"] = linked("Tokens", "count", "concordance", in_period)
    shown["documents"] = "Documents"
    rates = [*RATES, *(ADJUSTED_RATES if question.controls else ())]
    rows = result.frequency[["period", "count", "documents", *rates]]
    frequency = subject.table("frequency", "Frequency", rows, shown, rates[-3], is_whole=True)
    behind = "evidence" if result.entry else "concordance"
    value = linked("Value", "value", behind, lambda r: {**in_period(r), "axis": r["axis"]})
    shown = {"axis": "Axis", "period": period, "value": value}
    shown["low"] = interval(*VALUE)
    if question.controls:
        shown = {
            "axis": "Axis",
            "period": period,
            **adjusted_columns("Value", "value", ADJUSTED),
        }
        shown["value"] = replace(value, heading="Unadjusted")
    if result.values["q"].count():
        shown["q"] = "q of the axis's trend"
    details: dict[str, Any] = {"note": "A value is empty where the word is absent."}
    details |= {"hint": TRACED, "rows_per_axis": size, "total": len(result.values) // size}
    details["is_whole"] = question.axes is not None
    bar = ADJUSTED[0] if question.controls else "value"
    values = subject.table("axes", "Values", result.values, shown, bar, **details)
    drawn = result.of_axes(question.most_axes)[: MOST_AXES_DRAWN * size]
    plain_name = entry[:-2].replace("_", " ") if result.entry else name
    title = f"{name.capitalize() if result.query.themes else f'“{plain_name}”'} {scope}"
    caption = f"The frequency of {name}, and {len(drawn) // size} of its {values.total} axes"
    panels = as_drawn(result.frequency, RATES, ADJUSTED_RATES), as_drawn(drawn, VALUE)
    left, right = (result.periods.with_spans(panel, "period") for panel in panels)
    draw = partial(plots.over_periods, title + question.holding, left, right, subject.labels)
    title = f"Trend of {' and '.join(result.shares.entries) if result.entry else name} {scope}"
    asked = {
        "word": entry,
        "where": result.periods.all_of(question.where),
        "without": question.without,
    }
    lines = result.compared.lines if result.compared else []
    lines += query_lines(subject, result.query, result.shares, asked)
    if not np.isnan(result.p):
        slope = f"{result.slope:+.3g} per million for each {result.periods.unit}"
        lines.append([f"The frequency's trend is {slope}, and its p is {figure(result.p, 'p')}."])
    tables = [frequency, values]
    if result.decomposition and result.compared:
        lines += change_lines(result.decomposition, ["early", "late"])
    tables += parts_tables(subject, result.parts)
    plot = Plot(caption + question.holding, draw)
    return View(title, lines, tables, plot, result.query.tab_word, answer=_answer(result))


def _answer(result: WordTrend) -> str:
    name, words = called(result.query), make_up(result.query, result.shares)
    if result.compared is None:
        peak = result.frequency["period"][result.frequency[RATES[0]].idxmax()]
        return f"{name} is most frequent {result.periods.place_of(peak)}.{words}"
    answer = f"{name} {course_of(result.slope, result.p, 'p')}.{words}"
    if result.entry:
        answer += " " + change_answer(
            result.entry, result.decomposition, result.compared, ["early", "late"], "changes"
        )
    return answer


def _as_entry(collection: Collection, query: Query, shares: Shares, part: Flags) -> str | None:
    """The values of an entry can lead to its evidence, which marks the axis's members."""
    if query.themes or not shares.entries:
        return None
    rows, words = find_entries(collection, shares.entries[0]), collection.lexicon.words
    if len(shares.entries) > 1:
        # An adjective, and the noun that a study joins to it.
        rows = max((find_entries(collection, entry) for entry in shares.entries[:2]), key=len)
    is_within = shares.by("entry").keys() <= {words[row] for row in rows}
    is_all = is_within and shares.rows["count"].sum() == frequency_of(collection, part, rows)
    return words[rows[0]] if is_all else None
