"""Co-occurrence counts of a run of tokens.

Both kernels visit the tokens grouped by target, so each row of the matrix is summed in one small
dense accumulator and written once. `ids` holds each token's target, or -1. The contexts are the
targets below `shape[1]`.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.counting.prefetch import prefetch

Ids = NDArray[np.int32]
Array = NDArray[Any]
Shape = tuple[int, int]

# Grouped by target, the tokens lie all over memory, so each is fetched this many turns early.
_AHEAD = 12
# A token that is no context adds to a spare slot, which costs less than a branch. With one spare
# slot, each addition would wait for the last.
_SPARE = 16


def simple_distance_counts(
    ids: Ids, sentences: Ids, shape: Shape, window: int, decay: float
) -> csr_array:
    """SD: add `exp(-decay × α)` for each context α ≤ `window` positions from a target."""
    window = min(window, _longest_run(sentences))
    kept, places, slots = _targets_alone(ids, sentences, window, shape[1])
    starts, order = _group(kept, shape[0])
    weights = np.exp(-decay * np.arange(window + 1))
    return _matrix(_count_windows(places, slots, starts, order, shape[1], weights), shape)


def dependency_distance_counts(
    ids: Ids, parents: Ids, shape: Shape, max_arcs: int, decay: float
) -> csr_array:
    """DD: add `exp(-decay × α)` for each context α ≤ `max_arcs` arcs from a target."""
    starts, order = _group(ids, shape[0])
    weights = np.exp(-decay * np.arange(min(max_arcs, len(ids)) + 1))
    nodes = _trees(ids, parents, shape[1])
    return _matrix(_count_paths(nodes, starts, order, shape[1], weights), shape)


def _matrix(parts: tuple[Array, Array, Array], shape: Shape) -> csr_array:
    values, columns, row_ends = parts
    small = row_ends[-1] <= np.iinfo(np.int32).max
    return csr_array((values, columns, row_ends.astype(np.int32) if small else row_ends), shape)


@njit(cache=True)
def _longest_run(sentences: Ids) -> int:
    longest = length = 0
    for token in range(1, len(sentences)):
        length = length + 1 if sentences[token] == sentences[token - 1] else 0
        longest = max(longest, length)
    return longest


@njit(cache=True)
def _slot(target: int, token: int, contexts: int) -> int:
    return target if 0 <= target < contexts else contexts + (token & _SPARE - 1)


@njit(cache=True)
def _targets_alone(
    ids: Ids, sentences: Ids, window: int, contexts: int
) -> tuple[Ids, Array, Array]:
    """Their ids, places and slots. Gaps past the window part the sentences, and pad both ends.

    A place may wrap around, since only the difference between neighbours counts.
    """
    size = np.count_nonzero(ids >= 0) + 2
    kept, places = np.full(size, -1, np.int32), np.zeros(size, np.uint32)
    slots = np.zeros(size, np.uint32)
    used, place = 1, 0
    gap = window + 1
    for token in range(len(ids)):
        gap = gap + 1 if token and sentences[token] == sentences[token - 1] else window + 1
        gap = min(gap, window + 1)
        kept[used], places[used] = ids[token], place + gap
        slots[used] = _slot(ids[token], used, contexts)
        is_target = ids[token] >= 0
        used, place, gap = used + is_target, place + gap * is_target, gap * (1 - is_target)
    kept[used], places[used] = -1, place + window + 1
    return kept, places, slots


@njit(cache=True)
def _group(keys: Ids, groups: int) -> tuple[Ids, Array]:
    """A counting sort: `order[starts[k]:starts[k + 1]]` are the places whose key is k.

    `order` is padded, so that one can look ahead in it.
    """
    starts = np.zeros(groups + 2, np.int32)
    for key in keys:
        if key >= 0:
            starts[key + 2] += 1
    for key in range(2, groups + 2):
        starts[key] += starts[key - 1]
    order = np.zeros(starts[-1] + _AHEAD, np.uint32)
    for place, key in enumerate(keys):
        if key >= 0:
            order[starts[key + 1]] = place
            starts[key + 1] += 1
    return starts[:-1], order


@njit(cache=True)
def _drain(row: Array, values: Array, columns: Array, used: int) -> tuple[Array, Array, int]:
    """Move the accumulator's non-zero cells to the end of the matrix, which grows as needed."""
    if used + len(row) > len(values):
        values, columns = _doubled(values, used, len(row)), _doubled(columns, used, len(row))
    free_values, free_columns, filled = values[used:], columns[used:], np.uint64(0)
    for column in range(len(row) - _SPARE):
        free_values[filled], free_columns[filled] = row[column], column
        filled += np.uint64(row[column] != 0)
    row[:] = 0
    return values, columns, used + int(filled)


@njit(cache=True)
def _doubled(array: Array, used: int, more: int) -> Array:
    larger = np.empty(2 * len(array) + more, array.dtype)
    for place in range(used):
        larger[place] = array[place]
    return larger


@njit(cache=True)
def _count_windows(
    places: Array, slots: Array, starts: Ids, order: Array, contexts: int, weights: Array
) -> tuple[Array, Array, Array]:
    row = np.zeros(contexts + _SPARE)
    # Memory that is never written to costs nothing.
    values, columns = np.empty(4 * len(order), np.float64), np.empty(4 * len(order), np.int32)
    row_ends = np.zeros(len(starts), np.int64)
    used, one = 0, np.uint64(1)
    for target in range(len(starts) - 1):
        for turn in range(starts[target], starts[target + 1]):
            coming, token = np.int64(order[turn + _AHEAD]), np.uint64(order[turn])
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
        if starts[target] < starts[target + 1]:
            values, columns, used = _drain(row, values, columns, used)
        row_ends[target + 1] = used
    return values[:used], columns[:used], row_ends


_SLOT, _PARENT, _CHILD, _SIBLING = range(4)


@njit(cache=True)
def _trees(ids: Ids, parents: Ids, contexts: int) -> Ids:
    """For each token its slot, its parent, its first child and its next sibling, or -1."""
    nodes = np.full((len(ids), 4), -1, np.int32)
    for token in range(len(ids) - 1, -1, -1):
        parent = parents[token]
        nodes[token, _SLOT], nodes[token, _PARENT] = _slot(ids[token], token, contexts), parent
        if parent >= 0:
            nodes[token, _SIBLING], nodes[parent, _CHILD] = nodes[parent, _CHILD], token
    return nodes


@njit(cache=True)
def _count_paths(
    nodes: Ids, starts: Ids, order: Array, contexts: int, weights: Array
) -> tuple[Array, Array, Array]:
    row = np.zeros(contexts + _SPARE)
    values, columns = np.empty(4 * len(order), np.float64), np.empty(4 * len(order), np.int32)
    row_ends = np.zeros(len(starts), np.int64)
    used = 0
    # A breadth-first walk from each token. In a tree it is enough never to turn straight back.
    queue, came_from = np.empty(len(nodes) + 1, np.int32), np.empty(len(nodes) + 1, np.int32)
    for target in range(len(starts) - 1):
        for turn in range(starts[target], starts[target + 1]):
            for near in range(-12, 13, 4):
                prefetch(nodes, 4 * (np.int64(order[turn + _AHEAD]) + near))
            queue[0], came_from[0] = order[turn], -1
            done, queued, arcs = 0, 1, 1
            while arcs < len(weights) and done < queued:
                level_end = queued
                for place in range(done, level_end):
                    node, previous = queue[place], came_from[place]
                    # ukWaC sentences can have several roots; no path joins their trees.
                    other = nodes[node, _PARENT]
                    queue[queued], came_from[queued] = other, node
                    queued += (other >= 0) & (other != previous)
                    other = nodes[node, _CHILD]
                    while other >= 0:
                        queue[queued], came_from[queued] = other, node
                        queued += other != previous
                        other = nodes[other, _SIBLING]
                for place in range(level_end, queued):
                    row[nodes[queue[place], _SLOT]] += weights[arcs]
                done = level_end
                arcs += 1
        if starts[target] < starts[target + 1]:
            values, columns, used = _drain(row, values, columns, used)
        row_ends[target + 1] = used
    return values[:used], columns[:used], row_ends
