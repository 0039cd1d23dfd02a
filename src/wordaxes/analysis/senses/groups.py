"""Cut a word's uses into small groups, and join those into senses."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordaxes.arrays import Array, Floats, Rows
from wordaxes.vectors.clustering import k_means, spread_centres
from wordaxes.vectors.ranks import unit_rows

GROUPS, USES_TO_A_GROUP, STARTS, ROUNDS = 12, 8, 4, 15
# A sense has at least so many uses, and is in so many documents.
FEWEST_USES, FEWEST_DOCUMENTS = 5, 2


class SenseRule(NamedTuple):
    """What makes a sense, for one kind of vectors."""

    # Two groups are of one sense if the cosine of their centres is at least this.
    one_sense_from: float
    # Uses whose mean cosine is less than this have too little in common to be a sense.
    least_together: float
    least_share: float


class Grouping:
    """Centres, to the nearest of which every use belongs. The largest group is number 0."""

    def __init__(self, vectors: Array, groups: Rows) -> None:
        """Take the centres of the `groups` that these uses are in. A number may have no group."""
        self._mean, self._numbers = vectors.mean(axis=0), np.unique(groups)
        self._centres = unit_rows(_sums(groups, unit_rows(vectors - self._mean)))

    @classmethod
    def found_in(cls, vectors: Array) -> "Grouping":
        """Find groups by spherical k-means, among the uses less their mean."""
        centred = unit_rows(vectors - vectors.mean(axis=0))
        size = int(np.clip(len(vectors) // USES_TO_A_GROUP, 1, GROUPS))
        tries = (k_means(centred, spread_centres(centred, size, n), ROUNDS) for n in range(STARTS))
        centres, _ = max(tries, key=lambda tried: (centred * tried[0][tried[1]]).sum())
        groups = (centred @ centres.T).argmax(axis=1)
        sizes = np.bincount(groups)
        grouping = cls(vectors, np.unique(groups, return_inverse=True)[1])
        grouping._centres = centres[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
        return grouping

    def nearest(self, vectors: Array) -> Rows:
        """Give each use its group."""
        cosines = (vectors - self._mean) @ self._centres[self._numbers].T
        return self._numbers[cosines.argmax(axis=1)]

    def centrality(self, vectors: Array, groups: Rows) -> Array:
        """Give each use's cosine with the centre of its group."""
        return (unit_rows(vectors - self._mean) * self._centres[groups]).sum(axis=1)


def senses_of_groups(
    vectors: Array, groups: Rows, documents: Rows, rule: SenseRule, count: int | None = None
) -> Rows:
    """Give each group its sense, from 1 for the commonest.

    The two likest sets of groups are joined, again and again, for as long as they are of one sense,
    or else until there are `count`. A set that is too slight for a sense then joins its likest.
    """
    senses = np.arange(groups.max() + 1)
    while senses.max() + 1 > (count or 1):
        likeness, together = _likeness(vectors, senses[groups], rule.least_together)
        is_slight = _are_slight(senses[groups], documents, rule.least_share)
        is_slight |= together < rule.least_together
        is_done = (~is_slight).sum() <= count if count else likeness.max() < rule.one_sense_from
        if is_done and not is_slight.any():
            break
        if is_done:
            likeness[~is_slight] = -np.inf
        first, second = np.unravel_index(likeness.argmax(), likeness.shape)
        senses = np.unique(np.where(senses == second, first, senses), return_inverse=True)[1]
    return np.argsort(-np.bincount(senses[groups]), kind="stable").argsort()[senses] + 1


def _likeness(vectors: Array, sets: Rows, least_together: float) -> tuple[Floats, Floats]:
    """Give the cosines of the sets' centres, less their noise, and the mean cosine within each.

    The first is the mean cosine between two sets' uses, over the geometric mean of those within.
    """
    sums, sizes = _sums(sets, vectors), np.bincount(sets)
    with_itself = np.bincount(sets, (vectors**2).sum(axis=1))
    together = ((sums**2).sum(axis=1) - with_itself) / np.maximum(sizes * (sizes - 1), 1)
    scales = sizes * np.sqrt(np.maximum(together, least_together))
    likeness = sums @ sums.T / np.outer(scales, scales)
    np.fill_diagonal(likeness, -np.inf)
    return likeness, together


def _are_slight(sets: Rows, documents: Rows, least_share: float) -> Array:
    """Among many documents, what only one of them has is its subject, and no sense."""
    is_small = np.bincount(sets) < max(least_share * len(sets), FEWEST_USES)
    if len(np.unique(documents)) < 5 * FEWEST_DOCUMENTS:
        return is_small
    return is_small | (np.bincount(np.unique([sets, documents], axis=1)[0]) < FEWEST_DOCUMENTS)


def _sums(groups: Rows, vectors: Array) -> Floats:
    return csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups))))) @ vectors
