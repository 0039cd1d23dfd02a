"""Parse documents with spaCy, into token shards."""

import json
import os
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import spacy
from spacy.language import Language
from spacy.tokens import Span
from thinc.api import NumpyOps, set_current_ops

from wordaxes.corpus.layout import Document
from wordaxes.corpus.shards import TOKEN_SCHEMA, ShardWriter
from wordaxes.corpus.versions import PARSER_VERSION
from wordaxes.errors import InputError
from wordaxes.progress import Progress

# A fixed size, so that corpus.shard_tokens can change without a new parse.
SHARD_TOKENS = 4_000_000
PARAGRAPHS_AT_ONCE = 64
SENTENCES_PER_WRITE = 2_000


def parse_documents(text: str, shards: str, model: str) -> None:
    """`text` has a JSON object a line: `id`, `text` with a paragraph a line, and metadata."""
    parser = _load(model)
    writer = ShardWriter(shards, SHARD_TOKENS)
    writer.begin_source(text, "text")
    parsed = parser.pipe(_paragraphs(text), as_tuples=True, batch_size=PARAGRAPHS_AT_ONCE)
    sentences = ((each, document) for paragraph, document in parsed for each in paragraph.sents)
    while batch := list(islice(sentences, SENTENCES_PER_WRITE)):
        spans, documents = zip(*batch, strict=True)
        writer.write(_tokens(spans), np.array([len(span) for span in spans]), documents)
    made_by = f"{parser.meta['lang']}_{parser.meta['name']} {parser.meta['version']}"
    writer.close({"parser_version": PARSER_VERSION, "parser": "spacy", "model": made_by})


def _load(model: str) -> Language:
    # NumPy's BLAS is faster here than the BLIS that spaCy brings.
    set_current_ops(NumpyOps(use_blis=False))
    try:
        parser = spacy.load(model, exclude=["ner"])
    except OSError:
        raise InputError(
            f"spaCy finds no model {model}.\n"
            "Set parser.model to an installed model or its folder, or remove the setting."
        ) from None
    if missing := [name for name in ("parser", "lemmatizer") if name not in parser.pipe_names]:
        raise InputError(
            f"spaCy's model {model} has no {' and no '.join(missing)}.\n"
            "Set parser.model to a full pipeline, or remove the setting."
        )
    return parser


def _paragraphs(path: str) -> Iterator[tuple[str, Document]]:
    progress = Progress(f"Parsing {path}", os.path.getsize(path))
    with open(path, "rb") as file:
        for line in file:
            fields = json.loads(line)
            paragraphs = fields.pop("text").split("\n")
            document = Document(fields.pop("id"), fields)
            yield from ((paragraph, document) for paragraph in paragraphs)
            progress.update(file.tell())


def _tokens(sentences: tuple[Span, ...]) -> pa.Table:
    rows = [
        (t.text, t.lemma_, t.pos_, 0 if t.head.i == t.i else t.head.i - sentence.start + 1, t.dep_)
        for sentence in sentences
        for t in sentence
    ]
    return pa.table([list(column) for column in zip(*rows, strict=True)], schema=TOKEN_SCHEMA)
