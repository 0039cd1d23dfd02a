"""A background's vectors for the corpus's words."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordaxes.corpus.parsing.spacy_models import known_models
from wordaxes.corpus.vocabulary.dictionaries import dictionary_of
from wordaxes.corpus.vocabulary.lists import WordCounts
from wordaxes.corpus.vocabulary.spelling import stem_of
from wordaxes.corpus.vocabulary.words import split_word
from wordaxes.errors import InputError
from wordaxes.textfiles import read_json
from wordaxes.vectors.backgrounds.source import WITHOUT_IT, BackgroundSource
from wordaxes.vectors.teachers.adopt import vectors_for
from wordaxes.vectors.teachers.vectors import Vectors

# The languages that write every noun with a capital.
CAPITALISING = ("de", "lb")


class Background(NamedTuple):
    general: Vectors
    # Its `name`, and its `licence` if it states one.
    origin: dict[str, str]


def fetch_background(name: str) -> dict[str, str]:
    from wordaxes.corpus.parsing.fetch import fetched

    return {"folder": str(fetched(known_models()[name], WITHOUT_IT))}


def read_background(
    targets: WordCounts, source: BackgroundSource, fetched: dict[str, str] | None = None
) -> Background:
    """`fetched` is not used. It stands for the download, which may have been deleted since."""
    (kind, place), words = source, list(targets)
    if kind == "file":
        return Background(vectors_for(place, words), {"name": Path(place).name})
    if kind == "model":
        return _of_model(place, words)
    folder = fetch_background(place)["folder"] if kind == "fetched" else place
    return _of_spacy(Path(folder), words)


def _of_model(folder: str, words: Sequence[str]) -> Background:
    from wordaxes.vectors.models.meanings import meanings_of
    from wordaxes.vectors.models.storage import StoredModel

    model = StoredModel(folder)
    vectors, by_lemma = meanings_of(model), dict[str, int]()
    for row, word in enumerate(model.words):
        by_lemma.setdefault(split_word(word)[0], row)
    rows = {word: model.rows.get(word, by_lemma.get(split_word(word)[0])) for word in words}
    general = {word: vectors[row] for word, row in rows.items() if row is not None}
    return Background(general, {"name": f"the model {model.provenance['name']}"})


def _of_spacy(folder: Path, words: Sequence[str]) -> Background:
    from spacy.vocab import Vocab

    try:
        meta = read_json(folder / "meta.json")
        vocab = Vocab().from_disk(folder / "vocab", exclude=["strings", "lookups"])
    except (OSError, ValueError, EOFError) as error:
        raise InputError(
            f"spaCy's model in {folder} is damaged: {error}.\nDelete it, and fetch it again."
        ) from None
    name = f"{meta['lang']}_{meta['name']}"
    if not vocab.vectors.size:
        remedy = "Name one that ends in _lg or _md, or set background: auto."
        raise InputError(f"spaCy's model {name} has no vectors.\n{remedy}")
    # floret's vectors are made of a word's letters, and so exist for any string.
    has_word = (
        _listed_words(folder, meta["lang"]) if vocab.vectors.mode == "floret" else vocab.has_vector
    )
    general = {}
    for word in words:
        lemma, letter = split_word(word)
        spellings = [lemma, lemma.capitalize(), lemma.upper()]
        if letter == "n" and meta["lang"] in CAPITALISING:
            spellings.insert(0, lemma.capitalize())
        if "_" not in lemma and (known := next(filter(has_word, spellings), None)):
            general[word] = np.asarray(vocab.get_vector(known), np.float32)
    origin = {"name": f"spaCy's {name} {meta['version']}", "licence": meta.get("license", "")}
    return Background(general, origin)


def _listed_words(folder: Path, language: str) -> Callable[[str], bool]:
    """Make a test of whether a word is one that the model has met, or is in the dictionary."""
    met = {stem_of(text, inflects=True) for text in read_json(folder / "vocab/strings.json")}
    dictionary = dictionary_of(language)
    return lambda word: word in met or word in dictionary
