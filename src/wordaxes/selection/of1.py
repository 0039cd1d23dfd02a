"""OF1: Spearman's correlation between the masked cosines and the teacher's.

A mask costs a sparse Gram matrix and one sort. Pairs whose cosine is 0 are one large tie, and are
never written down.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.selection.keys import Keys, Reference
from wordaxes.selection.ranks import DECIMALS, unit_rows
from wordaxes.selection.swarm import Floats, Masks

Indices = NDArray[np.uint32]
# Row or column starts, indices and values. Unsigned indices spare numba a test for negative ones.
Compressed = tuple[Indices, Indices, Floats]


class RankAgreement:
    maximise = True

    def __init__(self, vectors: csr_array, teacher: Floats) -> None:
        self._rows = _compressed(vectors)
        self._columns = _compressed(vectors.tocsc())
        unit = unit_rows(teacher)
        cosines = (unit @ unit.T).round(DECIMALS)
        self._teacher = Reference(cosines[np.triu(np.ones(cosines.shape, bool))])
        self._keys = np.empty_like(self._teacher.ranks)

    def __call__(self, masks: Masks) -> Floats:
        return np.array([self._fitness(mask) for mask in masks])

    def _fitness(self, mask: Masks) -> float:
        teacher, keys = self._teacher, self._keys
        used = _pack(
            self._rows, self._columns, mask, teacher.ranks, teacher.bits, teacher.one, keys
        )
        return teacher.spearman(keys[:used])


def _compressed(matrix: csr_array) -> Compressed:
    matrix = matrix.sorted_indices()
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), matrix.data


@njit(cache=True)
def _pack(
    rows: Compressed,
    columns: Compressed,
    mask: Masks,
    ranks: Keys,
    rank_bits: int,
    one: float,
    keys: Keys,
) -> int:
    """Write the key of each pair in the upper triangle whose cosine is above 0."""
    row_starts, row_columns, row_values = rows
    column_starts, column_rows, column_values = columns
    words = len(row_starts) - 1
    scales = np.zeros(words)
    for column in np.flatnonzero(mask):
        for cell in range(column_starts[column], column_starts[column + 1]):
            scales[column_rows[cell]] += column_values[cell] ** 2
    for word in range(words):
        scales[word] = 1 / np.sqrt(scales[word]) if scales[word] else 0

    products = np.zeros(words)
    # Each column's first cell that is not above the current row.
    cursors = column_starts[:-1].copy()
    used = pair = 0
    for word in range(words):
        for cell in range(row_starts[word], row_starts[word + 1]):
            column = row_columns[cell]
            if mask[column]:
                value = row_values[cell]
                for below in range(cursors[column], column_starts[column + 1]):
                    products[column_rows[below]] += value * column_values[below]
                cursors[column] += 1
        scale = scales[word] * one
        for other in range(word, words):
            level = np.int64(products[other] * scales[other] * scale + 0.5)
            keys[used] = level << rank_bits | ranks[pair]
            used += 1 if level else 0
            pair += 1
        products[word:] = 0
    return used
