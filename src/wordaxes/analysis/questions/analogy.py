"""What is to one word as a second is to a first."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from wordaxes.analysis.cautions import Caution
from wordaxes.analysis.measures.vectors import Asked, nearest, unit_pole
from wordaxes.analysis.questions.driving import SCORED, driving_quotations
from wordaxes.analysis.questions.question import Question, Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.blocks import View
from wordaxes.analysis.views.sentences import first_named, in_quotes
from wordaxes.corpus.vocabulary.lexicon import known_readings
from wordaxes.corpus.vocabulary.words import split_word
from wordaxes.vectors.models.storage import StoredModel


class Analogues(NamedTuple):
    entries: list[str]
    words: pd.DataFrame
    # How many words have a score above 0.
    total: int
    # Why the first two words make no analogy, if they don't.
    doubt: str = ""


class Analogy(Question[Analogues]):
    title, purpose = "Analogy", "What is to the third word as the second is to the first."
    rows_are = "words"

    a: Asked = parameter("word or words", "This")
    b: Asked = parameter("word or words", "is to")
    c: Asked = parameter("word or words", "as")

    def answer(self, subject: Subject) -> Analogues:
        model = subject.model
        (a, b, c), rows = zip(*(unit_pole(model, w) for w in (self.a, self.b, self.c)), strict=True)
        lemmas = {model.words[row][:-2] for own in rows for row in own}
        barred = [row for row, word in enumerate(model.words) if word[:-2] in lemmas]
        words, total = nearest(model, b - a + c, barred, self.top)
        entries = [model.entries_named(own) for own in rows]
        if doubt := _doubt(model, self.a, self.b):
            Caution("query", doubt).warn()
        return Analogues(entries, words.rename(columns={"similarity": "score"}), total, doubt)

    def json(self, result: Analogues) -> dict[str, Any]:
        return {"given": result.entries, "words": self.table(result)}

    def view(self, result: Analogues, subject: Subject) -> View:
        table = subject.table("words", "", result.words, SCORED, "score", total=result.total)
        best = first_named(result.words["word"]) or "none"
        answer = f"The words that best complete it are {best}."
        if result.doubt:
            answer = "The first two words are forms of one word, so this is no analogy."
        title = "{} is to {} as {} is to …".format(*result.entries)
        return View(title, tables=[table], answer=answer)

    def method(self) -> str:
        return "A score is the cosine with the second word's unit vector − the first + the third."

    def quotations(self, result: Analogues, subject: Subject) -> Iterator[Quotation]:
        return driving_quotations(subject, result.words)


def _doubt(model: StoredModel, first: Asked, second: Asked) -> str:
    if not (isinstance(first, str) and isinstance(second, str)):
        return ""
    of_first, of_second = known_readings(model, first), known_readings(model, second)
    # Whoever adds a class, as in `work` and `work-v`, means to tell two entries apart.
    if any(split_word(typed)[1] for typed in (first, second)):
        of_first, of_second = of_first[:1], of_second[:1]
    shared = [row for row in of_second if row in of_first]
    if not shared:
        return ""
    return (
        f"{in_quotes(first)} and {in_quotes(second)} are both the one entry "
        f"{model.words[shared[0]]}. A word's forms share one vector, so the model knows nothing of "
        "tense or number. Give two different words."
    )
