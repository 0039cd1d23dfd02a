"""What a corpus holds: its documents over time and by field, and its themes."""

import glob
from collections import Counter
from collections.abc import Collection as Names
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.theme_counts import ThemeCounts
from wordaxes.analysis.queries.themes import THEME, THEME_METHOD
from wordaxes.analysis.questions.question import NO_COMMAND, Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.periods import Periods, periods_of
from wordaxes.analysis.views import corpus_plots
from wordaxes.analysis.views.blocks import Column, Item, Link, Plot, Row, Table, View
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import first_named
from wordaxes.corpus.metadata.fields import PERIODS, WORK
from wordaxes.corpus.metadata.values import items_of
from wordaxes.corpus.units import SPEAKER
from wordaxes.errors import InputError, counted

VALUES_SHOWN, COURSES_DRAWN = 5, 6
# With fewer documents than this, or less of the text, half of the periods is no "early" or "late".
LEAST_DOCUMENTS, LEAST_SHARE = 3, 0.02
_NO_GROUPS = ("id", "source", "date", *PERIODS)


class CorpusContents(NamedTuple):
    # None, unless the documents have dates in two periods or more.
    periods: Periods | None
    # Each field by which documents fall into groups, with the documents of each value.
    groups: dict[str, Counter[str]]
    # Each axis with its `per_million`, the largest first. If both halves of the periods have
    # enough text, it has its `early` and `late` rates too, and its `course` through them.
    axes: pd.DataFrame

    def moving(self, sign: int) -> pd.DataFrame:
        """Of the larger half, the axes that are more frequent late, or with -1 early."""
        larger = self.axes[: (len(self.axes) + 1) // 2]
        shifts = sign * (larger["late"] - larger["early"]) / (larger["late"] + larger["early"])
        return larger.loc[shifts[shifts > 0].sort_values(ascending=False, kind="stable").index]


class Overview(Question[CorpusContents]):
    title, purpose = "Overview", "The documents over time and by field, and the main themes."
    needs, offered, menus, rows_are = ("corpus",), NO_COMMAND, (), "axes"

    def answer(self, subject: Subject) -> CorpusContents:
        collection, periods = subject.collection, _periods(subject.collection)
        axes = pd.DataFrame({"axis": [], "per_million": []})
        if subject.stored and subject.stored.axes:
            axes = _rates(subject, periods)
        return CorpusContents(periods, dict(_groups(collection)), axes)

    def table(self, result: CorpusContents) -> pd.DataFrame:
        return _flat(result.axes.iloc[: self.top])

    def wants_model(self, own_names: Names[str]) -> bool:
        return True

    def draws(self, subject: Subject) -> bool:
        return _periods(subject.collection) is not None

    def usual_top(self, medium: str) -> int | None:
        return 8 if medium == "page" else None

    def view(self, result: CorpusContents, subject: Subject) -> View:
        collection, periods, plot = subject.collection, result.periods, None
        documents = counted(int(collection.inside.sum()), "document")
        tokens = counted(int(collection.tokens[collection.inside].sum()), "token")
        documents += _works_and_speakers(collection)
        answer = f"The corpus has {documents}, with {tokens} (words and punctuation marks)"
        dates = filter(None, compress(collection.fields["date"], collection.inside))
        years = sorted({date[:4] for date in dates})
        if len(years) > 1:
            answer += f", from {years[0]} to {years[-1]}"
        answer += "."
        tables = [_groups_table(result, subject)] if result.groups else []
        if periods:
            draw = partial(corpus_plots.documents_over_time, _sizes(collection, periods))
            plot = Plot(f"The documents by {periods.by}", draw)
        if len(result.axes):
            tables.append(_axes_table(result, subject))
        if "course" in result.axes and len(result.moving(1)) and len(result.moving(-1)):
            early, late = (result.moving(sign)["axis"][:1] for sign in (-1, 1))
            answer += f" Its early documents have more of {first_named(early, subject.labels)}, "
            answer += f"and its late ones more of {first_named(late, subject.labels)}."
        return View("The corpus", tables=tables, plot=plot, answer=answer)

    def method(self) -> str:
        return (
            f"{THEME_METHOD} Early and late are the "
            "first and the second half of the periods. Of the larger half of the themes, those are "
            "drawn whose early and late rates differ by the greatest factor. This describes the "
            "corpus, and tests nothing."
        )


def _works_and_speakers(collection: Collection) -> str:
    """Say in how many works the documents are and by how many speakers, where that is known."""
    works, speakers = (
        len(set(collection.grouping(name).codes[collection.inside].tolist()) - {-1})
        for name in (WORK, SPEAKER)
    )
    if not collection.has_units:
        return ""
    return f" in {counted(works, 'work')}" + (
        f", by {counted(speakers, 'speaker')}" if speakers else ""
    )


def _periods(collection: Collection) -> Periods | None:
    if any(compress(collection.fields["date"], collection.inside)):
        with suppress(InputError):
            return periods_of(collection, collection.inside, None)
    return None


def _groups(collection: Collection) -> Iterator[tuple[str, Counter[str]]]:
    """A field that has another value in nearly every document, such as a title, makes none."""
    for name in collection.fields:
        if name not in _NO_GROUPS:
            values, counts = collection.grouping(name)[collection.inside], Counter[str]()
            for value, size in values.value_counts().items():
                counts.update(dict.fromkeys(items_of(value), size) if size else {})
            if 1 < len(counts) < 0.8 * values.notna().sum():
                yield name, counts


def _rates(subject: Subject, periods: Periods | None) -> pd.DataFrame:
    collection = subject.collection
    counts = ThemeCounts.of_model(subject.model, collection, collection.inside).by_document

    def rate_in(documents: np.ndarray) -> np.ndarray:
        return 1e6 * (counts @ documents) / collection.tokens[documents].sum()

    axes = pd.DataFrame({"axis": list(subject.labels), "per_million": rate_in(collection.inside)})
    if periods:
        own, size = periods.of_documents, len(periods.names)
        halves = (own >= 0) & (own < size // 2), own >= size // 2
        tokens = [collection.tokens[half].sum() for half in halves]
        if min(map(np.sum, halves)) >= LEAST_DOCUMENTS and min(tokens) >= LEAST_SHARE * sum(tokens):
            axes["early"], axes["late"] = map(rate_in, halves)
            axes["course"] = list(np.column_stack([rate_in(own == at) for at in range(size)]))
    return axes[axes["per_million"] > 0].sort_values("per_million", ascending=False, kind="stable")


def _flat(axes: pd.DataFrame) -> pd.DataFrame:
    return axes.drop(columns="course", errors="ignore").reset_index(drop=True)


def _sizes(collection: Collection, periods: Periods) -> pd.DataFrame:
    is_dated = periods.of_documents >= 0
    own, labels = periods.of_documents[is_dated], list(map(periods.label, periods.names))
    times = np.arange(len(labels)) if periods.times is None else periods.times
    sizes = {"documents": np.bincount(own), "tokens": np.bincount(own, collection.tokens[is_dated])}
    return pd.DataFrame({"period": labels, "time": times} | sizes)


def _groups_table(result: CorpusContents, subject: Subject) -> Table:
    def commonest(row: Row) -> list[Item]:
        return [
            Link(value, "documents", {"where": {row["field"]: [glob.escape(value)]}}, f"({size:,})")
            for value, size in row["commonest"].items()
        ]

    rows = pd.DataFrame(
        [
            (name, len(own), dict(own.most_common(VALUES_SHOWN)))
            for name, own in result.groups.items()
        ],
        columns=["field", "values", "commonest"],
    )
    shown: dict[str, object] = {"field": "Field", "values": "Values"}
    shown["commonest"] = Column("Those with most documents", commonest, "several", length="values")
    return subject.table("fields", "What is known of the documents", rows, shown)


def _axes_table(result: CorpusContents, subject: Subject) -> Table:
    periods, plot = result.periods, None
    kind = "theme" if subject.model.has_members else "axis"

    def to_course(row: Row) -> list[Item]:
        asked = {"queries": [THEME + row["axis"]], "by": periods.by if periods else "document"}
        return [Link(subject.labels[row["axis"]], "prevalence", asked)]

    shown: dict[str, object] = {"axis": Column(kind.capitalize(), to_course)}
    shown["per_million"] = "Per million"
    for half in ("early", "late"):
        shown[half] = Column(half.capitalize(), partial(_rate, half), "number")
    if periods and "course" in result.axes:
        moving = pd.concat([result.moving(sign)[: COURSES_DRAWN // 2] for sign in (-1, 1)])
        rates = dict(zip(moving["axis"].map(subject.labels), moving["course"], strict=True))
        draw = partial(corpus_plots.courses, _sizes(subject.collection, periods), rates)
        plot = Plot(f"Those that fell and rose most, by {periods.by}", draw) if rates else None
    title, note = (
        "The main axes",
        "These are the commonest of the words that others are measured by.",
    )
    if kind == "theme":
        title = "The main themes"
        note = "A theme is a group of related words, labelled by three. These are the largest."
    details = {"note": note, "download": _flat, "plot": plot}
    return subject.table("themes", title, result.axes, shown, "per_million", **details)


def _rate(half: str, row: Row) -> list[Item]:
    return [figure(row[half], "per_million")]
