"""The public `Model`. Each question's code is imported when it is first asked."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wordaxes.analysis.answers import Association, Evidence, Keywords
from wordaxes.analysis.measures.vectors import Asked, Words, contributions, find_words, resolve
from wordaxes.analysis.reading.collection import Where
from wordaxes.analysis.reading.lookup import find_word
from wordaxes.analysis.reading.quotations import published
from wordaxes.analysis.reading.texts import transform
from wordaxes.corpus.vocabulary.lexicon import known_readings
from wordaxes.public.corpus import Corpus
from wordaxes.public.shared import AsksOfTexts, PathLike
from wordaxes.vectors.models.storage import StoredModel

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


class Model(AsksOfTexts):
    """Words on named axes. Open one with `wordaxes.load`, or build one with `wordaxes.train`.

    A word is `credit-n`, or a bare lemma, which means its most frequent class, or a form that the
    corpus has, in any letter case. A part is named by the fields of `documents`, as in
    `{"year": "1945..1975"}`. `top` is the number of rows, or None for all. Whatever the user can
    put right, such as an unknown word, raises `InputError`.
    """

    @property
    def _stored(self) -> StoredModel:
        return self._subject.model

    def __len__(self) -> int:
        return len(self._stored.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored.words)

    def __contains__(self, word: object) -> bool:
        """Whether it has a vector. A word that a subset never saw has none."""
        rows = known_readings(self._stored, word) if isinstance(word, str) else []
        return bool(self._stored.frequencies[rows[:1]].any())

    def __getitem__(self, word: Words) -> NDArray[np.float64]:
        return self.vector(word)

    def __deepcopy__(self, memo: object) -> Model:
        """It never changes, and scikit-learn would copy it for each fold."""
        return self

    def __repr__(self) -> str:
        return "<wordaxes model: {:,} words on {:,} axes>".format(*self._stored.values.shape)

    @property
    def corpus(self) -> Corpus:
        """The texts that the model counts. For a subset's model, they are that subset's."""
        return Corpus(self._subject)

    @property
    def axes(self) -> pd.DataFrame:
        """A row for each axis, with the columns `axis`, `weight`, `members` and `label`."""
        rows = [(a.name, a.weight, list(a.members), a.label) for a in self._stored.axes]
        return pd.DataFrame(rows, columns=["axis", "weight", "members", "label"])

    @property
    def provenance(self) -> dict[str, Any]:
        """The corpus, settings and versions that made the model."""
        return self._stored.provenance

    def entry(self, word: str) -> str:
        """Return the entry that the questions use for a word: `insulin-n` for `Insulins`."""
        return self._stored.words[find_word(self._stored, word)]

    def vector(self, word: Words) -> NDArray[np.float64]:
        """Return a word's value on each of `axes`. A list of words gets a row for each."""
        rows = self._stored.values[find_words(self._stored, word)].toarray()
        return rows[0] if isinstance(word, str) else rows

    def similarity(self, word: Asked, other: Asked) -> float:
        """Return the cosine of two words, vectors or lists, which is 0 if either has no value."""
        return float(contributions(*(resolve(self._stored, w)[0] for w in (word, other))).sum())

    def explain(
        self, word: Asked, other: Asked | None = None, top: int | None = 10
    ) -> pd.DataFrame:
        """Find the strongest axes of one word, or those that add most to the cosine of two.

        Parameters
        ----------
        word, other : Each is a word, a vector, or a list of words, which stands for their mean.

        Returns
        -------
        `axis` and `value`, or for two words `contribution`, which sums to the cosine. Axes with
        members add `members` and `other_members`: the three that give most, with their shares.
        Themes add `own`, which is what a value's sentences give, and the `overlaps` taken off it.

        >>> model.explain("energy", "oil")
        """
        return self._table("explain", word=word, other=other, top=top)

    def neighbours(self, word: Asked, top: int | None = 10) -> pd.DataFrame:
        """Find the words that are nearest to a word, a vector or a list of words.

        Returns
        -------
        `word`, `similarity`, and the five `axes` that add most to that.

        >>> model.neighbours(["oil", "gas"])
        """
        return self._table("neighbours", word=word, top=top)

    def axis(self, word: str, top: int | None = 10) -> pd.DataFrame:
        """Find the words that are strongest on an axis, which `word` labels or is a member of.

        Returns
        -------
        `word`, `value`, `count` and any `members`. `attrs` has the `axis` and all its `members`.

        >>> model.axis("tax")
        """
        return self._table("axis", axis=word, top=top)

    def evidence(
        self, word: str, axis: str, top: int | None = 10, results: PathLike | None = None
    ) -> Evidence:
        """Trace a word's value on an axis to the sentences behind it.

        Parameters
        ----------
        axis : An axis's label or member, or any other word of the model.
        results : The run's folder of that name, if the model is no longer inside it.

        Returns
        -------
        An `Evidence` with the `value`, its `count`, and the `top` of the `total` `sentences`.

        >>> model.evidence("credit", "tax").sentences["quotation"]
        """
        _, evidence, *_ = self._ask("evidence", results, word=word, axis=axis, top=top)
        return replace(evidence, sentences=published(evidence.sentences))

    def senses(
        self,
        word: str,
        top: int | None = 10,
        results: PathLike | None = None,
        *,
        by: str | int | Sequence[int] | None = None,
        where: Where | None = None,
        count: int | None = None,
        plot: PathLike | None = None,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
    ) -> pd.DataFrame:
        """Group a word's occurrences into senses, and follow their shares in the part `where`.

        Parameters
        ----------
        results : The run's folder of that name, if the model is no longer inside it.
        by : A field such as `decade`, or a number of years.
        count : So many senses, in place of as many as stand apart.
        plot : With `by`, a .svg, .pdf or .png file to draw the shares in.
        control, cluster : As in `trend`, for the test of each share's change.

        Returns
        -------
        `sense`, its `share` and `count`, the `axes` and `words` that mark it, an `example`, and its
        `document`. With `by`, a row for each `sense` and `group`, with the share's `low` and
        `high`, and the sense's `course`, such as new or fading. `concordance` gives its sentences.
        `attrs["groups"]` has the small groups of uses. A word's only sense has no share.

        >>> model.senses("credit", by="decade", plot="credit.svg")
        """
        asked = {"word": word, "by": by, "where": where, "count": count, "top": top}
        return self._table(
            "senses", plot, results=results, **asked, control=control, cluster=cluster
        )

    def keywords(self, text: str, top: int | None = 10) -> Keywords:
        """Find the words that a text uses far more than the corpus does.

        Returns
        -------
        A `Keywords` with those `words`, and the `axes` that they share.

        >>> model.keywords("Farmers need credit for seed.").axes
        """
        question, result, *_ = self._ask("keywords", text=text, top=top)
        return Keywords(**question.json(result))

    def compare(
        self,
        word: str,
        other: Model,
        top: int | None = 10,
        *,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
    ) -> pd.DataFrame:
        """Find the `top` axes on which a word rose from this model to `other`, and that fell.

        Parameters
        ----------
        control : One or more fields to hold constant, such as `year`.
        cluster : What counts as one voice: `auto`, `document`, or a field such as `speaker`.

        Returns
        -------
        `axis`, its values and counts in the two, their difference `effect`, and its `p` and `q`.

        >>> early.compare("credit", late)
        """
        return self._table(
            "compare",
            word=word,
            other=replace(other._subject),
            top=top,
            control=control,
            cluster=cluster,
        )

    def contrast(
        self,
        a: Where,
        b: Where | None = None,
        word: str | None = None,
        top: int | None = 10,
        plot: PathLike | None = None,
        *,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
        check: int | None = None,
    ) -> pd.DataFrame:
        """Rank the words by how far their meaning differs in two parts, or show how one does.

        Parameters
        ----------
        a, b : The two parts. With no `b`, it is the rest of the corpus.
        word : The one word to look at.
        check : Give so many of a ranking's first words their `sense_change`.
        plot : A .svg, .pdf or .png file to draw the ranking of all words in.
        control : One or more fields to hold constant, such as `year`.
        cluster : What counts as one voice: `auto`, `document`, or a field such as `speaker`.

        Returns
        -------
        Each `word` or `axis` with its `effect`, `p` and `q`, and what it has in each part. Words
        come by `low`, the lower end of the effect's interval. Axes come by their `contribution` to
        the word's change, which is in `attrs["change"]`. `attrs["sense_change"]` says, from 0 to 1,
        how far the shares of its senses differ.

        >>> model.contrast({"year": "..1975"}, {"year": "1976.."}, "credit")
        """
        design = {"control": control, "cluster": cluster, "check": check}
        return self._table("contrast", plot, a=a, b=b, word=word, top=top, **design)

    def trend(
        self,
        word: str | None = None,
        by: str | int | Sequence[int] | None = None,
        where: Where | None = None,
        axes: Words | None = None,
        top: int | None = 10,
        plot: PathLike | None = None,
        *,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
    ) -> pd.DataFrame:
        """Follow a query through the part `where`, or with no word, rank those that drift most.

        Parameters
        ----------
        by : A field such as `decade`, or a number of years. Without it, the dates' span decides.
        axes : The axes to follow. Without them, they are the `top` that move most.
        plot : A .svg, .pdf or .png file to draw it in.
        control : One or more fields to hold constant, such as `year`.
        cluster : What counts as one voice: `auto`, `document`, or a field such as `speaker`.

        Returns
        -------
        For a word, each `period` and `axis` with the frequency, the `value`, and their intervals.

        >>> model.trend("credit", by="decade", top=2, plot="credit.svg")
        """
        asked = {"word": word, "by": by, "where": where, "axes": axes, "top": top}
        return self._table("trend", plot, **asked, control=control, cluster=cluster)

    def themes(
        self,
        by: str | int | Sequence[int] | None = None,
        where: Where | None = None,
        top: int | None = 10,
        *,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
    ) -> pd.DataFrame:
        """Rank the themes by how much of the part `where` they fill, or by how they rose and fell.

        Parameters
        ----------
        by : A field such as `decade`, or a number of years, over which to test for a change.
        control, cluster : As in `trend`, for that test.

        Returns
        -------
        `axis`, `count`, `per_million` and `dispersion`. With `by`, also its `slope` and `change`,
        and their `p` and `q`.

        >>> model.themes(by="decade")
        """
        return self._table("themes", by=by, where=where, top=top, control=control, cluster=cluster)

    def scale(
        self, high: Asked, low: Asked, words: Words | None = None, top: int | None = 10
    ) -> pd.DataFrame:
        """Place all words, or only these `words`, on the line from the `low` ones to the `high`.

        Returns
        -------
        From the highest, each `word` with its `score` and the `axes` that drive it.

        >>> model.scale(["rich", "wealth"], ["poor", "poverty"])
        """
        return self._table("scale", high=high, low=low, words=words, top=top)

    def weat(self, x: Words, y: Words, a: Words, b: Words, top: int | None = None) -> Association:
        """Test whether the words `x`, more than `y`, go with the words `a` rather than `b`.

        Returns
        -------
        An `Association` with the `effect`, its one-sided `p`, and the `top` `axes` that add to it.

        >>> model.weat(["war", "army"], ["peace", "trade"], ["fear"], ["hope"]).effect
        """
        question, result, *_ = self._ask("weat", x=x, y=y, a=a, b=b, top=top)
        return Association(**question.json(result))

    def analogy(self, a: Asked, b: Asked, c: Asked, top: int | None = 10) -> pd.DataFrame:
        """Find what is to `c` as `b` is to `a`.

        Returns
        -------
        Each `word` with its `score`, and the `axes` that add most to that.

        >>> model.analogy("doctor", "hospital", "teacher")
        """
        return self._table("analogy", a=a, b=b, c=c, top=top)

    def transform(self, texts: str | Iterable[str]) -> pd.DataFrame:
        """Return a row for each text, with its value on each axis under that axis's label."""
        return transform(self._stored, texts)

    def export(self, path: PathLike) -> list[str]:
        """Write the model as .bin, .txt, .vec, .csv, .parquet or .html, and list the files."""
        from wordaxes.presentation.exports.files import export_model

        return export_model(self._stored, os.fspath(path))

    def to_pandas(self) -> pd.DataFrame:
        """Return the values, with a row for each word and a column for each axis."""
        index = pd.Index(self._stored.words, name="word")
        values = self._stored.values.toarray()
        return pd.DataFrame(values, index, [*self._subject.labels], copy=False)

    def to_gensim(self) -> KeyedVectors:
        """Return the vectors in the order of `axes`, less the words that a subset never saw."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(len(self._stored.axes))
        rows = np.flatnonzero(self._stored.frequencies)
        values = self._stored.values[rows].astype(np.float32).toarray()
        keyed.add_vectors([self._stored.words[row] for row in rows], values)
        return keyed
