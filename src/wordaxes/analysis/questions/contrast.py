"""The words whose meaning differs most between two parts of a corpus."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from wordaxes.analysis.measures.ranking import Ranking, rank_words
from wordaxes.analysis.questions import ranked
from wordaxes.analysis.questions.designed import Compared, OfTwoParts
from wordaxes.analysis.questions.question import Question, Quotation, parameter
from wordaxes.analysis.questions.ranked import HINT
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.word_contrast import WordContrast
from wordaxes.analysis.views.blocks import Column, Link, View
from wordaxes.analysis.views.columns import to_concordance
from wordaxes.analysis.views.sentences import in_part


class WordsContrasted(NamedTuple):
    compared: Compared
    ranking: Ranking


class Contrast(OfTwoParts[WordsContrasted]):
    title = "Contrast"
    purpose = "The words whose meaning differs most between two parts, or how one word differs."
    needs, menus, has_plot, is_ranking = ("corpus", "model"), ("main", "word"), True, True
    rows_are = "words"

    word: str | None = parameter("word", "Word", "or none, for all words", None)
    check: int | None = ranked.check_parameter()

    @classmethod
    def asking(cls, **arguments: Any) -> Question[Any]:
        if arguments.get("word") is None:
            return cls(**arguments)
        # One word's senses are always checked.
        return WordContrast(**{name: own for name, own in arguments.items() if name != "check"})

    def answer(self, subject: Subject) -> WordsContrasted:
        compared = self.compared_parts(subject.collection)
        ranking = rank_words(subject.counter, subject.space, compared.design)
        checked = ranked.with_senses_checked(ranking, subject, compared, self.check)
        return WordsContrasted(compared, checked)

    def table(self, result: WordsContrasted) -> pd.DataFrame:
        return result.ranking.words.iloc[: self.top]

    def facts(self, result: WordsContrasted) -> dict[str, Any]:
        return ranked.ranking_facts(result.ranking) | result.compared.facts

    def view(self, result: WordsContrasted, subject: Subject) -> View:
        (a, b), lines = result.compared.parts, result.compared.lines
        ranking, asked = result.ranking, {"a": self.a, "b": self.b, **self.designed}
        word = Column("Word", lambda r: [Link(r["word"], "contrast", asked | {"word": r["word"]})])
        shown = {"word": word, "effect": f"Effect{self.adjusted}", **ranked.EFFECT}
        for key, part in [("count_a", a), ("count_b", b)]:
            heading = f"In {part.letter}"
            # The lines of all documents would be more than the count in a sample of them.
            is_whole = not ranking.is_sampled
            shown[key] = to_concordance(heading, key, part.arguments) if is_whole else heading
        shown |= {"axes_a": "Axes of A", "axes_b": "Axes of B"}
        table = subject.table("words", "The words", ranking.words, shown, "effect", hint=HINT)
        drawn = f"From {a.name} to {b.name}{self.holding}"
        plot = ranked.ranking_plot(ranking, subject, drawn, self.top)
        lines.append([ranked.outcome_of(ranking)])
        answer = ranked.ranking_answer(ranking, result.compared, f"{in_part(a)} and {in_part(b)}")
        view = View(f"Contrast of {a.name} against {b.name}", lines, [table], plot, answer=answer)
        return self.under(result.compared.design, view)

    def method(self) -> str:
        return ranked.ranking_method(self, "the part")

    def quotations(self, result: WordsContrasted, subject: Subject) -> Iterable[Quotation]:
        sides = {part.letter: part.chosen for part in result.compared.parts}
        return ranked.ranking_quotations(result.ranking, subject, result.compared.design, sides)
