"""Count the targets with the members of axes, sum those by axis, and note who gives each sum.

The whole of the first matrix is never held. A block of its rows is summed over the parts at a time.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from wordaxes.axes import Axes
from wordaxes.counting.count import count_shards
from wordaxes.counting.memberships import membership_matrix
from wordaxes.counting.top_members import TOP, TOP_MEMBERS
from wordaxes.progress import Progress
from wordaxes.vocabulary.lists import WordCounts, rows_of

Array = NDArray[Any]
CELL = np.dtype([("row", "<i4"), ("column", "<i4"), ("count", "<f8")])
CELLS_AT_ONCE = 10_000_000


class Pooled(NamedTuple):
    counts: csr_array
    # One for each cell of `counts`.
    top_members: Array


def count_members(targets: WordCounts, pools: Axes, **counting: Any) -> Array:
    """As `count_shards`, but as a list of cells, of which a few rows can be read alone."""
    counts = count_shards(targets=targets, contexts=members_among(targets, pools), **counting)
    cells = np.empty(counts.nnz, CELL)
    cells["row"] = np.repeat(np.arange(len(targets), dtype=np.int32), np.diff(counts.indptr))
    cells["column"], cells["count"] = counts.indices, counts.data
    return cells


def pool_counts(cells: Sequence[Array], targets: WordCounts, pools: Axes) -> Pooled:
    """`cells` are the parts that `count_members` gave."""
    places = rows_of(members_among(targets, pools))
    members = membership_matrix(pools, places)
    columns, weights, edges = members.indices, members.data, members.indptr
    block = np.zeros((max(CELLS_AT_ONCE // max(len(places), 4 * len(pools)), 1), len(places)))
    found = []
    progress = Progress("Summing the members", len(targets))
    for start in range(0, len(targets), len(block)):
        rows = block[: len(targets) - start]
        rows.fill(0)
        for part in cells:
            inside = cells_of_rows(part, start, start + len(rows))
            rows[inside["row"] - start, inside["column"]] += inside["count"]
        found.append(pooled_rows(*sum_pools(rows, columns, weights, edges, TOP)))
        progress.update(start + len(rows))
    return stacked(found)


def pooled_rows(totals: Array, places: Array, largest: Array) -> Pooled:
    """From what `sum_pools` gives."""
    filled = totals > 0
    found = np.empty(filled.sum(), TOP_MEMBERS)
    found["places"], found["shares"] = places[filled], largest[filled] / totals[filled, None]
    return Pooled(csr_array(totals), found)


def stacked(blocks: Sequence[Pooled]) -> Pooled:
    counts, top_members = zip(*blocks, strict=True)
    return Pooled(vstack(counts, "csr"), np.concatenate(top_members))


def members_among(targets: WordCounts, pools: Axes) -> WordCounts:
    members = {word for pool in pools for word in pool.members}
    return {word: count for word, count in targets.items() if word in members}


def cells_of_rows(cells: Array, start: int, stop: int) -> Array:
    return np.array(cells[bisect_left(cells["row"], start) : bisect_left(cells["row"], stop)])


@njit(cache=True)
def sum_pools(
    block: Array, columns: Array, weights: Array, edges: Array, most: int
) -> tuple[Array, Array, Array]:
    """By row and pool: the sum, and the places in the pool and the counts of its `most` largest.

    Pool k has the columns `columns[edges[k]:edges[k + 1]]`, and those `weights`.
    """
    totals = np.zeros((len(block), len(edges) - 1))
    places = np.zeros((len(block), len(edges) - 1, most), np.int32)
    largest = np.zeros(places.shape)
    for row in range(len(block)):
        for pool in range(len(edges) - 1):
            for place in range(edges[pool + 1] - edges[pool]):
                count = block[row, columns[edges[pool] + place]]
                if not count:
                    continue
                count *= weights[edges[pool] + place]
                totals[row, pool] += count
                member = place
                for rank in range(most):
                    if count > largest[row, pool, rank]:
                        count, largest[row, pool, rank] = largest[row, pool, rank], count
                        member, places[row, pool, rank] = places[row, pool, rank], member
    return totals, places, largest
