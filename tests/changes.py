"""Made-up uses of a word, whose change of meaning is measured as a real one's is."""

from types import SimpleNamespace

import numpy as np

from wordaxes.analysis.measures.change import change_of
from wordaxes.analysis.measures.uses import Space, Uses
from wordaxes.vectors.ranks import unit_rows


class Model:
    """All that a `Space` reads of one."""

    has_background = True

    def __init__(self, words, dimensions=16):
        vectors = np.random.default_rng(0).normal(size=(words, dimensions))
        self.meanings = unit_rows(vectors).astype(np.float32)
        self.frequencies = np.arange(words, 2 * words)


def style_of(vectors):
    """One with this mean use in each document."""
    return SimpleNamespace(of=lambda documents: vectors[documents].astype(np.float32))


def uses_of(documents, neighbours):
    """`neighbours` has the words that follow each use."""
    edges = np.cumsum([0, *map(len, neighbours)])
    steps = np.concatenate([np.arange(1, len(own) + 1) for own in neighbours]).astype(np.int32)
    words = np.concatenate(neighbours).astype(np.int32)
    return Uses(edges, words, steps, np.array(documents), edges[:-1], np.diff(edges))


def measured(space, design, uses, style=None):
    style = np.zeros((len(design.chosen), 16)) if style is None else style
    return change_of(space, design, style_of(style), uses, space.profiles(uses))


def change_in(design, counts):
    """`counts` are documents by neighbours, and each use has one neighbour."""
    documents, words = (np.repeat(own, counts[counts > 0]) for own in np.nonzero(counts))
    ones = np.ones(len(words), np.int32)
    uses = Uses(np.arange(len(words) + 1), words.astype(np.int32), ones, documents, documents, ones)
    return measured(Space(Model(counts.shape[1])), design, uses)
