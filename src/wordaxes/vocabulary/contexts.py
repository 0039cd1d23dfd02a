"""Choose the contexts among the targets, with the user's own axes in and the unwanted ones out."""

from collections.abc import Sequence

from wordaxes.errors import InputError, counted, excerpt
from wordaxes.progress import log
from wordaxes.textfiles import read_json, write_json
from wordaxes.vocabulary.lists import read_word_counts, write_word_counts
from wordaxes.vocabulary.words import CLASSES, WordIndex, normalise


def find_own_axes(targets: str, own: str, keep: Sequence[str], drop: Sequence[str]) -> None:
    """A bare lemma keeps its most frequent class, and drops every class."""
    words = list(read_word_counts(targets))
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
    write_json(own, {"keep": sorted(kept), "drop": sorted(dropped)})


def choose_contexts(targets: str, own: str, contexts: str, count: int) -> None:
    kept, dropped = (set(read_json(own)[name]) for name in ("keep", "drop"))
    ranked = enumerate(read_word_counts(targets).items())
    chosen = [(w, n) for at, (w, n) in ranked if w in kept or (at < count and w not in dropped)]
    if not chosen:
        raise InputError("axes.drop leaves no context.\nDrop fewer, or raise vocabulary.contexts.")
    write_word_counts(contexts, chosen)


def read_kept(own: str, size: int = 0) -> list[str]:
    """The user's own axes, which must fit within `size`, if there is one."""
    kept = read_json(own)["keep"]
    if 0 < size < len(kept):
        raise InputError(
            f"axes.keep has {counted(len(kept), 'word')}, which don't fit in {size:,} axes.\n"
            "Keep fewer, or raise the sizes in models and bpso.sizes."
        )
    return kept
