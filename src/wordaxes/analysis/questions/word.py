"""A word's own page, which joins the answers of `explain` and `neighbours`."""

from dataclasses import replace
from typing import Any

import pandas as pd

from wordaxes.analysis.questions.explain import Explain, Explanation
from wordaxes.analysis.questions.neighbours import Nearest, Neighbours
from wordaxes.analysis.questions.question import NO_COMMAND, Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.lookup import other_readings
from wordaxes.analysis.views.about import CLASSES
from wordaxes.analysis.views.blocks import Item, View
from wordaxes.analysis.views.columns import axis_link, word_link
from wordaxes.errors import counted

# Two words that are compared have no neighbours.
Answers = tuple[Explanation, Nearest | None]


class Word(Question[Answers]):
    title = "Axes and neighbours"
    purpose = "A word's strongest axes and nearest words, or why two words are alike."
    offered, menus = NO_COMMAND, ("word",)

    word: str = parameter("word", "Word")
    other: str | None = parameter("word", "Compare with", "optional", None)

    def answer(self, subject: Subject) -> Answers:
        axes, *near = (part.answer(subject) for part in self.parts())
        return axes, next(iter(near), None)

    def parts(self) -> list[Question[Any]]:
        axes = Explain(word=self.word, other=self.other, top=self.top)
        return [axes] if self.other else [axes, Neighbours(word=self.word, top=self.top)]

    def table(self, result: Answers) -> pd.DataFrame:
        return result[0].axes.iloc[: self.top]

    def view(self, result: Answers, subject: Subject) -> View:
        (explanation, nearest), model = result, subject.model
        view = Explain(word=self.word).view(explanation, subject)
        if nearest is None:
            return view
        entry, row = nearest.entry, model.rows[nearest.entry]
        times = counted(int(model.frequencies[row]), "time")
        line: list[Item] = [f"{CLASSES[entry[-1]].capitalize()}, seen {times}."]
        if others := {*other_readings(model, self.word), *other_readings(model, entry)} - {row}:
            line += ["See also:", *(word_link(model.words[other]) for other in sorted(others))]
        if among := [axis for axis in model.axes if entry in axis.members]:
            among.sort(key=lambda axis: -axis.members[entry])
            line.append("A member of:" if model.has_members else "As an axis:")
            line += [axis_link(subject.labels, axis.name) for axis in among]
        # Beside the neighbours there is no room for the account of each value.
        (axes,) = view.tables
        axes = replace(axes, columns=[column for column in axes.columns if column.look != "remark"])
        near = Neighbours(word=entry).view(nearest, subject)
        answer = f"{view.answer} {near.answer}"
        return View(entry, [line, *view.lines], [axes, *near.tables], word=entry, answer=answer)
