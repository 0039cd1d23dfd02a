"""Spherical k-means, which groups words into pools and a word's occurrences into senses."""

import numpy as np
from scipy.sparse import csr_array

from wordaxes.arrays import Floats, Rows
from wordaxes.vectors.ranks import unit_rows


def k_means(
    vectors: Floats, centres: Floats, rounds: int, fixed: Rows | None = None
) -> tuple[Floats, Rows]:
    """Move the centres among the unit vectors, and return them with each vector's cluster.

    A cluster that empties is dropped, unless there is a list of `fixed` rows. Those are then the
    first centres and stay so, and an empty cluster takes the vector that fits its own worst.
    """
    for _ in range(rounds):
        cluster, similarity = nearest_centres(vectors, centres)
        if fixed is None:
            cluster = np.unique(cluster, return_inverse=True)[1]
            centres = centres_of(vectors, cluster, cluster.max() + 1)
            continue
        cluster[fixed], similarity[fixed] = np.arange(len(fixed)), np.inf
        for empty in np.setdiff1d(np.arange(len(centres)), cluster):
            can_be_spared = np.bincount(cluster)[cluster] > 1
            cluster[np.where(can_be_spared, similarity, np.inf).argmin()] = empty
        centres = centres_of(vectors, cluster, len(centres))
        centres[: len(fixed)] = vectors[fixed]
    return centres, cluster


def centres_of(vectors: Floats, cluster: Rows, size: int) -> Floats:
    cells = cluster, np.arange(len(vectors))
    return unit_rows(csr_array((np.ones(len(vectors)), cells), (size, len(vectors))) @ vectors)


def nearest_centres(vectors: Floats, centres: Floats) -> tuple[Rows, Floats]:
    """Each vector's nearest centre, and its cosine with that one."""
    blocks = np.array_split(vectors, len(vectors) * len(centres) // 10_000_000 + 1)
    nearest = np.concatenate([(block @ centres.T).argmax(axis=1) for block in blocks])
    return nearest, np.einsum("wd,wd->w", vectors, centres[nearest])


def spread_centres(vectors: Floats, size: int, seed: int) -> Floats:
    """Draw starting centres as k-means++ does."""
    random = np.random.default_rng(seed)
    centres = vectors[[random.integers(len(vectors))]]
    while len(centres) < size:
        chances = np.maximum(1 - (vectors @ centres.T).max(axis=1), 1e-6).astype(float) ** 2
        centres = np.vstack([centres, random.choice(vectors, p=chances / chances.sum())])
    return centres
