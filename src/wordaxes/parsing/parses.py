"""A piece's parse: a Parquet file with a row per token, which says nothing of documents."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from wordaxes.corpus.shards import TOKEN_SCHEMA
from wordaxes.errors import InputError
from wordaxes.textfiles import written_whole

FORMAT_VERSION = 1
SCHEMA = pa.schema([("passage", pa.int32()), ("sentence", pa.int32()), *TOKEN_SCHEMA])


def write_parse(path: str, tables: Sequence[pa.Table], origin: Mapping[str, Any]) -> None:
    about = {"wordaxes.format_version": str(FORMAT_VERSION), "wordaxes.origin": json.dumps(origin)}
    with written_whole(path) as draft:
        table = pa.concat_tables(tables).replace_schema_metadata(about)
        pq.write_table(table, draft, compression="zstd")


def read_parse(path: str) -> tuple[pa.Table, dict[str, Any]]:
    """The tokens, and what made them."""
    try:
        table = pq.ParquetFile(path).read(use_threads=False)
    except (OSError, pa.ArrowInvalid):
        raise InputError(f"{path} is damaged.\nDelete it to have its text parsed again.") from None
    version = int(table.schema.metadata[b"wordaxes.format_version"])
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has parse format {version}, but this release reads formats up to "
            f"{FORMAT_VERSION}.\nUpgrade wordaxes."
        )
    return table, json.loads(table.schema.metadata[b"wordaxes.origin"])
