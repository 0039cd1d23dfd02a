"""Co-occurrence counts of one shard.

Both kernels visit the tokens grouped by target, so each row of the matrix is summed in one small
dense accumulator and written once. `ids` holds each token's target, or -1. The contexts are the
targets below `shape[1]`.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ids = NDArray[np.int32]
Array = NDArray[Any]
Shape = tuple[int, int]


def simple_distance_counts(
    ids: Ids, sentences: Ids, shape: Shape, window: int, decay: float
) -> csr_array:
    """SD: add `exp(-decay × α)` for each context α ≤ `window` positions from a target."""
    window = min(window, int(np.bincount(sentences).max(initial=0)))
    rows = np.flatnonzero(ids >= 0)
    # Only targets are kept. Gaps wider than the window part the sentences and pad both ends.
    gap = window + 1
    places = rows + sentences[rows].astype(np.int64) * gap
    places = np.concatenate([[-gap], places, [places.max(initial=0) + gap]])
    kept = np.pad(ids[rows], 1, constant_values=-1)
    starts, order = _group(kept, shape[0])
    weights = np.exp(-decay * np.arange(gap))
    return _matrix(_count_windows(kept, places, starts, order, shape[1], weights), shape)


def dependency_distance_counts(
    ids: Ids, parents: Ids, shape: Shape, max_arcs: int, decay: float
) -> csr_array:
    """DD: add `exp(-decay × α)` for each context α ≤ `max_arcs` arcs from a target."""
    starts, order = _group(ids, shape[0])
    child_starts, children = _group(parents, len(parents))
    weights = np.exp(-decay * np.arange(min(max_arcs, len(ids)) + 1))
    found = _count_paths(ids, parents, child_starts, children, starts, order, shape[1], weights)
    return _matrix(found, shape)


def _matrix(parts: tuple[Array, Array, Array], shape: Shape) -> csr_array:
    values, columns, row_ends = parts
    small = row_ends[-1] <= np.iinfo(np.int32).max
    return csr_array((values, columns, row_ends.astype(np.int32) if small else row_ends), shape)


@njit(cache=True)
def _group(keys: Ids, groups: int) -> tuple[Ids, Ids]:
    """A counting sort: `order[starts[k]:starts[k + 1]]` are the places whose key is k."""
    starts = np.zeros(groups + 2, np.int32)
    for key in keys:
        if key >= 0:
            starts[key + 2] += 1
    for key in range(2, groups + 2):
        starts[key] += starts[key - 1]
    order = np.empty(starts[-1], np.int32)
    for place, key in enumerate(keys):
        if key >= 0:
            order[starts[key + 1]] = place
            starts[key + 1] += 1
    return starts[:-1], order


@njit(cache=True)
def _drain(row: Array, values: Array, columns: Array, used: int) -> tuple[Array, Array, int]:
    """Move the accumulator's non-zero cells to the end of the matrix, which grows as needed."""
    if used + len(row) > len(values):
        values = np.concatenate((values, np.empty(len(values) + len(row), np.float64)))
        columns = np.concatenate((columns, np.empty(len(columns) + len(row), np.int32)))
    for column in range(len(row)):
        if row[column] != 0:
            values[used] = row[column]
            columns[used] = column
            row[column] = 0
            used += 1
    return values, columns, used


@njit(cache=True)
def _count_windows(
    ids: Ids, places: Array, starts: Ids, order: Ids, contexts: int, weights: Array
) -> tuple[Array, Array, Array]:
    row = np.zeros(contexts)
    values, columns = np.empty(len(order), np.float64), np.empty(len(order), np.int32)
    row_ends = np.zeros(len(starts), np.int64)
    used = 0
    for target in range(len(starts) - 1):
        for token in order[starts[target] : starts[target + 1]]:
            for step in (-1, 1):
                other = token + step
                while abs(places[other] - places[token]) < len(weights):
                    if ids[other] < contexts:
                        row[ids[other]] += weights[abs(places[other] - places[token])]
                    other += step
        if starts[target] < starts[target + 1]:
            values, columns, used = _drain(row, values, columns, used)
        row_ends[target + 1] = used
    return values[:used].copy(), columns[:used].copy(), row_ends


@njit(cache=True)
def _count_paths(
    ids: Ids,
    parents: Ids,
    child_starts: Ids,
    children: Ids,
    starts: Ids,
    order: Ids,
    contexts: int,
    weights: Array,
) -> tuple[Array, Array, Array]:
    row = np.zeros(contexts)
    values, columns = np.empty(len(order), np.float64), np.empty(len(order), np.int32)
    row_ends = np.zeros(len(starts), np.int64)
    used = 0
    # A breadth-first walk from each token. In a tree it is enough never to turn straight back.
    queue, came_from = np.empty(len(ids), np.int32), np.empty(len(ids), np.int32)
    for target in range(len(starts) - 1):
        for token in order[starts[target] : starts[target + 1]]:
            queue[0], came_from[0] = token, -1
            done, queued, arcs = 0, 1, 1
            while arcs < len(weights) and done < queued:
                level_end = queued
                for slot in range(done, level_end):
                    node, previous = queue[slot], came_from[slot]
                    # ukWaC sentences can have several roots; no path joins their trees.
                    if parents[node] >= 0 and parents[node] != previous:
                        queue[queued], came_from[queued] = parents[node], node
                        queued += 1
                    for place in range(child_starts[node], child_starts[node + 1]):
                        if children[place] != previous:
                            queue[queued], came_from[queued] = children[place], node
                            queued += 1
                for slot in range(level_end, queued):
                    if 0 <= ids[queue[slot]] < contexts:
                        row[ids[queue[slot]]] += weights[arcs]
                done = level_end
                arcs += 1
        if starts[target] < starts[target + 1]:
            values, columns, used = _drain(row, values, columns, used)
        row_ends[target + 1] = used
    return values[:used].copy(), columns[:used].copy(), row_ends
