"""A word's uses: each occurrence with its neighbours, and the vector that these give it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.quotations import PLACE, Example, quoted, read_sentences
from wordaxes.analysis.reading.tokens import shards_of
from wordaxes.arrays import Array, Flags, Floats, Ids, Singles
from wordaxes.corpus.indexing.listed import IndexedShard
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.vectors.models.meanings import meanings_of
from wordaxes.vectors.models.storage import StoredModel

# A neighbour is within so many tokens, in the same sentence.
REACH = 20
# One that makes up this share of the corpus weighs half as much as a rare one (Arora et al., 2017).
COMMON = 0.001
# What a neighbour counts for if the word meets it no more often than any word does.
LEAST_LIFT = 0.5
# A longer sentence than this makes a worse example.
EXAMPLE_TOKENS = 35


class Uses(NamedTuple):
    """Occurrences in the corpus's order. Each has a run of cells, with one for each neighbour."""

    edges: Positions
    # For each cell, the neighbour's row, and how many tokens after the occurrence it stands.
    words: Ids
    steps: Ids
    # For each occurrence. `lengths` are those of the sentences.
    documents: Positions
    positions: Positions
    lengths: Positions

    @property
    def owners(self) -> Positions:
        """Each cell's occurrence."""
        return np.repeat(np.arange(len(self.documents)), np.diff(self.edges))

    def matrix(self, weights: Array, width: int) -> csr_array:
        """Occurrences by words, from a weight for each cell."""
        return csr_array((weights, self.words, self.edges), (len(self.documents), width))


class Space:
    """The words as neighbours. Their vectors are centred, so that the mean use is at 0."""

    def __init__(self, model: StoredModel) -> None:
        self.meanings = meanings_of(model)
        self.shares = model.frequencies / model.frequencies.sum()
        weights = np.where(self.meanings.any(axis=1), COMMON / (COMMON + self.shares), 0)
        mass = weights * self.shares
        mean = mass @ self.meanings / (mass.sum() or 1)
        self.weights = weights.astype(np.float32)
        self.vectors = (self.meanings - mean).astype(np.float32)

    def uses_at(
        self, ids: Ids, starts: Positions, documents: Positions, places: tuple[Positions, Positions]
    ) -> Uses:
        """`places` are the occurrences' positions and sentences. One with no neighbour is left out.

        `starts` and `documents` are those of all sentences.
        """
        positions, sentences = places
        edges, words, steps = _neighbours(ids, starts, positions, sentences, self.weights)
        if not (is_kept := edges[1:] > edges[:-1]).all():
            edges = edges[np.append(is_kept, True)]
            positions, sentences = positions[is_kept], sentences[is_kept]
        lengths = starts[sentences + 1] - starts[sentences]
        return Uses(edges, words, steps, documents[sentences], positions, lengths)

    def lifts(self, met: Array, words: Array | slice, total: int) -> Floats:
        """How peculiar some `words` are to one that has `met` them so often, of a `total`."""
        return np.log(np.maximum((met + 1) / (total * self.shares[words] + 1), 1))

    def profiles(self, uses: Uses, of_one_word: bool = True) -> "Profiles":
        """A neighbour weighs more the nearer it is, and the more it is peculiar to the one word.

        That is judged on all of the uses, so it favours no part.
        """
        weights = self.weights[uses.words] / np.abs(uses.steps)
        if of_one_word:
            met = np.bincount(uses.words)[uses.words]
            weights *= LEAST_LIFT + self.lifts(met, uses.words, len(met))
        cells = uses.edges, uses.words, weights.astype(np.float32)
        return Profiles(*_profiles(cells, uses.documents, self.vectors))


class Profiles(NamedTuple):
    """For each document that has some uses: how many, and the mean of their unit vectors."""

    documents: Positions
    sizes: Positions
    means: Singles
    # For each cell, what its neighbour's vector is multiplied by in that mean, and its share of all
    # that its document's neighbours weigh.
    factors: Singles
    shares: Singles


class Placed(NamedTuple):
    """Uses, with the shard that each is in."""

    uses: Uses
    shards: list[IndexedShard]

    def quote(self, occurrences: list[int], marks: list[Flags] | None = None) -> list[Example]:
        """`marks` say which of each occurrence's cells are marked beside the word itself."""
        uses, examples = self.uses, {}
        for path in dict.fromkeys(self.shards[at].path for at in occurrences):
            turns = [turn for turn, at in enumerate(occurrences) if self.shards[at].path == path]
            shard = self.shards[occurrences[turns[0]]]
            postings = shard.open()
            own = postings.sentence_at(uses.positions[[occurrences[turn] for turn in turns]])
            numbers, places = np.unique(own, return_inverse=True)
            edges = postings.sentence_rows(numbers)
            sentences = list(read_sentences(shard.checked(), edges))
            for turn, place in zip(turns, places.tolist(), strict=True):
                at, sentence = occurrences[turn], sentences[place]
                steps = uses.steps[uses.edges[at] : uses.edges[at + 1]]
                marked = uses.positions[at] + np.append(
                    steps[marks[turn]] if marks else steps[:0], 0
                )
                text = quoted(sentence["written"], postings.spans(marked, edges[place][0]))
                examples[turn] = Example(text, sentence["document"], sentence[PLACE])
        return [examples[turn] for turn in range(len(occurrences))]


def uses_by_shard(
    space: Space, collection: Collection, chosen: Flags, rows: list[int], stride: float = 1
) -> Iterator[Placed]:
    """The uses of these words in the `chosen` documents, or with a `stride`, one in so many."""
    seen = 0
    for shard, postings, documents in shards_of(collection, chosen):
        positions = postings.of(rows)[0]
        positions = positions[chosen[documents[postings.sentence_at(positions)]]]
        turns = (seen - 1 + np.arange(len(positions) + 1)) // stride
        seen, positions = seen + len(positions), positions[np.diff(turns) > 0]
        if len(positions):
            places = positions, postings.sentence_at(positions)
            uses = space.uses_at(
                postings.ids(), postings.starts.astype(np.int64), documents, places
            )
            yield Placed(uses, [shard] * len(uses.documents))


def joined_uses(parts: Iterable[Placed]) -> Placed:
    nothing, no_cells = np.zeros(0, np.int64), np.zeros(0, np.int32)
    blocks = [Uses(np.zeros(1, np.int64), no_cells, no_cells, nothing, nothing, nothing)]
    shards: list[IndexedShard] = []
    for part in parts:
        blocks.append(part.uses)
        shards += part.shards
    edges, *columns = zip(*blocks, strict=True)
    ends = np.concatenate([[0], *map(np.diff, edges)]).cumsum()
    return Placed(Uses(ends, *map(np.concatenate, columns)), shards)


@njit(cache=True, nogil=True)
def _neighbours(
    ids: Ids, starts: Positions, positions: Positions, sentences: Positions, weights: Singles
) -> tuple[Positions, Ids, Ids]:
    """A word is no neighbour of itself, and nor is one that weighs nothing."""
    room = 0
    for sentence in sentences:
        room += min(starts[sentence + 1] - starts[sentence], 2 * REACH)
    edges = np.empty(len(positions) + 1, np.int64)
    words, steps, size = np.empty(room, np.int32), np.empty(room, np.int32), 0
    for turn, position in enumerate(positions):
        edges[turn] = size
        low = max(starts[sentences[turn]], position - REACH)
        for other in range(low, min(starts[sentences[turn] + 1], position + REACH + 1)):
            word = ids[other]
            if word >= 0 and word != ids[position] and weights[word] > 0:
                words[size], steps[size] = word, other - position
                size += 1
    edges[-1] = size
    return edges, words[:size], steps[:size]


@njit(cache=True, nogil=True, fastmath=True)
def _profiles(
    cells: tuple[Positions, Ids, Singles], owners: Positions, vectors: Singles
) -> tuple[Positions, Positions, Singles, Singles, Singles]:
    """The fields of `Profiles`. `owners` are the uses' documents, in rising order."""
    edges, words, weights = cells
    documents, sizes, count = np.empty_like(owners), np.zeros_like(owners), 0
    for owner in owners:
        if count == 0 or documents[count - 1] != owner:
            documents[count] = owner
            count += 1
        sizes[count - 1] += 1
    width, document = vectors.shape[1], 0
    means, use = np.zeros((count, width), np.float32), np.empty(width, np.float32)
    factors, shares = np.empty(len(words), np.float32), np.empty(len(words), np.float32)
    for turn, owner in enumerate(owners):
        document += documents[document] != owner
        use[:], whole, square = 0, np.float32(0), np.float32(1e-12)
        for cell in range(edges[turn], edges[turn + 1]):
            vector, weight = vectors[words[cell]], weights[cell]
            for place in range(width):
                use[place] += weight * vector[place]
            whole += weight
        for place in range(width):
            square += use[place] * use[place]
        scale, mean = np.float32(1 / (np.sqrt(square) * sizes[document])), means[document]
        for place in range(width):
            mean[place] += scale * use[place]
        for cell in range(edges[turn], edges[turn + 1]):
            shares[cell] = weights[cell] / (whole * np.float32(sizes[document]))
            factors[cell] = weights[cell] * scale
    return documents[:count], sizes[:count], means, factors, shares
