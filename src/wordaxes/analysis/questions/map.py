"""A word and its neighbours on two axes."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.vectors import find_axis, nearest, resolve
from wordaxes.analysis.questions.question import NO_COMMAND, Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.blocks import Plot, View
from wordaxes.analysis.views.columns import to_evidence
from wordaxes.analysis.views.scatter import scatter
from wordaxes.analysis.views.sentences import first_named, in_quotes
from wordaxes.axes import Axis
from wordaxes.errors import InputError

MOST_NEIGHBOURS = 100


class Points(NamedTuple):
    across: Axis
    up: Axis
    # The word and then its neighbours, each with its `similarity`, `x` and `y`.
    words: pd.DataFrame


class Map(Question[Points]):
    title, purpose = "Map", "A word and its nearest neighbours, on two axes."
    offered, menus, has_plot = NO_COMMAND, ("word",), True

    word: str = parameter("word", "Word")
    x: str | None = parameter("axis", "Across", "its strongest axis", None)
    y: str | None = parameter("axis", "Up", "its next strongest", None)
    count: int = parameter("number", "Neighbours", "", 25)

    def answer(self, subject: Subject) -> Points:
        if self.count > MOST_NEIGHBOURS:
            raise InputError(f"A map has room for {MOST_NEIGHBOURS} neighbours.\nAsk for fewer.")
        model, (vector, rows) = subject.model, resolve(subject.model, self.word)
        near, _ = nearest(model, vector, rows, self.count)
        words = [model.words[rows[0]], *near["word"]]
        vectors = model.values[[model.rows[word] for word in words]].toarray()
        named = [find_axis(model, axis) if axis else None for axis in (self.x, self.y)]
        # The word's strongest axes come first, and then its neighbours'.
        spare = [axis for axis in np.lexsort([-vectors.sum(axis=0), -vector]) if axis not in named]
        if len(spare) < named.count(None):
            raise InputError("The model has fewer than two axes.\nBuild one with more.")
        x, y = (spare.pop(0) if column is None else column for column in named)
        points = pd.DataFrame({"word": words, "similarity": [1.0, *near["similarity"]]})
        return Points(model.axes[x], model.axes[y], points.assign(x=vectors[:, x], y=vectors[:, y]))

    def table(self, result: Points) -> pd.DataFrame:
        return result.words

    def view(self, result: Points, subject: Subject) -> View:
        words, axes = list(result.words["word"]), {"x": result.across, "y": result.up}
        across, up = result.across.label, result.up.label
        shown: dict[str, object] = {"word": "Word", "similarity": "Similarity"}
        shown |= {key: to_evidence(axis.label, key, axis=axis.name) for key, axis in axes.items()}
        named = partial(pd.DataFrame.rename, columns={"x": across, "y": up})
        table = subject.table("map", "Points", result.words, shown, download=named, is_whole=True)
        caption = f"{words[0]} and its {len(words) - 1} nearest words, on {across} and on {up}"
        points = result.words[["x", "y"]].to_numpy()
        plot = Plot(caption, partial(scatter, words, points, across, up))
        highest = [result.words["word"][result.words[key].idxmax()] for key in axes]
        answer = (
            f"Of {in_quotes(words[0])} and its neighbours, {first_named(highest[:1])} is strongest "
            f"on {in_quotes(across)}, and {first_named(highest[1:])} on {in_quotes(up)}."
        )
        return View(f"Map of {words[0]}", tables=[table], plot=plot, word=words[0], answer=answer)
