"""A word's values in each period, with their intervals."""

import numpy as np

from wordaxes.analysis.design.intervals import by_cluster, count_intervals
from wordaxes.analysis.measures.cooccurrences import AxisCounter, DocumentCounts
from wordaxes.analysis.measures.significance import LEVEL
from wordaxes.analysis.reading.periods import Periods
from wordaxes.arrays import Array, Floats
from wordaxes.vectors.ranks import strongest

RATES = ["per_million", "per_million_low", "per_million_high"]
# What a meeting adds to an axis at the least, as a rule, once it is weighed by distance and shared.
LEAST_MEETING = 0.1


def values_by_period(
    counter: AxisCounter,
    periods: Periods,
    clusters: Array,
    by_document: DocumentCounts,
    share_of_corpus: float,
    factors: Floats | None = None,
) -> Floats:
    """Periods by (value, low, high) by axes. A period that lacks the word has NaN.

    The periods have that share of the corpus's tokens. Any `factors`, which are periods by axes,
    adjust the counts.
    """
    own_periods, groups = periods.of_documents[by_document.documents], []
    present = np.unique(own_periods)
    for place in present:
        inside = (own_periods == place) & (by_document.counts[:, -1] > 0)
        groups.append(
            by_cluster(clusters[by_document.documents[inside]], by_document.counts[inside])
        )
    sums = np.array([group.sum(axis=0) for group in groups])
    limits = count_intervals([(group[:, :-1], group[:, -1]) for group in groups], LEAST_MEETING)
    if factors is not None:
        sums[:, :-1] *= factors[present]
        limits *= factors[present, None]
    figures = np.full((len(periods.names), 3, sums.shape[1] - 1), np.nan)
    figures[present, 0] = counter.values(sums)
    in_all = sums[:, -1].sum() / share_of_corpus
    low, high = counter.limits(sums, limits[:, 0], limits[:, 1], in_all)
    figures[present, 1], figures[present, 2] = low, high
    return figures


def moving_axes(values: Floats, documents: Array, q: Floats) -> Array:
    """The axes by how much their values vary for their intervals, and first those with a trend."""
    value, low, high = values[documents > 0].transpose(1, 0, 2)
    weights = np.sqrt(documents[documents > 0])
    mean = np.average(value, axis=0, weights=weights)
    spread = np.average((value - mean) ** 2, axis=0, weights=weights)
    noise = np.average(np.nan_to_num(high - low) ** 2 / 16, axis=0, weights=weights)
    order = strongest(spread**2 / (spread + noise + 1e-12) + 1e-9 * mean)
    return order[np.argsort(~(q[order] < LEVEL), kind="stable")]
