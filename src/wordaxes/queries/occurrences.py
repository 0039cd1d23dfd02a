"""Find in a shard's index the pairs of tokens that add to one count."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordaxes.indexing.postings import Positions, Postings


class Occurrences(NamedTuple):
    """How many `times` the word stands at a `distance` from one of the others, in their order."""

    # Its place among them.
    other: Positions
    distance: Positions
    times: Positions


def find_occurrences(
    postings: Postings, words: Positions, others: Positions, matrix: str, reach: int
) -> Occurrences:
    """Both lists of positions rise."""
    search = _in_windows if matrix == "SD" else _in_trees
    found = np.hstack([np.zeros((3, 0), np.int64), *search(postings, words, others, reach)])
    found = found[:, (found[1] > 0) & (found[2] > 0)]
    return Occurrences(*found[:, np.argsort(found[0], kind="stable")])


def _in_windows(
    postings: Postings, words: Positions, others: Positions, reach: int
) -> Iterator[Positions]:
    sentences = postings.sentence_at(words)
    low = np.maximum(postings.starts[sentences], words - reach)
    high = np.minimum(postings.starts[sentences + 1], words + reach + 1)
    places, sizes = _between(others, low, high)
    yield np.array([places, np.abs(others[places] - np.repeat(words, sizes)), np.ones_like(places)])


def _in_trees(
    postings: Postings, words: Positions, others: Positions, reach: int
) -> Iterator[Positions]:
    """The pairs are counted and never listed, since one long sentence can have billions.

    Those whose path turns at a token are those that lie below it, less those below one child.
    """
    sentences = np.unique(postings.sentence_at(words))
    places, _ = _between(others, postings.starts[sentences], postings.starts[sentences + 1])
    # For each number of arcs, the tokens that lie so far above a word, once for each word.
    above = [words]
    while len(above) <= reach and (steps := postings.steps[above[-1]]).any():
        above.append(np.sort((above[-1] + steps)[steps != 0]))

    def below(tokens: Positions, arcs: int) -> Positions:
        return np.searchsorted(above[arcs], tokens, "right") - np.searchsorted(above[arcs], tokens)

    turns, children = others[places], None
    for up in range(reach + 1):
        for down in range(min(len(above), reach - up + 1)):
            times = below(turns, down)
            if down and children is not None:
                times -= below(children, down - 1)
            met = np.flatnonzero(times)
            yield np.array([places[met], np.full(len(met), up + down), times[met]])
        steps = postings.steps[turns]
        if not steps.any():
            return
        places, children, turns = (each[steps != 0] for each in (places, turns, turns + steps))


def _between(
    positions: Positions, low: np.ndarray, high: np.ndarray
) -> tuple[Positions, Positions]:
    """The places of those in each span in turn, and how many each span has."""
    first, stop = np.searchsorted(positions, low), np.searchsorted(positions, high)
    sizes = stop - first
    return np.arange(sizes.sum()) + np.repeat(stop - sizes.cumsum(), sizes), sizes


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
