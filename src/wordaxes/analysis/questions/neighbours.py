"""The words that are most like a word."""

from typing import Any, NamedTuple

import pandas as pd

from wordaxes.analysis.measures.vectors import Asked, nearest, resolve
from wordaxes.analysis.questions.question import Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.blocks import View
from wordaxes.analysis.views.columns import linked
from wordaxes.analysis.views.sentences import first_named, in_quotes
from wordaxes.analysis.views.shares import what_else


class Nearest(NamedTuple):
    entry: str
    neighbours: pd.DataFrame
    # How many words share an axis with it.
    total: int


class Neighbours(Question[Nearest]):
    title, purpose = "Neighbours", "The nearest words, each with the axes that it shares most."
    menus, rows_are = (), "neighbours"

    word: Asked = parameter("word", "Word")

    def answer(self, subject: Subject) -> Nearest:
        vector, rows = resolve(subject.model, self.word)
        neighbours, total = nearest(subject.model, vector, rows, self.top)
        return Nearest(subject.model.entries_named(rows), neighbours, total)

    def json(self, result: Nearest) -> dict[str, Any]:
        return {"word": result.entry, "neighbours": self.table(result)}

    def view(self, result: Nearest, subject: Subject) -> View:
        entry, rows = result.entry, result.neighbours
        pair = {"word": entry}
        cosine = linked("Similarity", "similarity", "word", lambda r: pair | {"other": r["word"]})
        shown = {"word": "Word", "similarity": cosine, "axes": "Most shared axes"}
        details = {"hint": "A similarity leads to its parts.", "total": result.total}
        table = subject.table("neighbours", "Neighbours", rows, shown, "similarity", **details)
        answer = (
            f"The words most like {in_quotes(entry)} are {first_named(rows['word']) or 'none'}."
        )
        lines = what_else(subject, self.word, [entry])
        return View(entry, lines, [table], word=entry, answer=answer)
