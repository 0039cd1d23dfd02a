"""Choose the few members that together cover an axis."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating]

WORDS, CANDIDATES = 3, 25
# What an e-fold frequency is worth in cosine: to a member's rank, and to its place in the label.
GENERALITY, FAMILIARITY = 0.1, 0.01


def by_telling(cosines: Floats, frequencies: Floats, weights: ArrayLike = 1) -> NDArray[np.intp]:
    """The members' places: first those that are central, common, and in few other axes."""
    telling = cosines + GENERALITY * np.log(frequencies * np.square(weights))
    return np.argsort(-telling, kind="stable")


def covering(
    words: Sequence[str],
    vectors: Floats,
    frequencies: Floats,
    weights: Floats,
    fixed: int = 0,
    centrality: float = 0,
) -> list[int]:
    """The places of the label's words, among members that are in the order of `by_telling`.

    Each in turn is the one that brings the members, by their `weights`, closest to some word of
    the label. The first `fixed` are taken as they are. `centrality` is what a word's own closeness
    to all members adds to that.
    """
    closeness = np.maximum(vectors[:CANDIDATES] @ vectors.T, 0)
    mass = weights**2 * np.sqrt(frequencies)
    bonus = FAMILIARITY * np.log(frequencies[:CANDIDATES])
    bonus = bonus + centrality * closeness @ (mass / mass.sum())
    chosen, reached = list(range(fixed)), closeness[:fixed].max(axis=0, initial=0)
    while len(chosen) < WORDS:
        gains = np.maximum(closeness, reached) @ (mass / mass.sum()) + bonus
        taken = [words[place][:-2] for place in chosen]
        free = [at for at in range(len(gains)) if not any(_alike(words[at][:-2], t) for t in taken)]
        if not free:
            break
        chosen.append(max(free, key=gains.__getitem__))
        reached = np.maximum(reached, closeness[chosen[-1]])
    return chosen


def _alike(lemma: str, other: str) -> bool:
    """`african` tells nothing after `africa`."""
    shorter = min(len(lemma), len(other))
    stem = max(shorter - 2, 4)
    return lemma == other or (shorter >= 4 and lemma[:stem] == other[:stem])
