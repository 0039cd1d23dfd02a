"""Choose the targets."""

from collections.abc import Collection, Iterable, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.corpus.vocabulary.corrections import UNCORRECTED, Corrections, EarlierWords
from wordaxes.corpus.vocabulary.lists import WordCounts
from wordaxes.corpus.vocabulary.phrases import word_of
from wordaxes.corpus.vocabulary.tally import ranked, sum_tallies
from wordaxes.corpus.vocabulary.words import CLASSES, LETTERS, OTHER, WordIndex, normalise
from wordaxes.errors import InputError, counted, listed
from wordaxes.progress import log

NAMES_SHOWN = 10


def fill_quotas(
    counts: Iterable[tuple[str, int]],
    quotas: Mapping[str, int],
    exclude: Collection[str],
    named: Collection[str],
) -> list[tuple[str, int]]:
    """The first words of each class, and the `named` ones, which use no quota.

    An untagged entry of `exclude` bars a lemma in every class.
    """
    room = {letter: quotas.get(name, 0) for name, letter in CLASSES.items()}
    barred = set(map(normalise, exclude))
    chosen = []
    for word, count in counts:
        if word in named:
            chosen.append((word, count))
        elif room.get(word[-1]) and word not in barred and word[:-2] not in barred:
            room[word[-1]] -= 1
            chosen.append((word, count))
    return chosen


def choose_vocabulary(
    tallies: Iterable[pa.Table],
    quotas: Mapping[str, int],
    min_count: int,
    exclude: Collection[str],
    include: Collection[str],
    phrases: Collection[str],
    corrections: Corrections = UNCORRECTED,
    earlier_words: EarlierWords | None = None,
) -> WordCounts:
    """Choose the words that get a vector. Those of an earlier model do, however rare they are."""
    total = sum_tallies(tallies)
    if pc.all(pc.ends_with(total["word"], OTHER), min_count=0).as_py():
        raise InputError(
            "The corpus has no noun, verb, adjective or adverb.\n"
            "If its tags are not Penn, TreeTagger, CLAWS or UPOS tags, map them in corpus.tags. If "
            "another column was taken for the tags, name the columns in corpus.columns."
        )
    hint = "It takes lemmas, such as man for men. Put terms of several words in vocabulary.phrases."
    named = _find(total, include, "include", hint)
    named |= _find(total, list(map(word_of, phrases)), "phrases", "Check their spelling.")
    named |= set(map(word_of, corrections.terms))
    barred = set(map(normalise, exclude))
    inherited = earlier_words.words if earlier_words else []
    named |= {word for word in inherited if word not in barred and word[:-2] not in barred}
    is_named = pc.is_in(total["word"], pa.array(named, pa.large_string()))
    common = ranked(total.filter(pc.or_(pc.greater_equal(total["count"], min_count), is_named)))
    counts = zip(common["word"].to_pylist(), common["count"].to_pylist(), strict=True)
    chosen = fill_quotas(counts, quotas, exclude, named)
    if not chosen:
        raise InputError(
            f"The corpus is too small: no word that may be a target occurs {min_count} times.\n"
            "Add text, or lower vocabulary.min_count, which can go down to 1."
        )
    log.info("%d targets out of %d distinct words", len(chosen), len(total))
    return dict(chosen)


def _find(total: pa.Table, entries: Collection[str], setting: str, advice: str) -> set[str]:
    """The corpus's word for each entry. An untagged one means its most frequent class."""
    spellings = {normalise(entry) for entry in entries}
    spellings |= {f"{spelling}-{letter}" for spelling in spellings for letter in LETTERS}
    among = pc.is_in(total["word"], pa.array(spellings, pa.large_string()))
    words = ranked(total.filter(among))["word"].to_pylist()
    index = WordIndex(words)
    rows = {entry: index.find(entry) for entry in entries}
    if absent := [entry for entry, row in rows.items() if row is None]:
        lacking, shown = counted(len(absent), "word"), ", ".join(listed(absent, NAMES_SHOWN))
        log.warning("The corpus lacks %s of vocabulary.%s: %s. %s", lacking, setting, shown, advice)
    # `will` is mostly an auxiliary, but whoever names it may mean the noun.
    inside = WordIndex(rest := [word for word in words if word[-1] != OTHER])
    also = {rest[row] for row in map(inside.find, entries) if row is not None}
    return also | {words[row] for row in rows.values() if row is not None}
