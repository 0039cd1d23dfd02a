"""Join a background with what the corpus itself teaches, so that its own terms keep their place."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordaxes.arrays import Flags, Floats, Singles
from wordaxes.corpus.vocabulary.lists import WordCounts
from wordaxes.errors import InputError, counted
from wordaxes.progress import NOTICE, log
from wordaxes.vectors.backgrounds.source import WITHOUT_IT
from wordaxes.vectors.principal import on_components
from wordaxes.vectors.ranks import unit_rows
from wordaxes.vectors.teachers.vectors import Vectors

MOST_DIMENSIONS, MEANING_DIMENSIONS = 300, 128
# For the background, and then again for the joined vectors that a change of meaning is measured by.
WHITENING, FURTHER_WHITENING = 0.25, 0.15
# The corpus's share of a word's vector grows with the word's tokens, up to the first. It is the
# second for a word on which the background is of no use.
OWN_SHARE, OWN_SHARE_OF_TERM = 0.3, 0.5
# With so many tokens, a word has half of that share, half a vote in the map between the two
# spaces, and is half believed where it goes against the background.
TOKENS_FOR_SHARE, TOKENS_FOR_VOTE, TOKENS_FOR_DOUBT = 50, 30, 10
# The background is doubted where the corpus agrees with it less than the first fraction of what
# is usual for words as frequent, and ignored below the second.
DOUBTED, IGNORED = 0.6, 0.2
# Where even the usual agreement is below this, the corpus says too little to doubt anything.
LEAST_AGREEMENT = 0.1
# And so it does of a word that falls short by no more than so many standard deviations.
LEAST_DEVIATIONS = 2
# Of the corpus's words. A background that has fewer may be of another language.
LEAST_COVERED = 0.6


class OwnTerm(NamedTuple):
    word: str
    tokens: int
    reason: str


class JoinedTeacher(NamedTuple):
    # The teacher of the themes, centred and at unit length.
    centred: Vectors
    # The same in fewer dimensions, with a row for each target.
    meanings: NDArray[np.float16]
    own_terms: list[OwnTerm]


def join_background(
    targets: WordCounts, teacher: Vectors, general: Vectors, origin: Mapping[str, str]
) -> JoinedTeacher:
    """`teacher` is the corpus's own, and centred. `general` has the background's vectors."""
    words, counts = list(targets), np.fromiter(targets.values(), np.float64)
    _check_coverage(len(general), len(words), origin["name"])
    own = _rows_of(words, teacher)
    background = on_components(_rows_of(words, general), MOST_DIMENSIONS, WHITENING)
    is_known, is_taught = (np.count_nonzero(rows, axis=1) > 0 for rows in (background, own))
    expected = _as_background(own, background, np.where(is_known, counts, 0))
    doubts = _doubts((expected * background).sum(axis=1), counts, is_known, is_taught)
    background = unit_rows((1 - doubts[:, None]) * background + doubts[:, None] * expected)
    shares = np.maximum(
        OWN_SHARE * counts / (counts + TOKENS_FOR_SHARE), OWN_SHARE_OF_TERM * doubts
    )[:, None]
    vectors = np.hstack([np.sqrt(1 - shares) * background, np.sqrt(shares) * own], dtype=np.float32)
    vectors = unit_rows(vectors)
    terms = [
        OwnTerm(words[row], targets[words[row]], "used otherwise" if is_known[row] else "lacking")
        for row in np.flatnonzero(doubts > 0.5).tolist()
    ]
    lacking = int((~is_known).sum())
    log.log(
        NOTICE,
        "The background is %s. It lacks %s, and the corpus uses %s otherwise. These are placed "
        "by the corpus, and results/vocabulary/own-terms.tsv lists them.",
        origin["name"] + (f" (licence: {origin['licence']})" if origin.get("licence") else ""),
        counted(lacking, "word"),
        f"{len(terms) - lacking:,}",
    )
    placed = {word: vector for word, vector in zip(words, vectors, strict=True) if vector.any()}
    return JoinedTeacher(
        placed,
        on_components(vectors, MEANING_DIMENSIONS, FURTHER_WHITENING).astype(np.float16),
        terms,
    )


def _rows_of(words: list[str], vectors: Vectors) -> Singles:
    unknown = np.zeros_like(next(iter(vectors.values())))
    return np.array([vectors.get(word, unknown) for word in words], np.float32)


def _check_coverage(covered: int, words: int, name: str) -> None:
    if covered < 2:
        raise InputError(
            f"The background, {name}, has {counted(covered, 'word')} of the corpus's {words:,}.\n"
            f"Check parser.language, name another background, or {WITHOUT_IT}."
        )
    if covered < LEAST_COVERED * words:
        log.warning(
            "The background, %s, has only %s of the corpus's %s words. Is it of another language? "
            "Check parser.language, or %s.",
            *(name, f"{covered:,}", f"{words:,}", WITHOUT_IT),
        )


def _as_background(own: Singles, background: Singles, counts: Floats) -> Singles:
    """Where the corpus would put each word in the background's space.

    That is a ridge regression from one space to the other, in which a word has no say about itself.
    """
    votes = (counts / (counts + TOKENS_FOR_VOTE)).astype(np.float32)[:, None]
    inverse = np.linalg.inv((votes * own).T @ own + np.eye(own.shape[1], dtype=np.float32))
    turned = own @ inverse
    leverages = votes * (turned * own).sum(axis=1, keepdims=True)
    return unit_rows(turned @ ((votes * own).T @ background) - leverages * background)


def _doubts(agreements: Singles, counts: Floats, is_known: Flags, is_taught: Flags) -> Floats:
    """From 0 for a word that the background is right about, to 1 for one that it lacks."""
    judged, doubts = is_known & is_taught, np.where(is_known, 0.0, 1.0)
    # Agreement rises with the logarithm of a word's tokens, up to about a thousand.
    trend = np.column_stack([np.ones(len(counts)), np.log(np.clip(counts, 1, 1000))])
    usual = trend @ np.linalg.lstsq(trend[judged], agreements[judged])[0]
    spread = np.std((agreements - usual)[judged]) if judged.any() else 0
    judged &= (usual > LEAST_AGREEMENT) & (agreements < usual - LEAST_DEVIATIONS * spread)
    shortfalls = (DOUBTED - agreements[judged] / usual[judged]) / (DOUBTED - IGNORED)
    doubts[judged] = np.clip(shortfalls, 0, 1) * (counts / (counts + TOKENS_FOR_DOUBT))[judged]
    return doubts
