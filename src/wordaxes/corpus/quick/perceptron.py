"""An averaged perceptron (Collins, 2002) that labels the tokens of a paragraph from left to right.

A feature is a number that is hashed to a row of the weights, which have a column for each label.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numba import njit

from wordaxes.arrays import Array, Singles

ROWS, EPOCHS = 2**18, 6
# The traits of a form, and for each feature the token that it looks at and the trait.
WORD, SHAPE, INITIAL, END_1, END_2, END_3, END_4 = range(7)
LOOKS = np.array(
    [
        *((0, trait) for trait in range(7)),
        *((offset, trait) for offset in (-1, 1) for trait in (WORD, SHAPE, END_3)),
        *((offset, WORD) for offset in (-2, 2)),
    ]
)
# Those, and the last label alone, with the one before it, with the word and with its shape.
FEATURES = len(LOOKS) + 4
REACH = int(np.abs(LOOKS[:, 0]).max())
_MIXER = 0x9E3779B1
_RUN = re.compile(r"(.)\1\1+")


class TokenFeatures(NamedTuple):
    # A row of traits for each distinct form, each token's row, and where the paragraphs start.
    traits: Array
    forms: Array
    edges: Array


class _Shapes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        shape = "X" if letter.isupper() else "x" if letter.isalpha() else letter
        return self.setdefault(code, "0" if letter.isdigit() else shape)


def traits_of(forms: Sequence[str]) -> Array:
    shapes, short = _Shapes(), dict[str, str]()
    traits = []
    for form in forms:
        word, shape = form.lower(), form.translate(shapes)
        if shape not in short:
            short[shape] = _RUN.sub(r"\1\1", shape)
        traits += [word, short[shape], form[:1], word[-1:], word[-2:], word[-3:], word[-4:]]
    hashes = map(crc32, map(str.encode, traits))
    return np.fromiter(hashes, np.int64, len(traits)).reshape(-1, END_4 + 1)


def learn(tokens: TokenFeatures, labels: Array, choices: int, paragraphs: Array) -> Singles:
    """The weights that some of the `paragraphs` teach, where each token has one of the `labels`."""
    chance = np.random.default_rng(0)
    order = np.concatenate([chance.permutation(paragraphs) for _ in range(EPOCHS)])
    weights = np.zeros((ROWS, choices), np.float32)
    _learn(*tokens, LOOKS, labels, order, weights)
    return weights


def label(tokens: TokenFeatures, weights: Singles) -> Array:
    """Give each token's label. What a form says of its neighbours is summed once for all tokens."""
    return _label(*tokens, _scores_of_forms(tokens.traits, LOOKS, weights), weights)


@njit(cache=True, inline="always")
def _row_of(feature: int, place: int) -> int:
    return ((feature * FEATURES + place) % 2**31 * _MIXER >> 14) % ROWS


@njit(cache=True, inline="always")
def _rows_of_labels(word: int, shape: int, at: int, labels: Array) -> tuple[int, int, int, int]:
    """Give the rows of the features that depend on the labels before a token."""
    last = labels[at - 1] + 1 if at > 0 else 0
    before = labels[at - 2] + 1 if at > 1 else 0
    return (
        _row_of(last, FEATURES - 4),
        _row_of(256 * last + before, FEATURES - 3),
        _row_of(word + 7919 * last, FEATURES - 2),
        _row_of(shape + 7919 * last, FEATURES - 1),
    )


@njit(cache=True, inline="always")
def _find_rows(
    traits: Array, forms: Array, looks: Array, at: int, labels: Array, rows: Array
) -> None:
    """`forms` and `labels` are those of one paragraph."""
    for place in range(len(looks)):
        other = at + looks[place, 0]
        trait = traits[forms[other], looks[place, 1]] if 0 <= other < len(forms) else 0
        rows[place] = _row_of(trait, place)
    own = traits[forms[at]]
    rows[-4], rows[-3], rows[-2], rows[-1] = _rows_of_labels(own[WORD], own[SHAPE], at, labels)


@njit(cache=True, inline="always")
def _best(weights: Singles, rows: Array, scores: Singles) -> int:
    scores[:] = 0
    for row in rows:
        for choice in range(len(scores)):
            scores[choice] += weights[row, choice]
    return int(scores.argmax())


@njit(cache=True)
def _scores_of_forms(traits: Array, looks: Array, weights: Singles) -> Singles:
    """Sum the weights by form, offset and label. One more form stands for a paragraph's edge."""
    scores = np.zeros((len(traits) + 1, 2 * REACH + 1, weights.shape[1]), np.float32)
    for form in range(len(scores)):
        for place in range(len(looks)):
            row = _row_of(traits[form, looks[place, 1]] if form < len(traits) else 0, place)
            for choice in range(weights.shape[1]):
                scores[form, REACH + looks[place, 0], choice] += weights[row, choice]
    return scores


@njit(cache=True)
def _label(traits: Array, forms: Array, edges: Array, of_forms: Singles, weights: Singles) -> Array:
    labels, near = np.zeros(len(forms), np.int32), np.zeros(2 * REACH + 1, np.int64)
    for paragraph in range(len(edges) - 1):
        start, stop = edges[paragraph], edges[paragraph + 1]
        own = labels[start:stop]
        for at in range(start, stop):
            for offset in range(2 * REACH + 1):
                other = at + offset - REACH
                near[offset] = forms[other] if start <= other < stop else len(traits)
            word, shape = traits[forms[at], WORD], traits[forms[at], SHAPE]
            a, b, c, d = _rows_of_labels(word, shape, at - start, own)
            best = np.float32(-np.inf)
            for choice in range(weights.shape[1]):
                score = weights[a, choice] + weights[b, choice]
                score += weights[c, choice] + weights[d, choice]
                for offset in range(2 * REACH + 1):
                    score += of_forms[near[offset], offset, choice]
                if score > best:
                    best, labels[at] = score, choice
    return labels


@njit(cache=True)
def _learn(
    traits: Array,
    forms: Array,
    edges: Array,
    looks: Array,
    truths: Array,
    order: Array,
    weights: Singles,
) -> None:
    """The mean of the weights over all steps is the last ones, less each change by its lateness."""
    labels, rows = np.zeros(len(forms), np.int32), np.zeros(FEATURES, np.int64)
    scores, late = np.zeros(weights.shape[1], np.float32), np.zeros(weights.shape)
    steps = 0
    for paragraph in order:
        start, stop = edges[paragraph], edges[paragraph + 1]
        own_forms, own_labels = forms[start:stop], labels[start:stop]
        for at in range(stop - start):
            _find_rows(traits, own_forms, looks, at, own_labels, rows)
            guess, truth = _best(weights, rows, scores), truths[start + at]
            own_labels[at] = guess
            if guess != truth:
                for row in rows:
                    weights[row, truth] += 1
                    weights[row, guess] -= 1
                    late[row, truth] += steps
                    late[row, guess] -= steps
            steps += 1
    for place in range(len(weights)):
        for choice in range(len(scores)):
            weights[place, choice] -= late[place, choice] / max(steps, 1)
