"""A chunk's parse: a Parquet file with a row per token, which says nothing of documents."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wordaxes.arrays import Array, Flags
from wordaxes.corpus.tokens.shards import TOKEN_SCHEMA
from wordaxes.errors import InputError, require_format
from wordaxes.textfiles import read_json, written_whole

FORMAT_VERSION = 1
SCHEMA = pa.schema([("passage", pa.int32()), ("sentence", pa.int32()), *TOKEN_SCHEMA])


class Parse(NamedTuple):
    tokens: pa.Table
    # What made them.
    origin: dict[str, Any]


def write_parse(path: str, parse: Parse) -> None:
    origin = json.dumps(parse.origin)
    about = {"wordaxes.format_version": str(FORMAT_VERSION), "wordaxes.origin": origin}
    with written_whole(path) as draft:
        table = parse.tokens.replace_schema_metadata(about)
        pq.write_table(table, draft, compression="zstd", write_page_checksum=True)


def read_parse(path: str) -> Parse:
    try:
        table = pq.ParquetFile(path, page_checksum_verification=True).read(use_threads=False)
    except (OSError, pa.ArrowInvalid):
        raise InputError(f"{path} is damaged.\nDelete it to have its text parsed again.") from None
    version = int(table.schema.metadata[b"wordaxes.format_version"])
    require_format(path, "parse", version, FORMAT_VERSION)
    return Parse(table, json.loads(table.schema.metadata[b"wordaxes.origin"]))


def read_reused(listing: str, folder: str) -> dict[int, pa.Table]:
    """The tokens of a chunk's passages that the `listing` finds in other parses, if it exists."""
    wanted, reused = defaultdict(list), dict[int, pa.Table]()
    for passage, (chunk, place) in read_json(listing).items() if os.path.exists(listing) else ():
        wanted[f"{folder}/{chunk}.parquet"].append((int(passage), place))
    for file in filter(os.path.exists, wanted):
        passages, places = zip(*wanted[file], strict=True)
        reused.update(zip(passages, tokens_of_passages(read_parse(file), places), strict=True))
    return reused


def tokens_of_passages(parse: Parse, places: Iterable[int]) -> list[pa.Table]:
    tokens = parse.tokens.replace_schema_metadata()
    edges = tokens["passage"].to_numpy().searchsorted
    return [tokens[edges(place) : edges(place + 1)] for place in places]


def merged(parsed: list[pa.Table], reused: Mapping[int, pa.Table]) -> pa.Table:
    """All the passages in their order, with the sentences numbered anew."""
    if not reused:
        return pa.concat_tables(parsed)
    placed = (with_passages(own, np.full(len(own), passage)) for passage, own in reused.items())
    tokens = pa.concat_tables([*parsed, *placed]).combine_chunks().sort_by("passage")
    numbers = sentence_openings(tokens).cumsum(dtype=np.int32) - 1
    return tokens.set_column(1, SCHEMA.field(1), pa.array(numbers))


def with_passages(tokens: pa.Table, passages: Array) -> pa.Table:
    return tokens.set_column(0, SCHEMA.field(0), pa.array(passages.astype(np.int32)))


def sentence_openings(tokens: pa.Table) -> Flags:
    steps = (np.diff(tokens[name].to_numpy(), prepend=-1) != 0 for name in ("passage", "sentence"))
    return np.logical_or(*steps)
