"""A score's p, from flipping the signs of its clusters' terms (Hemerik, Goeman and Finos, 2020).

This is the only place that resamples documents. The draws are seeded.
"""

from functools import cache

import numpy as np
from scipy.sparse import csr_array

from wordaxes.analysis.design.kernels import NOTHING, flips_reaching
from wordaxes.analysis.design.regression import Regression
from wordaxes.analysis.design.tails import tail_of_squares, tail_of_sum
from wordaxes.arrays import Array, Floats, Singles

# The most clusters that are drawn for, in the test of single outcomes and of a whole profile.
MOST_FOR_EACH, MOST_FOR_ALL = 1_000, 160
# Drawing stops after the first of these numbers of draws of which ENOUGH reach the score (Besag
# and Clifford, 1991). If fewer than FEW do by the last, p is taken from the tail's formula.
STAGES_FOR_EACH, STAGES_FOR_ALL, ENOUGH, FEW = (200, 1_000, 4_000), (200, 2_000), 20, 10
OUTCOMES_AT_ONCE, _ROUNDING = 2_000, 1e-5


def joint_test(score: Array, products: Array) -> float:
    """The p of the squared length of the `score`, given the `products` of its clusters' terms."""
    diagonal, observed = products.diagonal(), float((score**2).sum()) * (1 - _ROUNDING)
    mean = float(diagonal.sum())
    reached = done = 0
    for stage in STAGES_FOR_ALL:
        reached += flips_reaching(_signs()[done:stage], products, observed)
        done = stage
        if reached >= ENOUGH:
            break
    p = (reached + 1) / (done + 1)
    if reached < FEW:
        eigenvalues = np.linalg.eigvalsh(products - np.diag(diagonal))
        p = min(p, max(tail_of_squares(eigenvalues, observed - mean), reached / done))
    return max(p, least_p(len(products)))


def p_of_each(regression: Regression, weighted: Array | csr_array) -> Floats:
    """The two-sided p of each outcome alone.

    Flipping signs takes each term to be symmetric. A rare word's is not: a small part may well
    lack it, and all of that part's terms then have one sign. So each cluster's side is also drawn
    afresh, with the sides' own chances, and the larger p counts. Even chances are sign flips.
    """
    means, p = regression.cluster_means, np.zeros(weighted.shape[1])
    chance, _ = two_points(regression, means, regression.cluster_weights)
    for start in range(0, len(p), OUTCOMES_AT_ONCE):
        block = slice(start, start + OUTCOMES_AT_ONCE)
        outcomes = weighted[:, block]
        score, terms = regression.score(outcomes), regression.terms(outcomes)
        # Where the controls leave nothing to compare, a score is rounding alone.
        greatest = np.sqrt(regression.information * (outcomes**2).sum(axis=0))
        score[np.abs(score) < NOTHING * greatest] = 0
        for share in {0.5, chance}:
            # How far each term moves the score if its cluster goes from the low side to the high.
            steps = np.where(means < 0, -1 / share, 1 / (1 - share))[:, None]
            p[block] = np.maximum(p[block], _p_of_sums(score, terms * steps, share))
    return np.clip(p, least_p(len(means)), 1)


def least_p(clusters: int) -> float:
    """The signs that were seen, and their opposites, are two of all that there are."""
    return 2.0 ** (1 - clusters)


def two_points(regression: Regression, values: Floats, weights: Floats) -> tuple[float, float]:
    """The chance of the upper of two points, and their distance, that give the variable's variance
    and the skew of its `values`. For two parts with no controls, those are part B's share and 1."""
    variance = regression.information / weights.sum()
    skew = np.average(values**3, weights=weights) / variance**1.5
    chance = (1 - skew / np.sqrt(4 + skew**2)) / 2
    return chance, np.sqrt(variance / (chance * (1 - chance)))


def _p_of_sums(observed: Array, terms: Array, chance: float) -> Floats:
    """Twice the nearer tail of each column's sum, if each term is counted with this `chance`."""
    terms = np.where(observed < 0, -terms, terms).astype(np.float32)
    reach = np.abs(observed) - _ROUNDING * np.abs(terms).sum(axis=0)
    p, reached, done = np.ones(len(reach)), np.zeros(len(reach)), 0
    active = np.flatnonzero(observed)
    for stage in STAGES_FOR_EACH:
        factors = (_uniform()[done:stage, : len(terms)] < chance) - np.float32(chance)
        reached[active] += (factors @ terms[:, active] >= reach[active]).sum(axis=0)
        p[active], done = (reached[active] + 1) / (stage + 1), stage
        active = active[reached[active] < ENOUGH]
    for column in active[reached[active] < FEW]:
        tail = tail_of_sum(terms[:, column].astype(np.float64), chance, float(reach[column]))
        p[column] = min(p[column], max(tail, reached[column] / done))
    return 2 * p


@cache
def _uniform() -> Singles:
    """Every second row mirrors the one before, so neither side is favoured."""
    half = np.random.default_rng(0).random((STAGES_FOR_EACH[-1] // 2, MOST_FOR_EACH), np.float32)
    return np.stack([half, 1 - half], axis=1).reshape(-1, MOST_FOR_EACH)


@cache
def _signs() -> Singles:
    shape = STAGES_FOR_ALL[-1], MOST_FOR_ALL
    return np.random.default_rng(0).choice(np.array([-1, 1], np.float32), shape)
