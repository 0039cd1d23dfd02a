"""Group a word's occurrences into as many senses as can be told apart."""

import numpy as np
from numpy.typing import NDArray

from wordaxes.selection.ranks import unit_rows

Floats = NDArray[np.float64]
Groups = NDArray[np.intp]

MOST_SENSES, STARTS, ROUNDS = 6, 3, 15
# Two groups are of one sense unless the cosine of their centres is below this.
APART = 0.4
# A group whose centre is further than this from the word's own vector is a topic, not a sense.
LEAST_FIT = 0.2
LEAST_SHARE, FEWEST_OCCURRENCES = 0.08, 10


def group_senses(occurrences: Floats, word: Floats) -> tuple[Groups, Floats]:
    """Each occurrence's sense, and the senses' centres. All vectors are at unit length.

    Of too many groups, those that lie far apart start the senses. Merging the close ones instead
    would join two senses through the occurrences that show neither.
    """
    tries = (k_means(occurrences, MOST_SENSES, seed) for seed in range(STARTS))
    groups = max(tries, key=lambda each: np.linalg.norm(_sums(occurrences, each), axis=1).sum())
    centres, least = unit_rows(_sums(occurrences, groups)), LEAST_SHARE * len(groups)
    large = np.bincount(groups) >= max(least, FEWEST_OCCURRENCES)
    starts = _far_apart(centres[large & (centres @ word >= LEAST_FIT)])
    groups = _settled(occurrences, starts if len(starts) else word[None])
    return groups, unit_rows(_sums(occurrences, groups))


def _far_apart(centres: Floats) -> Floats:
    """The furthest two, and then each that is `APART` from all before it. Or none."""
    between = centres @ centres.T
    if between.min(initial=1) >= APART:
        return centres[:0]
    chosen = list(np.unravel_index(between.argmin(), between.shape))
    while (nearest := between[chosen].max(axis=0)).min() < APART:
        chosen.append(nearest.argmin())
    return centres[chosen]


def k_means(vectors: Floats, size: int, seed: int) -> Groups:
    """On the sphere, from the start of k-means++. There may be fewer groups than `size`."""
    random = np.random.default_rng(seed)
    centres = vectors[[random.integers(len(vectors))]]
    while len(centres) < size:
        chances = np.maximum(1 - (vectors @ centres.T).max(axis=1), 1e-6) ** 2
        centres = np.vstack([centres, random.choice(vectors, p=chances / chances.sum())])
    return _settled(vectors, centres)


def _settled(vectors: Floats, centres: Floats) -> Groups:
    for _ in range(ROUNDS):
        groups = np.unique((vectors @ centres.T).argmax(axis=1), return_inverse=True)[1]
        centres = unit_rows(_sums(vectors, groups))
    return groups


def _sums(vectors: Floats, groups: Groups) -> Floats:
    return np.eye(groups.max() + 1)[groups].T @ vectors
