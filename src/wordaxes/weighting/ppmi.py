"""Positive pointwise mutual information."""

import numpy as np
from scipy.sparse import csr_array, load_npz, save_npz


def positive_pmi(counts: csr_array, smoothing: float = 1.0) -> csr_array:
    """`max(0, ln(count / expected))`, with the context marginal raised to `smoothing`."""
    context_weights = counts.sum(axis=0) ** smoothing
    # One array of the matrix's size is reused throughout, since the counts can take gigabytes.
    values = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    values *= context_weights[counts.indices]
    np.divide(counts.data, values, out=values)
    values *= context_weights.sum()
    np.log(np.maximum(values, 1, out=values), out=values)
    weighted = csr_array((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    weighted.eliminate_zeros()
    return weighted


def weight_counts(counts: str, ppmi: str, smoothing: float) -> None:
    save_npz(ppmi, positive_pmi(load_npz(counts), smoothing), compressed=False)
