"""Mend a parser's wrong lemmas by a dictionary, in those ways that are measured to help."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from wordaxes.corpus.parsing.spacy_models import spacy_code
from wordaxes.corpus.vocabulary.dictionaries import dictionary_of
from wordaxes.corpus.vocabulary.plurals import Plurals
from wordaxes.corpus.vocabulary.readings import TokenSample
from wordaxes.corpus.vocabulary.words import CLASSES, OTHER, normalise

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
# How an infinitive ends, in the languages in which that tells a verb.
_INFINITIVES = {
    "de": "en ern eln ehn tun sein",
    "nl": "en aan ien oen ijn",
    "it": "re",
    "pl": "ć móc biec",
}
_INFINITIVES |= {
    "es": "ar er ir ír",
    "fr": "er ir ïr re",
    "pt": "ar er ir or ôr",
    "ru": "ть ться ти чь",
}
_WITH_PLURAL_IN_S = ("es", "fr", "nl", "pt")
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
    mender = _Mender(sample, language)
    for reading, (form, entry) in enumerate(zip(sample.forms, sample.entries, strict=True)):
        if entry[-1:] in CLASSES.values():
            now, reason = mender.entry_of(reading)
            if now != entry:
                yield Mend(form, entry, now, int(sample.counts[reading]), reason)


class _Mender:
    def __init__(self, sample: TokenSample, language: str) -> None:
        self._sample, self._language, self._dictionary = sample, language, dictionary_of(language)
        self._plurals = Plurals(sample, self._dictionary) if language == "en" else None
        self._forms = {form.lower() for form in sample.forms}

    def entry_of(self, reading: int) -> tuple[str, str]:
        """Give a reading's right entry, and the reason if that is another than it has."""
        form, entry = self._sample.forms[reading], self._sample.entries[reading]
        lemma, letter, reason = entry[:-2], entry[-1], "a pronoun is no part of the verb"
        if self._language == "fr" and form.startswith("-"):
            return f"{normalise(form)}-{OTHER}", "it is a pronoun after its verb"
        if self._plurals and letter == "n":
            return f"{self._plurals.singular_of(reading)}-n", "it is a plural"
        if self._language in _WITH_CLITICS and letter == "v":
            lemma = lemma.partition("_")[0] or lemma
        kind = "p" if letter == "n" and self._sample.is_name[reading] else letter
        lemma, reason = self._by_dictionary(form, lemma, kind) or (lemma, reason)
        return f"{lemma}-{letter}", reason

    def _by_dictionary(self, form: str, lemma: str, kind: str) -> tuple[str, str] | None:
        """Give a better lemma and the reason. The dictionary heeds letter case, but no class."""
        is_capital = kind == "p" or (self._language, kind) == ("de", "n")
        spelled = str.capitalize if is_capital else str.lower
        listed = normalise(self._dictionary.get(spelled(form), lemma))
        if listed == lemma or not (fault := self._fault_of(lemma, form, spelled)):
            return None
        is_plural = kind == "n" and lemma in (f"{listed}s", f"{listed}es")
        if is_plural and fault == UNCHANGED and self._language in _WITH_PLURAL_IN_S:
            return listed, fault
        if kind not in _CLASSES_MENDED[self._language][REASONS.index(fault)]:
            return None
        # The dictionary's lemma may be of another class, as `lieb` is for the verb `lieben`.
        if endings := tuple(_INFINITIVES.get(self._language, "").split()):
            was_verbal, is_verbal = lemma.endswith(endings), listed.endswith(endings)
            if kind == "v" and (not is_verbal or (was_verbal and fault == UNCHANGED)):
                return None
            if (
                kind != "v"
                and fault != INVENTED
                and is_verbal
                and not form.lower().startswith(listed)
            ):
                return None
        return listed, fault

    def _fault_of(self, lemma: str, form: str, spelled: Callable[[str], str]) -> str | None:
        if lemma == normalise(form):
            return UNCHANGED
        if (of_lemma := self._dictionary.get(spelled(lemma))) is None:
            return None if lemma in self._forms else INVENTED
        is_own_lemma = normalise(self._dictionary[spelled(form)]) == normalise(form)
        return None if is_own_lemma or normalise(of_lemma) == lemma else INFLECTED
