"""A word's senses: groups in a sample of its uses, to the nearest of which every use belongs."""

from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from wordaxes.analysis.measures.uses import Placed, Space, Uses, joined_uses, uses_by_shard
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Floats, Rows
from wordaxes.vectors.clustering import k_means
from wordaxes.vectors.ranks import unit_rows

# The groups are found among about this many uses, spread over the corpus.
SAMPLED = 1500
# A neighbour that has nothing in common with the word still counts as if its cosine were this.
LEAST_LIKENESS = 0.05
MOST_SENSES, STARTS, PAIRS_TRIED, ROUNDS = 6, 2, 3, 10
# Two groups are of one sense unless the cosine of their centres is below this.
APART = 0.22
# Any few uses can be cut into groups that lie apart, so this over their number is taken off that.
BY_CHANCE = 5
# Of any two senses, the uses within each have at least this cosine, by the geometric mean.
LEAST_TOGETHER = 0.09
LEAST_SHARE, FEWEST_USES = 0.08, 10
# In fewer documents than this, each use is taken to be independent of the others.
FEWEST_DOCUMENTS = 10


class SenseGroups:
    """The senses are numbered from 1, the commonest first. A use that shows none has 0."""

    def __init__(self, space: Space, collection: Collection, row: int) -> None:
        self._space, frequency = space, int(collection.lexicon.frequencies[row])
        self.is_sampled, stride = frequency > SAMPLED, max(frequency / SAMPLED, 1)
        self.sample: Placed = joined_uses(
            uses_by_shard(space, collection, collection.inside, [row], stride)
        )
        # A neighbour tells more the more it is peculiar to the word, and the more it is like it.
        met = np.bincount(self.sample.uses.words, minlength=len(space.weights))
        lift = space.lifts(met, slice(None), met.sum())
        likeness = np.maximum(space.meanings @ space.meanings[row], 0) + LEAST_LIKENESS
        self._weights = space.weights * lift * np.sqrt(likeness)
        vectors = self.vectors(self.sample.uses)
        is_placed = vectors.any(axis=1)
        self.centres = group_senses(vectors[is_placed], self.sample.uses.documents[is_placed])

    def telling(self, uses: Uses) -> csr_array:
        """Uses by words: what each neighbour weighs."""
        weights = self._weights[uses.words] / np.sqrt(np.abs(uses.steps))
        return uses.matrix(weights.astype(np.float32), len(self._weights))

    def vectors(self, uses: Uses) -> Floats:
        return unit_rows(self.telling(uses) @ self._space.vectors)

    def senses_of(self, uses: Uses) -> Rows:
        vectors = self.vectors(uses)
        return np.where(vectors.any(axis=1), (vectors @ self.centres.T).argmax(axis=1) + 1, 0)


def group_senses(uses: Floats, documents: Rows) -> Floats:
    """The centres of the senses of some unit vectors, with the commonest first.

    One group after another is cut in two, for as long as all of them still lie apart.
    """
    owners = np.unique(documents, return_inverse=True)[1]
    if owners.max(initial=0) + 1 < FEWEST_DOCUMENTS:
        owners = np.arange(len(uses))
    least = max(LEAST_SHARE * len(uses), FEWEST_USES)
    centres, groups = unit_rows(uses.sum(axis=0, keepdims=True)), np.zeros(len(uses), np.intp)
    while len(centres) < MOST_SENSES:
        tries = [
            k_means(uses, np.vstack([np.delete(centres, group, axis=0), pair]), ROUNDS)
            for group in range(len(centres))
            for pair in _far_pairs(uses[groups == group], least)
        ]
        closeness = [_closeness(uses, owners, own, len(centres) + 1, least) for _, own in tries]
        if not tries or min(closeness) >= APART - BY_CHANCE / len(uses):
            break
        centres, groups = tries[int(np.argmin(closeness))]
    return centres[np.argsort(-np.bincount(groups, minlength=len(centres)), kind="stable")]


def _far_pairs(uses: Floats, least: float) -> list[Floats]:
    """Pairs of centres from which to cut the uses in two: the furthest apart of too many groups.

    Cutting them in two at once would divide a common sense before it found a rare one.
    """
    if len(uses) < 2 * least:
        return []
    starts = (spread_centres(uses, MOST_SENSES, seed) for seed in range(STARTS))
    tries = (k_means(uses, start, ROUNDS) for start in starts)
    centres, groups = max(tries, key=lambda tried: (uses * tried[0][tried[1]]).sum())
    centres = centres[np.bincount(groups) >= least / 2]
    pairs = sorted(combinations(range(len(centres)), 2), key=(centres @ centres.T).__getitem__)
    return [centres[list(pair)] for pair in pairs[:PAIRS_TRIED]]


def _closeness(uses: Floats, owners: Rows, groups: Rows, count: int, least: float) -> float:
    """The cosine of the two closest of `count` groups, or 1 if they can't be senses at all.

    Only pairs of uses with different `owners` count. Otherwise a small group would be far from any
    other by its noise alone, and the subject of one document would pass for a sense.
    """
    sizes = np.bincount(groups, minlength=count)
    if sizes.min() < least:
        return 1.0
    cells = groups * (owners.max() + 1) + owners, np.arange(len(uses))
    by_owner = csr_array((np.ones(len(uses)), cells), (count * (owners.max() + 1), len(uses)))
    own_sizes = by_owner.sum(axis=1).reshape(count, -1)
    own_sums = (by_owner @ uses).reshape(count, -1, uses.shape[1])
    sums, own_squares = own_sums.sum(axis=1), (own_sums**2).sum(axis=(1, 2))
    # The mean cosine of two uses of one group. A general sense may be loose beside a special one.
    pairs_within = np.maximum(sizes**2 - (own_sizes**2).sum(axis=1), 1)
    likeness = np.maximum(((sums**2).sum(axis=1) - own_squares) / pairs_within, 0)
    pairs = np.triu_indices(count, 1)
    together = np.sqrt(np.outer(likeness, likeness))[pairs]
    if together.min() < LEAST_TOGETHER:
        return 1.0
    return float(((sums @ sums.T / np.outer(sizes, sizes))[pairs] / together).max())


def spread_centres(vectors: Floats, size: int, seed: int) -> Floats:
    """The starting centres of k-means++."""
    random = np.random.default_rng(seed)
    centres = vectors[[random.integers(len(vectors))]]
    while len(centres) < size:
        chances = np.maximum(1 - (vectors @ centres.T).max(axis=1), 1e-6).astype(float) ** 2
        centres = np.vstack([centres, random.choice(vectors, p=chances / chances.sum())])
    return centres
