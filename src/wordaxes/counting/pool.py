"""Sum the counts of targets by targets into pools, and note which members give each sum.

The whole of that matrix is never held. A block of its rows is summed over the parts at a time.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array, save_npz, vstack

from wordaxes.counting.leaders import LEADER, LEADERS
from wordaxes.progress import Progress
from wordaxes.textfiles import read_json
from wordaxes.vocabulary.lists import read_word_rows

Array = NDArray[Any]
CELLS_AT_ONCE = 10_000_000


def pool_counts(parts: Sequence[str], targets: str, pools: str, counts: str, leaders: str) -> None:
    """`leaders` gets a row for each cell of `counts`."""
    rows, members = read_word_rows(targets), read_json(pools)["pools"]
    columns = np.array([rows[word] for pool in members for word in pool])
    edges = np.cumsum([0, *map(len, members)])
    block = np.zeros((max(CELLS_AT_ONCE // max(len(rows), 4 * len(members)), 1), len(rows)))
    sums, leading = [], []
    progress = Progress(f"Pooling {counts}", len(rows))
    for start in range(0, len(rows), len(block)):
        own = block[: len(rows) - start]
        own.fill(0)
        for part in parts:
            _add_rows(own, part, start)
        totals, places, largest = sum_pools(own, columns, edges, LEADERS)
        filled = totals > 0
        found = np.empty(filled.sum(), LEADER)
        found["places"], found["shares"] = places[filled], largest[filled] / totals[filled, None]
        sums.append(csr_array(totals))
        leading.append(found)
        progress.update(start + len(own))
    save_npz(counts, vstack(sums, "csr"), compressed=False)
    np.save(leaders, np.concatenate(leading))


def _add_rows(block: Array, part: str, start: int) -> None:
    cells = np.load(part, mmap_mode="r")
    first, stop = (bisect_left(cells["row"], row) for row in (start, start + len(block)))
    own = np.array(cells[first:stop])
    block[own["row"] - start, own["column"]] += own["count"]


@njit(cache=True)
def sum_pools(block: Array, columns: Array, edges: Array, most: int) -> tuple[Array, Array, Array]:
    """By row and pool: the sum, and the places in the pool and the counts of its `most` largest.

    Pool k has the columns `columns[edges[k]:edges[k + 1]]`.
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
                totals[row, pool] += count
                member = place
                for rank in range(most):
                    if count > largest[row, pool, rank]:
                        count, largest[row, pool, rank] = largest[row, pool, rank], count
                        member, places[row, pool, rank] = places[row, pool, rank], member
    return totals, places, largest
