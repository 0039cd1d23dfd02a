"""Fetch a parser's model, and parse one chunk of text with it."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

import pyarrow as pa

from wordaxes.corpus.parsing.parser import Parser, require_stanza
from wordaxes.corpus.parsing.parses import SCHEMA, Parse, merged
from wordaxes.corpus.parsing.spacy_models import parser_for
from wordaxes.corpus.versions import PARSER_VERSION
from wordaxes.progress import Progress
from wordaxes.textfiles import signature

# A parser is given about this much at once: enough to fill its batches, and no strain on memory.
BATCH_CHARACTERS = 50_000


def parse_chunk(
    chunk: str,
    name: str,
    language: str,
    parser_model: str,
    reused: Mapping[int, pa.Table] | None = None,
) -> Parse:
    """`reused` has the tokens of the passages that need no parsing."""
    parser, reused = load_parser(name, language, parser_model), reused or {}
    passages = {at: text for at, text in enumerate(chunk.split("\n\n")) if at not in reused}
    progress = Progress("Parsing", sum(map(len, passages.values())))
    tables = [SCHEMA.empty_table()]
    sentences = characters = 0
    for batch in _batches(passages):
        owners, paragraphs = zip(*batch, strict=True)
        rows = []
        for passage, parsed in zip(owners, parser.parse(paragraphs), strict=True):
            for sentence in parsed:
                rows += [(passage, sentences, *token) for token in sentence]
                sentences += 1
        columns = [[row[place] for row in rows] for place in range(len(SCHEMA))]
        tables.append(pa.table(columns, schema=SCHEMA))
        characters += sum(map(len, paragraphs))
        progress.update(characters)
    origin = {"parser_version": PARSER_VERSION, "parser": name} | parser.origin
    return Parse(merged(tables, reused), origin)


def fetch_parser(folder: str, name: str, language: str, needs_heads: bool = False) -> None:
    """The folder appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=".", dir=Path(folder).parent) as scratch:
        if name == "stanza":
            require_stanza()
            from wordaxes.corpus.parsing.with_stanza import fetch_models

            fetch_models(f"{scratch}/model", language, needs_heads)
        else:
            from wordaxes.corpus.parsing.fetch import fetched

            remedy = "set parser.model to an installed model or its folder"
            model = parser_for(language)
            assert model
            shutil.copytree(fetched(model, remedy), f"{scratch}/model")
        Path(scratch, "model").rename(folder)


def load_parser(name: str, language: str, model: str, only_tokens: bool = False) -> Parser:
    # An environment may hold only one of the two libraries.
    if name == "stanza":
        require_stanza()
        from wordaxes.corpus.parsing.with_stanza import StanzaParser

        return StanzaParser(model, language)
    return _spacy_parser(model, language, only_tokens, *_identity_of(model))


def _identity_of(model: str) -> tuple[object, ...]:
    meta = Path(model, "meta.json")
    return (meta.resolve(), signature(meta)) if meta.exists() else ()


@lru_cache(1)
def _spacy_parser(model: str, language: str, only_tokens: bool, *identity: object) -> Parser:
    """A process that parses many chunks loads it once."""
    from wordaxes.corpus.parsing.with_spacy import SpacyParser

    return SpacyParser(model, language, only_tokens)


def _batches(passages: Mapping[int, str]) -> Iterator[list[tuple[int, str]]]:
    """Paragraphs, each with the number of its passage."""
    batch: list[tuple[int, str]] = []
    characters = 0
    for number, passage in passages.items():
        for paragraph in passage.split("\n"):
            batch.append((number, paragraph))
            characters += len(paragraph)
            if characters >= BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    if batch:
        yield batch
