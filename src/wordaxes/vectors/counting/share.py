"""Sum the counts with graded members by axis, each shared out by the word's liking for them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.arrays import Array
from wordaxes.axes import Axes
from wordaxes.corpus.indexing.listed import IndexedShard, sample_of
from wordaxes.corpus.tokens.batches import SAMPLE_TOKENS
from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.corpus.vocabulary.subset import Subset
from wordaxes.vectors.counting.count import Block, count_block, count_on, grid_of, rows_in
from wordaxes.vectors.counting.memberships import membership_matrix
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.counting.pool import members_among, pool_counts
from wordaxes.vectors.counting.sparse import in_rows
from wordaxes.vectors.counting.sums import AxisSums
from wordaxes.vectors.models.kept import Inheritance

# How much a word's liking for an axis rises with its cosine to the axis in the teacher's space.
# With a background that teacher knows more, and its cosines are smaller.
TEACHERS_SAY, SAY_WITH_BACKGROUND = 5, 10
# Of a word's greatest. It keeps a liking from being rounded to 0.
LEAST_LIKING = 1e-4
ROWS_AT_ONCE = 2048


def count_shared(
    index: Sequence[IndexedShard],
    targets: WordCounts,
    pools: Axes,
    near: Nearness,
    teacher: dict[str, Array],
    has_background: bool = False,
    block: Block = (0, 1),
    earlier: Inheritance | None = None,
) -> AxisSums:
    """Count a block of the targets on the axes, and learn how well each target likes each axis.

    The words of `earlier` axes keep the liking that they had, so that a text counts as it did.
    """
    members, rows = members_among(targets, pools), rows_in(block, targets)
    counts = count_block(index, targets, members, near, block)
    # Meetings are mutual, so a word's row gives the sum of its column, which no one block has.
    everyone = grid_of(targets, slice(0, len(targets)), dict.fromkeys(targets, 0))
    meetings = count_on(everyone, index, near, sample_of(index, SAMPLE_TOKENS)).sum(axis=1)
    say = SAY_WITH_BACKGROUND if has_background else TEACHERS_SAY
    liking = learn_liking(counts, rows, meetings, targets, pools, teacher, say)
    if earlier is not None and earlier.liking.size:
        _inherit(liking, list(targets)[rows], pools, earlier)
    return pool_counts(counts, members, pools, liking)._replace(liking=liking)


def count_shared_in_subset(
    index: Sequence[IndexedShard],
    targets: WordCounts,
    pools: Axes,
    near: Nearness,
    subset: Subset,
    liking: Array,
    block: Block = (0, 1),
) -> AxisSums:
    """Count a subset by the `liking` of the whole corpus, so that counts sum over documents."""
    members = members_among(targets, pools)
    counts = count_block(index, targets, members, near, block, subset)
    return pool_counts(counts, members, pools, liking[rows_in(block, targets)])


def _inherit(liking: Array, words: Sequence[str], pools: Axes, earlier: Inheritance) -> None:
    known_rows, known_columns = rows_of(earlier.words.words), rows_of(a.id for a in earlier.axes)
    rows = [row for row, word in enumerate(words) if word in known_rows]
    columns = [at for at, a in enumerate(pools) if a.id in known_columns and not a.stands_apart]
    liking[np.ix_(rows, columns)] = earlier.liking[
        np.ix_(
            [known_rows[words[row]] for row in rows],
            [known_columns[pools.listed[at].id] for at in columns],
        )
    ]


def learn_liking(
    counts: csr_array,
    rows: slice,
    meetings: Array,
    targets: WordCounts,
    pools: Axes,
    teacher: dict[str, Array],
    say: float = TEACHERS_SAY,
) -> NDArray[np.float16]:
    """Learn how well each of some words likes each axis.

    That is its part of the axis's counts when they are split by membership alone, times the
    teacher's say. `counts` are those of some `rows` with the members, and `meetings` is in
    proportion to each target's counts with all.
    """
    by_member = membership_matrix(pools, rows_of(members_among(targets, pools))).T.tocsr()
    by_axis = membership_matrix(pools, rows_of(targets))
    parts = ((block @ by_member).toarray() for block in in_rows(counts, ROWS_AT_ONCE))
    liking = np.concatenate([part.astype(np.float32) for part in parts])
    totals = by_axis @ meetings
    # A sample may lack all of a small axis's members, which then counts as the least that it has.
    liking /= np.maximum(totals, totals[totals > 0].min(initial=1))

    unknown = np.zeros_like(next(iter(teacher.values())))
    vectors = np.array([teacher.get(word, unknown) for word in targets])
    centres = by_axis.astype(np.float32) @ vectors
    centres /= np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1e-12)
    liking *= np.exp(say * (vectors[rows] @ centres.T))
    takes_part = np.array([not pool.stands_apart for pool in pools])
    liking /= np.maximum(liking[:, takes_part].max(axis=1, keepdims=True), 1e-30)
    return np.where(takes_part, np.maximum(liking, LEAST_LIKING), 0).astype(np.float16)
