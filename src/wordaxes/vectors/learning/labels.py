"""Choose the few members that together cover an axis."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordaxes.axes import COUNTING_POWER

Floats = NDArray[np.floating]

WORDS, CANDIDATES = 3, 25
# What an e-fold frequency is worth in cosine: to a member's rank, and to its place in the label.
GENERALITY, FAMILIARITY = 0.1, 0.01
# A word of the label gives at least this share of the count that the label stands for.
LEAST_OF_COUNT = 0.01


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

    The first `fixed` are taken as they are, and then the word that gives most of the axis's count.
    Each further one brings the members, by their `weights`, closest to some word of the label.
    `centrality` is what a word's own closeness to all members adds to that.
    """
    counts, lemmas = weights**COUNTING_POWER * frequencies, [word[:-2] for word in words]
    chosen, heaviest = list(range(fixed)), int(counts.argmax())
    if lemmas[heaviest] not in lemmas[:fixed]:
        chosen.append(heaviest)
    candidates = np.flatnonzero(counts >= LEAST_OF_COUNT * counts.sum())[:CANDIDATES]
    closeness = np.maximum(vectors[candidates] @ vectors.T, 0)
    mass = weights**2 * np.sqrt(frequencies)
    bonus = FAMILIARITY * np.log(frequencies[candidates])
    bonus = bonus + centrality * closeness @ (mass / mass.sum())
    while len(chosen) < WORDS:
        reached = np.maximum(vectors[chosen] @ vectors.T, 0).max(axis=0)
        gains = np.maximum(closeness, reached) @ (mass / mass.sum()) + bonus
        ranked = candidates[np.argsort(-gains, kind="stable")].tolist()
        free = [at for at in ranked if not any(_alike(lemmas[at], lemmas[own]) for own in chosen)]
        if not free and len(chosen) == 1:
            # A label of one word would pass for that word.
            by_count = np.argsort(-counts, kind="stable").tolist()
            free = [at for at in by_count if lemmas[at] != lemmas[chosen[0]]]
        if not free:
            break
        chosen.append(free[0])
    return chosen


def _alike(lemma: str, other: str) -> bool:
    """`african` tells nothing after `africa`."""
    shorter = min(len(lemma), len(other))
    stem = max(shorter - 2, 4)
    return lemma == other or (shorter >= 4 and lemma[:stem] == other[:stem])
