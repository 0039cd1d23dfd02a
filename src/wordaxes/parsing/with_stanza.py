"""Parsing by Stanza, and the download of its models."""

import math
from collections.abc import Sequence
from pathlib import Path

import stanza
import torch
from stanza.resources.common import UnknownLanguageError

from wordaxes.errors import InputError
from wordaxes.parsing.parser import Sentence
from wordaxes.progress import log

# Stanza adds mwt, which splits such tokens as the French `du`, where a language has it.
PROCESSORS = "tokenize,pos,lemma,depparse"
# The parser's memory grows with the square of a sentence's length.
MAX_SENTENCE_WORDS = 150


def fetch_model(model: str, language: str) -> None:
    try:
        stanza.download(language, model_dir=model, processors=PROCESSORS, logging_level="WARNING")
    except UnknownLanguageError:
        raise InputError(
            f"Stanza has no models for the language {language}.\nSet parser.language to a code "
            "from https://stanfordnlp.github.io/stanza/performance.html, such as de or fr."
        ) from None
    except Exception as error:  # The libraries that it downloads with share no base class.
        raise InputError(
            f"Stanza's models for {language} could not be fetched: {error}\nCheck the network, or "
            f"run stanza.download({language!r}, model_dir=FOLDER) on another machine, copy the "
            "folder here, and set parser.model to it."
        ) from None


class StanzaParser:
    def __init__(self, folder: str, language: str) -> None:
        try:
            # With no download method it never asks the network. It takes a GPU if it finds one.
            self._pipeline = stanza.Pipeline(
                language, folder, processors=PROCESSORS, download_method=None, logging_level="ERROR"
            )
        except torch.OutOfMemoryError:
            raise _full_gpu() from None
        except MemoryError:
            raise
        except Exception as error:  # A missing or damaged model fails in many ways.
            raise InputError(
                f"Stanza {stanza.__version__} can't load {PROCESSORS} for {language} from "
                f"{folder}: {error}\nThe models may be missing, or made for another version. Fill "
                f"that folder with stanza.download({language!r}, model_dir={folder!r})."
            ) from None
        log.info("Stanza runs on %s", self._pipeline.device)
        models = [Path(path) for key, path in self._pipeline.config.items() if "model_path" in key]
        names = " ".join(f"{path.parent.name}:{path.stem}" for path in models)
        self.origin = {"version": stanza.__version__, "model": f"{language} {names}"}

    def parse(self, paragraphs: Sequence[str]) -> list[list[Sentence]]:
        try:
            words = self._words(paragraphs)
            parsed = iter(self._analyse([sentence for each in words for sentence in each]))
        except torch.OutOfMemoryError:
            raise _full_gpu() from None
        return [[next(parsed) for _ in each] for each in words]

    def _words(self, paragraphs: Sequence[str]) -> list[list[list[str]]]:
        """Sentences are cut here, not by a `tokenize_postprocessor`. With one, Stanza looks each
        token up in the text again, and fails on those from which it has removed a space.
        """
        splitting = [name for name in ("tokenize", "mwt") if name in self._pipeline.processors]
        return [
            [part for each in document.sentences for part in _cut([w.text for w in each.words])]
            for document in self._pipeline.bulk_process(list(paragraphs), processors=splitting)
        ]

    def _analyse(self, sentences: list[list[str]]) -> list[Sentence]:
        if not sentences:
            return []
        document = stanza.Document(
            [[{"id": n, "text": word} for n, word in enumerate(each, 1)] for each in sentences]
        )
        document = self._pipeline(document, processors=["pos", "lemma", "depparse"])
        return [
            [(w.text, w.lemma or "_", w.upos or "X", w.head, w.deprel) for w in each.words]
            for each in document.sentences
        ]


def _cut(words: list[str]) -> list[list[str]]:
    size = math.ceil(len(words) / math.ceil(len(words) / MAX_SENTENCE_WORDS))
    return [words[start : start + size] for start in range(0, len(words), size)]


def _full_gpu() -> InputError:
    return InputError(
        "The GPU ran out of memory.\nLet fewer jobs share it, with --resources parsers=1, or "
        "parse without it, with CUDA_VISIBLE_DEVICES set to nothing."
    )
