"""A word's counts on the axes, document by document, and the values that such counts give."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wordaxes.corpus.subsets import Flags
from wordaxes.counting.memberships import membership_matrix, shares_of
from wordaxes.indexing.postings import Positions
from wordaxes.models.storage import Floats, StoredModel
from wordaxes.queries.lookup import strongest
from wordaxes.studies.collection import Collection
from wordaxes.studies.tokens import Tokens, tokens_of
from wordaxes.weighting.discount import overlap_rates

Array = NDArray[Any]
MEMBERS_SHOWN = 3


class Company(NamedTuple):
    """Of one word, in the documents that have it."""

    documents: Positions
    occurrences: Positions
    # Documents by axes, with a last column for all contexts.
    counts: NDArray[np.float32]


class Counter:
    """Counts as the model did, so that the sum over all documents is the model's own count."""

    def __init__(self, model: StoredModel) -> None:
        self.model, counting = model, model.counting
        self._by_axis = membership_matrix(model.axes, model.rows)
        by_word = self._by_axis.T.tocsr()
        self._members = (
            by_word.indptr.astype(np.int64),
            by_word.indices.astype(np.int64),
            by_word.data,
        )
        self._decays = np.exp(-counting.decay * np.arange(min(counting.reach, 100_000) + 1))
        if model.has_members:
            weights = usual = model.axis_totals**counting.smoothing
            self._contexts = np.ones(len(model.words)) if model.shares else by_word.sum(axis=1)
            self._contexts *= np.diff(by_word.indptr) > 0
        else:
            weights = model.totals.contexts**counting.smoothing
            usual, self._contexts = self._by_axis @ weights, (weights > 0).astype(np.float64)
        # The share of any word's company that each axis has.
        self.usual = usual / (weights.sum() or 1)

    def add(
        self, tokens: Tokens, row: int, positions: Positions, groups: Positions, counts: Array
    ) -> None:
        """Add the company of the word's `positions` to the rows `groups` of `counts`."""
        liking = self.model.liking[row].astype(np.float64) if self.model.shares else np.zeros(0)
        self._add(tokens, positions, groups, self._members, liking, counts)

    def by_document(self, collection: Collection, chosen: Flags, rows: list[int]) -> Company:
        documents, counts = (
            [np.zeros(0, np.int64)],
            [np.zeros((0, len(self.usual) + 1), np.float32)],
        )
        occurrences = np.zeros(len(chosen), np.int64)
        for tokens in tokens_of(collection, chosen, rows):
            documents.append(np.unique(tokens.documents))
            counts.append(np.zeros((len(documents[-1]), len(self.usual) + 1), np.float32))
            for row in rows:
                positions = np.flatnonzero(tokens.ids == row)
                owners = tokens.documents[tokens.sentence_at(positions)]
                self.add(tokens, row, positions, np.searchsorted(documents[-1], owners), counts[-1])
                np.add.at(occurrences, owners, 1)
        # A document may run on from one shard into the next.
        found, firsts = np.unique(np.concatenate(documents), return_index=True)
        return Company(found, occurrences[found], np.add.reduceat(np.concatenate(counts), firsts))

    def values(self, sums: Array) -> Floats:
        """Of rows of counts. Each is set against how common the axes are in the whole model."""
        counts, prior = sums[:, :-1], self.model.counting.prior
        expected = sums[:, -1:] * self.usual + prior
        known = (counts > 0) & (expected > 0)
        ratios = np.divide(counts + prior, expected, where=known, out=np.ones(counts.shape))
        values = np.log(np.maximum(ratios, 1))
        if self.model.has_overlaps:
            values = np.maximum(values - values @ self._taking, 0)
        return values * self.model.weights

    @cached_property
    def _taking(self) -> Floats:
        return overlap_rates(self.model.axes).T

    def members(
        self, collection: Collection, chosen: Flags, rows: list[int], columns: Array
    ) -> list[dict[str, float]]:
        """For each of these axes, the members that give most of the count, with their shares."""
        size = len(self.model.words)
        each_alone = np.arange(size + 1), np.arange(size), np.ones(size)
        met = np.zeros((len(rows), size + 1), np.float32)
        for tokens in tokens_of(collection, chosen, rows):
            for place, row in enumerate(rows):
                positions = np.flatnonzero(tokens.ids == row)
                self._add(
                    tokens, positions, np.full(len(positions), place), each_alone, np.zeros(0), met
                )
        found = []
        for column in columns:
            cells = slice(*self._by_axis.indptr[column : column + 2])
            words, shares = self._by_axis.indices[cells], self._by_axis.data[cells]
            if self.model.shares:
                shares = np.array(
                    [shares_of(self._by_axis, self.model.liking[r], column) for r in rows]
                )
            counts = (met[:, words] * shares).sum(axis=0)
            parts = (
                (words[at], counts[at] / counts.sum()) for at in strongest(counts, MEMBERS_SHOWN)
            )
            found.append({self.model.words[word]: round(float(part), 3) for word, part in parts})
        return found

    def _add(
        self,
        tokens: Tokens,
        positions: Positions,
        groups: Positions,
        members: tuple[Array, ...],
        liking: Floats,
        counts: Array,
    ) -> None:
        by_arcs = self.model.counting.matrix == "DD"
        text = tokens.ids, tokens.steps, tokens.starts
        add_company(
            text, positions, groups, by_arcs, self._decays, members, liking, self._contexts, counts
        )


@njit(cache=True, nogil=True)
def add_company(
    text: tuple[Array, Array, Array],
    positions: Array,
    groups: Array,
    by_arcs: bool,
    decays: Array,
    members: tuple[Array, Array, Array],
    liking: Array,
    contexts: Array,
    counts: Array,
) -> None:
    """`members` is a CSR matrix of words by axes. With no `liking`, nothing is shared out.

    `contexts` has what a meeting with each word adds to the last column.
    """
    (ids, steps, starts), (edges, axes, weights), reach = text, members, len(decays) - 1
    ancestors = np.zeros(reach + 1, np.int64)
    for turn, position in enumerate(positions):
        sentence, row = np.searchsorted(starts, position, side="right") - 1, counts[groups[turn]]
        low, high, known = starts[sentence], starts[sentence + 1], 1
        ancestors[0] = position
        if by_arcs:
            while known <= reach and steps[ancestors[known - 1]]:
                ancestors[known] = ancestors[known - 1] + steps[ancestors[known - 1]]
                known += 1
        else:
            low, high = max(low, position - reach), min(high, position + reach + 1)
        for other in range(low, high):
            word = ids[other]
            if word < 0 or other == position:
                continue
            distance = (
                _arcs(steps, ancestors[:known], other, reach) if by_arcs else abs(other - position)
            )
            if distance > reach:
                continue
            scale, first, stop = decays[distance], edges[word], edges[word + 1]
            row[-1] += scale * contexts[word]
            if len(liking) and first < stop:
                claims = 0.0
                for each in range(first, stop):
                    claims += weights[each] * liking[axes[each]]
                scale /= claims
            for each in range(first, stop):
                row[axes[each]] += (
                    scale * weights[each] * (liking[axes[each]] if len(liking) else 1.0)
                )


@njit(cache=True, nogil=True)
def _arcs(steps: Array, ancestors: Array, token: int, reach: int) -> int:
    """From `token` up to one of the `ancestors`, and down to the first of them. Or past `reach`."""
    for up in range(reach + 1):
        for down in range(len(ancestors)):
            if ancestors[down] == token:
                return up + down
        if not steps[token]:
            break
        token += steps[token]
    return reach + 1
