"""Find a parser's wrong lemmas, by the corpus's own evidence. Nothing here knows any language.

The corpus shows which endings inflect, such as `xes` for `x`. By those, a form has rival lemmas.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from wordaxes.arrays import Array, Floats
from wordaxes.corpus.vocabulary.readings import TokenSample
from wordaxes.corpus.vocabulary.words import CLASSES, normalise

# An ending must be seen in so many other words, and a form or a rival lemma so many times.
FEWEST_WORDS, FEWEST_TOKENS = 2, 3
LONGEST_ENDING, SHORTEST_STEM = 5, 3
# Words within so many tokens are about the same thing.
NEAR = 200
# One count is taken for next to nothing beside another that is so many times as great.
FAR_MORE = 10

Ending = tuple[str, str, str]


class Mend(NamedTuple):
    form: str
    was: str
    now: str
    # In the sample.
    tokens: int
    reason: str


def find_mends(sample: TokenSample) -> list[Mend]:
    """The most frequent come first."""
    return sorted(_Mender(sample).mends(), key=lambda mend: (-mend.tokens, mend))


class _Mender:
    def __init__(self, sample: TokenSample) -> None:
        self._sample = sample
        # The readings of each form in lower case, by their entries.
        self._readings: dict[tuple[str, str], list[int]] = defaultdict(list)
        for reading, (form, entry) in enumerate(zip(sample.forms, sample.entries, strict=True)):
            if entry[-1:] in CLASSES.values():
                self._readings[normalise(form), entry].append(reading)
        self._readings = dict(self._readings)
        attested = (pair for pair in self._readings if self._count(*_plain(pair[1])))
        # How many words show each ending, and the plain endings of each inflected one.
        self._words = Counter(_ending(*pair) for pair in attested if pair[0] != pair[1][:-2])
        self._endings: dict[tuple[str, str], list[str]] = defaultdict(list)
        for inflected, plain, letter in self._words:
            self._endings[inflected, letter].append(plain)

    def mends(self) -> Iterator[Mend]:
        better: dict[tuple[str, str], tuple[str, str]] = {}
        for form, entry in self._readings:
            is_inflected = form != entry[:-2] and self._count(form, entry) >= FEWEST_TOKENS
            if is_inflected and (choice := self._better_lemma(form, entry)):
                better[form, entry] = choice
                yield from self._of(self._readings[form, entry], *choice)
        for form, entry in self._readings:
            if form == entry[:-2] and entry.endswith("-n"):
                yield from self._left_inflected(form, entry, better)

    def _better_lemma(self, form: str, entry: str) -> tuple[str, str] | None:
        """As `tax` is for `taxes`, which was given `taxis`."""
        own = self._count(*_plain(entry))
        for rival in self._rivals(form, entry):
            ours, theirs = self._nearness(form, entry, rival), self._nearness(form, entry, entry)
            rival_count = self._count(*_plain(rival))
            is_unseen = FAR_MORE * own < min(self._count(form, entry), rival_count)
            if is_unseen and ours.excess > max(theirs.excess, 0):
                return rival, f"{entry[:-2]} hardly occurs, and {rival[:-2]} does"
            if ours.excess > 2 * max(theirs.excess, 0) + 3 * np.sqrt(ours.expected + 1):
                return rival, f"it stands near {rival[:-2]}, and not {entry[:-2]}"
            usual, unusual = (self._words[_ending(form, lemma)] for lemma in (rival, entry))
            is_regular = usual > FAR_MORE * unusual and rival_count >= self._count(form, entry)
            if is_regular and theirs.excess - ours.excess < np.sqrt(theirs.expected + 1):
                return (
                    rival,
                    f"its ending is regular for {rival[:-2]}, and nothing speaks against it",
                )
        return None

    def _left_inflected(
        self, form: str, entry: str, better: dict[tuple[str, str], tuple[str, str]]
    ) -> Iterator[Mend]:
        """A noun that was taken for its own lemma, as `contexts` and `Americans` may be."""
        for rival in self._rivals(form, entry)[:1]:
            mended = (pair for pair in better if pair[0] == form and better[pair][0] == rival)
            elsewhere = self._count(form, rival) + sum(self._count(*pair) for pair in mended)
            for reading in self._readings[form, entry]:
                written, tokens = self._sample.forms[reading], self._sample.counts[reading]
                # `species` is commoner than `specie`, and so a word of its own.
                is_rarer = elsewhere + tokens < self._count(*_plain(rival))
                if written.islower() and is_rarer and FAR_MORE * elsewhere >= tokens:
                    yield from self._of([reading], rival, "it has that lemma elsewhere")
                elif written.istitle() and tokens >= FEWEST_TOKENS:
                    is_common = FAR_MORE * self._count(*_plain(rival)) >= tokens
                    if is_common and self._inflectedness[reading] > 0:
                        yield from self._of([reading], rival, "it is used as inflected nouns are")

    def _rivals(self, form: str, entry: str) -> list[str]:
        """The other entries that the form may be of, with the most usual ending first."""
        rivals, letter = {}, entry[-1]
        for cut in range(max(len(form) - LONGEST_ENDING, SHORTEST_STEM - 1), len(form)):
            for plain in self._endings.get((form[cut:], letter), ()):
                rival = f"{form[:cut]}{plain}-{letter}"
                words = self._words[form[cut:], plain, letter] - ((form, rival) in self._readings)
                is_attested = self._count(*_plain(rival)) >= FEWEST_TOKENS
                if words >= FEWEST_WORDS and is_attested and rival != entry:
                    rivals[rival] = words
        return sorted(rivals, key=lambda rival: (-rivals[rival], rival))

    def _nearness(self, form: str, entry: str, lemma: str) -> "_Nearness":
        """How many of a form's tokens have the plain form of a lemma near them."""
        tokens, others = self._places(form, entry), self._places(*_plain(lemma))
        near = others.searchsorted(tokens + NEAR) > others.searchsorted(tokens - NEAR)
        covered = np.minimum(np.diff(others, prepend=-2 * NEAR), 2 * NEAR).sum()
        expected = len(tokens) * min(covered / len(self._sample.readings), 1)
        return _Nearness(near.sum() - expected, expected)

    @cached_property
    def _inflectedness(self) -> Floats:
        """For each reading, the mean log odds that its next neighbours are those of an inflected
        noun, and not of a name. This is naive Bayes."""
        sample, kinds = self._sample, np.zeros(len(self._sample.forms), np.int8)
        for (form, entry), readings in self._readings.items():
            if entry.endswith("-n") and form != entry[:-2]:
                kinds[readings] = 1
            elif entry.endswith("-n") and not self._rivals(form, entry):
                kinds[[reading for reading in readings if sample.forms[reading].istitle()]] = 2
        kinds, sums = kinds[sample.readings], np.zeros(len(sample.forms))
        forms = sample.folded_forms()
        for neighbours in (np.roll(forms, 1), np.roll(forms, -1)):
            inflected, names = (
                np.bincount(neighbours[kinds == k], None, forms.max() + 1) for k in (1, 2)
            )
            usual = 1 / (inflected.sum() + names.sum() + 1)
            odds = np.log(
                (inflected / (inflected.sum() + 1) + usual) / (names / (names.sum() + 1) + usual)
            )
            sums += np.bincount(sample.readings, odds[neighbours], len(sums))
        return sums / np.maximum(sample.counts, 1)

    def _count(self, form: str, entry: str) -> int:
        return sum(self._sample.counts[own] for own in self._readings.get((form, entry), ()))

    def _places(self, form: str, entry: str) -> Array:
        order, edges = self._by_reading
        lists = [
            order[edges[own] : edges[own + 1]] for own in self._readings.get((form, entry), ())
        ]
        return np.sort(np.concatenate([order[:0], *lists]))

    @cached_property
    def _by_reading(self) -> tuple[Array, Array]:
        return np.argsort(self._sample.readings), np.append(0, self._sample.counts.cumsum())

    def _of(self, readings: list[int], rival: str, reason: str) -> Iterator[Mend]:
        forms, entries, counts = self._sample[:3]
        return (Mend(forms[own], entries[own], rival, int(counts[own]), reason) for own in readings)


class _Nearness(NamedTuple):
    excess: float
    # By chance.
    expected: float


def _plain(entry: str) -> tuple[str, str]:
    """The form that is the entry's own lemma, with the entry."""
    return entry[:-2], entry


def _ending(form: str, entry: str) -> Ending:
    """How the two end, and the class. What is merely added goes with the letter before it, or the
    `es` of `boxes` would make `plan` a rival for `planes`."""
    pairs = zip(form, entry[:-2], strict=False)
    shared = len(list(takewhile(lambda letters: letters[0] == letters[1], pairs)))
    cut = max(shared - 1, 0) if shared == len(entry[:-2]) else shared
    return form[cut:], entry[cut:-2], entry[-1]
