"""A teacher from the corpus's own counts, by a truncated SVD of their PPMI."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.counting.count import count_shards
from wordaxes.counting.merge import merge_counts
from wordaxes.progress import Progress
from wordaxes.teachers.centre import Teacher, centred
from wordaxes.vocabulary.lists import WordCounts
from wordaxes.weighting.ppmi import positive_pmi

Singles = NDArray[np.float32]

ARC_WEIGHT, SMOOTHING, PRIOR = 2, 0.75, 1.0
ROUNDS, SPARE = 4, 40
# Beyond the first hundred, a dimension needs this many targets, or it would hold only noise.
TARGETS_PER_DIMENSION, FIRST = 70, 100


def count_pairs(targets: WordCounts, window: int, **counting: Any) -> csr_array:
    """Every target with every target. A head and its dependent count more, which helps verbs."""
    count = partial(count_shards, targets=targets, contexts=targets, **counting)
    arcs = count(matrix="DD", reach=1, all_parsed=False)
    return count(matrix="SD", reach=window) + ARC_WEIGHT * arcs


def factor_counts(parts: Sequence[csr_array], targets: WordCounts, dimensions: int) -> Teacher:
    """`parts` are what `count_pairs` gave. `dimensions` are the most."""
    rank = min(dimensions, max(len(targets) // TARGETS_PER_DIMENSION, FIRST), len(targets) // 4 + 1)
    left, singular, right = truncated_svd(balanced(merge_counts(parts)), rank)
    vectors = np.zeros((len(targets), rank), np.float32)
    vectors[:, : len(singular)] = (left + right) * np.sqrt(singular)
    words = centred(list(targets), vectors)
    return Teacher(words, words)


def balanced(counts: csr_array) -> csr_array:
    """PPMI, with each row and column divided by the square root of its norm."""
    values = positive_pmi(counts, SMOOTHING, PRIOR).astype(np.float32)
    squares = values.power(2)
    by_column, by_row = (np.maximum(squares.sum(axis=axis), 1e-12) ** -0.25 for axis in (0, 1))
    values.data *= np.repeat(by_row, np.diff(values.indptr))
    values.data *= by_column[values.indices]
    return values


def truncated_svd(matrix: csr_array, rank: int) -> tuple[Singles, Singles, Singles]:
    """U, S and V by subspace iteration from a fixed start. They may have a lower rank."""
    turned, progress = matrix.T.tocsr(), Progress("Factoring the counts", ROUNDS)
    right = np.random.default_rng(0).standard_normal((matrix.shape[1], rank + SPARE), np.float32)
    for done in range(1, ROUNDS + 1):
        left, _, _ = _thin_svd(product(matrix, right))
        right, singular, turn = _thin_svd(product(turned, left))
        progress.update(done)
    return left @ turn[:, :rank], singular[:rank], right[:, :rank]


def _thin_svd(tall: Singles) -> tuple[Singles, Singles, Singles]:
    """Through the small Gram matrix, which is several times as fast as LAPACK's."""
    squares, turn = np.linalg.eigh((tall.T @ tall).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-6 * squares.max(initial=0))[::-1]
    singular, turn = np.sqrt(squares[kept]).astype(np.float32), turn[:, kept].astype(np.float32)
    return tall @ (turn / singular), singular, turn


def product(matrix: csr_array, dense: Singles) -> Singles:
    """`matrix @ dense`, in vector registers."""
    found = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    _add_product(matrix.indptr, matrix.indices, matrix.data, np.ascontiguousarray(dense), found)
    return found


@njit(cache=True)
def _add_product(
    starts: np.ndarray, columns: np.ndarray, values: Singles, dense: Singles, found: Singles
) -> None:
    for row in range(len(found)):
        total, cell = found[row], starts[row]
        # Four at a time, so that the total is read and written a quarter as often.
        while cell + 4 <= starts[row + 1]:
            a, b, c, d = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
            w, x = dense[columns[cell]], dense[columns[cell + 1]]
            y, z = dense[columns[cell + 2]], dense[columns[cell + 3]]
            for place in range(len(total)):
                total[place] += (a * w[place] + b * x[place]) + (c * y[place] + d * z[place])
            cell += 4
        for last in range(cell, starts[row + 1]):
            a, w = values[last], dense[columns[last]]
            for place in range(len(total)):
                total[place] += a * w[place]
