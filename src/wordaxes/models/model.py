"""A model: words, named axes, and a value for each word on each axis."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.errors import InputError, excerpt
from wordaxes.vocabulary.words import WordIndex, normalise


@dataclass(frozen=True)
class Axis:
    axis: str
    weight: float
    members: list[str]


class Model:
    """Open one with `wordaxes.load`.

    A word is `lemma-pos`, such as `insulin-n`, or a bare lemma, which means the most frequent word
    with that lemma. Letter case is ignored. An unknown word raises `InputError`.
    """

    def __init__(
        self,
        words: Sequence[str],
        axes: Sequence[Axis],
        values: csr_array,
        provenance: dict[str, Any],
    ) -> None:
        self._words = tuple(words)
        self._index = WordIndex(words)
        self._axes = tuple(axes)
        self._weights = np.array([axis.weight for axis in axes])
        self._values = values
        self.provenance = provenance

    def __repr__(self) -> str:
        return f"<wordaxes model: {len(self._words):,} words on {len(self._axes):,} axes>"

    @property
    def words(self) -> list[str]:
        """The most frequent first."""
        return list(self._words)

    @property
    def axes(self) -> pd.DataFrame:
        """A row for each axis, with the columns `axis`, `weight` and `members`."""
        rows = [(each.axis, each.weight, list(each.members)) for each in self._axes]
        return pd.DataFrame(rows, columns=["axis", "weight", "members"])

    def vector(self, word: str) -> NDArray[np.float64]:
        """One value for each axis, in the order of `axes`."""
        row = self._index.find(word)
        if row is None:
            near = difflib.get_close_matches(normalise(word), self._words, cutoff=0.75)
            advice = f" Did you mean {' or '.join(near)}?" if near else " It holds lemmas only."
            raise InputError(f"The model has no word {excerpt(word)}.{advice}")
        return self._values[[row]].toarray()[0] * self._weights

    def similarity(self, word: str, other: str) -> float:
        """The cosine, which is 0 if either word has no value on any axis."""
        return float(self._contributions(word, other).sum())

    def explain(self, word: str, other: str | None = None, top: int | None = 10) -> pd.DataFrame:
        """The strongest axes of one word, or those that add most to the cosine of two.

        The columns are `axis` and `value` for one word, and `axis` and `contribution` for two.
        Axes at 0 are left out. With `top=None` the contributions sum to the cosine.
        """
        if top is not None and top < 0:
            raise InputError(f"top is {top}, but must be 0 or more, or None for every axis.")
        values = self.vector(word) if other is None else self._contributions(word, other)
        order = np.argsort(-values, kind="stable")
        order = order[values[order] != 0][:top]
        return pd.DataFrame(
            {
                "axis": [self._axes[place].axis for place in order],
                "value" if other is None else "contribution": values[order],
            }
        )

    def _contributions(self, word: str, other: str) -> NDArray[np.float64]:
        first, second = self.vector(word), self.vector(other)
        return first * second / (np.linalg.norm(first) * np.linalg.norm(second) or 1)
