"""A word's frequency and axes over periods, and the words that drift most."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.design.regression import are_enough
from wordaxes.analysis.measures.adjusted import (
    ADJUSTED,
)
from wordaxes.analysis.measures.examples import example_of
from wordaxes.analysis.measures.ranking import Ranking, rank_words
from wordaxes.analysis.measures.trends import (
    RATES,
)
from wordaxes.analysis.measures.vectors import Words
from wordaxes.analysis.questions import ranked
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.designed import Compared, OverPeriods
from wordaxes.analysis.questions.question import WORDS_QUOTED, Quotation, parameter
from wordaxes.analysis.questions.ranked import HINT
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.word_trend import (
    ADJUSTED_RATES,
    WordTrend,
    follow_word,
    view_of_word,
)
from wordaxes.analysis.search.periods import By, Periods, periods_of
from wordaxes.analysis.views.blocks import Column, Link, View
from wordaxes.analysis.views.change import (
    change_facts,
)
from wordaxes.errors import InputError, counted

USUAL_AXES = 5


class Drift(NamedTuple):
    periods: Periods
    compared: Compared
    ranking: Ranking

    @property
    def words(self) -> pd.DataFrame:
        words = self.ranking.words.rename(columns={"axes_a": "axes_early", "axes_b": "axes_late"})
        words.insert(1, "count", words.pop("count_a") + words.pop("count_b"))
        return words


class Trend(OverPeriods[Drift | WordTrend]):
    title, purpose = "Trend", "A word's frequency and axes over time, or the words that drift most."
    needs, menus, has_plot, is_ranking = ("corpus", "model"), ("main", "word"), True, True

    word: str | None = parameter("query", "Word, phrase or pattern", "or none, for all words", None)
    by: By | None = parameter("period", "Period", "what suits the dates", None)
    axes: Words | None = parameter("axes", "Axis to follow", "those that move most", None)

    def answer(self, subject: Subject) -> Drift | WordTrend:
        collection = subject.collection
        periods = periods_of(collection, collection.part(self.where, self.without), self.by)
        if self.word is None and self.axes is not None:
            raise InputError("Axes are those of one word.\nName the word, or leave them out.")
        if periods.times is None and (self.word is None or self.controls):
            raise InputError(
                f"The values of {periods.by} have no order.\nContrast two of them instead."
            )
        if self.word is not None:
            return follow_word(self, subject, periods, self.word)
        sizes = np.bincount(periods.of_documents[periods.of_documents >= 0])
        if not are_enough(sizes):
            raise InputError(
                f"{counted(int(sizes.sum()), 'document')} are too few for a test.\nAdd some, or "
                "split long texts into a file or row for each chapter."
            )
        compared = self.over_time(collection, periods)
        return Drift(periods, compared, rank_words(subject.counter, subject.space, compared.design))

    def table(self, result: Drift | WordTrend) -> pd.DataFrame:
        if isinstance(result, Drift):
            return result.words.iloc[: self.top]
        if len(values := result.of_axes(self.most_axes)):
            rows = result.frequency.merge(values, "left", "period")
        else:
            rows = result.frequency.assign(axis=None, value=np.nan, low=np.nan, high=np.nan)
            rows = rows.assign(p=np.nan, q=np.nan)
        columns = ["period", "count", RATES[0], "axis", "value", "low", "high", *RATES[1:]]
        columns += ["documents", "p", "q", *(n for n in ADJUSTED_RATES + ADJUSTED if n in rows)]
        return result.periods.with_spans(rows[columns], "period")

    def facts(self, result: Drift | WordTrend) -> dict[str, Any]:
        facts = {"by": result.periods.by} | (result.compared.facts if result.compared else {})
        if isinstance(result, Drift):
            return ranked.ranking_facts(result.ranking) | facts
        test = {} if np.isnan(result.p) else {"slope": result.slope, "p": result.p}
        return result.shares.facts(result.query) | facts | test | change_facts(result.decomposition)

    def json(self, result: Drift | WordTrend) -> dict[str, Any]:
        return self.facts(result) | {"periods" if self.word else "words": self.table(result)}

    def view(self, result: Drift | WordTrend, subject: Subject) -> View:
        scope = f"by {result.periods.by}{self.within}"
        if isinstance(result, WordTrend):
            view = view_of_word(self, result, subject, scope)
            return self.under(result.compared.design, view) if result.compared else view
        ranking, asked = result.ranking, {"by": self.by, **self.part, **self.designed}
        word = Column("Word", lambda r: [Link(r["word"], "trend", asked | {"word": r["word"]})])
        shown = {
            "word": word,
            "effect": f"Effect{self.adjusted}",
            **ranked.EFFECT,
            "count": "Tokens",
        }
        shown |= {"axes_early": "Early axes", "axes_late": "Late axes"}
        table = subject.table("words", "The words", result.words, shown, "effect", hint=HINT)
        plot = ranked.ranking_plot(ranking, subject, f"Drift {scope}{self.holding}", self.top)
        lines = result.compared.lines
        lines.append([ranked.outcome_of(ranking)])
        answer = ranked.ranking_answer(ranking, result.compared, "as time goes on")
        view = View(f"Drift {scope}", lines, [table], plot, answer=answer)
        return self.under(result.compared.design, view)

    def method(self) -> str:
        if self.word is None:
            return ranked.ranking_method(self, "time")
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

    def quotations(self, result: Drift | WordTrend, subject: Subject) -> Iterator[Quotation]:
        names, own = result.periods.names, result.periods.of_documents
        if isinstance(result, Drift):
            halves = {"Early": (own >= 0) & (own < len(names) // 2), "Late": own >= len(names) // 2}
            yield from ranked.ranking_quotations(
                result.ranking, subject, result.compared.design, halves
            )
            return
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
        return USUAL_AXES if self.word else super().usual_top(medium)

    @property
    def most_axes(self) -> int | None:
        return self.top if self.axes is None else None
