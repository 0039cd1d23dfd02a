"""What a reader who has never met wordaxes needs to know: of a model, its corpus, and the terms."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any

from wordaxes.errors import counted
from wordaxes.vectors.kinds.table import parse_model
from wordaxes.vectors.models.storage import StoredModel

CLASSES = {"n": "noun", "v": "verb", "j": "adjective", "r": "adverb", "o": "other word"}
MATRICES = {
    "SD": "Counts of the words that stand near a word in its sentence. The nearer count more.",
    "DD": "Counts of the words that are near a word in its sentence's grammatical tree.",
}
TERMS = {
    "Word": "A dictionary form with its class: -n is a noun, -v a verb, -j an adjective, -r an "
    "adverb and -o any other word. Any form that the corpus has may be typed.",
    "Axis": "A context that words are measured by: one word, or a group of related words, its "
    "members. A group is labelled by three of them, so read the others too.",
    "Count": "How often a word occurs with an axis's members. A nearer one counts more.",
    "Value": "A score for how much more often than chance a word occurs with an axis. It is 0 at "
    "chance, and rises with the logarithm of that ratio, but is drawn towards 0 where counts are "
    "few. So compare values with one another, and don't read one as a multiple.",
    "Weight": "What all values on an axis are multiplied by. A member's weight is how strongly it "
    "belongs to its axis.",
    "Similarity": "How alike two words' values are, from 0 to 1: their cosine. It is the sum of "
    "what each shared axis adds.",
}


def terms_of(model: StoredModel) -> dict[str, str]:
    matrix = model.counting.matrix
    less = " What overlapping axes account for is then taken off." if model.has_overlaps else ""
    return TERMS | {"Value": TERMS["Value"] + less, matrix: MATRICES[matrix]}


def name_of(model: StoredModel) -> str:
    subset = model.counting.subset
    return model.provenance["name"] + (f", {subset['name']}" if subset else "")


def describe_model(model: StoredModel) -> str:
    words = counted(int((model.frequencies > 0).sum()), "word")
    said = f"{model.provenance['name']} has {words} on {len(model.axes):,} axes."
    # A later release may have made it, with a kind that this one lacks.
    with suppress(ValueError):
        said += f" The axes are {parse_model(model.provenance['name']).kind.description}."
    if origin := model.provenance.get("background"):
        said += f" They were found with the help of a background, {origin['name']}."
    corpus = describe_corpus(model.provenance["corpus"])
    if subset := model.counting.subset:
        tokens = counted(subset["tokens"], "token")
        return f"{said} It counts the part {subset['name']}, with {tokens}, of {corpus}."
    return f"{said} It counts {corpus}."


def describe_background(model: StoredModel) -> str:
    """What a reader of its scores has to know, if a background helped to make the model."""
    if not (origin := model.provenance.get("background")):
        return ""
    return (
        f"Its axes were found with the help of a background, {origin['name']}, which was learned "
        "from other text. Its counts are of this corpus alone, but its scores owe much to both."
    )


def describe_corpus(corpus: Mapping[str, Any]) -> str:
    if not (paths := [source["path"] for source in corpus.get("sources", ())]):
        return f"a corpus of {counted(corpus['tokens'], 'token')}"
    first, last = os.path.basename(paths[0]), os.path.basename(paths[-1])
    folder = os.path.basename(shared_folder(paths).rstrip("/"))
    files = first if len(paths) == 1 else f"{len(paths):,} files, from {first} to {last}"
    size = f"{counted(corpus['documents'], 'document')} and {counted(corpus['tokens'], 'token')}"
    return f"a corpus of {size} ({f'{folder}: {files}' if folder else files})"


def document_name(name: str) -> str:
    """Its id, without the folders of the machine that read it."""
    return "/".join(name.split("/")[-2:]) if name.startswith("/") or name[1:3] == ":/" else name


def shared_folder(paths: list[str]) -> str:
    """What all of them start with, up to a slash."""
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    return "".join(f"{names[0]}/" for names in takewhile(lambda level: len({*level}) == 1, levels))
