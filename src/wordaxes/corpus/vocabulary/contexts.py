"""Choose the contexts among the targets, with the words that the user keeps and drops."""

from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from wordaxes.corpus.vocabulary.lists import WordCounts
from wordaxes.corpus.vocabulary.words import LETTERS, WordIndex, normalise
from wordaxes.errors import InputError, counted, excerpt, listed
from wordaxes.progress import log


class KeepAndDrop(NamedTuple):
    """The targets that `axes.keep`, `axes.drop` and, by label, `axes.define` name."""

    keep: Sequence[str] = ()
    drop: Sequence[str] = ()
    define: Mapping[str, Sequence[str]] = {}

    def kept_within(self, size: int) -> Sequence[str]:
        """A `size` of 0 is no limit."""
        if 0 < size < len(self.keep):
            raise InputError(
                f"axes.keep has {counted(len(self.keep), 'word')}, which don't fit in {size:,} "
                "axes.\nKeep fewer, or raise the sizes in models and bpso.sizes."
            )
        return self.keep


def find_keep_and_drop(
    targets: WordCounts,
    keep: Sequence[str],
    drop: Sequence[str],
    define: Mapping[str, Sequence[str]] | None = None,
) -> KeepAndDrop:
    """A bare lemma means its most frequent class, but drops every class."""
    words, dropped = list(targets), set()
    index = WordIndex(words)

    def find(setting: str, entry: str) -> str:
        if (row := index.find(entry)) is None:
            raise InputError(
                f"axes.{setting} has {excerpt(entry)}, which is not among the corpus's targets.\n"
                "Give its lemma. If it is rare add it to vocabulary.include, and if it is a term, "
                "to vocabulary.phrases."
            )
        return words[row]

    kept = {find("keep", entry) for entry in keep}
    lists = (define or {}).items()
    defined = {label: list(dict.fromkeys(find("define", w) for w in own)) for label, own in lists}
    if word := next((label for label in defined if label in targets), None):
        raise InputError(f"axes.define has the label {word}, which is a word.\nChoose another.")
    for entry in drop:
        word = normalise(entry)
        of_lemma = {word, *(f"{word}-{letter}" for letter in LETTERS)}.intersection(words)
        if not of_lemma:
            log.warning("axes.drop has %s, which is no target. Give its lemma.", excerpt(entry))
        dropped |= of_lemma
    named = {"keep": kept, "drop": dropped, "define": set(chain(*defined.values()))}
    for first, second in combinations(named, 2):
        if both := named[first] & named[second]:
            raise InputError(f"axes.{first} and axes.{second} both have {min(both)}.\nRemove one.")
    return KeepAndDrop(sorted(kept), sorted(dropped), defined)


def choose_contexts(
    targets: WordCounts,
    keep_and_drop: KeepAndDrop,
    count: int,
    earlier_axes: Sequence[str] = (),
) -> WordCounts:
    """Choose the words that can be axes. Those that were an earlier model's axes stay so."""
    kept, dropped = set(keep_and_drop.keep), set(keep_and_drop.drop)
    kept.update(earlier_axes)
    if absent := [word for word in earlier_axes if word not in targets]:
        log.warning(
            "The corpus lacks the words of %s of axes.from, which are left out: %s.",
            counted(len(absent), "axis", "axes"),
            ", ".join(listed(absent, 5)),
        )
    ranked = enumerate(targets.items())
    chosen = {w: n for at, (w, n) in ranked if w in kept or (at < count and w not in dropped)}
    if not chosen:
        raise InputError("axes.drop leaves no context.\nDrop fewer, or raise vocabulary.contexts.")
    return chosen
