"""A word's counts on the axes, document by document, and the values that such counts give."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array, eye_array

from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.tokens import Tokens, tokens_of
from wordaxes.arrays import Array, Flags, Floats, Singles
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.corpus.tokens.sentences import MAX_SENTENCE_TOKENS
from wordaxes.vectors.counting.memberships import shares_of
from wordaxes.vectors.counting.prefetch import prefetch
from wordaxes.vectors.counting.trees import link_trees, room_to_walk, walk_tree
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import strongest
from wordaxes.vectors.weighting.discount import overlap_rates
from wordaxes.vectors.weighting.ppmi import pmi_against

Triple = tuple[Array, Array, Array]
MEMBERS_SHOWN, AHEAD = 3, 4
_NO_LIKING = np.zeros(0, np.float32)


class DocumentCounts(NamedTuple):
    """One word's counts on the axes, with a row for each document that has it."""

    documents: Positions
    occurrences: Positions
    # Documents by axes, with a last column for all contexts.
    counts: Singles
    # The same, but each occurrence adds 1 in all. The last column counts those with a neighbour.
    shares: Singles

    def followed_by(self, other: "DocumentCounts") -> "DocumentCounts":
        columns: list[Array] = [np.concatenate([self[at], other[at]]) for at in range(len(self))]
        return DocumentCounts(*columns)


def joined_over_shards(blocks: Iterable[DocumentCounts]) -> DocumentCounts:
    """A document may run on from one shard into the next, and then its rows are summed."""
    documents, *columns = (np.concatenate(column) for column in zip(*blocks, strict=True))
    having, firsts = np.unique(documents, return_index=True)
    return DocumentCounts(having, *(np.add.reduceat(column, firsts) for column in columns))


class AxisCounter:
    """Counts as the model did, so that the sum over all documents is the model's own count."""

    def __init__(self, model: StoredModel, collection: Collection) -> None:
        self.model, self.collection, counting = model, collection, model.counting
        self._by_axis, self.by_arcs = model.memberships, counting.matrix == "DD"
        by_word = self._by_axis.T.tocsr()
        self._members = _compact(by_word)
        distances = np.arange(min(counting.reach, MAX_SENTENCE_TOKENS) + 1)
        self._decays = np.exp(-counting.decay * distances).astype(np.float32)
        if model.has_members:
            # The share of any word's co-occurrences that each axis has.
            self.usual, claims = model.usual_shares, by_word @ model.takes_part
            self._contexts = (claims > 0).astype(np.float64) if model.shares else claims
        else:
            # The words after the last context may be left out.
            totals = model.totals.contexts
            weights = np.pad(totals, (0, len(model.words) - len(totals))) ** counting.smoothing
            self.usual = self._by_axis @ weights / (weights.sum() or 1)
            self._contexts = (weights > 0).astype(np.float64)

    def add(
        self,
        tokens: Tokens,
        row: int,
        positions: Positions,
        groups: Positions,
        counts: Array,
        sentences: Positions | None = None,
        as_shares: bool = False,
        weight: float = 1.0,
    ) -> None:
        """Add the co-occurrences of the word's `positions` to the rows `groups` of `counts`.

        A `row` of -1 is for what is no word of the model. That likes all axes alike.
        """
        liking = self._liking_of(row).astype(np.float32) if self.model.shares else _NO_LIKING
        sentences = tokens.sentence_at(positions) if sentences is None else sentences
        self._add(
            tokens,
            (positions, sentences, groups),
            (self._members, liking),
            counts,
            as_shares,
            weight,
        )

    def by_document(self, chosen: Flags, rows: list[int]) -> DocumentCounts:
        nothing, width = np.zeros(0, np.int64), len(self.usual) + 1
        blocks = [DocumentCounts(nothing, nothing, *np.zeros((2, 0, width), np.float32))]
        for tokens in tokens_of(self.collection, chosen, rows, self.by_arcs):
            documents = np.unique(tokens.documents)
            counts, shares = np.zeros((2, len(documents), width), np.float32)
            occurrences = np.zeros(len(documents), np.int64)
            for row in rows:
                positions = np.flatnonzero(tokens.ids == row)
                groups = np.searchsorted(documents, tokens.documents[tokens.sentence_at(positions)])
                self.add(tokens, row, positions, groups, counts)
                self.add(tokens, row, positions, groups, shares, as_shares=True)
                np.add.at(occurrences, groups, 1)
            blocks.append(DocumentCounts(documents, occurrences, counts, shares))
        return joined_over_shards(blocks)

    def sharing(self, row: int) -> csr_array:
        """Say how this word's meeting with each other is shared out, as axes by words."""
        liking, shares = self._liking_of(row), self._by_axis.copy()
        of_cells = np.repeat(liking, np.diff(shares.indptr))
        claims = np.maximum(liking @ shares, 1e-30)[shares.indices]
        shares.data *= np.where(of_cells > 0, of_cells / claims, 1)
        return shares[: len(self.usual)]

    def sums_by_axis(self, row: int, words: Array, figures: Floats) -> Floats:
        """Share out a row of figures for each of some meetings with `words`, as `sharing` would."""
        return _share_out(self._members, self._liking_of(row), words, figures)[: len(self.usual)]

    def _liking_of(self, row: int) -> Floats:
        has_own = self.model.shares and row >= 0
        return (self._liking[row] if has_own else self.model.takes_part).astype(float)

    def values(self, sums: Array) -> Floats:
        """The values that rows of counts give, against how common the axes are in the model."""
        values = pmi_against(sums[:, :-1], sums[:, -1:] * self.usual, self.model.counting.prior)
        if self.model.has_overlaps:
            values = np.maximum(values - values @ self._taking, 0)
        return values * self.model.weights

    def limits(
        self, sums: Array, low: Floats, high: Floats, in_all: float
    ) -> tuple[Floats, Floats]:
        """The values' intervals, from those of the counts.

        The prior draws a value towards 0 where counts are few. So the limits are for the value
        that as many meetings as the word has `in_all` would give, and reach to the value itself.
        """
        more = np.maximum(in_all / np.maximum(sums[:, -1:], 1e-12), 1)
        expected, prior = more * sums[:, -1:] * self.usual, self.model.counting.prior
        lower, upper = (pmi_against(more * limit, expected, prior) for limit in (low, high))
        if self.model.has_overlaps:
            taken = pmi_against(more * sums[:, :-1], expected, prior) @ self._taking
            lower, upper = np.maximum([lower - taken, upper - taken], 0)
        lower[np.isnan(low)] = upper[np.isnan(low)] = np.nan
        values, weights = self.values(sums), self.model.weights
        return np.minimum(lower * weights, values), np.maximum(upper * weights, values)

    @cached_property
    def _taking(self) -> Floats:
        return overlap_rates(self.model.axes).T

    def members(self, chosen: Flags, rows: list[int], columns: Array) -> list[dict[str, float]]:
        """List for each of these axes the members that give most of the count, and their shares."""
        size = len(self.model.words)
        alone = _compact(eye_array(size, format="csr"))
        met = np.zeros((len(rows), size + 1), np.float32)
        for tokens in tokens_of(self.collection, chosen, rows, self.by_arcs):
            for place, row in enumerate(rows):
                positions = np.flatnonzero(tokens.ids == row)
                places = positions, tokens.sentence_at(positions), np.full(len(positions), place)
                self._add(tokens, places, (alone, _NO_LIKING), met)
        givers = []
        for column in columns:
            cells = slice(*self._by_axis.indptr[column : column + 2])
            words, shares = self._by_axis.indices[cells], self._by_axis.data[cells]
            if self.model.shares:
                shares = np.array([shares_of(self._by_axis, self._liking[r], column) for r in rows])
            counts = (met[:, words] * shares).sum(axis=0)
            parts = counts / (counts.sum() or 1)
            most = strongest(counts, MEMBERS_SHOWN)
            givers.append({self.model.words[words[at]]: round(float(parts[at]), 3) for at in most})
        return givers

    @cached_property
    def _liking(self) -> Array:
        return np.asarray(self.model.liking)

    def _add(
        self,
        tokens: Tokens,
        places: Triple,
        axes: tuple[Triple, Array],
        into: Array,
        as_shares: bool = False,
        weight: float = 1.0,
    ) -> None:
        """`axes` are the kernel's `members` and `liking`."""
        text = tokens.ids, tokens.steps, tokens.starts
        add_cooccurrences(
            text,
            places,
            self.by_arcs,
            self._decays,
            *axes,
            self._contexts,
            into,
            as_shares,
            float(weight),
        )


def _compact(matrix: csr_array) -> Triple:
    edges, columns = matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)
    return edges, columns, matrix.data.astype(np.float32)


@njit(cache=True, nogil=True, error_model="numpy")
def _share_out(members: Triple, liking: Floats, words: Array, figures: Floats) -> Floats:
    (edges, axes, weights), sums = members, np.zeros((len(liking), figures.shape[1]))
    for place, word in enumerate(words):
        cells, claims = range(edges[word], edges[word + 1]), 1e-30
        for cell in cells:
            claims += weights[cell] * liking[axes[cell]]
        for cell in cells:
            likes = liking[axes[cell]]
            share = weights[cell] * likes / claims if likes else weights[cell]
            for column in range(figures.shape[1]):
                sums[axes[cell], column] += share * figures[place, column]
    return sums


@njit(cache=True, nogil=True, error_model="numpy")
def add_cooccurrences(
    text: Triple,
    places: Triple,
    by_arcs: bool,
    decays: Array,
    members: Triple,
    liking: Array,
    contexts: Array,
    counts: Array,
    as_shares: bool,
    weight: float,
) -> None:
    """`places` have each occurrence's position, sentence and row of `counts`.

    `members` is a CSR matrix of words by axes. With no `liking`, nothing is shared out. An axis
    whose liking is 0 stands apart, and one that has no column in `counts` is dropped.
    `contexts` has what a meeting with each word adds to the last column. `as_shares` scales each
    occurrence so that it adds 1 there. All that an occurrence adds is times the `weight`.
    """
    (ids, steps, starts), (edges, axes, weights), reach = text, members, len(decays) - 1
    positions, sentences, groups = places
    longest = (starts[sentences + 1] - starts[sentences]).max() if by_arcs and len(sentences) else 0
    nodes, apart = np.empty((longest, 4), np.int32), np.empty(longest, np.int64)
    walk, shares = room_to_walk(longest), len(liking) > 0
    room, shown = max(longest, 2 * reach), np.uint32(counts.shape[1] - 1)
    words, scales = np.empty(room, np.uint64), np.empty(room, np.float32)
    for turn, position in enumerate(positions):
        coming = min(turn + AHEAD, len(positions) - 1)
        prefetch(ids, positions[coming] - 8)
        prefetch(ids, positions[coming] + 8)
        prefetch(starts, sentences[coming])
        low, high = starts[sentences[turn]], starts[sentences[turn] + 1]
        group, total = np.uint64(groups[turn]), 0.0
        if by_arcs:
            nodes[: high - low], apart[: high - low] = 0, reach + 1
            link_trees(steps[low:high], nodes)
            for at in range(walk_tree(nodes, position - low, reach, walk)):
                apart[walk[0][at]] = walk[2][at]
        else:
            low, high = max(low, position - reach), min(high, position + reach + 1)
        met = 0
        for other in range(low, high):
            if ids[np.uint64(other)] < 0 or other == position:
                continue
            distance = apart[other - low] if by_arcs else abs(other - position)
            if distance <= reach:
                words[met], scales[met] = ids[np.uint64(other)], decays[np.uint64(distance)]
                total += scales[met] * contexts[words[met]]
                met += 1
        if as_shares and total > 0:
            scales[:met] /= np.float32(total)
            total = 1.0
        for at in range(met):
            word, scale = words[at], scales[at] * np.float32(weight)
            cells = range(edges[word], edges[word + np.uint64(1)])
            shared = scale
            if shares:
                claims = np.float32(0)
                for cell in cells:
                    claims += weights[cell] * liking[axes[cell]]
                shared = scale / claims
            for cell in cells:
                axis = axes[cell]
                if axis >= shown:
                    continue
                if shares and liking[axis]:
                    counts[group, axis] += shared * weights[cell] * liking[axis]
                else:
                    counts[group, axis] += scale * weights[cell]
        counts[group, -1] += total * weight
