"""Vectors on their principal components."""

from typing import Any

import numpy as np

from wordaxes.arrays import Singles

# The components are found from so many cells, of rows taken evenly.
MOST_CELLS = 5_000_000
# Of the greatest variance. A direction with less holds nothing but rounding.
LEAST_VARIANCE = 1e-5


def on_components(rows: Any, size: int, whitening: float) -> Singles:
    """Dense or sparse `rows`, centred, on their first components, and at unit length.

    Each component is divided by its variance to the power `whitening`, so that the few broadest
    distinctions don't drown the rest. A row of zeros stays so.
    """
    lengths = np.sqrt((rows * rows).sum(axis=1)).astype(np.float32)
    known = np.flatnonzero(lengths)
    if len(known) < 2:
        return np.zeros((len(lengths), 1), np.float32)
    taken = known[:: -(-len(known) * rows.shape[1] // MOST_CELLS)]
    sample = rows[taken] if isinstance(rows, np.ndarray) else rows[taken].toarray()
    sample = sample.astype(np.float32) / lengths[taken, None]
    mean = sample.mean(axis=0)
    variances, directions = _components(sample - mean)
    kept = np.flatnonzero(variances > LEAST_VARIANCE * variances[0])[:size]
    turn = (directions[:, kept] * variances[kept] ** -whitening).astype(np.float32)
    vectors = np.zeros((len(lengths), max(len(kept), 1)), np.float32)
    vectors[known, : len(kept)] = (rows @ turn)[known] / lengths[known, None] - mean @ turn
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return vectors


def _components(centred: Singles) -> tuple[Singles, Singles]:
    """Falling variances and their directions, from the smaller of the two Gram matrices."""
    if len(centred) >= centred.shape[1]:
        variances, directions = np.linalg.eigh(centred.T @ centred)
    else:
        variances, turn = np.linalg.eigh(centred @ centred.T)
        directions = centred.T @ turn / np.sqrt(np.maximum(variances, 1e-12))
    return variances[::-1], directions[:, ::-1]
