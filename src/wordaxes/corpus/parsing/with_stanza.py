"""Parsing by Stanza, and the download of its models."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import stanza
from stanza.resources.common import download_resources_json

from wordaxes.corpus.parsing.parser import Sentence, install_command
from wordaxes.corpus.parsing.stanza_index import StanzaLanguage, look_up, no_parser, stanza_code
from wordaxes.errors import InputError
from wordaxes.progress import log

# The parser's memory grows with the square of a sentence's length.
MAX_SENTENCE_WORDS = 150
PIECES_AT_ONCE = 5_000


def fetch_models(folder: str, language: str, needs_heads: bool) -> None:
    advice = (
        f"Check the network, or run stanza.download({stanza_code(language)!r}, model_dir=FOLDER) "
        "on another machine, copy the folder here, and set parser.model to it."
    )
    with _explaining(language, f"Stanza's models for {language} could not be fetched", advice):
        download_resources_json(folder)
        listed = _listed(folder, language)
        if needs_heads and "depparse" not in listed.tools:
            raise InputError(no_parser(language))
        if "pos" not in listed.tools:
            cause = f"Stanza has no tagger for {language}, so every word is tagged X."
            log.warning("%s To count them all as one class, set corpus.tags: {X: noun}.", cause)
        # Unlike stanza.download, this asks for no file of a lemmatiser that has none, and gets
        # the transformer that a model is built on.
        _pipeline(folder, listed, download_method="reuse_resources", use_gpu=False)


class StanzaParser:
    def __init__(self, folder: str, language: str) -> None:
        failure = f"Stanza {stanza.__version__} can't load its models for {language} from {folder}"
        fetch = f"stanza.download({stanza_code(language)!r}, model_dir={folder!r})"
        advice = f"The models may be missing, or for another version. Fill the folder with {fetch}."
        with _explaining(language, failure, advice):
            # With no download method it never asks the network. It takes a GPU if it finds one.
            self._pipeline = _pipeline(folder, _listed(folder, language), download_method=None)
        log.info("Stanza runs on %s", self._pipeline.device)
        models = [Path(path) for key, path in self._pipeline.config.items() if "model_path" in key]
        names = " ".join(f"{path.parent.name}:{path.stem}" for path in models)
        self.origin = {"version": stanza.__version__, "model": f"{language} {names}"}

    def parse(self, paragraphs: Sequence[str]) -> list[list[Sentence]]:
        with _minding_memory():
            words = self._words(paragraphs)
            parsed = iter(self._analyse(list(chain(*words))))
        return [[next(parsed) for _ in paragraph] for paragraph in words]

    def tokenise(self, pieces: Sequence[str]) -> Iterator[list[str]]:
        for start in range(0, len(pieces), PIECES_AT_ONCE):
            with _minding_memory():
                cut = self._words(pieces[start : start + PIECES_AT_ONCE])
            yield from (list(chain(*sentences)) for sentences in cut)

    def _words(self, paragraphs: Sequence[str]) -> list[list[list[str]]]:
        """Sentences are cut here, not by a `tokenize_postprocessor`. With one, Stanza looks each
        token up in the text again, and fails on those from which it has removed a space.
        """
        splitting = [name for name in ("tokenize", "mwt") if name in self._pipeline.processors]
        documents = self._pipeline.bulk_process(list(paragraphs), processors=splitting)
        texts = ([[w.text for w in s.words] for s in document.sentences] for document in documents)
        return [[part for words in sentences for part in _cut(words)] for sentences in texts]

    def _analyse(self, sentences: list[list[str]]) -> list[Sentence]:
        if not sentences:
            return []
        numbered = [[{"id": n, "text": word} for n, word in enumerate(s, 1)] for s in sentences]
        document = stanza.Document(numbered)
        document = self._pipeline(document, processors=["pos", "lemma", "depparse"])
        done = (sentence.words for sentence in document.sentences)
        return [
            [(w.text, w.lemma or "_", w.upos or "X", w.head, w.deprel) for w in s] for s in done
        ]


def _cut(words: list[str]) -> list[list[str]]:
    size = math.ceil(len(words) / math.ceil(len(words) / MAX_SENTENCE_WORDS))
    return [words[start : start + size] for start in range(0, len(words), size)]


def _listed(folder: str, language: str) -> StanzaLanguage:
    if listed := look_up(folder, language):
        return listed
    raise InputError(
        f"Stanza has no models for the language {language}.\nSet parser.language to a code "
        "from https://stanfordnlp.github.io/stanza/performance.html, such as de or fr."
    )


def _pipeline(folder: str, listed: StanzaLanguage, **options: object) -> stanza.Pipeline:
    """With no lemmatiser, a word is its own lemma."""
    tools = {"lemma": "identity"} | dict.fromkeys(listed.tools, "default")
    options |= {"package": None, "processors": tools, "logging_level": "ERROR"}
    return stanza.Pipeline(listed.code, folder, **options)


@contextmanager
def _explaining(language: str, failure: str, advice: str) -> Iterator[None]:
    try:
        with _minding_memory():
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # Downloads and damaged models fail in many ways.
        if isinstance(error, ImportError) and re.search("transformers|peft", str(error)):
            raise InputError(
                f"Stanza's models for {language} are built on a transformer, whose libraries are "
                f"not installed. Install them with:\n{install_command('stanza[transformers]')}"
            ) from None
        raise InputError(f"{failure}: {error}\n{advice}") from None


@contextmanager
def _minding_memory() -> Iterator[None]:
    """torch.OutOfMemoryError is only one of the RuntimeErrors that PyTorch has for this."""
    try:
        yield
    except RuntimeError as error:
        if re.search("DefaultCPUAllocator|bad_alloc", str(error)):
            raise MemoryError from None
        if re.search("out of memory|ALLOC_FAILED", str(error)):
            raise InputError(
                "The GPU ran out of memory.\nLet fewer jobs share it, with --resources parsers=1, "
                "or parse without it, with CUDA_VISIBLE_DEVICES set to nothing."
            ) from None
        raise
