"""Recognise the language of each document, and so of a corpus."""

from collections import Counter, defaultdict
from functools import cache
from typing import Any

from wordaxes.corpus.parsing.spacy_models import spacy_code
from wordaxes.corpus.settings import Reading
from wordaxes.corpus.text.languages import name_of_language
from wordaxes.errors import InputError, counted

# A document is judged by so many stretches of so many characters, since its start may be a motto.
STRETCHES, STRETCH = 5, 120
# A verdict needs this probability. One on a whole corpus also needs so many characters.
SURE, FEWEST_CHARACTERS = 0.9, 200
# So many short units, such as a chat's messages, are judged together.
SHORT_UNITS = 100
# These would take texts from a close relative, whose parser is the best that they could have.
_VARIETIES = {"an", "bs", "ext", "nn", "pcm", "wuu", "yue"}
_NO_LANGUAGE = "zxx"


class WrongLanguage(InputError):
    pass


class LanguageTally:
    def __init__(self) -> None:
        self._characters, self._texts = Counter[str](), defaultdict[str, str](str)

    def add(self, text: str, size: int = 0) -> str | None:
        """Count a document of that `size` by its start, and give its language, if that is sure."""
        step = max(len(text) // STRETCHES, STRETCH)
        stretches = "".join(text[at : at + STRETCH] for at in range(0, len(text), step))
        language, is_sure = _recognised(stretches)
        self._characters[language] += size or len(text)
        if len(self._texts[language]) < 10 * FEWEST_CHARACTERS:
            self._texts[language] += f"{stretches} "
        return language if is_sure else None

    def main_language(self) -> str | None:
        """Give the language of most of the text, unless there is too little to tell."""
        for language, _ in self._characters.most_common(1):
            text = self._texts[language]
            if len(text) >= FEWEST_CHARACTERS and _recognised(text) == (language, True):
                return language
        return None


class LanguageCheck(LanguageTally):
    """Holds the documents against the parser's language, as they are read."""

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading, self.own = reading, _recognisable(reading.language)
        # The file, id and language of each document that has another.
        self.foreign: list[list[str]] = []
        self._short: list[str] = []

    def admits(
        self, path: str, document: str, text: str, size: int = 0, is_unit: bool = False
    ) -> bool:
        """Count a document, and tell whether it is to be read. A short unit is not judged alone."""
        if is_unit and len(text) < FEWEST_CHARACTERS and self.own:
            self._short.append(text)
            if len(self._short) >= SHORT_UNITS:
                self._add_short()
            return True
        if not self.own or (language := self.add(text, size)) in (None, self.own):
            return True
        self.foreign.append([path, document, str(language)])
        return self._reading.other_languages == "keep"

    def main_language(self) -> str | None:
        self._add_short()
        return super().main_language()

    def _add_short(self) -> None:
        if self._short:
            self.add(" ".join(self._short))
        self._short = []

    def verdict(self) -> list[str]:
        """Give the warnings. Refuse a corpus in another language, unless the parser's was named."""
        main, own = self.main_language(), name_of_language(self.own or "")
        drops = self._reading.other_languages == "drop"
        if main and main != self.own:
            cause = f"Most of the text is in {name_of_language(main)}, but the parser is for {own}."
            remedy = f"Set parser.language: {main}."
            if not self._reading.is_language_named:
                raise WrongLanguage(f"{cause}\n{remedy} If {own} is right, set it to {self.own}.")
            if not drops:
                return [f"{cause} So its words and counts will be wrong. {remedy}"]
        if not self.foreign:
            return []
        names = Counter(name_of_language(language) for *_, language in self.foreign).most_common(3)
        some = f"{counted(len(self.foreign), 'document is', 'documents are')} not in {own}, such as"
        some += f" {self.foreign[0][1]} ({', '.join(f'{n:,} in {name}' for name, n in names)})."
        if drops:
            return [f"{some} They are left out, as corpus.other_languages asks."]
        return [f"{some} They count as {own}. To leave them out, set corpus.other_languages: drop."]


def _recognisable(language: str) -> str | None:
    """Give a parser's language as a tally names it, if a tally can recognise it at all."""
    code = spacy_code(language).partition("-")[0]
    return code if code in map(spacy_code, _identifier().labels) else None


def _recognised(text: str) -> tuple[str, bool]:
    label, probability = _identifier().classify(text)
    return spacy_code(label), probability >= SURE and label != _NO_LANGUAGE


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(set(identifier.labels) - _VARIETIES)
    return identifier
