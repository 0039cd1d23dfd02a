"""95% intervals for the rate or the share of a count in each of some groups of clusters."""

from collections.abc import Sequence

import numpy as np
from scipy.special import betaincinv, gammaincinv, ndtri, stdtrit

from wordaxes.analysis.design.kernels import LEAST_LEFT
from wordaxes.arrays import Floats

FEWEST_FOR_INTERVAL, _TAIL = 3, 0.025


def count_intervals(groups: Sequence[tuple[Floats, Floats]]) -> Floats:
    """Groups by (low, high) by outcomes, for the counts that each group could be expected to have.

    A group is its clusters' counts, with a column for each outcome, and the clusters' sizes.
    Words come in bursts, so a count is worth less than it seems. It is divided by its dispersion,
    given Garwood's (1936) Poisson interval, and multiplied back, much as in Korn and Graubard
    (1998). A few clusters may happen to agree, so the dispersion is at least that of all groups.
    """
    totals = np.array([counts.sum(axis=0) for counts, _ in groups])
    variances = np.array([_variance(*group) for group in groups])
    freedom = np.array([max(len(sizes) - 1, 0) for _, sizes in groups])
    pooled = _dispersion(variances.sum(axis=0), totals[freedom > 0].sum(axis=0), freedom.sum())
    limits = np.full((len(groups), 2, totals.shape[1]), np.nan)
    for group in np.flatnonzero(freedom >= FEWEST_FOR_INTERVAL - 1):
        dispersion = np.maximum(
            _dispersion(variances[group], totals[group], freedom[group]), pooled
        )
        limits[group] = poisson_limits(totals[group] / dispersion) * dispersion
    return limits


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
    pooled = _dispersion(variances.sum(axis=0), binomial[freedom > 0].sum(axis=0), freedom.sum())
    limits = np.full((len(groups), 2, totals.shape[1]), np.nan)
    for group in np.flatnonzero(freedom >= FEWEST_FOR_INTERVAL - 1).tolist():
        own = _dispersion(variances[group], binomial[group], freedom[group])
        size = np.maximum(sizes[group] / np.maximum(own, pooled), len(groups[group]))
        hits = size * totals[group] / sizes[group]
        limits[group, 0] = np.nan_to_num(betaincinv(hits, size - hits + 1, _TAIL), nan=0)
        limits[group, 1] = np.nan_to_num(betaincinv(hits + 1, size - hits, 1 - _TAIL), nan=1)
    return limits


def poisson_limits(counts: Floats) -> Floats:
    return np.array([np.nan_to_num(gammaincinv(counts, _TAIL)), gammaincinv(counts + 1, 1 - _TAIL)])


def by_cluster(clusters: Floats, rows: Floats) -> Floats:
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


def _dispersion(variance: Floats, total: Floats, freedom: int) -> Floats:
    """At least a Poisson count's, and widened as Student's t is where clusters are few."""
    widening = (stdtrit(max(freedom, 1), _TAIL) / ndtri(_TAIL)) ** 2
    return np.maximum(widening * variance / np.maximum(total, 1e-12), 1)
