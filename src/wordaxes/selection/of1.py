"""OF1: Spearman's correlation between the masked cosines and the teacher's.

A mask costs one Gram matrix and one sort. Pairs whose cosine is 0 are one large tie, and are never
written down.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.selection.keys import Keys, Reference
from wordaxes.selection.panels import WIDTH, multiply
from wordaxes.selection.ranks import DECIMALS, unit_rows
from wordaxes.selection.swarm import Floats, Masks

Indices = NDArray[np.uint32]
# Row or column starts, indices and values. Unsigned indices spare numba a test for negative ones.
Compressed = tuple[Indices, Indices, Floats]


class RankAgreement:
    maximise = True

    def __init__(self, vectors: csr_array, teacher: Floats) -> None:
        columns = vectors.tocsc()
        self._columns = (
            *(each.astype(np.uint32) for each in (columns.indptr, columns.indices)),
            columns.data,
        )
        self._rows = np.zeros(len(teacher) + 2, np.uint32), *map(np.empty_like, self._columns[1:])
        unit = unit_rows(teacher)
        cosines = (unit @ unit.T).round(DECIMALS)
        self._teacher = Reference(cosines[_pairs(len(teacher))])
        self._keys = np.empty_like(self._teacher.ranks)

    def __call__(self, masks: Masks) -> Floats:
        return np.array([self._fitness(np.flatnonzero(mask)) for mask in masks])

    def _fitness(self, chosen: NDArray[np.intp]) -> float:
        teacher, keys = self._teacher, self._keys
        _take_unit_rows(self._columns, chosen, self._rows)
        used = _pack(self._rows, len(chosen), teacher.ranks, teacher.bits, teacher.one, keys)
        return teacher.spearman(keys[:used])


def _pairs(words: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The upper triangle, in the order in which `_pack` visits it."""
    first, second = np.triu_indices(words)
    order = np.argsort(second // WIDTH, kind="stable")
    return first[order], second[order]


@njit(cache=True)
def _take_unit_rows(columns: Compressed, chosen: NDArray[np.intp], rows: Compressed) -> None:
    """Fill `rows` with the chosen columns, numbered afresh. Its starts have one spare place."""
    column_starts, column_rows, column_values = columns
    starts, places, values = rows
    starts[:] = 0
    scales = np.zeros(len(starts) - 2)
    for column in chosen:
        for cell in range(column_starts[column], column_starts[column + 1]):
            starts[column_rows[cell] + 2] += 1
            scales[column_rows[cell]] += column_values[cell] ** 2
    for word in range(len(scales)):
        starts[word + 2] += starts[word + 1]
        scales[word] = 1 / np.sqrt(scales[word]) if scales[word] else 0
    for place, column in enumerate(chosen):
        for cell in range(column_starts[column], column_starts[column + 1]):
            word = column_rows[cell]
            free = starts[word + 1]
            places[free], values[free] = place, column_values[cell] * scales[word]
            starts[word + 1] += 1


@njit(cache=True)
def _pack(rows: Compressed, size: int, ranks: Keys, rank_bits: int, one: float, keys: Keys) -> int:
    """Write the key of each pair in the upper triangle whose cosine is above 0.

    A few words at a time are spread out as a dense panel, which every sparse row then meets.
    """
    starts, places, values = rows
    words = len(starts) - 2
    room, cosines = np.empty(size * WIDTH + 8), np.empty(WIDTH)
    # Each of the panel's rows starts at a cache line.
    skip = (64 - np.int64(room.ctypes.data % 64)) // 8
    panel = room[skip : skip + size * WIDTH].reshape(size, WIDTH)
    used = pair = np.uint64(0)
    for first in range(0, words, WIDTH):
        stop = min(first + WIDTH, words)
        panel[:] = 0
        for word in range(first, stop):
            for cell in range(starts[word], starts[word + 1]):
                panel[places[cell], word - first] = values[cell]
        for word in range(stop):
            multiply(places, values, starts[word], starts[word + 1], panel, cosines)
            for other in range(np.uint64(max(word - first, 0)), np.uint64(stop - first)):
                level = np.int64(cosines[other] * one + 0.5)
                keys[used] = level << rank_bits | ranks[pair]
                used += np.uint64(level != 0)
                pair += np.uint64(1)
    return int(used)
