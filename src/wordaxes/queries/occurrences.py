"""Find in a shard's index the pairs of tokens that add to one count."""

from dataclasses import dataclass

import numpy as np

from wordaxes.indexing.postings import Positions, Postings


@dataclass(frozen=True)
class Occurrences:
    """An entry for each pair, in the order of the word's tokens."""

    word: Positions
    context: Positions
    distance: Positions
    # Which of the contexts that were asked for.
    member: Positions

    def where(self, kept: np.ndarray) -> "Occurrences":
        return Occurrences(*(each[kept] for each in vars(self).values()))


def find_occurrences(
    postings: Postings, row: int, contexts: list[int], matrix: str, reach: int
) -> Occurrences:
    (words, _), (others, members) = postings.of([row]), postings.of(contexts)
    sentences = postings.sentence_at(words)
    low, high = postings.starts[sentences], postings.starts[sentences + 1]
    if matrix == "SD":
        low, high = np.maximum(low, words - reach), np.minimum(high, words + reach + 1)
    first, stop = np.searchsorted(others, low), np.searchsorted(others, high)
    sizes = stop - first
    word = np.repeat(words, sizes)
    places = np.arange(len(word)) + np.repeat(stop - sizes.cumsum(), sizes)
    context = others[places]
    distance = distances(postings, word, context, matrix, reach)
    found = Occurrences(word, context, distance, members[places])
    return found.where((distance > 0) & (distance <= reach))


def distances(
    postings: Postings, first: Positions, second: Positions, matrix: str, reach: int
) -> Positions:
    return np.abs(first - second) if matrix == "SD" else _arcs(postings, first, second, reach)


def _arcs(postings: Postings, first: Positions, second: Positions, reach: int) -> Positions:
    """The length of each path, through the lowest ancestor that its ends share, or past `reach`."""
    arcs = np.full(len(first), reach + 1)
    others = _ancestors(postings, second, reach)
    for up, ours in enumerate(_ancestors(postings, first, reach)):
        for down, theirs in enumerate(others[: reach - up + 1]):
            arcs = np.where(ours == theirs, np.minimum(arcs, up + down), arcs)
    return arcs


def _ancestors(postings: Postings, tokens: Positions, reach: int) -> list[Positions]:
    """The tokens, their heads, and so on. A root stands in for the ancestors that it lacks."""
    levels = [tokens]
    while len(levels) <= reach and (steps := postings.steps[levels[-1]]).any():
        levels.append(levels[-1] + steps)
    return levels
