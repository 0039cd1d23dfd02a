"""A model's axes."""

import pandas as pd

from wordaxes.analysis.questions.question import NO_COMMAND, Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.lookup import other_readings, readings
from wordaxes.analysis.views.blocks import Column, Item, Row, View
from wordaxes.analysis.views.columns import word_link
from wordaxes.analysis.views.sentences import in_quotes
from wordaxes.axes import Axis
from wordaxes.corpus.vocabulary.lexicon import known_readings
from wordaxes.corpus.vocabulary.words import normalise
from wordaxes.errors import counted
from wordaxes.vectors.models.storage import StoredModel


class ListOfAxes(Question[pd.DataFrame]):
    title, purpose = "Axes", "What the words are measured on, and the members of each."
    offered = NO_COMMAND

    containing: str | None = parameter("line", "With the word", "", None)

    def answer(self, subject: Subject) -> pd.DataFrame:
        axes = _having(subject.model, self.containing) if self.containing else subject.model.axes
        rows = [(a.name, float(a.weight), len(a.members), list(a.members)) for a in axes]
        return pd.DataFrame(rows, columns=["axis", "weight", "size", "words"])

    def table(self, result: pd.DataFrame) -> pd.DataFrame:
        return result.iloc[: self.top]

    def view(self, result: pd.DataFrame, subject: Subject) -> View:
        shown: dict[str, object] = {"axis": "Axis", "weight": "Weight"}
        if subject.model.has_members:
            words = Column("First members", _members, "several", length="size")
            shown |= {"size": "Members", "words": words}
        title = f"Axes with “{self.containing}”" if self.containing else "Axes"
        number = counted(len(result), "axis", "axes")
        answer = f"The model measures every word on {number}."
        if self.containing:
            answer = f"{in_quotes(self.containing)} is in {number if len(result) else 'no axis'}."
        return View(title, tables=[subject.table("axes", "", result, shown)], answer=answer)


def _members(row: Row) -> list[Item]:
    return [*map(word_link, row["words"])]


def _having(model: StoredModel, typed: str) -> list[Axis]:
    """Those that have the word as a member, the weightiest first, and those whose label has it."""
    rows = {*known_readings(model, typed), *other_readings(model, typed)}
    entries, sought = [model.words[row] for row in rows], f"_{normalise(typed.strip())}_"

    def claim(axis: Axis) -> float:
        is_in_label = sought in f"_{normalise(axis.label)}_"
        return max((axis.members.get(entry, 0) for entry in entries), default=0) + is_in_label

    axes = sorted(filter(claim, model.axes), key=claim, reverse=True)
    if not axes:
        # This refuses a slip, and suggests what was meant.
        readings(model, typed)
    return axes
