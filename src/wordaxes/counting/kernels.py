"""Co-occurrence counts of a run of tokens.

Both kernels visit the tokens grouped by target, so each row of the matrix is summed in one small
dense accumulator and written once. `ids` holds each token's target, or -1. The contexts are the
targets below `shape[1]`.
"""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from wordaxes.counting.prefetch import prefetch
from wordaxes.counting.rows import (
    AHEAD,
    SPARE,
    Array,
    Cells,
    Ids,
    Shape,
    as_matrix,
    drain,
    grouped,
    no_cells,
    slot_of,
)

_SLOT, _PARENT, _CHILD, _SIBLING = range(4)
# Such a window is cut to the longest sentence, since it sets the length of a table.
_WIDE_WINDOW = 1_000


def simple_distance_counts(
    ids: Ids, sentences: Ids, shape: Shape, window: int, decay: float
) -> csr_array:
    """SD: add `exp(-decay × α)` for each context α ≤ `window` positions from a target."""
    if window > _WIDE_WINDOW:
        window = min(window, int(np.bincount(sentences).max(initial=0)))
    size = np.count_nonzero(ids >= 0) + 2
    kept, (places, slots) = np.full(size, -1, np.int32), np.zeros((2, size), np.uint32)
    _keep_targets(ids, sentences, window, shape[1], kept, places, slots)
    starts, order = grouped(kept, shape[0])
    weights = np.exp(-decay * np.arange(window + 1))
    found = _count_windows(places, slots, starts, order, shape[1], weights, no_cells(starts))
    return as_matrix(found, shape)


def dependency_distance_counts(
    ids: Ids, parents: Ids, shape: Shape, max_arcs: int, decay: float
) -> csr_array:
    """DD: add `exp(-decay × α)` for each context α ≤ `max_arcs` arcs from a target."""
    starts, order = grouped(ids, shape[0])
    weights = np.exp(-decay * np.arange(min(max_arcs, len(ids)) + 1))
    nodes = np.full((len(ids), 4), -1, np.int32)
    _link_trees(ids, parents, shape[1], nodes)
    return as_matrix(_count_paths(nodes, starts, order, shape[1], weights, no_cells(starts)), shape)


@njit(cache=True)
def _keep_targets(
    ids: Ids, sentences: Ids, window: int, contexts: int, kept: Ids, places: Array, slots: Array
) -> None:
    """Write their ids, places and slots. Gaps past the window part sentences and pad the ends.

    A place may wrap around, since only the difference between neighbours counts.
    """
    used, place, gap, sentence = np.uint64(1), 0, 0, -1
    for token in range(len(ids)):
        gap = min(gap + 1, window + 1) if sentences[token] == sentence else window + 1
        sentence, is_target = sentences[token], ids[token] >= 0
        kept[used], places[used] = ids[token], place + gap
        slots[used] = slot_of(ids[token], token, contexts)
        used += np.uint64(is_target)
        place, gap = place + gap * is_target, gap * (1 - is_target)
    kept[used], places[used] = -1, place + window + 1


@njit(cache=True)
def _count_windows(
    places: Array,
    slots: Array,
    starts: Ids,
    order: Array,
    contexts: int,
    weights: Array,
    cells: Cells,
) -> Cells:
    row, one = np.zeros(contexts + SPARE), np.uint64(1)
    for target in range(len(starts) - 1):
        for turn in range(starts[target], starts[target + 1]):
            coming, token = np.int64(order[turn + AHEAD]), np.uint64(order[turn])
            for near in (coming - 6, coming + 6):
                prefetch(places, near)
                prefetch(slots, near)
            place, other = places[token], token - one
            while np.uint32(place - places[other]) < len(weights):
                row[slots[other]] += weights[np.uint32(place - places[other])]
                other -= one
            other = token + one
            while np.uint32(places[other] - place) < len(weights):
                row[slots[other]] += weights[np.uint32(places[other] - place)]
                other += one
        cells = drain(row, cells, target, starts[target] < starts[target + 1])
    return cells


@njit(cache=True)
def _link_trees(ids: Ids, parents: Ids, contexts: int, nodes: Ids) -> None:
    """Give each token its slot, its parent, its first child and its next sibling."""
    for token in range(len(ids) - 1, -1, -1):
        parent = parents[token]
        nodes[token, _SLOT], nodes[token, _PARENT] = slot_of(ids[token], token, contexts), parent
        if parent >= 0:
            nodes[token, _SIBLING], nodes[parent, _CHILD] = nodes[parent, _CHILD], token


@njit(cache=True)
def _count_paths(
    nodes: Ids, starts: Ids, order: Array, contexts: int, weights: Array, cells: Cells
) -> Cells:
    row, one = np.zeros(contexts + SPARE), np.uint64(1)
    # A breadth-first walk from each token. In a tree it is enough never to turn straight back.
    queue, came_from = np.empty(len(nodes) + 1, np.uint32), np.empty(len(nodes) + 1, np.int32)
    for target in range(len(starts) - 1):
        for turn in range(starts[target], starts[target + 1]):
            for near in range(-12, 13, 4):
                prefetch(nodes, 4 * (np.int64(order[turn + AHEAD]) + near))
            queue[0], came_from[0] = order[turn], -1
            done, queued, arcs = np.uint64(0), one, 1
            while arcs < len(weights) and done < queued:
                level_end = queued
                for place in range(done, level_end):
                    node, previous = queue[place], came_from[place]
                    # ukWaC sentences can have several roots; no path joins their trees.
                    other = nodes[node, _PARENT]
                    queue[queued], came_from[queued] = other, node
                    queued += np.uint64((other >= 0) & (other != previous))
                    other = nodes[node, _CHILD]
                    while other >= 0:
                        queue[queued], came_from[queued] = other, node
                        queued += np.uint64(other != previous)
                        other = nodes[np.uint32(other), _SIBLING]
                for place in range(level_end, queued):
                    row[np.uint32(nodes[queue[place], _SLOT])] += weights[arcs]
                done = level_end
                arcs += 1
        cells = drain(row, cells, target, starts[target] < starts[target + 1])
    return cells
