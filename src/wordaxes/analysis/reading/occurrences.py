"""Find in a shard's index the pairs of tokens that add to one count."""

from typing import NamedTuple

import numpy as np

from wordaxes.arrays import ranges
from wordaxes.corpus.indexing.postings import Positions, Postings


class Occurrences(NamedTuple):
    """How many `times` the word stands at a `distance` from one of the others, in their order."""

    # The other token's place among the others.
    other: Positions
    distance: Positions
    times: Positions


def find_occurrences(
    postings: Postings, words: Positions, others: Positions, matrix: str, reach: int
) -> Occurrences:
    """Where `others` stand within `reach` of `words`. Both lists of positions must rise."""
    sentences = postings.sentence_at(words)
    if matrix == "SD":
        low = np.maximum(postings.starts[sentences], words - reach)
        high = np.minimum(postings.starts[sentences + 1], words + reach + 1)
        owners, places = _between(others, low, high)
        apart = np.abs(others[places] - words[owners])
        order = np.flatnonzero(apart)[np.argsort(places[apart > 0], kind="stable")]
        return Occurrences(places[order], apart[order], np.ones_like(order))
    sentences = np.unique(sentences)
    _, places = _between(others, postings.starts[sentences], postings.starts[sentences + 1])
    spans = np.searchsorted(words, _sentence_bounds(postings, others[places]))
    met = _in_trees(postings, others[places], words, spans, reach)
    return met._replace(other=places[met.other])


def distances(
    postings: Postings, first: Positions, second: Positions, matrix: str, reach: int
) -> Positions:
    """The distance within each pair of positions. One past `reach` may be given as `reach + 1`."""
    if matrix == "SD":
        return np.abs(first - second)
    met = _in_trees(postings, first, second, np.add.outer(np.arange(len(second)), [0, 1]), reach)
    arcs = np.full(len(first), reach + 1)
    arcs[met.other] = met.distance
    return arcs


def _in_trees(
    postings: Postings, tokens: Positions, words: Positions, spans: Positions, reach: int
) -> Occurrences:
    # A model that counts in windows should not wait for the compiler to load.
    from wordaxes.vectors.counting.trees import count_by_arcs

    bounds = _sentence_bounds(postings, tokens)
    counts = count_by_arcs(np.asarray(postings.steps), tokens, bounds, words, spans, reach)
    return Occurrences(*np.array(counts, np.int64).reshape(-1, 3).T)


def _sentence_bounds(postings: Postings, positions: Positions) -> Positions:
    return postings.starts[np.add.outer(postings.sentence_at(positions), [0, 1])].astype(np.int64)


def _between(
    positions: Positions, low: np.ndarray, high: np.ndarray
) -> tuple[Positions, Positions]:
    """The places of the positions that lie in each span in turn, and before them their spans."""
    return ranges(np.searchsorted(positions, low), np.searchsorted(positions, high))
