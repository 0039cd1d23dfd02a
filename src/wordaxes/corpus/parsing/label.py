"""Join parses with their passages' labels, into token shards.

This is apart from parsing, so that a renamed file or a corrected year costs no new parse.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise, starmap, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Array
from wordaxes.corpus.parsing.parses import Parse
from wordaxes.corpus.tokens.shards import TOKEN_SCHEMA, Document, ShardWriter, Source
from wordaxes.corpus.tokens.written import align


def label_parses(
    parses: Iterable[Parse],
    labels: Iterable[str],
    shards: str,
    shard_tokens: int,
    chunks: Iterable[str] = (),
) -> None:
    """`labels` has each parse's lines, and `chunks` its text. `shards` is the folder to fill."""
    labelled = (
        (tokens.append_column("written", texts_of(tokens, chunk)), lines, origin)
        for (tokens, origin), lines, chunk in zip_longest(parses, labels, chunks)
    )
    write_labelled(labelled, shards, shard_tokens)


def write_labelled(
    labelled: Iterable[tuple[pa.Table, str, dict[str, Any]]], shards: str, shard_tokens: int
) -> None:
    """Each is a parse's table with the column `written`, its labels, and what made it."""
    writer = ShardWriter(shards, shard_tokens)
    source: Source | None = None
    document: Document | None = None
    origin: dict[str, Any] = {}
    for table, lines, own_origin in labelled:
        origin, (starts, passages) = own_origin, _sentences(table)
        labels = list(map(json.loads, lines.splitlines()))
        originals = {place: label[5] for place, label in enumerate(labels) if label[5:]}
        tokens, texts = table.select(TOKEN_SCHEMA.names), _as_in_original(table, originals)
        sources, documents, carried = [], [], None
        for path, format, identifier, metadata, continues, *_ in labels:
            if document is None or not continues:
                document = Document(identifier, metadata)
                carried = document if continues else carried
            sources.append((path, format))
            documents.append(document)
        first = 0
        for (path, format), run in groupby(passages, sources.__getitem__):
            owners = [documents[passage] for passage in run]
            if source is None or source.path != path:
                source = writer.begin_source(path, format)
            edges = starts[first : first + len(owners) + 1]
            rows = slice(edges[0], edges[-1])
            writer.write(tokens[rows], np.diff(edges), owners, texts[rows])
            # The batch before this one has counted a document that began there.
            source.documents -= owners[0] is carried
            first += len(owners)
    writer.close(origin)


def _as_in_original(tokens: pa.Table, originals: Mapping[int, list[Any]]) -> pa.Array:
    """Put back into `written` what each passage had where the parser saw a plain typography."""
    written = tokens["written"].combine_chunks()
    if not originals:
        return written
    texts = pc.coalesce(
        written, pc.binary_join_element_wise(tokens["form"].combine_chunks(), " ", "")
    )
    offsets = np.append(0, pc.utf8_length(texts).to_numpy().cumsum())
    edges = tokens["passage"].to_numpy().searchsorted(np.arange(max(originals) + 2)).tolist()
    changed = defaultdict[int, dict[int, str]](dict)
    for passage, differences in originals.items():
        first, stop = edges[passage : passage + 2]
        # If the parser's tokens don't spell the passage, their places in it are unknown.
        if first < stop and written[stop - 1].is_valid:
            places = offsets[first] + np.array([place for place, _ in differences])
            rows = offsets.searchsorted(places, "right") - 1
            within = zip(rows.tolist(), (places - offsets[rows]).tolist(), differences, strict=True)
            for row, place, (_, characters) in within:
                changed[row][place] = characters
    is_changed = np.isin(np.arange(len(texts)), list(changed))
    pairs = zip(texts.filter(is_changed).to_pylist(), sorted(changed), strict=True)
    restored = ["".join(starmap(changed[row].get, enumerate(text))) for text, row in pairs]
    return pc.replace_with_mask(written, is_changed, pa.array(restored, pa.string()))


def _sentences(tokens: pa.Table) -> tuple[Array, list[int]]:
    """The row at which each starts, with the end, and the passage of each."""
    starts = np.flatnonzero(np.diff(tokens["sentence"].to_numpy(), prepend=-1, append=-1))
    return starts, tokens["passage"].to_numpy()[starts[:-1]].tolist()


def texts_of(tokens: pa.Table, chunk: str | None) -> pa.Array:
    """How each token of a chunk's parse was written."""
    if chunk is None:
        return pa.nulls(len(tokens), pa.string())
    forms, (starts, passages) = tokens["form"].to_pylist(), _sentences(tokens)
    texts, sentences = chunk.split("\n\n"), (forms[a:b] for a, b in pairwise(starts.tolist()))
    aligned = (align(texts[at], [next(sentences) for _ in run]) for at, run in groupby(passages))
    return pa.array([text for passage in aligned for text in passage], pa.string())
