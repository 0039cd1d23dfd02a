"""Choose the contexts among the targets, with the words that the user keeps and drops."""

from collections.abc import Sequence
from typing import NamedTuple

from wordaxes.errors import InputError, counted, excerpt
from wordaxes.progress import log
from wordaxes.vocabulary.lists import WordCounts
from wordaxes.vocabulary.words import CLASSES, WordIndex, normalise


class KeepAndDrop(NamedTuple):
    """The targets that `axes.keep` and `axes.drop` name."""

    keep: Sequence[str] = ()
    drop: Sequence[str] = ()

    def kept_within(self, size: int) -> Sequence[str]:
        """A `size` of 0 is no limit."""
        if 0 < size < len(self.keep):
            raise InputError(
                f"axes.keep has {counted(len(self.keep), 'word')}, which don't fit in {size:,} "
                "axes.\nKeep fewer, or raise the sizes in models and bpso.sizes."
            )
        return self.keep


def find_keep_and_drop(
    targets: WordCounts, keep: Sequence[str], drop: Sequence[str]
) -> KeepAndDrop:
    """A bare lemma keeps its most frequent class, and drops every class."""
    words = list(targets)
    index, kept, dropped = WordIndex(words), set(), set()
    for entry in keep:
        if (row := index.find(entry)) is None:
            raise InputError(
                f"axes.keep has {excerpt(entry)}, which is not among the corpus's targets.\n"
                "Give its lemma. If it is rare add it to vocabulary.include, and if it is a term, "
                "to vocabulary.phrases."
            )
        kept.add(words[row])
    for entry in drop:
        word = normalise(entry)
        found = {word, *(f"{word}-{letter}" for letter in CLASSES.values())}.intersection(words)
        if not found:
            log.warning("axes.drop has %s, which is no target. Give its lemma.", excerpt(entry))
        dropped |= found
    if both := kept & dropped:
        raise InputError(f"axes.keep and axes.drop both have {min(both)}.\nRemove it from one.")
    return KeepAndDrop(sorted(kept), sorted(dropped))


def choose_contexts(targets: WordCounts, keep_and_drop: KeepAndDrop, count: int) -> WordCounts:
    kept, dropped = map(set, keep_and_drop)
    ranked = enumerate(targets.items())
    chosen = {w: n for at, (w, n) in ranked if w in kept or (at < count and w not in dropped)}
    if not chosen:
        raise InputError("axes.drop leaves no context.\nDrop fewer, or raise vocabulary.contexts.")
    return chosen
