"""Group a word's occurrences into as many senses as can be told apart."""

import numpy as np
from numpy.typing import NDArray

from wordaxes.selection.ranks import unit_rows

Floats = NDArray[np.float64]
Groups = NDArray[np.intp]

MOST_SENSES, STARTS, ROUNDS = 6, 3, 15
# Two groups are one sense if their centres are closer than this cosine.
SAME_SENSE = 0.6
# A group whose centre is further than this from the word's own vector is a topic, not a sense.
LEAST_FIT = 0.4
LEAST_SHARE, FEWEST_OCCURRENCES = 0.1, 10


def group_senses(occurrences: Floats, word: Floats) -> tuple[Groups, Floats]:
    """Each occurrence's sense, and the senses' centres. All vectors are at unit length, and not 0.

    It starts from too many groups, and merges or drops one at a time.
    """
    tries = (k_means(occurrences, MOST_SENSES, seed) for seed in range(STARTS))
    groups = max(tries, key=lambda each: np.linalg.norm(_sums(occurrences, each), axis=1).sum())
    while True:
        groups = np.unique(groups, return_inverse=True)[1]
        sums, sizes = _sums(occurrences, groups), np.bincount(groups)
        centres = unit_rows(sums)
        if len(centres) == 1:
            return groups, centres
        between, fits = np.triu(centres @ centres.T, 1), centres @ word
        if between.max() > SAME_SENSE:
            staying, leaving = np.unravel_index(between.argmax(), between.shape)
            sums[staying] += sums[leaving]
        elif fits.min() < LEAST_FIT:
            leaving = fits.argmin()
        elif sizes.min() < max(LEAST_SHARE * len(groups), FEWEST_OCCURRENCES):
            leaving = sizes.argmin()
        else:
            return groups, centres
        groups = _settled(occurrences, unit_rows(np.delete(sums, leaving, axis=0)), rounds=3)


def k_means(vectors: Floats, size: int, seed: int) -> Groups:
    """On the sphere, from the start of k-means++. There may be fewer groups than `size`."""
    random = np.random.default_rng(seed)
    centres = vectors[[random.integers(len(vectors))]]
    while len(centres) < size:
        chances = np.maximum(1 - (vectors @ centres.T).max(axis=1), 1e-6) ** 2
        centres = np.vstack([centres, random.choice(vectors, p=chances / chances.sum())])
    return _settled(vectors, centres, ROUNDS)


def _settled(vectors: Floats, centres: Floats, rounds: int) -> Groups:
    for _ in range(rounds):
        groups = (vectors @ centres.T).argmax(axis=1)
        centres = unit_rows(_sums(vectors, groups))
    return groups


def _sums(vectors: Floats, groups: Groups) -> Floats:
    return np.eye(groups.max() + 1)[groups].T @ vectors
