"""Count a block of targets with the members of axes, sum those by axis, and note who gives each."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from wordaxes.arrays import Array
from wordaxes.axes import Axes
from wordaxes.corpus.indexing.listed import IndexedShard
from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.corpus.vocabulary.subset import Subset
from wordaxes.vectors.counting.count import Block, count_block
from wordaxes.vectors.counting.memberships import membership_matrix
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.counting.sparse import in_rows
from wordaxes.vectors.counting.sums import TOP, TOP_MEMBERS, AxisSums, join_pooled

# Of the targets by the axes.
CELLS_AT_ONCE = 1_000_000


def count_pooled(
    index: Sequence[IndexedShard],
    targets: WordCounts,
    pools: Axes,
    near: Nearness,
    block: Block = (0, 1),
    subset: Subset | None = None,
) -> AxisSums:
    """Count a block of the targets on axes that share nothing out."""
    members = members_among(targets, pools)
    return pool_counts(count_block(index, targets, members, near, block, subset), members, pools)


def pool_counts(
    counts: csr_array, members: WordCounts, pools: Axes, liking: Array | None = None
) -> AxisSums:
    """`counts` are with the `members`. With the rows' `liking`, they are shared out."""
    by_axis = membership_matrix(pools, rows_of(members))
    places = np.concatenate([np.arange(len(pool.members)) for pool in pools])
    by_member = by_axis.T.tocsr()
    placed = csr_array((places, by_axis.indices, by_axis.indptr), by_axis.shape).T.tocsr()
    listed = by_member.indptr, by_member.indices, by_member.data, placed.data
    blocks, size = [], max(CELLS_AT_ONCE // len(pools), 1)
    for turn, rows in enumerate(in_rows(counts, size)):
        likes = np.ones((rows.shape[0], len(pools)))
        if liking is not None:
            likes *= liking[turn * size : (turn + 1) * size]
        cells = rows.indptr, rows.indices, rows.data
        totals, givers, largest = sum_by_axis(cells, listed, likes, liking is not None, TOP)
        filled = np.flatnonzero(totals)
        top = np.empty(len(filled), TOP_MEMBERS)
        top["places"] = givers.reshape(-1, TOP).take(filled, 0)
        top["shares"] = largest.reshape(-1, TOP).take(filled, 0) / totals.take(filled)[:, None]
        blocks.append(AxisSums(csr_array(totals), top))
    return join_pooled(blocks)


def members_among(targets: WordCounts, pools: Axes) -> WordCounts:
    members = {word for pool in pools for word in pool.members}
    return {word: count for word, count in targets.items() if word in members}


@njit(cache=True, error_model="numpy")
def sum_by_axis(
    counts: tuple[Array, Array, Array],
    members: tuple[Array, Array, Array, Array],
    liking: Array,
    shares: bool,
    most: int,
) -> tuple[Array, Array, Array]:
    """Sum each row by axis, and keep the places and the counts of the `most` largest members.

    `counts` is a CSR matrix of rows by members. `members` is one of members by axes, with both
    the weight of each membership and its place in the axis's list. An axis whose liking is 0 stands
    apart from the sharing.
    """
    (starts, columns, values), (edges, axes, weights, ranks) = counts, members
    totals = np.zeros(liking.shape)
    places = np.zeros((*liking.shape, most), np.int32)
    largest = np.zeros(places.shape)
    for row in range(len(liking)):
        likes, sums, tops, givers = liking[row], totals[row], largest[row], places[row]
        for cell in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            column, claims = np.uint32(columns[cell]), 0.0
            own = range(np.uint32(edges[column]), np.uint32(edges[column + np.uint32(1)]))
            for entry in own:
                claims += weights[entry] * likes[np.uint32(axes[entry])]
            scale = values[cell] / claims if shares else values[cell]
            for entry in own:
                axis = np.uint32(axes[entry])
                count = scale * weights[entry] * likes[axis]
                if likes[axis] == 0:
                    count = values[cell] * weights[entry]
                sums[axis] += count
                if count > tops[axis, np.uint32(most - 1)]:
                    member = ranks[entry]
                    for rank in range(most):
                        if count > tops[axis, rank]:
                            count, tops[axis, rank] = tops[axis, rank], count
                            member, givers[axis, rank] = givers[axis, rank], member
    return totals, places, largest
