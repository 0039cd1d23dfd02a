"""Find a word's entries as people type it: `Insulin`, `insulin-n`, or a form such as `insulins`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Protocol
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.corpus.vocabulary.spelling import as_in
from wordaxes.corpus.vocabulary.words import LETTERS, marks_kept, normalise, split_word
from wordaxes.errors import InputError

# An entry is taken for a parser's slip if its spelling is this many times as often something else.
STRAY = 20


class Lexicon(Protocol):
    """Words that can be looked up: a model's, or those of a corpus's index."""

    words: list[str]
    frequencies: NDArray[np.int64]

    @property
    def rows(self) -> dict[str, int]: ...

    @property
    def forms(self) -> Mapping[str, Sequence[int]]:
        """The rows of each form's words, the likeliest first. -1 is a token that is none."""

    @property
    def language(self) -> str: ...


class Vocabulary:
    """A lexicon that needs no model."""

    def __init__(
        self, counts: WordCounts, forms: Mapping[str, Sequence[int]], language: str = ""
    ) -> None:
        self.words, self.rows = list(counts), rows_of(counts)
        self.frequencies = np.array(list(counts.values()), np.int64)
        self.forms, self.language = forms, language


_LEAST_COUNTS: WeakKeyDictionary[Lexicon, dict[str, int]] = WeakKeyDictionary()


def spelled(lexicon: Lexicon, typed: str) -> str:
    """What was typed, as this vocabulary spells its words and forms."""
    if typed.isascii() and "I" not in typed:
        return normalise(typed)
    kept = marks_kept(as_in(lexicon.language, typed))
    entries = (kept, *(f"{kept}-{letter}" for letter in LETTERS))
    is_known = any(entry in lexicon.rows for entry in entries) or kept in lexicon.forms
    return kept if is_known else normalise(kept)


def known_readings(lexicon: Lexicon, typed: str) -> list[int]:
    """The rows that this may mean, the likeliest first. A lemma outranks a form, unless stray."""
    if not isinstance(typed, str):
        raise InputError(f"A word is wanted here, not a {type(typed).__name__}.\nGive it as text.")
    word = spelled(lexicon, typed)
    if word in lexicon.rows:
        return [lexicon.rows[word]]
    tagged = (f"{word}-{letter}" for letter in LETTERS)
    if rows := sorted(lexicon.rows[entry] for entry in tagged if entry in lexicon.rows):
        if typed.islower() and (singular := _singular_of(lexicon, word, rows[0])) is not None:
            return [singular, *rows]
        usual = lexicon.forms.get(word, rows)[0]
        if usual in rows or not _is_stray(lexicon, word, rows, usual):
            return rows
        if usual < 0:
            return []
    form, letter = split_word(word)
    # A stored model may have its forms with a curly apostrophe.
    for spelling in (word, word.replace("'", "’"), form):
        rows = [row for row in lexicon.forms.get(spelling, []) if row >= 0]
        if spelling == form and letter:
            rows = [row for row in rows if lexicon.words[row][-1] == letter]
        if rows:
            return rows
    return []


def _singular_of(lexicon: Lexicon, spelling: str, row: int) -> int | None:
    """Whoever types `states` means the commoner noun, and not the `States` of a name."""
    if lexicon.words[row][-1] != "n":
        return None
    nouns = (own for own in lexicon.forms.get(spelling, ()) if lexicon.words[own][-1] == "n")
    return next((own for own in nouns if 0 <= own < row), None)


def _is_stray(lexicon: Lexicon, spelling: str, rows: list[int], usual: int) -> bool:
    """Parsers leave the plural in `Olympic Games`, which makes a noun `games` beside `game`."""
    if usual >= 0 and lexicon.words[usual][-1] == lexicon.words[rows[0]][-1] == "n":
        return True
    return _least_counts(lexicon)[spelling] >= STRAY * lexicon.frequencies[rows].sum()


def _least_counts(lexicon: Lexicon) -> dict[str, int]:
    """Forms are listed by the counts of their usual readings, which are not stored. So one is at
    least as frequent as the next that is the only form of its word."""
    if lexicon not in _LEAST_COUNTS:
        spellings, least, counts = Counter(chain(*lexicon.forms.values())), 0, {}
        for form, (row, *_) in reversed(list(lexicon.forms.items())):
            least = lexicon.frequencies[row] if row >= 0 and spellings[row] == 1 else least
            counts[form] = least
        _LEAST_COUNTS[lexicon] = counts
    return _LEAST_COUNTS[lexicon]
