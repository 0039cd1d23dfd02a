"""What a word is: `lemma-pos`, such as `insulin-n`."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

import numpy as np

from wordaxes.arrays import Ids
from wordaxes.corpus.text.languages import UNSPACED
from wordaxes.corpus.vocabulary.spelling import folded, lowered, stem_of

CLASSES = {"noun": "n", "verb": "v", "adjective": "j", "adverb": "r"}
# The letter of a token outside these. It goes by its form, and is a target only on request.
OTHER = "o"
LETTERS = (*CLASSES.values(), OTHER)
CLASS_NAMES = (*CLASSES, "other")
NO_LEMMA = ("", "_", "<unknown>")
_NUMBERS = ("@card@", "@ord@")
_TAGGED = re.compile(r"(.+)-([nvjro])")
# Parsers disagree on where tokens end in `Crohn's` and `COVID-19`, so terms are matched in smaller
# parts. A hyphen is none of them, and so counts as a space.
_ATOM = re.compile(rf"[^\W_{UNSPACED}]+|[^\s_-]")

Atoms = tuple[str, ...]


def normalise(text: str) -> str:
    return "_".join(folded(text).split())


def marks_kept(text: str) -> str:
    """A stored model may have words with their optional marks."""
    return "_".join(lowered(text).split())


def atoms_of(text: str) -> Atoms:
    return tuple(_ATOM.findall(folded(text)))


def lemma_of(lemma: str, letter: str = OTHER) -> str | None:
    """The lemma as words spell it, or None if it can't make a word."""
    if lemma.isascii() and lemma.isalpha():
        return lemma.lower()
    lemma = normalise(stem_of(lemma, inflects=letter in "vj"))
    return lemma if lemma not in _NUMBERS and any(map(str.isalpha, lemma)) else None


def class_of(tag: str, tags: Mapping[str, str]) -> str | None:
    """The class that `corpus.tags` gives a tag. Of several matching patterns the longest wins."""
    matching = [pattern for pattern in tags if fnmatchcase(tag.strip().upper(), pattern.upper())]
    if not matching:
        return None
    longest = max(matching, key=lambda text: (len(text.replace("*", "")), -len(text), text))
    return tags[longest]


def classes_of(names: Iterable[str], tags: Mapping[str, str]) -> Ids:
    """The place among `CLASS_NAMES` of each of these tags' classes."""
    places = {name: place for place, name in enumerate(CLASSES)}
    return np.array(
        [places.get(class_of(tag, tags) or "", len(CLASSES)) for tag in names], np.int32
    )


def split_word(word: str) -> tuple[str, str | None]:
    """The lemma and the class's letter, which is None for an untagged word."""
    match = _TAGGED.fullmatch(word)
    return (match[1], match[2]) if match else (word, None)


def respelled(word: str, spellings: Mapping[str, str]) -> str:
    """`color-n` for `colour-n`, if `spellings` maps the one lemma to the other."""
    lemma, letter = split_word(word)
    return spellings.get(lemma, lemma) + (f"-{letter}" if letter else "")


class WordIndex:
    """Finds a word as people write it in a list that has the most frequent first."""

    def __init__(self, words: Iterable[str]) -> None:
        self._rows = {word: row for row, word in enumerate(words)}
        for word, row in list(self._rows.items()):
            self._rows.setdefault(word if word.isascii() else normalise(word), row)
        self._lemmas: dict[str, int] = {}
        for word, row in self._rows.items():
            self._lemmas.setdefault(split_word(word)[0], row)

    def find(self, word: str) -> int | None:
        """An untagged word means the most frequent one with that lemma."""
        usual = normalise(word)
        # Turkish, put in lower case by other rules, has İ as i and a dot, and I as i.
        turkish = re.sub("^i(?!\u0307)(?=..)", "ı", usual).replace("i\u0307", "i")
        for spelling in (marks_kept(word), usual, turkish):
            if (row := self._rows.get(spelling, self._lemmas.get(spelling))) is not None:
                return row
        return None
