"""Parse one piece of text."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from wordaxes.corpus.versions import PARSER_VERSION
from wordaxes.parsing.parser import Parser
from wordaxes.parsing.parses import SCHEMA, write_parse
from wordaxes.progress import Progress
from wordaxes.text.store import read_stored

# A parser is given about this much at once: enough to fill its batches, and no strain on memory.
BATCH_CHARACTERS = 50_000


def parse_piece(text: str, parse: str, name: str, language: str, model: str) -> None:
    parser = _load(name, language, model)
    passages = read_stored(text).split("\n\n")
    progress = Progress(f"Parsing {text}", sum(map(len, passages)))
    tables = []
    sentences = characters = 0
    for batch in _batches(passages):
        owners, paragraphs = zip(*batch, strict=True)
        rows = []
        for passage, found in zip(owners, parser.parse(paragraphs), strict=True):
            for sentence in found:
                rows += [(passage, sentences, *token) for token in sentence]
                sentences += 1
        columns = [[row[place] for row in rows] for place in range(len(SCHEMA))]
        tables.append(pa.table(columns, schema=SCHEMA))
        characters += sum(map(len, paragraphs))
        progress.update(characters)
    write_parse(parse, tables, {"parser_version": PARSER_VERSION, "parser": name} | parser.origin)


def _load(name: str, language: str, model: str) -> Parser:
    # An environment may hold only one of the two libraries.
    if name == "stanza":
        from wordaxes.parsing.with_stanza import StanzaParser

        return StanzaParser(model, language)
    from wordaxes.parsing.with_spacy import SpacyParser

    return SpacyParser(model, language)


def _batches(passages: Sequence[str]) -> Iterator[list[tuple[int, str]]]:
    """Paragraphs, each with the number of its passage."""
    batch: list[tuple[int, str]] = []
    characters = 0
    for number, passage in enumerate(passages):
        for paragraph in passage.split("\n"):
            batch.append((number, paragraph))
            characters += len(paragraph)
            if characters >= BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    if batch:
        yield batch
