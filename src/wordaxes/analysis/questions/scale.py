"""Words on a scale between two lists of words."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.vectors import SHARED_AXES, Asked, Words, find_words, unit_pole
from wordaxes.analysis.questions.driving import SCORED, driving_quotations
from wordaxes.analysis.questions.question import Question, Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.blocks import Item, View
from wordaxes.analysis.views.columns import axis_link
from wordaxes.analysis.views.sentences import first_named
from wordaxes.arrays import Floats
from wordaxes.errors import InputError
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import strongest


class Placing(NamedTuple):
    # For the `high` end and for the `low`: its entries, and the axes that lean most towards it.
    entries: dict[str, str]
    axes: dict[str, list[str]]
    # The words from the highest, and unless words were named, from the lowest.
    words: pd.DataFrame
    lowest: pd.DataFrame | None
    total: int


class Scale(Question[Placing]):
    title, purpose = "Scale", "Words on a line between two lists, such as rich and poor."
    rows_are = "words"

    high: Asked = parameter("words", "Words of the high end")
    low: Asked = parameter("words", "Words of the low end")
    words: Words | None = parameter("words", "Words to place", "or none, for each end's", None)

    def answer(self, subject: Subject) -> Placing:
        model = subject.model
        (high, of_high), (low, of_low) = unit_pole(model, self.high), unit_pole(model, self.low)
        if (length := np.linalg.norm(high - low)) < 1e-9:
            raise InputError("The scale's two ends are the same.\nGive other words for one end.")
        direction = (high - low) / length
        entries = {"high": model.entries_named(of_high), "low": model.entries_named(of_low)}
        ends = {"high": direction, "low": -direction}
        axes = {end: model.strongest_axes(towards, SHARED_AXES) for end, towards in ends.items()}
        if self.words is not None:
            words = _placed(model, direction, np.array(find_words(model, self.words)), None)
            return Placing(entries, axes, words, None, len(words))
        rows = np.flatnonzero(model.frequencies)
        highest, lowest = (_placed(model, towards, rows, self.top) for towards in ends.values())
        return Placing(entries, axes, highest, lowest.assign(score=-lowest["score"]), len(rows))

    def table(self, result: Placing) -> pd.DataFrame:
        return result.words if result.lowest is None else result.words.iloc[: self.top]

    def spreadsheet(self, result: Placing) -> pd.DataFrame:
        """The command gives both ends."""
        if result.lowest is None or self.top is None:
            return result.words
        both = pd.concat([self.table(result), result.lowest.iloc[: self.top][::-1]])
        return both.drop_duplicates("word", ignore_index=True)

    def study_table(self, result: Placing) -> pd.DataFrame:
        return self.table(result)

    def facts(self, result: Placing) -> dict[str, Any]:
        return result.axes

    def json(self, result: Placing) -> dict[str, Any]:
        return result.axes | {"words": self.spreadsheet(result)}

    def view(self, result: Placing, subject: Subject) -> View:
        lines: list[list[Item]] = []
        for end, axes in result.axes.items():
            links = (axis_link(subject.labels, axis) for axis in axes)
            lines.append([f"The {end} end has the axes", *links])
        if result.lowest is None:
            tables = [subject.table("words", "The words", result.words, SCORED, is_whole=True)]
        else:
            table = partial(subject.table, shown=SCORED, total=result.total)
            tables = [table("high", "The high end", result.words)]
            tables.append(table("low", "The low end", result.lowest))
        answer = _answer(result)
        title = "Scale from {low} to {high}".format(**result.entries)
        return View(title, lines, tables, answer=answer)

    def method(self) -> str:
        return "A score is the cosine with the high words' mean unit vector less the low words'."

    def quotations(self, result: Placing, subject: Subject) -> Iterator[Quotation]:
        ends = [rows for rows in (result.words, result.lowest) if rows is not None]
        return driving_quotations(subject, *ends)


def _answer(result: Placing) -> str:
    """A word is of the end that it leans to, and not of the one that it is nearest among a few."""
    words = result.words
    lowest = words[::-1] if result.lowest is None else result.lowest
    high = first_named(words["word"][words["score"] > 0])
    low = first_named(lowest["word"][lowest["score"] < 0])
    if high and low:
        return f"The high end has {high}, and the low end {low}."
    if high or low:
        end, other = ("high", "low") if high else ("low", "high")
        return f"No word here leans to the {other} end. The {end} end has {high or low}."
    return "No word here leans to either end."


def _placed(
    model: StoredModel, direction: Floats, rows: np.ndarray, top: int | None
) -> pd.DataFrame:
    scores = model.values @ direction / model.norms
    rows = rows[np.argsort(-scores[rows], kind="stable")][:top]
    values, axes = model.values[rows], []
    for row, start, stop in zip(rows, values.indptr, values.indptr[1:], strict=False):
        columns = values.indices[start:stop]
        parts = values.data[start:stop] * direction[columns] * np.sign(scores[row])
        axes.append(model.axis_names(columns[strongest(parts, SHARED_AXES)]))
    words = [model.words[row] for row in rows]
    return pd.DataFrame({"word": words, "score": scores[rows], "axes": axes})
