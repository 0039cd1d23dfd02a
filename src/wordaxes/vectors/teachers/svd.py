"""A teacher from the corpus's own counts, by a truncated SVD of their PPMI."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import compress, pairwise

import numpy as np
from numba import njit
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from wordaxes.arrays import Singles
from wordaxes.corpus.indexing.listed import IndexedShard, sample_of
from wordaxes.corpus.tokens.batches import SAMPLE_TOKENS
from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.progress import logged
from wordaxes.vectors.counting.count import Block, count_on, grid_of, rows_in
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.counting.sparse import in_rows, stacked
from wordaxes.vectors.teachers.vectors import Teacher, centred
from wordaxes.vectors.weighting.ppmi import ROWS_AT_ONCE, weighted_rows

ARC_WEIGHT, SMOOTHING, PRIOR = 2, 0.75, 1.0
ROUNDS, SPARE, BYTES_IN_CACHE = 4, 40, 5_000_000
# Beyond the first hundred, a dimension needs this many targets, or it would hold only noise.
TARGETS_PER_DIMENSION, FIRST = 70, 100


def count_pairs(
    index: Sequence[IndexedShard],
    targets: WordCounts,
    window: int,
    decay: float,
    block: Block = (0, 1),
) -> csr_array:
    """Some targets with every target. A head and its dependent count more, which helps verbs."""
    grid = grid_of(targets, rows_in(block, targets), rows_of(targets))
    sample = sample_of(index, SAMPLE_TOKENS)
    arcs = count_on(grid, index, Nearness("DD", 1, decay), sample)
    return count_on(grid, index, Nearness("SD", window, decay), sample) + ARC_WEIGHT * arcs


def factor_counts(
    parts: Sequence[csr_array], targets: WordCounts, dimensions: int, threads: int = 1
) -> Teacher:
    """`parts` are what `count_pairs` gave. `dimensions` are the most."""
    rank = min(dimensions, max(len(targets) // TARGETS_PER_DIMENSION, FIRST), len(targets) // 4 + 1)
    # With more, BLAS would sum in another order, and the themes would depend on the cores.
    with threadpool_limits(1):
        left, singular, right = truncated_svd(balanced(parts), rank, threads)
    vectors = np.zeros((len(targets), rank), np.float32)
    vectors[:, : len(singular)] = (left + right) * np.sqrt(singular)
    # A rare word may be missing from the sample. Centring would give it a direction all the same.
    met = np.count_nonzero(vectors, axis=1).tolist()
    words = centred(list(targets), vectors)
    return Teacher(words, dict(compress(words.items(), met)) or words)


def balanced(parts: Sequence[csr_array]) -> csr_array:
    """PPMI of these blocks of rows, with each row and column divided by the root of its norm."""
    sums, sizes = zip(*((part.sum(axis=0), part.nnz) for part in parts), strict=True)
    totals = np.sum(sums, axis=0)
    weighted = (rows for part in parts for rows in weighted_rows(part, totals, SMOOTHING, PRIOR))
    values = stacked((rows.astype(np.float32) for rows in weighted), sum(sizes))
    norms = sum(rows.power(2).sum(axis=0) for rows in in_rows(values, ROWS_AT_ONCE))
    by_column = np.maximum(norms, 1e-12) ** -0.25
    for rows in in_rows(values, ROWS_AT_ONCE):
        by_row = np.maximum(rows.power(2).sum(axis=1), 1e-12) ** -0.25
        rows.data *= np.repeat(by_row, np.diff(rows.indptr))
        rows.data *= by_column[rows.indices]
    return values


def truncated_svd(
    matrix: csr_array, rank: int, threads: int = 1
) -> tuple[Singles, Singles, Singles]:
    """U, S and V by subspace iteration from a fixed start. They may have a lower rank."""
    turned = matrix.T.tocsr()
    right = np.random.default_rng(0).standard_normal((matrix.shape[1], rank + SPARE), np.float32)
    for _ in logged(range(ROUNDS), "Factoring the counts"):
        left = _thin_svd(product(matrix, right, threads))[0]
        right, singular, turn = _thin_svd(product(turned, left, threads))
    return left @ turn[:, :rank], singular[:rank], right[:, :rank]


def _thin_svd(tall: Singles) -> tuple[Singles, Singles, Singles]:
    """Factor it through the small Gram matrix, which is several times as fast as LAPACK's SVD."""
    squares, turn = np.linalg.eigh((tall.T @ tall).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-6 * squares.max(initial=0))[::-1]
    singular, turn = np.sqrt(squares[kept]).astype(np.float32), turn[:, kept].astype(np.float32)
    return tall @ (turn / singular), singular, turn


def product(matrix: csr_array, dense: Singles, threads: int = 1) -> Singles:
    """`matrix @ dense`, in vector registers."""
    result = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    dense = np.ascontiguousarray(dense)
    band = max(BYTES_IN_CACHE // max(dense[:1].nbytes, 1), 1)
    edges = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, 4 * threads + 1))

    def fill(rows: tuple[int, int]) -> None:
        starts = matrix.indptr[rows[0] :]
        _add_product(starts, matrix.indices, matrix.data, dense, result[slice(*rows)], band)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill, pairwise(edges)))
    return result


@njit(cache=True, nogil=True)
def _add_product(
    starts: np.ndarray,
    columns: np.ndarray,
    values: Singles,
    dense: Singles,
    result: Singles,
    band: int,
) -> None:
    """All rows meet a `band` of the dense rows while that is in the cache, and then the next."""
    reached = starts[: len(result)].copy()
    for stop in range(band, len(dense) + band, band):
        for row in range(len(result)):
            total, cell = result[row], reached[row]
            # Four at a time, so that the total is read and written a quarter as often.
            while cell + 4 <= starts[row + 1] and columns[cell] < stop:
                a, b, c, d = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
                w, x = dense[columns[cell]], dense[columns[cell + 1]]
                y, z = dense[columns[cell + 2]], dense[columns[cell + 3]]
                for place in range(len(total)):
                    total[place] += (a * w[place] + b * x[place]) + (c * y[place] + d * z[place])
                cell += 4
            reached[row] = cell
    for row in range(len(result)):
        total = result[row]
        for last in range(reached[row], starts[row + 1]):
            a, w = values[last], dense[columns[last]]
            for place in range(len(total)):
                total[place] += a * w[place]
