"""Mend a parser's wrong lemmas by a dictionary, in those ways that are measured to help."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wordaxes.corpus.parsing.spacy_models import spacy_code
from wordaxes.corpus.vocabulary.dictionaries import dictionary_of
from wordaxes.corpus.vocabulary.plurals import Plurals
from wordaxes.corpus.vocabulary.readings import TokenSample
from wordaxes.corpus.vocabulary.words import CLASSES, normalise

# Raise it when the rules change so that kept themes should no longer hold on to earlier mends.
RULES_VERSION = 1
INVENTED, UNCHANGED, INFLECTED = REASONS = (
    "the parser's lemma is no word",
    "the parser left it inflected",
    "the parser's lemma is itself inflected",
)
# For each of those faults, the classes in which the dictionary's lemma is taken, with p for names.
# They are those in which it gains on the development part of a treebank: benchmarks/treebanks.py.
_CLASSES_MENDED = {
    "da": ("nvj", "v", "n"),
    "de": ("nv", "v", ""),
    "el": ("nvjp", "nvjp", ""),
    "en": ("v", "", ""),
    "es": ("nvj", "vj", "j"),
    "fi": ("nvjrp", "nvjp", "v"),
    "fr": ("nvj", "vj", ""),
    "hr": ("", "jp", ""),
    "it": ("v", "v", ""),
    "lt": ("nvj", "nvjp", "j"),
    "nb": ("nvj", "", "nj"),
    "nl": ("nv", "", "j"),
    "pl": ("nvjp", "nvjp", "njp"),
    "pt": ("v", "v", ""),
    "ro": ("nvj", "v", "n"),
    "ru": ("", "nvj", "nj"),
    "sl": ("nvjp", "vjp", "nj"),
    "sv": ("nvj", "v", ""),
}
# Their models put a verb's pronouns into its lemma, after a space.
_WITH_CLITICS = ("es", "it", "pl", "pt")


class Mend(NamedTuple):
    form: str
    was: str
    now: str
    tokens: int
    reason: str


def find_mends(sample: TokenSample, language: str) -> Iterator[Mend]:
    if (language := spacy_code(language)) not in _CLASSES_MENDED or not sample.forms:
        return
    dictionary = dictionary_of(language)
    plurals = Plurals(sample, dictionary) if language == "en" else None
    for reading, (form, entry) in enumerate(zip(sample.forms, sample.entries, strict=True)):
        lemma, letter, reason = entry[:-2], entry[-1:], ""
        if letter not in CLASSES.values():
            continue
        if language in _WITH_CLITICS and letter == "v" and "_" in lemma:
            lemma, reason = lemma.partition("_")[0], "a pronoun is no part of the verb"
        if plurals and letter == "n":
            lemma, reason = plurals.singular_of(reading), "it is a plural"
        else:
            kind = "p" if letter == "n" and sample.is_name[reading] else letter
            lemma, reason = _by_dictionary(form, lemma, kind, language, dictionary) or (
                lemma,
                reason,
            )
        if lemma and lemma != entry[:-2]:
            yield Mend(form, entry, f"{lemma}-{letter}", int(sample.counts[reading]), reason)


def _by_dictionary(
    form: str, lemma: str, kind: str, language: str, dictionary: Mapping[str, str]
) -> tuple[str, str] | None:
    """Give a better lemma and the reason. The dictionary has no classes, but heeds letter case."""
    spelled = str.capitalize if kind == "p" or (language, kind) == ("de", "n") else str.lower
    if not (listed := dictionary.get(spelled(form))) or normalise(listed) == lemma:
        return None
    if (of_lemma := dictionary.get(spelled(lemma))) is None:
        fault = INVENTED
    elif lemma == normalise(form):
        fault = UNCHANGED
    elif normalise(of_lemma) != lemma:
        fault = INFLECTED
    else:
        return None
    is_mended = kind in _CLASSES_MENDED[language][REASONS.index(fault)]
    return (normalise(listed), fault) if is_mended else None
