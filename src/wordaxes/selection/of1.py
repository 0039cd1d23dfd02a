"""OF1: Spearman's correlation between the masked cosines and the teacher's.

A mask costs a sparse Gram matrix and one sort. Each pair of words becomes a 64-bit key, with its
cosine in fixed point above its rank by the teacher, so sorting the keys lines the two ranks up.
Pairs whose cosine is 0 are one large tie, and are never written down.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.selection.ranks import DECIMALS, doubled_ranks, unit_rows
from wordaxes.selection.swarm import Floats, Masks

Indices = NDArray[np.uint32]
Keys = NDArray[np.int64]
# Row or column starts, indices and values. Unsigned indices spare numba a test for negative ones.
Compressed = tuple[Indices, Indices, Floats]


class RankAgreement:
    maximise = True

    def __init__(self, vectors: csr_array, teacher: Floats) -> None:
        self._rows = _compressed(vectors)
        self._columns = _compressed(vectors.tocsc())
        unit = unit_rows(teacher)
        cosines = (unit @ unit.T).round(DECIMALS)
        self._ranks = doubled_ranks(cosines[np.triu(np.ones(cosines.shape, bool))])
        self._spread = float(np.linalg.norm(self._ranks - (len(self._ranks) + 1)))
        self._rank_bits = (2 * len(self._ranks)).bit_length()
        self._keys = np.empty(len(self._ranks), np.int64)

    def __call__(self, masks: Masks) -> Floats:
        return np.array([self._fitness(mask) for mask in masks])

    def _fitness(self, mask: Masks) -> float:
        used = _pack(self._rows, self._columns, mask, self._ranks, self._rank_bits, self._keys)
        keys = self._keys[:used]
        keys.sort()
        covariance, variance = _moments(keys, len(self._ranks), self._rank_bits)
        scale = variance**0.5 * self._spread
        return covariance / scale if scale else 0.0


def _compressed(matrix: csr_array) -> Compressed:
    matrix = matrix.sorted_indices()
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), matrix.data


@njit(cache=True)
def _pack(
    rows: Compressed, columns: Compressed, mask: Masks, ranks: Keys, rank_bits: int, keys: Keys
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

    one = min(10.0**DECIMALS, float(1 << (62 - rank_bits)))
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


@njit(cache=True)
def _moments(keys: Keys, pairs: int, rank_bits: int) -> tuple[float, float]:
    """Sums of products of the centred, doubled ranks: ours by the teacher's, and ours squared."""
    zeros = pairs - len(keys)
    covariance = variance = 0.0
    start = tied_sum = total = 0
    for place in range(len(keys)):
        tied_sum += (keys[place] & ((1 << rank_bits) - 1)) - (pairs + 1)
        if place + 1 == len(keys) or keys[place + 1] >> rank_bits != keys[place] >> rank_bits:
            rank = float(2 * zeros + start + place + 1 - pairs)
            covariance += rank * tied_sum
            variance += rank * rank * (place + 1 - start)
            total += tied_sum
            start, tied_sum = place + 1, 0
    # The teacher's centred ranks sum to 0, which gives their sum over the pairs left out.
    rank = float(zeros - pairs)
    return covariance - rank * total, variance + rank * rank * zeros
