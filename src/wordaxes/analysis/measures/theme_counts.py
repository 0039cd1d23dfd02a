"""The themes' counts in each document, and the words that make up a count or a change in it."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.tokens import counts_by_document
from wordaxes.arrays import Array, Flags
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import strongest

WORDS_NAMED = 3


class ThemeCounts:
    """Of the `chosen` documents. A theme is a row of weights for the words."""

    def __init__(
        self, collection: Collection, chosen: Flags, themes: Sequence[Mapping[int, float]]
    ) -> None:
        self._names = collection.lexicon.words
        edges = np.cumsum([0, *map(len, themes)])
        rows = [row for theme in themes for row in theme]
        weights = [weight for theme in themes for weight in theme.values()]
        shape = len(themes), len(self._names)
        self._weights = csr_array((weights, rows, edges), shape, dtype=np.float64)
        # Words by all documents, and themes by all documents.
        self.words = counts_by_document(collection, chosen, np.arange(shape[1], dtype=np.int32))
        self.by_document: csr_array = self._weights @ self.words

    @classmethod
    def of_model(cls, model: StoredModel, collection: Collection, chosen: Flags) -> "ThemeCounts":
        themes = [
            {model.rows[word]: weight for word, weight in axis.counted.items()}
            for axis in model.axes
        ]
        return cls(collection, chosen, themes)

    def made_of(self, figures: Array) -> list[dict[str, float]]:
        """For each theme, the words that give most of its sum of the words' `figures`.

        Each has its share of what all give that go the way of that sum.
        """
        givers = []
        for start, stop in zip(self._weights.indptr, self._weights.indptr[1:], strict=False):
            rows = self._weights.indices[start:stop]
            parts = self._weights.data[start:stop] * figures[rows]
            parts = np.maximum(parts * np.sign(parts.sum()), 0)
            shares = (parts / (parts.sum() or 1)).round(3).tolist()
            givers.append(
                {self._names[rows[at]]: shares[at] for at in strongest(parts, WORDS_NAMED)}
            )
        return givers
