"""Sum the counts with graded members by axis, each shared out by the company that it keeps."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.axes import Axes
from wordaxes.counting.memberships import membership_matrix
from wordaxes.counting.pool import Pooled, cells_of_rows, members_among, pooled_rows, stacked
from wordaxes.counting.top_members import TOP
from wordaxes.progress import Progress
from wordaxes.vocabulary.lists import WordCounts, rows_of

Array = NDArray[Any]

# How much a word's liking for an axis rises with its cosine to the axis in the teacher's space.
TEACHERS_SAY = 5
# Of a word's greatest. It keeps a liking from being rounded to 0.
LEAST_LIKING = 1e-4
CELLS_AT_ONCE = 4_000_000


def learn_liking(
    cells: Sequence[Array], targets: WordCounts, pools: Axes, teacher: dict[str, Array]
) -> NDArray[np.float16]:
    """Targets by axes: a word's part of the axis's counts when they are split by membership alone,
    times the teacher's say. `cells` are the parts that `count_members` gave."""
    by_member = membership_matrix(pools, rows_of(members_among(targets, pools))).T.tocsr()
    liking = np.zeros((len(targets), len(pools)), np.float32)
    for start, rows in _blocks(cells, len(targets), by_member.shape):
        liking[start : start + rows.shape[0]] = (rows @ by_member).toarray()
    liking /= np.maximum(liking.sum(axis=0, dtype=np.float64), 1e-12)

    unknown = np.zeros_like(next(iter(teacher.values())))
    vectors = np.array([teacher.get(word, unknown) for word in targets])
    centres = membership_matrix(pools, rows_of(targets)).astype(np.float32) @ vectors
    centres /= np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1e-12)
    liking *= np.exp(TEACHERS_SAY * (vectors @ centres.T))
    liking /= np.maximum(liking.max(axis=1, keepdims=True), 1e-30)
    return np.maximum(liking, LEAST_LIKING).astype(np.float16)


def share_counts(cells: Sequence[Array], targets: WordCounts, pools: Axes, liking: Array) -> Pooled:
    """A subset takes the `liking` of the whole corpus, so that counts sum over documents."""
    by_axis = membership_matrix(pools, rows_of(members_among(targets, pools)))
    places = np.concatenate([np.arange(len(pool.members)) for pool in pools])
    by_member, placed = (
        csr_array((data, by_axis.indices, by_axis.indptr), by_axis.shape).T.tocsr()
        for data in (by_axis.data, places)
    )
    members = by_member.indptr, by_member.indices, by_member.data, placed.data
    found = []
    for start, rows in _blocks(cells, len(targets), by_member.shape):
        likes = liking[start : start + rows.shape[0]].astype(np.float64)
        sums = share_rows((rows.indptr, rows.indices, rows.data), members, likes, TOP)
        found.append(pooled_rows(*sums))
    return stacked(found)


def _blocks(
    cells: Sequence[Array], targets: int, shape: tuple[int, int]
) -> Iterator[tuple[int, csr_array]]:
    """Some rows of the targets' counts with the members, summed over the parts."""
    members, axes = shape
    size = max(CELLS_AT_ONCE // max(members // 8, 4 * axes), 1)
    progress = Progress("Sharing out the counts", targets)
    for start in range(0, targets, size):
        total = csr_array((min(size, targets - start), members))
        for part in cells:
            inside = cells_of_rows(part, start, start + size)
            starts = np.searchsorted(inside["row"], start + np.arange(total.shape[0] + 1))
            total += csr_array(
                (inside["count"].copy(), inside["column"].copy(), starts), total.shape
            )
        yield start, total
        progress.update(start + total.shape[0])


@njit(cache=True)
def share_rows(
    counts: tuple[Array, Array, Array],
    members: tuple[Array, Array, Array, Array],
    liking: Array,
    most: int,
) -> tuple[Array, Array, Array]:
    """By row and axis: the sum, and the places in the axis and the counts of its `most` largest.

    `counts` is a CSR matrix of rows by members. `members` is one of members by axes, with both
    the weight of each membership and its place in the axis's list.
    """
    (starts, columns, values), (edges, axes, weights, ranks) = counts, members
    totals = np.zeros(liking.shape)
    places = np.zeros((*liking.shape, most), np.int32)
    largest = np.zeros(places.shape)
    for row in range(len(liking)):
        for cell in range(starts[row], starts[row + 1]):
            first, stop, claims = edges[columns[cell]], edges[columns[cell] + 1], 0.0
            for each in range(first, stop):
                claims += weights[each] * liking[row, axes[each]]
            scale = values[cell] / claims
            for each in range(first, stop):
                axis, member = axes[each], ranks[each]
                count = scale * weights[each] * liking[row, axis]
                totals[row, axis] += count
                if count > largest[row, axis, most - 1]:
                    for rank in range(most):
                        if count > largest[row, axis, rank]:
                            count, largest[row, axis, rank] = largest[row, axis, rank], count
                            member, places[row, axis, rank] = places[row, axis, rank], member
    return totals, places, largest
