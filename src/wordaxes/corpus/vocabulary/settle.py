"""Settle what counts as which word, before any is counted: mended lemmas, and found terms."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from wordaxes.corpus.vocabulary.corrections import Corrections, EarlierWords, is_mended, keys_of
from wordaxes.corpus.vocabulary.mending import RULES_VERSION, Mend, find_mends
from wordaxes.corpus.vocabulary.phrases import word_of
from wordaxes.corpus.vocabulary.readings import TokenSample, portions_of, sample_of
from wordaxes.corpus.vocabulary.spelling import DOTLESS
from wordaxes.corpus.vocabulary.terms import Term, find_terms
from wordaxes.corpus.vocabulary.words import normalise
from wordaxes.errors import counted, listed
from wordaxes.progress import NOTICE, log

NAMES_SHOWN = 3


class Settled(NamedTuple):
    corrections: Corrections
    mends: list[Mend]
    terms: list[Term]


def settle_words(
    shards: Sequence[Path],
    tags: Mapping[str, str],
    unmended: Sequence[str] | None,
    lemmas: Mapping[str, str],
    pruned: Sequence[str] | None,
    language: str = "",
    earlier_words: EarlierWords | None = None,
) -> Settled:
    """Mend lemmas but in the `unmended` batches, and find terms but those that are `pruned`.

    Where either is None, that is not done at all. `lemmas` are the user's own corrections. A form
    that an earlier model knew is read as it was there, and that model's terms are the terms.
    """
    to_mend = [] if unmended is None else [shard for shard in shards if is_mended(shard, unmended)]
    casing, mended = language if language in DOTLESS else "", dict[str, dict[str, str]]()
    mends = _summed(
        mend
        for portion in portions_of(to_mend)
        for mend in find_mends(sample_of(portion, tags, casing), language)
    )
    if earlier_words and to_mend:
        mends = _as_before(mends, earlier_words)
    own = {normalise(key): normalise(value) for key, value in lemmas.items()}
    for mend in mends:
        mended.setdefault(mend.form, {})[mend.was] = mend.now
    corrections = Corrections(mended, list(unmended or ()), own, rules=RULES_VERSION)
    mends = [mend for mend in mends if corrections.entry_of(mend.form, mend.was) != mend.was]
    if mends:
        first = ", ".join(f"{mend.form} is {mend.now}" for mend in mends[:NAMES_SHOWN])
        log.log(
            NOTICE,
            "Mended the lemmas of %s: %s. results/vocabulary/lemmas.tsv has all.",
            counted(len(mends), "form"),
            first,
        )

    terms: list[Term] = []
    if own or pruned is not None:
        sample = sample_of(portions_of(shards)[0], tags, casing)
        _check_lemmas(sample, corrections)
        terms = [] if pruned is None else _terms(sample, corrections, pruned, earlier_words)
    return Settled(corrections._replace(terms=sorted(term.term for term in terms)), mends, terms)


def _summed(mends: Iterable[Mend]) -> list[Mend]:
    """Join the mends of one form and entry, and put the most frequent first."""
    joined: dict[tuple[str, str], Mend] = {}
    for mend in mends:
        if (first := joined.setdefault(mend[:2], mend)) is not mend:
            joined[mend[:2]] = first._replace(tokens=first.tokens + mend.tokens)
    return sorted(joined.values(), key=lambda mend: (-mend.tokens, mend))


def _as_before(mends: list[Mend], earlier: EarlierWords) -> list[Mend]:
    """Take the earlier mends, and of the present `mends` only those of new forms.

    Mends by earlier rules give way, except that no word is taken from a theme's label.
    """
    mended, again = earlier.mended or {}, {mend[:3]: mend for mend in mends}
    before = [(form, *entries) for form in mended for entries in mended[form].items()]
    if earlier.rules < RULES_VERSION:
        kept, made = set(earlier.in_labels), set(before)
        return [mend for mend in mends if mend.was not in kept or mend[:3] in made]
    known = {*earlier.forms, *map(normalise, mended)}
    return [again.get(key) or Mend(*key, 0, "the earlier themes have it so") for key in before] + [
        mend for mend in mends if normalise(mend.form) not in known
    ]


def _check_lemmas(sample: TokenSample, corrections: Corrections) -> None:
    unused = set(corrections.lemmas)
    for form, entry in zip(sample.forms, sample.entries, strict=True):
        if entry:
            mended = corrections.mended.get(form, {}).get(entry, entry)
            unused.difference_update(keys_of(form, entry), keys_of(form, mended))
    if unused:
        log.warning(
            "vocabulary.lemmas has %s, which no token that was looked at is. Name a lemma, or a "
            "form with the letter of its class, as in leaves-n.",
            ", ".join(listed(sorted(unused), 10)),
        )


def _terms(
    sample: TokenSample,
    corrections: Corrections,
    pruned: Sequence[str],
    earlier: EarlierWords | None,
) -> list[Term]:
    readings = zip(sample.forms, sample.entries, strict=True)
    entries = [entry and corrections.entry_of(form, entry) for form, entry in readings]
    barred = set(map(word_of, pruned))
    terms = find_terms(sample, entries)
    if earlier and earlier.terms:
        before, again = set(earlier.terms), {term.term for term in terms}
        terms = [term for term in terms if term.term in before]
        terms += [Term(term, 0, 0, 0.0) for term in sorted(before - again)]
    terms = [term for term in terms if word_of(term.term) not in barred]
    log.log(
        NOTICE,
        "Found %s, which results/vocabulary/phrases.tsv lists. To count one as its separate "
        "words, add it to vocabulary.exclude.",
        counted(len(terms), "term"),
    )
    return terms
