"""Cut a design's documents into stretches of time."""

import numpy as np

from wordaxes.analysis.design.kernels import numbered, sums_by_cluster
from wordaxes.analysis.design.regression import Design
from wordaxes.arrays import Array, Floats, Singles

# Breaks are sought among at most so many places.
MOST_PLACES = 256
# What unequal stretches cost, against the share of the words' variance that lies between them.
EVENNESS = 0.1


class Timeline:
    """A design's clusters in the order of time. No cut parts a cluster, or those of one date.

    A cut has a number for each document of the corpus, which is -1 if it is in no stretch.
    """

    def __init__(self, design: Design, times: Floats) -> None:
        """Some of the design's documents must have `times`."""
        self._size, self._documents = len(times), np.flatnonzero(design.chosen & ~np.isnan(times))
        clusters = numbered(design.clusters[self._documents])
        middles = np.bincount(clusters, times[self._documents]) / np.bincount(clusters)
        self._dates = np.unique(middles.round(6), return_inverse=True)[1][clusters]
        self.clusters, self.dates = int(clusters.max()) + 1, int(self._dates.max()) + 1
        # Each of two parts has half of the weight, so that a short one is cut up too.
        levels = design.levels[self._documents]
        weights = 1 / np.bincount(levels)[levels] if levels.max() == 1 else np.ones(len(levels))
        self._weights = weights / weights.sum()

    def evenly(self, count: int) -> Array:
        """Cut it into about so many stretches of equal weight, or into its dates if those are
        fewer."""
        return self._of_all(self._even(count))

    def at_breaks(self, count: int, rates: Singles) -> Array:
        """Cut it into so many stretches, of about equal weight, where the words' `rates` change.

        What lasts, such as a speaker's time in office, then lies within one stretch more often.
        This is Fisher's (1958) optimal partition of a sequence.
        """
        places = self._even(MOST_PLACES)
        weights = np.bincount(places, self._weights)
        means = sums_by_cluster(places, self._weights, np.sqrt(rates[self._documents]))
        means = means / weights[:, None]
        means -= weights @ means
        means /= np.maximum(np.sqrt(weights @ means**2 * means.shape[1]), 1e-30)
        ends = best_partition(means, weights, min(count, len(weights)))
        return self._of_all(np.searchsorted(ends, places, side="right"))

    def _even(self, count: int) -> Array:
        if count >= self.dates:
            return self._dates
        shares = np.bincount(self._dates, self._weights)
        return numbered(((shares.cumsum() - shares / 2) * count).astype(np.int64))[self._dates]

    def _of_all(self, stretches: Array) -> Array:
        cut = np.full(self._size, -1)
        cut[self._documents] = stretches
        return cut


def best_partition(rows: Floats, weights: Array, count: int) -> list[int]:
    """Where each of `count` runs of the `rows` ends, if most of their variance is to lie between
    the runs, less EVENNESS × count × the sum of the squares of the runs' weights."""
    sums = np.vstack([np.zeros(rows.shape[1]), (rows * weights[:, None]).cumsum(axis=0)])
    products, edges = sums @ sums.T, np.append(0, weights.cumsum())
    # These have a row for each start of a run, and a column for each end.
    squares = products.diagonal()[:, None] + products.diagonal() - 2 * products
    sizes = edges - edges[:, None]
    between = np.divide(squares, sizes, out=np.full(sizes.shape, -np.inf), where=sizes > 0)
    gains = between - EVENNESS * count * sizes**2
    best, starts = gains[0], []
    for _ in range(count - 1):
        totals = best[:, None] + gains
        best = totals.max(axis=0)
        starts.append(totals.argmax(axis=0))
    ends = [len(rows)]
    for start in reversed(starts):
        ends.insert(0, int(start[ends[0]]))
    return ends
