"""One word's change, split into its neighbours and their axes, with sentences that show each."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures import gauge
from wordaxes.analysis.measures.change import Change, leading_axes
from wordaxes.analysis.measures.cooccurrences import AxisCounter
from wordaxes.analysis.measures.gauge import Gauge, within_limit
from wordaxes.analysis.measures.profiles import weights_of
from wordaxes.analysis.measures.style import Style
from wordaxes.analysis.measures.uses import (
    EXAMPLE_TOKENS,
    Placed,
    Space,
    joined_uses,
    uses_by_shard,
)
from wordaxes.analysis.reading.quotations import Example
from wordaxes.analysis.reading.tokens import documents_with, tokens_of
from wordaxes.arrays import Array, Flags, Floats, Rows
from wordaxes.vectors.ranks import strongest

WORDS_SHOWN = 3
# A neighbour is marked in a quotation if it gives this share of what its best one gives.
LEAST_MARKED = 0.1


class Decomposer:
    """Gives any word's `Decomposition` under one design."""

    def __init__(self, counter: AxisCounter, space: Space, design: Design) -> None:
        self._counter, self._design, collection = counter, design, counter.collection
        self._chosen = within_limit(collection, design)
        lengths, text = collection.tokens * self._chosen, tokens_of(collection, self._chosen)
        self._gauge = Gauge(space, design, Style(space, design, lengths, text), lengths)

    def of(self, rows: list[int]) -> "Decomposition | None":
        """It is None where the ranking would leave the word out."""
        collection, space = self._counter.collection, self._gauge.space
        documents = documents_with(collection, self._chosen, rows)
        if len(documents) > gauge.MOST_DOCUMENTS:
            documents = documents[self._gauge.sample(documents, rows[0])]
        chosen = np.zeros_like(self._chosen)
        chosen[documents] = True
        placed = joined_uses(uses_by_shard(space, collection, chosen, rows))
        profiles = space.profiles(placed.uses)
        if (change := self._gauge.measure(placed.uses, profiles)) is None:
            return None
        cells = np.repeat(np.arange(len(profiles.sizes)), profiles.sizes)[placed.uses.owners]
        weights = profiles.shares * weights_of(profiles.sizes)[cells]
        return Decomposition(self._counter, space, rows[0], placed, change, weights)


class Decomposition:
    def __init__(
        self,
        counter: AxisCounter,
        space: Space,
        row: int,
        placed: Placed,
        change: Change,
        weights: Floats,
    ) -> None:
        """`weights` are what the cells of the uses count for."""
        self.change, self._placed, self._weights = change, placed, weights
        self._space, self._model, words = space, counter.model, placed.uses.words
        size = len(self._model.words)
        by_word = np.column_stack([np.bincount(words, cells, size) for cells in change.cells.T])
        self._word_parts, self._word_leanings, _ = by_word.T
        # Axes by words: the share of a meeting with each word that goes to each axis.
        self._shares: csr_array = counter.sharing(row)
        # For each axis. One that leans above 0 has a greater share of the neighbours in b.
        self._by_axis = self._shares @ by_word
        self.parts, self.leanings, _ = self._by_axis.T
        # The part of the neighbours that are members of no axis.
        self.rest = float(self._word_parts[self._shares.sum(axis=0) == 0].sum())

    @property
    def order(self) -> Rows:
        """The axes that have a part: the leading ones of each side by turns, then the rest."""
        sides = leading_axes(self._by_axis)
        leading = np.concatenate(sides)
        turns = np.concatenate([np.arange(len(side)) for side in sides])
        leading = leading[np.lexsort([-self.parts[leading], turns])]
        others = np.setdiff1d(np.flatnonzero(self.parts), leading)
        return np.concatenate([leading, others[np.argsort(-self.parts[others], kind="stable")]])

    def words(self, sign: int, most: int, axis: int | None = None) -> list[str]:
        """The neighbours that add most to the change, on the side of this sign, or on one axis."""
        parts = np.where(sign * self._word_leanings > 0, self._word_parts, 0)
        if axis is not None:
            parts = parts * self._shares[[axis]].toarray()[0]
        return [self._model.words[row] for row in strongest(parts, most)]

    def shares_in(self, part: Flags) -> Floats:
        """Each axis's share of the word's neighbours in some of the documents."""
        uses = self._placed.uses
        weights = self._weights * part[uses.documents][uses.owners]
        by_word = np.bincount(uses.words, weights, len(self._model.words))
        return self._shares @ by_word / (by_word.sum() or 1)

    def examples(self, part: Flags, sign: int, axes: Sequence[int] | Array) -> list[Example]:
        """For each axis, the use in the `part` whose neighbours on it pull most to that side."""
        uses, space = self._placed.uses, self._space
        pulls = sign * (space.vectors @ self.change.direction)
        # A neighbour that pulls the other way may still be all that an axis has in this part.
        pulls = np.maximum(pulls, 0) + 1e-3 * np.abs(pulls).max()
        cells = (pulls * space.weights)[uses.words] / np.sqrt(np.abs(uses.steps))
        fitness = part[uses.documents] / np.maximum(uses.lengths / EXAMPLE_TOKENS, 1)
        shares = self._shares[np.array(axes, np.intp)]
        merits = (shares @ uses.matrix(cells * fitness[uses.owners], len(pulls)).T).tocsr()
        shown, occurrences, marks = [], [], []
        for place in range(len(axes)):
            own = slice(*merits.indptr[place : place + 2])
            if merits.data[own].max(initial=0) > 0:
                best = int(merits.indices[own][merits.data[own].argmax()])
                its = slice(*uses.edges[best : best + 2])
                gifts = shares[[place]].toarray()[0][uses.words[its]] * cells[its]
                shown.append(place)
                occurrences.append(best)
                marks.append(gifts >= LEAST_MARKED * gifts.max())
        examples = dict(zip(shown, self._placed.quote(occurrences, marks), strict=True))
        return [examples.get(place, Example()) for place in range(len(axes))]
