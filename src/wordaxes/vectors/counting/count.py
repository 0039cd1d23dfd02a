"""Count how often targets and contexts meet.

A job takes a block of the targets through the whole index. So no two jobs hold the same cell, and
their results need only be stacked.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from wordaxes.corpus.indexing.listed import IndexedShard
from wordaxes.corpus.metadata.subsets import Selection
from wordaxes.corpus.tokens.shards import read_manifest, require_parses, shard_name
from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.corpus.vocabulary.subset import Subset
from wordaxes.progress import logged
from wordaxes.vectors.counting.kernels import Grid, Run, add_counts, as_line, as_trees
from wordaxes.vectors.counting.nearness import Nearness

# Shards are counted together up to this size, since each pass ends with a sweep over every cell.
BYTES_AT_ONCE = 400_000_000
# A word's cells grow about as this power of its frequency.
CELLS_BY_FREQUENCY = 0.6

# Its number, and how many there are.
Block = Sequence[int]


def count_block(
    index: Sequence[IndexedShard],
    targets: WordCounts,
    contexts: WordCounts,
    near: Nearness,
    block: Block = (0, 1),
    subset: Subset | None = None,
) -> csr_array:
    """Count a block of the targets with the contexts."""
    if near.matrix == "DD":
        for folder in dict.fromkeys(str(shard.path.parent) for shard in index):
            require_parses(read_manifest(folder)["sources"])
    grid = grid_of(targets, rows_in(block, targets), rows_of(contexts))
    within = subset.selection if subset else None
    return count_on(grid, index, near, within)


def rows_in(block: Block, targets: WordCounts) -> slice:
    """Each block has about as many cells."""
    cells = np.cumsum(np.fromiter(targets.values(), float) ** CELLS_BY_FREQUENCY)
    edges = np.searchsorted(cells, np.linspace(0, cells[-1], block[1] + 1), side="right").tolist()
    return slice(*edges[block[0] : block[0] + 2])


def grid_of(targets: WordCounts, rows: slice, columns: Mapping[str, int]) -> Grid:
    places = np.full(len(targets) + 1, -1, np.int32)
    places[rows] = np.arange(rows.stop - rows.start)
    across = np.array([*(columns.get(word, -1) for word in targets), -1], np.int32)
    return Grid(places, across, int(across.max()) + 1)


def count_on(
    grid: Grid, index: Sequence[IndexedShard], near: Nearness, within: Selection | None = None
) -> csr_array:
    """Each meeting at a distance α adds `exp(-decay × α)`. A sentence with no parse has no DD."""
    shards = [shard for shard in index if not within or within.touches(shard.path)]
    longest = max((int(np.diff(s.open(hold=False).starts).max()) for s in shards), default=0)
    reach = min(near.reach, longest)

    def runs() -> Iterator[Run]:
        for shard in logged(shards, "Counting"):
            postings = shard.open(hold=False)
            ids, starts = postings.ids(), postings.starts
            if within:
                name = shard_name(shard.path)
                firsts = postings.shard_rows(starts.astype(np.int64))
                last = np.searchsorted(firsts, within.edges[name][-1])
                ids, starts = ids[: starts[last]], starts[: last + 1]
                ids[~within.holds(name, postings.shard_rows(np.arange(len(ids))))] = -1
            if near.matrix == "SD":
                yield as_line(ids, starts, grid, reach)
            else:
                yield as_trees(ids, postings.steps[: len(ids)], grid)

    total = csr_array((grid.rows.max() + 1, grid.width))
    for run in _joined(runs()):
        total = add_counts(total, run, near.matrix, np.exp(-near.decay * np.arange(reach + 1)))
    return total


def _joined(runs: Iterable[Run]) -> Iterator[Run]:
    """Each is a view of one pair of arrays, which the next overwrites."""
    held: list[np.ndarray] = []
    used = 0
    for run in runs:
        size = len(run[0])
        if held and used + size > len(held[0]):
            yield held[0][:used], held[1][:used]
            used = 0
        if not held or size > len(held[0]):
            room = max(BYTES_AT_ONCE // sum(part[:1].nbytes for part in run), size)
            held = [np.empty((room, *part.shape[1:]), part.dtype) for part in run]
        held[0][used : used + size], held[1][used : used + size] = run
        used += size
    if used:
        yield held[0][:used], held[1][:used]
