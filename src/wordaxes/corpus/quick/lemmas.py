"""A form's lemma: the one that the sample gives it, or else as the forms that end like it have."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

LONGEST_ENDING, FEWEST_FORMS = 6, 2


class LemmaRule(NamedTuple):
    lowers: bool
    removes: str
    adds: str


class Lemmas(NamedTuple):
    # By a tag and a form, and by a tag, a letter case and an ending.
    known: dict[str, str]
    changes: dict[str, LemmaRule]

    def of(self, form: str, tag: str) -> str:
        if lemma := self.known.get(f"{tag} {form}"):
            return lemma
        if lemma := self.known.get(f"{tag} {form.lower()}"):
            return lemma
        for ending in _endings(form, tag):
            if change := self.changes.get(ending):
                lowers, removes, adds = change
                word = form.lower() if lowers else form
                if word.endswith(removes) and len(word) > len(removes):
                    return word.removesuffix(removes) + adds
        return form


def learn_lemmas(counted: Iterable[tuple[str, str, str, int]]) -> Lemmas:
    """From each form, tag and lemma with its tokens. Each distinct form has one vote."""
    known = {(form, tag): lemma for form, tag, lemma, _ in sorted(counted, key=lambda r: r[::-1])}
    votes = defaultdict[str, Counter[LemmaRule]](Counter)
    for (form, tag), lemma in known.items():
        word = form.lower() if (lowers := lemma == lemma.lower()) else form
        shared = sum(takewhile(bool, map(eq, word, lemma)))
        change = LemmaRule(lowers, word[shared:], lemma[shared:])
        for ending in _endings(form, tag):
            votes[ending][change] += 1
    winners = {ending: own.most_common(1)[0] for ending, own in votes.items()}
    changes = {ending: change for ending, (change, n) in winners.items() if n >= FEWEST_FORMS}
    return Lemmas({f"{tag} {form}": lemma for (form, tag), lemma in known.items()}, changes)


def _endings(form: str, tag: str) -> Iterator[str]:
    """The longest first, down to none."""
    start, word = f"{tag} {'X' if form[:1].isupper() else 'x'} ", form.lower()
    for length in range(min(len(word) - 1, LONGEST_ENDING), -1, -1):
        yield start + word[len(word) - length :]
