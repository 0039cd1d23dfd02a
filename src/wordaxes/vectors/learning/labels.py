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

    Each in turn is the one that brings the members, by their `weights`, closest to some word of
    the label. The first `fixed` are taken as they are. `centrality` is what a word's own closeness
    to all members adds to that.

    A label also says what its axis counts. So it has the word that gives most of that count, and
    none that gives next to nothing.
    """
    counts, lemmas = weights**COUNTING_POWER * frequencies, [word[:-2] for word in words]
    candidates = np.flatnonzero(counts >= LEAST_OF_COUNT * counts.sum())[:CANDIDATES]
    closeness = np.maximum(vectors[candidates] @ vectors.T, 0)
    mass = weights**2 * np.sqrt(frequencies)
    bonus = FAMILIARITY * np.log(frequencies[candidates])
    bonus = bonus + centrality * closeness @ (mass / mass.sum())

    def completed(chosen: list[int]) -> list[int]:
        while len(chosen) < WORDS:
            reached = (vectors[chosen] @ vectors.T).max(axis=0, initial=0)
            gains = np.maximum(closeness, reached) @ (mass / mass.sum()) + bonus
            ranked, taken = (
                candidates[np.argsort(-gains, kind="stable")],
                [lemmas[at] for at in chosen],
            )
            free = [at for at in ranked.tolist() if not any(_alike(lemmas[at], t) for t in taken)]
            if not free:
                break
            chosen = [*chosen, free[0]]
        return chosen

    heaviest, label = int(counts.argmax()), completed([*range(fixed)])
    if lemmas[heaviest] in (lemmas[at] for at in label):
        return label
    return sorted(completed([*range(fixed), heaviest]))


def _alike(lemma: str, other: str) -> bool:
    """`african` tells nothing after `africa`."""
    shorter = min(len(lemma), len(other))
    stem = max(shorter - 2, 4)
    return lemma == other or (shorter >= 4 and lemma[:stem] == other[:stem])
