"""The words whose meaning drifts most over time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.design.regression import are_enough
from wordaxes.analysis.measures.ranking import Ranking, rank_words
from wordaxes.analysis.measures.vectors import Words
from wordaxes.analysis.questions import ranked
from wordaxes.analysis.questions.designed import Compared, OverPeriods
from wordaxes.analysis.questions.question import Question, Quotation, parameter
from wordaxes.analysis.questions.ranked import HINT
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.word_trend import (
    TrendOfWord,
    require_order,
)
from wordaxes.analysis.reading.periods import By, Periods, periods_of
from wordaxes.analysis.views.blocks import Column, Link, View
from wordaxes.errors import InputError, counted


class Drift(NamedTuple):
    periods: Periods
    compared: Compared
    ranking: Ranking

    @property
    def words(self) -> pd.DataFrame:
        words = self.ranking.words.rename(columns={"axes_a": "axes_early", "axes_b": "axes_late"})
        words.insert(1, "count", words.pop("count_a") + words.pop("count_b"))
        return words


class Trend(OverPeriods[Drift]):
    title, purpose = "Trend", "A word's frequency and axes over time, or the words that drift most."
    needs, menus, has_plot, is_ranking = ("corpus", "model"), ("main", "word"), True, True
    rows_are = "words"

    word: str | None = parameter("query", "Word, phrase or pattern", "or none, for all words", None)
    by: By | None = parameter("period", "Period", "what suits the dates", None)
    axes: Words | None = parameter("axes", "Axis to follow", "those that move most", None)

    @classmethod
    def asking(cls, **arguments: Any) -> Question[Any]:
        return cls(**arguments) if arguments.get("word") is None else TrendOfWord(**arguments)

    def answer(self, subject: Subject) -> Drift:
        collection = subject.collection
        periods = periods_of(collection, collection.part(self.where, self.without), self.by)
        if self.axes is not None:
            raise InputError("Axes are those of one word.\nName the word, or leave them out.")
        require_order(periods)
        sizes = np.bincount(periods.of_documents[periods.of_documents >= 0])
        if not are_enough(sizes):
            raise InputError(
                f"{counted(int(sizes.sum()), 'document')} are too few for a test.\nAdd some, or "
                "split long texts into a file or row for each chapter."
            )
        compared = self.over_time(collection, periods)
        return Drift(periods, compared, rank_words(subject.counter, subject.space, compared.design))

    def facts(self, result: Drift) -> dict[str, Any]:
        facts = {"by": result.periods.by} | result.compared.facts
        return ranked.ranking_facts(result.ranking) | facts

    def view(self, result: Drift, subject: Subject) -> View:
        scope = f"by {result.periods.by}{self.within}"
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
        return ranked.ranking_method(self, "time")

    def quotations(self, result: Drift, subject: Subject) -> Iterator[Quotation]:
        names, own = result.periods.names, result.periods.of_documents
        halves = {"Early": (own >= 0) & (own < len(names) // 2), "Late": own >= len(names) // 2}
        yield from ranked.ranking_quotations(
            result.ranking, subject, result.compared.design, halves
        )
