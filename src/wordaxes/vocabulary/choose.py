"""Choose the targets and the contexts."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import pyarrow.compute as pc

from wordaxes.errors import InputError
from wordaxes.progress import log
from wordaxes.vocabulary.lists import write_word_counts
from wordaxes.vocabulary.tally import sum_tallies
from wordaxes.vocabulary.words import CLASSES, normalise, split_word


def fill_quotas(
    ranked: Iterable[tuple[str, int]], quotas: Mapping[str, int], exclude: Collection[str]
) -> list[tuple[str, int]]:
    """The first words of each class. An untagged entry of `exclude` bars a lemma in every class."""
    room = {letter: quotas.get(name, 0) for name, letter in CLASSES.items()}
    barred = set(map(normalise, exclude))
    chosen = []
    for word, count in ranked:
        if room[word[-1]] and word not in barred and split_word(word)[0] not in barred:
            room[word[-1]] -= 1
            chosen.append((word, count))
    return chosen


def choose_vocabulary(
    tallies: Sequence[str],
    targets: str,
    contexts: str,
    quotas: Mapping[str, int],
    context_count: int,
    min_count: int,
    exclude: Collection[str],
) -> None:
    total = sum_tallies(tallies)
    if not len(total):
        raise InputError(
            "The corpus has no noun, verb, adjective or adverb.\n"
            "If its tags are not Penn, TreeTagger or UPOS tags, map them in corpus.tags. Three "
            "columns must be word, tag, lemma, and six word, lemma, tag, index, head, relation."
        )
    common = total.filter(pc.field("count") >= min_count)
    ranked = zip(common["word"].to_pylist(), common["count"].to_pylist(), strict=True)
    chosen = fill_quotas(ranked, quotas, exclude)
    if not chosen:
        raise InputError(
            f"The corpus is too small: no word that may be a target occurs {min_count} times.\n"
            "Add text, or lower vocabulary.min_count, which can go down to 1."
        )
    write_word_counts(targets, chosen)
    write_word_counts(contexts, chosen[:context_count])
    log.info("%d targets out of %d distinct words", len(chosen), len(total))
