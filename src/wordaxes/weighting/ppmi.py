"""Positive pointwise mutual information."""

import numpy as np
from scipy.sparse import csr_array


def positive_pmi(counts: csr_array, smoothing: float = 1.0, prior: float = 0.0) -> csr_array:
    """`max(0, ln((count + prior) / (expected + prior)))`, with the context marginal smoothed."""
    context_weights = counts.sum(axis=0) ** smoothing
    # One array of the matrix's size is reused throughout, since the counts can take gigabytes.
    values = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    values *= context_weights[counts.indices]
    values += prior * context_weights.sum()
    np.divide(counts.data + prior if prior else counts.data, values, out=values)
    values *= context_weights.sum()
    np.log(np.maximum(values, 1, out=values), out=values)
    weighted = csr_array((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    weighted.eliminate_zeros()
    return weighted


def pmi_of(
    counts: np.ndarray, total: float, context_totals: np.ndarray, smoothing: float, prior: float
) -> np.ndarray:
    """The same for one word, whose `counts` with all contexts sum to `total`."""
    weights = context_totals**smoothing
    expected = total * weights / (weights.sum() or 1)
    ratios = np.divide(counts + prior, expected + prior, where=counts > 0, out=np.ones(len(counts)))
    return np.log(np.maximum(ratios, 1))
