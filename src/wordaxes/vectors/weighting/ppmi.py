"""Positive pointwise mutual information."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from wordaxes.arrays import Array
from wordaxes.vectors.counting.sparse import in_rows, stacked

ROWS_AT_ONCE = 256


def positive_pmi(
    counts: csr_array, smoothing: float = 1.0, prior: float = 0.0, apart: int = 0
) -> csr_array:
    """`max(0, ln((count + prior) / (expected + prior)))`, with the context marginal smoothed.

    The last `apart` columns are weighted like the others, but add to no total, and so change no
    other value.
    """
    return stacked(weighted_rows(counts, counts.sum(axis=0), smoothing, prior, apart), counts.nnz)


def weighted_rows(
    counts: csr_array, context_totals: Array, smoothing: float, prior: float, apart: int = 0
) -> Iterator[csr_array]:
    """Weight a few rows at a time, since the counts can take gigabytes."""
    context_weights = context_totals**smoothing
    in_all = context_weights[: len(context_weights) - apart].sum()
    for rows in in_rows(counts, ROWS_AT_ONCE):
        totals = (rows[:, :-apart] if apart else rows).sum(axis=1)
        values = np.repeat(totals, np.diff(rows.indptr))
        values *= context_weights[rows.indices]
        values += prior * in_all
        np.divide(rows.data + prior if prior else rows.data, values, out=values, where=values > 0)
        values *= in_all
        np.log(np.maximum(values, 1, out=values), out=values)
        weighted = csr_array((values, rows.indices.copy(), rows.indptr), rows.shape)
        weighted.eliminate_zeros()
        yield weighted


def pmi_of(counts: Array, total: float, contexts: Array, smoothing: float, prior: float) -> Array:
    """The same for one word, whose `counts` sum to `total`. `contexts` have their own totals."""
    weights = contexts**smoothing
    return pmi_against(counts, total * weights / (weights.sum() or 1), prior)


def pmi_against(counts: Array, expected: Array, prior: float) -> Array:
    known = (counts > 0) & (expected + prior > 0)
    ratios = np.divide(counts + prior, expected + prior, where=known, out=np.ones(counts.shape))
    return np.log(np.maximum(ratios, 1))
