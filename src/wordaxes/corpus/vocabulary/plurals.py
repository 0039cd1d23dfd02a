"""Find the singular of an English noun, where a parser has missed it or made one up."""

import re
from collections.abc import Mapping

import numpy as np

from wordaxes.corpus.text.typeset import word_frequencies
from wordaxes.corpus.vocabulary.readings import TokenSample
from wordaxes.corpus.vocabulary.words import normalise

# The dictionary takes these for verbs.
_WITH_F = re.compile(
    r"(.*(?:lea|loa|shea|thie|hal|cal|el|wol|scar|whar|hoo|dwar))ves|(.*(?:kni|wi|^li))ves"
)
_NOT_BY_S = re.compile(r".*(men|children|feet|teeth|mice|geese|oxen)|.{4,}(a|ae|i)")
_TITLES = set(
    """
    mr mrs miss ms dr sir lord lady madame aunt uncle captain colonel major general admiral judge
    justice president secretary senator governor professor
    """.split()
)
# A word is someone's name if this share of its tokens follow a title.
TITLED = 0.1
# A form is a word of its own, as `politics` is, if it is so many times as common as its singular.
FAR_COMMONER = 3


class Plurals:
    def __init__(self, sample: TokenSample, dictionary: Mapping[str, str]) -> None:
        self._sample, self._dictionary = sample, dictionary
        self._frequencies, self._forms = word_frequencies("en"), set(sample.forms)
        is_title = np.array([form.lower().rstrip(".") in _TITLES for form in sample.forms])
        titled = sample.readings[1:][is_title[sample.readings[:-1]]]
        self._is_titled = np.bincount(titled, minlength=len(is_title)) > TITLED * sample.counts

    def singular_of(self, reading: int) -> str:
        """Give the lemma of a noun's reading, which is mostly the one that it has."""
        written, lemma = self._sample.forms[reading], self._sample.entries[reading][:-2]
        if not ((form := normalise(written)).endswith("s") or _NOT_BY_S.fullmatch(form)):
            return lemma
        if match := _WITH_F.fullmatch(form):
            return f"{match[1]}f" if match[1] else f"{match[2]}fe"
        listed = self._dictionary.get(form, form)
        if listed == form:
            listed = self._dictionary.get(form.capitalize(), listed)
        listed = normalise(listed)
        if lemma == form:
            return lemma if self._is_name(reading) else self._unchanged(written, form, listed)
        if listed == form:
            is_own = self._frequency(form) > FAR_COMMONER * self._frequency(lemma)
            return form if is_own and form in self._dictionary else lemma
        return max([lemma, listed, *_rivals(form)], key=self._frequency)

    def _unchanged(self, written: str, form: str, listed: str) -> str:
        """Find the singular of a form that the parser took for its own lemma."""
        if not form.endswith("s"):
            is_latin = form[-1] in "aei" and not form.endswith(("mice", "geese"))
            is_alike = listed.endswith(("um", "on", "us", "a")) and listed[:-2] in form
            is_usual = FAR_COMMONER * self._frequency(listed) > self._frequency(form)
            return listed if not is_latin or (is_alike and is_usual) else form
        if listed != form:
            # The dictionary has `this` for `tis`.
            if listed.endswith("s") and not form.endswith("es"):
                return form
            return max([listed, *_rivals(form)], key=self._frequency)
        if form in self._dictionary or form.capitalize() in self._dictionary:
            return listed
        # The dictionary lacks it, as it does `Assyrians`, so the corpus must have its singular.
        singulars = [written[:-1], *_rivals(written)]
        attested = (one for one in singulars if len(one) > 2 and {one, one.lower()} & self._forms)
        return form if form.endswith("ss") else normalise(next(attested, form))

    def _is_name(self, reading: int) -> bool:
        """As `AIDS`, `Wales` and `Mr. Brooks` are. `States` is none beside `state`."""
        written = self._sample.forms[reading]
        singular = self._dictionary.get(written.lower(), "")
        if written.isupper() and written in self._dictionary:
            return written.lower() not in self._forms
        is_listed = written.istitle() and self._dictionary.get(written) == written
        is_common = {written.lower(), singular} & self._forms and self._frequency(written.lower())
        return bool(self._is_titled[reading] and written.istitle()) or (is_listed and not is_common)

    def _frequency(self, word: str) -> int:
        return self._frequencies.get(word, 0)


def _rivals(plural: str) -> list[str]:
    """List what an ending leaves open: `masses` is of `mass`, but `niches` of `niche`."""
    if plural.endswith("ies"):
        return [plural[:-1], f"{plural[:-3]}y"]
    return [plural[:-1], plural[:-2]] if plural.endswith(("sses", "xes", "ches", "shes")) else []
