"""The public face of a model. Each query's code is imported when it is first asked."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wordaxes.models.storage import StoredModel
from wordaxes.queries import vectors
from wordaxes.queries.answers import Evidence, Keywords
from wordaxes.queries.lookup import find_word

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


class Model:
    """Open one with `wordaxes.load`, or build one with `wordaxes.train`.

    A word is `insulin-n`, or a bare lemma, which means its most frequent class, or a form that the
    corpus has. Letter case is ignored. An unknown word raises `InputError`. `top=None` means all.
    """

    def __init__(self, stored: StoredModel) -> None:
        self._stored = stored

    def __repr__(self) -> str:
        return "<wordaxes model: {:,} words on {:,} axes>".format(*self._stored.values.shape)

    @property
    def words(self) -> list[str]:
        """The most frequent first."""
        return list(self._stored.words)

    @property
    def axes(self) -> pd.DataFrame:
        """A row for each axis, with the columns `axis`, `weight`, `members` and `label`."""
        rows = [(a.name, a.weight, list(a.members), a.label) for a in self._stored.axes]
        return pd.DataFrame(rows, columns=["axis", "weight", "members", "label"])

    @property
    def documents(self) -> pd.DataFrame:
        """A row for each: `id`, `source`, `date`, `tokens`, and a column for each other field."""
        from wordaxes.queries.documents import documents_of

        return documents_of(self._stored)

    @property
    def provenance(self) -> dict[str, Any]:
        """The corpus, settings and versions that made the model."""
        return self._stored.provenance

    def entry(self, word: str) -> str:
        """The entry that the queries use for a word: `insulin-n` for `Insulins`."""
        return self._stored.words[find_word(self._stored, word)]

    def vector(self, word: str) -> NDArray[np.float64]:
        """One value for each axis, in the order of `axes`."""
        return vectors.vector_at(self._stored, find_word(self._stored, word))

    def similarity(self, word: str, other: str) -> float:
        """The cosine, which is 0 if either word has no value on any axis."""
        rows = (find_word(self._stored, each) for each in (word, other))
        return float(vectors.contributions(self._stored, *rows).sum())

    def explain(self, word: str, other: str | None = None, top: int | None = 10) -> pd.DataFrame:
        """The strongest axes of one word, or those that add most to the cosine of two.

        The columns are `axis` and `value` for one word, and `axis` and `contribution` for two.
        Axes at 0 are left out. With `top=None` the contributions sum to the cosine.
        Axes with members add `members`, and for two words `other_members`: the three that give
        most of each count, with their shares. For one word, themes add `own`, which is what the
        value's sentences give, and `overlaps`: by axis, what is taken off that.
        """
        return vectors.explain(self._stored, word, other, top)

    def neighbours(self, word: str, top: int | None = 10) -> pd.DataFrame:
        """The nearest words: `word`, `similarity`, and the `axes` that add most to it."""
        return vectors.neighbours(self._stored, word, top)

    def axis(self, word: str, top: int | None = 10) -> pd.DataFrame:
        """The words strongest on an axis: `word`, `value` and `count`. A member finds its axis."""
        return vectors.words_on(self._stored, word, top)

    def evidence(
        self,
        word: str,
        axis: str,
        top: int | None = 10,
        results: str | os.PathLike[str] | None = None,
    ) -> Evidence:
        """A value, its count, and the sentences behind it. `axis` may be any word of the model.

        `results` is the run's folder of that name, if the model is no longer inside it.
        """
        from wordaxes.queries.evidence import find_evidence

        folder = None if results is None else os.fspath(results)
        return find_evidence(self._stored, word, axis, top, folder)

    def senses(
        self, word: str, top: int | None = 10, results: str | os.PathLike[str] | None = None
    ) -> pd.DataFrame:
        """A word's occurrences, grouped by their axes: `sense`, `share`, `axes` and `example`.

        `words` are the company that tells most of a sense, and `document` is the example's.
        """
        from wordaxes.queries.senses import find_senses

        return find_senses(self._stored, word, top, None if results is None else os.fspath(results))

    def keywords(self, text: str, top: int | None = 10) -> Keywords:
        """The words that a text uses far more than the corpus does, and the axes they share."""
        from wordaxes.queries.keywords import find_keywords

        return find_keywords(self._stored, text, top)

    def compare(self, word: str, other: Model, top: int | None = 10) -> pd.DataFrame:
        """The `top` axes on which a word rose from this model to `other`, then those that fell."""
        from wordaxes.queries.compare import compare_word

        return compare_word(self._stored, other._stored, word, top)

    def export(self, path: str | os.PathLike[str]) -> list[str]:
        """Write .bin, .txt, .vec, .csv, .parquet or .html, and return the files written."""
        from wordaxes.exports.files import export_model

        return export_model(self._stored, os.fspath(path))

    def to_pandas(self) -> pd.DataFrame:
        """Words by axes."""
        index = pd.Index(self._stored.words, name="word")
        names = [each.name for each in self._stored.axes]
        return pd.DataFrame(self._stored.values.toarray(), index, names, copy=False)

    def to_gensim(self) -> KeyedVectors:
        """The dimensions are in the order of `axes`."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(len(self._stored.axes))
        keyed.add_vectors(self.words, self._stored.values.astype(np.float32).toarray())
        return keyed
