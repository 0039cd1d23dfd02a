"""The word embedding association test of Caliskan, Bryson and Narayanan (2017)."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.answers import Association
from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.measures.significance import LEVEL
from wordaxes.analysis.measures.vectors import Words, find_words
from wordaxes.analysis.questions.driving import driving_quotations
from wordaxes.analysis.questions.question import Question, Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.blocks import View
from wordaxes.analysis.views.figures import figure
from wordaxes.arrays import Floats
from wordaxes.errors import InputError
from wordaxes.vectors.ranks import strongest

# Up to this many ways to split the words are all tried. Of more, this many are drawn.
MOST_SPLITS, DRAWS = 100_000, 100_000


class Tested(NamedTuple):
    # The entries of X, Y, A and B, by those letters.
    lists: dict[str, str]
    association: Association
    # The one-sided p with A and B exchanged, and the least that either could be.
    p_other_way: float
    least_p: float


class Weat(Question[Tested]):
    title, purpose = "Association", "Whether the words X, more than Y, go with A rather than B."

    x: Words = parameter("words", "Targets X")
    y: Words = parameter("words", "Targets Y")
    a: Words = parameter("words", "Attributes A")
    b: Words = parameter("words", "Attributes B")

    def answer(self, subject: Subject) -> Tested:
        model, typed = subject.model, (self.x, self.y, self.a, self.b)
        x, y, a, b = lists = [list(dict.fromkeys(find_words(model, words))) for words in typed]
        for names, both in {"X and Y": {*x} & {*y}, "A and B": {*a} & {*b}}.items():
            if both:
                raise InputError(f"{names} both have {model.words[min(both)]}.\nRemove it once.")
        direction = model.unit_vectors(a).mean(axis=0) - model.unit_vectors(b).mean(axis=0)
        parts = model.unit_vectors(x + y) * direction
        leanings = parts.sum(axis=1)
        if not (spread := leanings.std(ddof=1)):
            raise InputError("All words of X and Y lean alike between A and B.\nAdd words.")
        shares = (parts[: len(x)].mean(axis=0) - parts[len(x) :].mean(axis=0)) / spread
        order = strongest(np.abs(shares))
        axes = pd.DataFrame({"axis": model.axis_names(order), "contribution": shares[order]})
        words = pd.DataFrame({"word": [model.words[row] for row in x + y]})
        words = words.assign(set=["x"] * len(x) + ["y"] * len(y), association=leanings)
        effect, p = float(shares.sum()), _share_as_high(leanings, len(x))
        entries = (model.entries_named(rows) for rows in lists)
        if (least_p := 1 / math.comb(len(words), len(x))) >= LEVEL:
            text = f"With so few words in X and Y, p can't be below {least_p:.2f}."
            Caution("too-few", text, Remedy("Give each four words or more")).warn()
        named, test = dict(zip("XYAB", entries, strict=True)), Association(effect, p, axes, words)
        return Tested(named, test, _share_as_high(-leanings, len(x)), least_p)

    def table(self, result: Tested) -> pd.DataFrame:
        return result.association.axes.iloc[: self.top]

    def json(self, result: Tested) -> dict[str, Any]:
        return vars(replace(result.association, axes=self.table(result)))

    def spreadsheet(self, result: Tested) -> pd.DataFrame:
        return self.table(result).assign(effect=result.association.effect, p=result.association.p)

    def view(self, result: Tested, subject: Subject) -> View:
        test = result.association
        shown, sums_to = {"axis": "Axis", "contribution": "Adds"}, ("contribution", test.effect)
        axes = subject.table("axes", "What each axis adds", test.axes, shown, sums_to=sums_to)
        shown = {"word": "Word", "set": "List", "association": "Nearer to A than to B"}
        words = subject.table("words", "The words", test.words, shown, is_whole=True)
        lines = [[f"{letter} is {entries}."] for letter, entries in result.lists.items()]
        title = "Association test of {X} with {A}".format(**result.lists)
        return View(title, lines, [axes, words], answer=_answer(result))

    def method(self) -> str:
        return (
            "This is the word embedding association test of Caliskan, Bryson and Narayanan (2017). "
            "The effect is in the sample's standard deviations. p is over the ways to split the "
            "words of X and Y, so it tests the choice of words, and says nothing of how other "
            "documents would come out."
        )

    def quotations(self, result: Tested, subject: Subject) -> Iterator[Quotation]:
        return driving_quotations(subject, result.association.words)


def _answer(result: Tested) -> str:
    """It names a direction only where the test shows one."""
    effect, p = figure(result.association.effect, "effect"), result.association.p
    figures = f"The effect is {effect}, with a one-sided p of {figure(p, 'p')}."
    if result.least_p >= LEVEL:
        return f"X and Y have too few words to show an association, even if there is one. {figures}"
    if p < LEVEL:
        return f"X leans to A, rather than B, more than Y does. {figures}"
    if result.p_other_way < LEVEL:
        other = f"a one-sided p of {figure(result.p_other_way, 'p')} in that direction"
        return (
            f"Y leans to A, rather than B, more than X does. The effect is {effect}, with {other}."
        )
    return (
        f"X and Y differ no more than chance would make them in how they lean to A or B. {figures}"
    )


def _share_as_high(values: Floats, size: int) -> float:
    """The share of the ways to choose `size` values whose sum reaches that of the first `size`."""
    splits = math.comb(len(values), size)
    if splits <= MOST_SPLITS:
        sums = values[np.array(list(combinations(range(len(values)), size)))].sum(axis=1)
    else:
        random = np.random.default_rng(0)
        blocks = (random.permuted(np.tile(values, (1000, 1)), axis=1) for _ in range(DRAWS // 1000))
        sums = np.concatenate([[values[:size].sum()], *(b[:, :size].sum(axis=1) for b in blocks)])
    return float(np.mean(sums >= sums[0] - 1e-12))
