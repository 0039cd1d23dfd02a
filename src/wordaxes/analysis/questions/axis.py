"""The words that are strongest on an axis, and the axis's members."""

from typing import Any, NamedTuple

import pandas as pd

from wordaxes.analysis.measures.vectors import find_axis
from wordaxes.analysis.queries.themes import THEME
from wordaxes.analysis.questions.question import Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.blocks import Item, Link, View
from wordaxes.analysis.views.columns import TRACED, to_evidence, word_link
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import first_named
from wordaxes.axes import Axis
from wordaxes.errors import counted
from wordaxes.vectors.ranks import strongest


class AxisWords(NamedTuple):
    axis: Axis
    words: pd.DataFrame
    # How many words have a value on it.
    total: int


class WordsOnAxis(Question[AxisWords]):
    title, purpose = "Axis", "The words that are strongest on an axis, and its members."
    menus, rows_are = (), "words"

    axis: str = parameter("axis", "Axis", "its label, or any of its members")

    def answer(self, subject: Subject) -> AxisWords:
        model, column = subject.model, find_axis(subject.model, self.axis)
        values, counts = (m[:, [column]].toarray()[:, 0] for m in (model.values, model.counts))
        rows = strongest(values, self.top)
        words = pd.DataFrame({"word": [model.words[row] for row in rows]})
        words = words.assign(value=values[rows], count=counts[rows])
        if model.has_members:
            words["members"] = [model.members_behind(row, column) for row in rows]
        return AxisWords(model.axes[column], words, int((values > 0).sum()))

    def facts(self, result: AxisWords) -> dict[str, Any]:
        return {"axis": result.axis.name, "members": list(result.axis.members)}

    def json(self, result: AxisWords) -> dict[str, Any]:
        label = result.axis.label
        return super().json(result) | ({} if label == result.axis.name else {"label": label})

    def view(self, result: AxisWords, subject: Subject) -> View:
        axis = result.axis
        shown = {"word": "Word", "value": to_evidence("Value", "value", axis=axis.name)}
        shown |= {"count": to_evidence("Count", "count", axis=axis.name), "members": "Most through"}
        details = {"hint": TRACED, "total": result.total}
        tables = [subject.table("words", "Top words", result.words, shown, "value", **details)]
        line: list[Item] = [f"Its weight is {figure(float(axis.weight), 'weight')}."]
        if subject.model.has_members:
            rows = pd.DataFrame(axis.members.items(), columns=["word", "weight"])
            rows["weight"] = rows["weight"].astype(float)
            shown = {"word": "Member", "weight": "Weight"}
            note = "These are the words that it counts, the most telling first."
            tables.append(subject.table("members", "Members", rows, shown, "weight", note=note))
        else:
            line += ["As a word:", *map(word_link, axis.members)]
        asked = {"queries": [THEME + axis.name], "by": "document"}
        line += [
            "As a subject, it has a",
            Link("prevalence", "prevalence", asked, "in each document."),
        ]
        near = first_named(result.words["word"]) or "none"
        answer = f"The words that most often occur with it, for their frequency, are {near}."
        if subject.model.has_members:
            members = counted(len(axis.members), "word")
            answer = f"It is a group of {members}, such as {first_named(axis.members)}. {answer}"
        return View(f"The axis {axis.label}", [line], tables, answer=answer)
