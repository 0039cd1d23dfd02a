"""What both kernels share: tokens grouped by target, and a matrix that is written row by row.

NumPy allocates the large arrays, because it asks for huge pages and numba does not.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ids = NDArray[np.int32]
Array = NDArray[Any]
Shape = tuple[int, int]
# Values, columns, and where each row ends.
Cells = tuple[Array, Array, Array]

# Grouped by target, the tokens lie all over memory, so each is fetched this many turns early.
AHEAD = 12
# A token that is no context adds to a spare slot of the accumulator, which costs less than a
# branch. With one spare slot, each addition would wait for the last.
SPARE = 16


def grouped(ids: Ids, targets: int) -> tuple[Ids, Array]:
    """`order[starts[k]:starts[k + 1]]` are the tokens of target k. One may look `AHEAD` in it."""
    starts, order = np.zeros(targets + 2, np.int32), np.zeros(len(ids) + AHEAD, np.uint32)
    _counting_sort(ids, starts, order)
    return starts[:-1], order


def no_cells(starts: Ids) -> Cells:
    """The room is usually enough, and what is never written to costs no memory."""
    room = 4 * int(starts[-1])
    return np.empty(room), np.empty(room, np.int32), np.zeros(len(starts), np.int64)


def as_matrix(cells: Cells, shape: Shape) -> csr_array:
    values, columns, ends = cells
    matrix = csr_array(shape)
    kind = np.int32 if ends[-1] <= np.iinfo(np.int32).max else np.int64
    # SciPy's constructor would copy arrays that have room to spare.
    matrix.data, matrix.indices = values[: ends[-1]], columns[: ends[-1]].astype(kind, copy=False)
    matrix.indptr = ends.astype(kind)
    return matrix


@njit(cache=True)
def slot_of(target: int, token: int, contexts: int) -> int:
    return target if 0 <= target < contexts else contexts + (token & SPARE - 1)


@njit(cache=True)
def drain(row: Array, cells: Cells, target: int, seen: bool) -> Cells:
    """Move the accumulator's non-zero cells to the end of the matrix, which grows as needed."""
    values, columns, ends = cells
    used, filled = ends[target], np.uint64(0)
    if seen:
        if used + len(row) > len(values):
            values = np.concatenate((values, np.empty(len(values) + len(row), np.float64)))
            columns = np.concatenate((columns, np.empty(len(columns) + len(row), np.int32)))
        free_values, free_columns = values[used:], columns[used:]
        for column in range(len(row) - SPARE):
            free_values[filled], free_columns[filled] = row[column], column
            filled += np.uint64(row[column] != 0)
        row[:] = 0
    ends[target + 1] = used + np.int64(filled)
    return values, columns, ends


@njit(cache=True)
def _counting_sort(keys: Ids, starts: Ids, order: Array) -> None:
    for key in keys:
        if key >= 0:
            starts[key + 2] += 1
    for key in range(2, len(starts)):
        starts[key] += starts[key - 1]
    for place, key in enumerate(keys):
        if key >= 0:
            order[starts[key + 1]] = place
            starts[key + 1] += 1
