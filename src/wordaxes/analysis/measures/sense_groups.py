"""A word's senses: groups in a sample of its uses, to the nearest of which every use belongs."""

from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from wordaxes.analysis.measures.uses import Placed, Space, Uses, joined_uses, uses_by_shard
from wordaxes.analysis.search.collection import Collection
from wordaxes.arrays import Floats, Rows
from wordaxes.vectors.clustering import k_means
from wordaxes.vectors.ranks import strongest, unit_rows

# The groups are found among about this many uses, spread over the corpus.
SAMPLED = 1500
# A neighbour that has nothing in common with the word still counts as if its cosine were this.
LEAST_LIKENESS = 0.05
MOST_SENSES, STARTS, ROUNDS = 6, 3, 15
# Two groups are of one sense unless the cosine of their centres is below this.
APART = 0.23
# Any few uses can be cut into groups that lie apart, so this over their number is taken off that.
BY_CHANCE = 5
# The uses of a sense have at least this mean cosine with one another.
LEAST_TOGETHER = 0.08
LEAST_SHARE, FEWEST_USES = 0.08, 10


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
        self.centres = group_senses(vectors[vectors.any(axis=1)])

    def telling(self, uses: Uses) -> csr_array:
        """Uses by words: what each neighbour weighs."""
        weights = self._weights[uses.words] / np.sqrt(np.abs(uses.steps))
        return uses.matrix(weights.astype(np.float32), len(self._weights))

    def vectors(self, uses: Uses) -> Floats:
        return unit_rows(self.telling(uses) @ self._space.vectors)

    def senses_of(self, uses: Uses) -> Rows:
        vectors = self.vectors(uses)
        return np.where(vectors.any(axis=1), (vectors @ self.centres.T).argmax(axis=1) + 1, 0)


def group_senses(uses: Floats) -> Floats:
    """The centres of the senses of some unit vectors, with the commonest first.

    Of too many groups, those that lie far apart start the senses. Merging the close ones instead
    would join two senses through the uses that show neither.
    """
    whole = unit_rows(uses.sum(axis=0, keepdims=True))
    least = max(LEAST_SHARE * len(uses), FEWEST_USES)
    if len(uses) < 2 * least:
        return whole
    starts = (spread_centres(uses, MOST_SENSES, seed) for seed in range(STARTS))
    tries = (k_means(uses, start, ROUNDS) for start in starts)
    centres, groups = max(tries, key=lambda tried: (uses * tried[0][tried[1]]).sum())
    centres = _far_apart(centres[np.bincount(groups) >= least])
    # Once they have all the uses, some turn out to be too close or too small after all.
    while len(centres) > 1:
        centres, groups = k_means(uses, centres, ROUNDS)
        sizes = np.bincount(groups)
        weakest = int(sizes.argmin()) if sizes.min() < least else _weakest(uses, groups, sizes)
        if weakest is None:
            return centres[strongest(sizes)]
        centres = np.delete(centres, weakest, axis=0)
    return whole


def _weakest(uses: Floats, groups: Rows, sizes: Rows) -> int | None:
    """A group that doesn't hold together, or the smaller of two that are too close, or None.

    A small group's centre is far from any other by its noise alone, so that is taken out.
    """
    sums = np.array([uses[groups == group].sum(axis=0) for group in range(len(sizes))])
    # The mean cosine of two uses of one group.
    likeness = ((sums**2).sum(axis=1) - sizes) / (sizes * (sizes - 1))
    if len(sizes) == 1:
        return None
    if likeness.min() < LEAST_TOGETHER:
        return int(likeness.argmin())
    cosines = sums @ sums.T / np.outer(sizes, sizes) / np.sqrt(np.outer(likeness, likeness))
    pair = max(combinations(range(len(sizes)), 2), key=cosines.__getitem__)
    is_apart = cosines[pair] < APART - BY_CHANCE / len(uses)
    return None if is_apart else min(pair, key=sizes.__getitem__)


def _far_apart(centres: Floats) -> Floats:
    """The furthest two, and then each that is `APART` from all before it. Or none."""
    between = centres @ centres.T
    if between.min(initial=1) >= APART:
        return centres[:0]
    chosen = list(np.unravel_index(between.argmin(), between.shape))
    while (nearest := between[chosen].max(axis=0)).min() < APART:
        chosen.append(nearest.argmin())
    return centres[chosen]


def spread_centres(vectors: Floats, size: int, seed: int) -> Floats:
    """The starting centres of k-means++."""
    random = np.random.default_rng(seed)
    centres = vectors[[random.integers(len(vectors))]]
    while len(centres) < size:
        chances = np.maximum(1 - (vectors @ centres.T).max(axis=1), 1e-6).astype(float) ** 2
        centres = np.vstack([centres, random.choice(vectors, p=chances / chances.sum())])
    return centres
