"""95% intervals for the rate or the share of a count in each of some groups of clusters."""

from collections.abc import Sequence

import numpy as np
from scipy.special import betaincinv, gammaincinv, ndtri, stdtrit

from wordaxes.analysis.design.kernels import LEAST_LEFT
from wordaxes.arrays import Array, Floats

FEWEST_FOR_INTERVAL, _TAIL = 3, 0.025
# The degrees of freedom that a group's dispersion borrows from the other groups.
BORROWED = 10


def count_intervals(groups: Sequence[tuple[Floats, Floats]], least: float = 1) -> Floats:
    """Groups by (low, high) by outcomes, for the counts that each group could be expected to have.

    A group is its clusters' counts, with a column for each outcome, and the clusters' sizes.
    Words come in bursts, so a count is worth less than it seems. It is divided by its dispersion,
    given a Poisson interval, and multiplied back, much as in Korn and Graubard (1998). No
    dispersion is below the `least`, which is what one occurrence adds to a count.
    """
    totals = np.array([counts.sum(axis=0) for counts, _ in groups])
    variances = np.array([_variance(*group) for group in groups])
    freedom = np.array([max(len(sizes) - 1, 0) for _, sizes in groups])
    dispersions = np.maximum(_dispersions(variances, totals, freedom), least)
    limits = poisson_limits(totals / dispersions) * dispersions
    limits[:, freedom < FEWEST_FOR_INTERVAL - 1] = np.nan
    return limits.swapaxes(0, 1)


def share_intervals(groups: Sequence[Floats]) -> Floats:
    """Groups by (low, high) by outcomes, for each outcome's share of all in the group.

    A group is its clusters by the outcomes. The interval is Clopper and Pearson's, for the number
    of independent occurrences that the dispersion leaves, which is at least one for each cluster.
    """
    totals = np.array([counts.sum(axis=0) for counts in groups])
    sizes = np.maximum(totals.sum(axis=1, keepdims=True), 1)
    binomial = totals * (1 - totals / sizes)
    variances = np.array([_variance(counts, counts.sum(axis=1)) for counts in groups])
    freedom = np.array([max(len(counts) - 1, 0) for counts in groups])
    dispersions = np.maximum(_dispersions(variances, binomial, freedom), 1)
    limits = np.full((len(groups), 2, totals.shape[1]), np.nan)
    for group in np.flatnonzero(freedom >= FEWEST_FOR_INTERVAL - 1).tolist():
        size = np.maximum(sizes[group] / dispersions[group], len(groups[group]))
        hits = size * totals[group] / sizes[group]
        limits[group, 0] = np.nan_to_num(betaincinv(hits, size - hits + 1, _TAIL), nan=0)
        limits[group, 1] = np.nan_to_num(betaincinv(hits + 1, size - hits, 1 - _TAIL), nan=1)
    return limits


def poisson_limits(counts: Floats) -> Floats:
    """Jeffreys's limits, which hold the mean about 95 times in 100. Garwood's (1936) hold it more
    often than they say, and serve only for a count of 0."""
    low, high = gammaincinv(counts + 0.5, _TAIL), gammaincinv(counts + 0.5, 1 - _TAIL)
    return np.array(
        [np.where(counts > 0, np.minimum(low, counts), 0), np.maximum(high, -np.log(_TAIL))]
    )


def by_cluster(clusters: Array, rows: Floats) -> Floats:
    """Sum the rows of each cluster."""
    numbers, places = np.unique(clusters, return_inverse=True)
    sums = np.zeros((len(numbers), *rows.shape[1:]))
    np.add.at(sums, places, rows)
    return sums


def _variance(counts: Floats, sizes: Floats) -> Floats:
    """The variance of the total, from how far each cluster is from its share of it."""
    if len(sizes) < 2:
        return np.zeros(counts.shape[1])
    shares = (sizes / sizes.sum())[:, None]
    return ((counts - shares * counts.sum(axis=0)) ** 2 / np.maximum(1 - shares, LEAST_LEFT)).sum(
        axis=0
    )


def _dispersions(variances: Floats, totals: Floats, freedom: Array) -> Floats:
    """Groups by outcomes: each variance over its total, widened as Student's t is.

    A few clusters may happen to agree, or to differ. So each group borrows some degrees of freedom
    from all groups together (Smyth, 2004), and its dispersion is at least theirs.
    """
    pooled = variances.sum(axis=0) / np.maximum(totals[freedom > 0].sum(axis=0), 1e-12)
    own, borrowed = freedom[:, None], np.minimum(freedom.sum() - freedom, BORROWED)[:, None]
    in_all = np.maximum(own + borrowed, 1)
    moderated = (own * variances / np.maximum(totals, 1e-12) + borrowed * pooled) / in_all
    return np.maximum(moderated, pooled) * (stdtrit(in_all, _TAIL) / ndtri(_TAIL)) ** 2
