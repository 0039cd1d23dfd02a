"""Date a step in something that is measured in each document, and test it."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from wordaxes.analysis.design import flips
from wordaxes.analysis.design.regression import Design, Regression
from wordaxes.arrays import Array, Flags, Floats

# A step is sought between at most so many dates, and leaves this share of the weight on each side.
MOST_DATES, LEAST_SIDE = 400, 0.05
# The 95% point of the likelihood ratio for the date of a step (Siegmund, 1988; Hansen, 2000).
CRITICAL = 7.35
DRAWS = 2_000
# Clusters follow one another in time if they account for this share of its variance.
IN_SEQUENCE = 0.9
_TINY = 1e-30


class Step(NamedTuple):
    """Times are those of documents. `date` is the first after the step."""

    date: float
    # The step lies after the first of these, and no later than the second.
    after: float
    by: float
    p: float
    # Whether a straight line fits about as well, or better.
    drift_fits: bool
    # How far the outcome rises, with the controls held constant.
    size: float


def find_step(
    design: Design, documents: Array, times: Floats, outcomes: Floats, weights: Floats
) -> Step | None:
    """Fit the one step that leaves the least squares. It is None if there is no room for any.

    The last three arguments have an item for each of the `documents`.
    """
    regression = Regression(design, documents, weights, flips.MOST_FOR_EACH)
    roots, basis, clusters = regression.roots, regression.basis, regression.clusters
    residuals = roots * outcomes - basis @ (basis.T @ (roots * outcomes))
    distinct, dates = np.unique(times, return_inverse=True)
    dates = dates * min(len(distinct), MOST_DATES) // len(distinct)

    def later_sums(values: Floats, rows: Array) -> Floats:
        """Sum the values of each row from each date on, but the first."""
        sums = np.zeros((rows.max() + 1, dates.max() + 1))
        np.add.at(sums, (rows, dates), values)
        return sums[:, ::-1].cumsum(axis=1)[:, ::-1][:, 1:]

    everywhere = np.zeros(len(dates), np.intp)
    later = later_sums(weights, everywhere)[0]
    fitted = np.vstack([later_sums(roots * column, everywhere) for column in basis.T])
    information = later - (fitted**2).sum(axis=0)
    is_free = information > 1e-9 * weights.sum()
    is_sought = is_free & (np.minimum(later, weights.sum() - later) >= LEAST_SIDE * weights.sum())
    if not is_sought.any():
        return None
    # Clusters by dates: each one's term of the score for a step there, in standard units.
    by_control = np.array([np.bincount(clusters, residuals * column) for column in basis.T]).T
    scales = np.where(is_free, 1 / np.sqrt(np.maximum(information, _TINY)), 0)
    terms = (later_sums(roots * residuals, clusters) - by_control @ fitted) * scales
    scores = terms.sum(axis=0)
    best = int(np.where(is_sought, np.abs(scores), -1).argmax())

    is_late, size = dates > best, float(scores[best] * scales[best])
    errors = residuals - size * (np.where(is_late, roots, 0) - basis @ fitted[:, best])
    limit = _tolerance(errors, roots, clusters, is_late)
    gains = np.maximum(scores * np.sign(size), 0) ** 2
    plausible = np.flatnonzero(gains >= gains[best] - limit)
    line = roots * times - basis @ (basis.T @ (roots * times))
    drift_fits = (line @ residuals) ** 2 / max(line @ line, _TINY) >= gains[best] - limit
    p = np.nan
    if design.can_test(documents):
        leverages = np.minimum(np.bincount(clusters, (basis**2).sum(axis=1)), 0.8)
        p = _p_by_flips(terms[:, is_sought] / np.sqrt(1 - leverages)[:, None], abs(scores[best]))
        p = max(p, _p_by_order(clusters, times, weights, roots * residuals))
    ends = times[dates == plausible[0]].max(), times[dates == plausible[-1] + 1].min()
    return Step(times[is_late].min(), *ends, p, bool(drift_fits), size)


def _tolerance(errors: Floats, roots: Floats, clusters: Array, is_late: Flags) -> float:
    """Give by how much the squares may exceed the least, for a date that is still plausible.

    The variance is the noisier side's, times what the likeness within clusters adds.
    """
    terms, weights, size = roots * errors, roots**2, clusters.max() + 1
    variance = max((terms[side] ** 2).sum() / weights[side].sum() for side in (is_late, ~is_late))
    by_cluster = (np.bincount(2 * clusters + is_late, terms) ** 2).sum() * size / max(size - 2, 1)
    inflation = max(by_cluster / max((terms**2).sum(), _TINY), 1)
    return CRITICAL * variance * inflation * (stdtrit(max(size - 2, 1), 0.975) / ndtri(0.975)) ** 2


def _p_by_flips(terms: Floats, observed: float) -> float:
    """Flip the clusters' signs, and seek the best date afresh each time."""
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (DRAWS, len(terms)))
    reached = (np.abs(signs @ terms).max(axis=1) >= observed * (1 - 1e-9)).sum()
    return max((reached + 1) / (DRAWS + 1), flips.least_p(len(terms)))


def _p_by_order(clusters: Array, times: Floats, weights: Floats, terms: Floats) -> float:
    """Put the clusters in other orders, or give 0 if they have none.

    A word of one short era is absent from all others, which flipping takes for a lasting step.
    """
    sizes, sums = np.bincount(clusters, weights), np.bincount(clusters, terms)
    middles = np.bincount(clusters, weights * times) / sizes
    spread = np.cov(times, aweights=weights, ddof=0)
    if len(sizes) < 2 or np.cov(middles, aweights=sizes, ddof=0) < IN_SEQUENCE * spread:
        return 0.0
    orders = np.random.default_rng(0).random((DRAWS + 1, len(sizes))).argsort(axis=1)
    orders[0] = middles.argsort()
    shares = sizes[orders].cumsum(axis=1)[:, :-1] / sizes.sum()
    gains = sums[orders].cumsum(axis=1)[:, :-1] ** 2 / (shares * (1 - shares))
    best = np.where(np.minimum(shares, 1 - shares) >= LEAST_SIDE, gains, 0).max(axis=1)
    return float((best >= best[0] * (1 - 1e-9)).mean())
