"""When a query's rate, or a code's share, changed."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.coding.queries import SomeCodes, codes_in, read_query
from wordaxes.analysis.measures.profiles import weights_of
from wordaxes.analysis.measures.significance import LEVEL
from wordaxes.analysis.measures.turning import Step, find_step
from wordaxes.analysis.queries.shares import count_query
from wordaxes.analysis.questions.designed import Compared, OverPeriods
from wordaxes.analysis.questions.question import QUERY_HELP, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.periods import Periods, periods_of, times_of
from wordaxes.analysis.views import corpus_plots
from wordaxes.analysis.views.blocks import Column, Item, Link, Plot, View
from wordaxes.analysis.views.columns import plain
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import NO_TEST, in_quotes
from wordaxes.arrays import Flags, Floats
from wordaxes.errors import InputError

# Texts that span so many years are dated to the year.
YEARS_TO_ROUND = 15


class Followed(NamedTuple):
    """What is followed through time. The arrays have an item for each document of the corpus."""

    # As it begins a sentence, and what its figures are: `share` or `per_million`.
    name: str
    unit: str
    counts: Floats
    sizes: Floats
    # For a code, how many lines were read.
    account: str = ""
    codes: SomeCodes | None = None

    def level(self, part: Flags) -> float:
        if self.codes:
            coding = self.codes.coding
            shares = coding.checked.estimate(part[coding.matches.documents]).share
            return float(shares[self.codes.columns].sum())
        return 1e6 * self.counts[part].sum() / self.sizes[part].sum()

    def shown(self, level: float) -> str:
        return figure(level, self.unit) + ("" if self.codes else " per million")


class Turn(NamedTuple):
    series: Followed
    step: Step
    compared: Compared
    rows: pd.DataFrame
    # For the plot: each period's `time` and `level`, and the first and the last time of all.
    course: pd.DataFrame
    span: tuple[float, float]


class TurningPoint(OverPeriods[Turn]):
    title, purpose = "Turning point", "When the frequency of a query, or a code's share, changed."
    needs, has_plot = ("corpus",), True
    fewest_stretches = 12

    word: str = parameter("query", "Word, phrase, pattern or code", QUERY_HELP)

    def answer(self, subject: Subject) -> Turn:
        collection = subject.collection
        periods = periods_of(collection, collection.part(self.where, self.without), None)
        part, dates = periods.of_documents >= 0, collection.fields["date"]
        series, times = _series(collection, self.word, part), times_of(dates)
        documents = np.flatnonzero(part & (series.sizes > 0))
        if not series.counts[documents].any():
            raise InputError(f"{self.word} is absent from these documents.\nWiden the part.")
        is_by_year = np.ptp(times[documents]) >= YEARS_TO_ROUND
        is_by_year |= all(len(dates[at] or "") <= len("1900") for at in documents)
        times, sizes = np.floor(times) if is_by_year else times, series.sizes[documents]
        compared = self.over_time(collection, periods)
        outcomes = series.counts[documents] / sizes
        weights = weights_of(sizes) if series.codes else sizes
        if not (step := find_step(compared.design, documents, times[documents], outcomes, weights)):
            cause = f"{self.word} has no date with enough documents on both sides to turn at."
            raise InputError(f"{cause}\nWiden the part, or hold less constant.")
        spelled = dict(zip(times[documents].tolist(), (dates[at] for at in documents), strict=True))
        when = [spelled[time] for time in (step.date, step.after, step.by)]
        row: dict[str, object] = dict(zip(["date", "low", "high"], when, strict=True))
        if is_by_year:
            row = {"date": int(step.date), "low": int(step.after) + 1, "high": int(step.by)}
        row["before"] = series.level(part & (times < step.date))
        row["after"] = series.level(part & (times >= step.date))
        row |= {"change": step.size * (1 if series.codes else 1e6)} if self.controls else {}
        rows = pd.DataFrame([row | {"p": step.p, "drift_fits": step.drift_fits}])
        span = float(times[documents].min()), float(times[documents].max())
        return Turn(series, step, compared, rows, _course(series, periods, times), span)

    def table(self, result: Turn) -> pd.DataFrame:
        return result.rows

    def facts(self, result: Turn) -> dict[str, Any]:
        return {"unit": result.series.unit} | result.compared.facts

    def view(self, result: Turn, subject: Subject) -> View:
        series, step, (row,) = result.series, result.step, result.rows.to_dict("records")

        def level(heading: str, key: str) -> Column:
            return Column(heading, lambda row: [series.shown(row[key])], "number")

        shown = {"date": plain("Date", "date"), "low": Column("95% interval", _span)}
        shown |= {"before": level("Before", "before"), "after": level("After", "after")}
        shown |= {"change": level("Step, adjusted", "change")}
        table = subject.table("turn", "", result.rows, {**shown, "p": "p"}, is_whole=True)
        title = f"Turning point of {self.word}{self.within}"
        is_found = step.p < LEVEL
        levels = (row["before"], row["after"]) if is_found else None
        unit = "Share, %" if series.codes else "Per million tokens"
        course = result.course.assign(level=result.course["level"] * (100 if series.codes else 1))
        heights = levels and tuple(own * (100 if series.codes else 1) for own in levels)
        times = (result.span[0], step.after, step.date, step.by, result.span[1])
        draw = partial(
            corpus_plots.turning, series.name + self.within, course, times, heights, unit
        )
        first = Link("Its first uses", "earliest", {"word": self.word, **self.part})
        lines: list[list[Item]] = [[series.account, first], *result.compared.lines]
        plot = Plot("Each period's figure, with the step and its interval if there is one", draw)
        view = View(title, lines, [table], plot, answer=_answer(result))
        view = self.under(result.compared.design, view)
        return replace(view, method=f"{view.method} {series.account}")

    def method(self) -> str:
        return (
            "One step is fitted to the documents by weighted least squares, at the date that "
            "leaves the least. A rate weighs a document's tokens. A code's share weighs the root "
            "of up to 20 lines, and is corrected by those that were read at random (Egami et al., "
            "2023). p is the larger of those from flipping the clusters' signs and from shuffling "
            "their order, with the date sought afresh each time. The 95% interval holds the dates "
            "that fit nearly as well, by a likelihood ratio (Hansen, 2000), and by the same limit "
            f"a straight line may fit as well. {self.method_of_clusters()}"
        )


def _series(collection: Collection, typed: str, part: Flags) -> Followed:
    if (codes := codes_in(collection, typed)) is None:
        counts = count_query(collection, read_query(collection, typed), part).counts
        name = f"The frequency of {in_quotes(typed)}"
        return Followed(name, "per_million", counts.astype(float), collection.tokens.astype(float))
    coding, size = codes.coding, len(part)
    if not coding.sample.is_read.any():
        text = "Nobody has checked the machine's guesses on lines that were drawn at random."
        Caution("unchecked", text, Remedy("Draw some lines of each period, and read them")).warn()
    shares, documents = coding.checked.corrected()[:, codes.columns], coding.matches.documents
    named = " and ".join(in_quotes(coding.codes[column]) for column in codes.columns)
    counts, sizes = (
        np.bincount(documents, shares.sum(axis=1), size),
        np.bincount(documents, None, size),
    )
    name = f"The share of {named} among the uses of {in_quotes(coding.query)}"
    return Followed(
        name, "share", counts.astype(float), sizes.astype(float), coding.account(), codes
    )


def _course(series: Followed, periods: Periods, times: Floats) -> pd.DataFrame:
    insides = (periods.of_documents == place for place in range(len(periods.names)))
    filled = (inside & (series.sizes > 0) for inside in insides)
    rows = [
        (times[own].mean(), series.level(own), series.sizes[own].sum())
        for own in filled
        if own.any()
    ]
    return pd.DataFrame(rows, columns=["time", "level", "size"])


def _span(row: Any) -> list[Item]:
    return [str(row["low"]) if row["low"] == row["high"] else f"{row['low']} to {row['high']}"]


def _answer(result: Turn) -> str:
    series, step, (row,) = result.series, result.step, result.rows.to_dict("records")
    if np.isnan(step.p):
        return f"{series.name} may have turned around {row['date']}. {NO_TEST}"
    if step.p >= LEVEL:
        too_few = result.compared.too_few_to_tell("whether it turned", is_of_one_word=True)
        none = f"{series.name} shows no turn beyond chance (p {figure(step.p, 'p')})."
        return f"{none} {too_few}".strip()
    levels = f"from {series.shown(row['before'])} to {series.shown(row['after'])}"
    moved = f"{series.name} {'rose' if step.size > 0 else 'fell'}"
    if "change" in row:
        levels = f"by {series.shown(abs(row['change']))}"
    date = f"{row['date']} (95% interval {_span(row)[0]}, p {figure(step.p, 'p')})"
    if step.drift_fits:
        return f"{moved} {levels}, but a steady drift fits as well as a turn around {date}."
    return f"{moved} {levels} around {date}. That fits better than a steady drift."
