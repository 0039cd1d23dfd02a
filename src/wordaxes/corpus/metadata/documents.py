"""The table of documents: a row for each, in the order of the corpus's tokens."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordaxes.arrays import Array
from wordaxes.corpus.metadata.fields import UNIT, WORK, distinct
from wordaxes.corpus.tokens.batches import digest
from wordaxes.corpus.tokens.shards import carried_over, list_shards, read_columns, shard_name
from wordaxes.corpus.units import UNIT_KEY, WORK_KEY
from wordaxes.textfiles import file_digest

REPEATING = pa.dictionary(pa.int32(), pa.string())
SCHEMA = pa.schema(
    [
        ("id", pa.string()),
        ("source", REPEATING),
        # As 1995, 1995-03 or 1995-03-01. metadata/ fills it in.
        ("date", pa.string()),
        ("tokens", pa.int64()),
        # The other fields, as JSON.
        ("metadata", REPEATING),
        # The shard and the row of its first token.
        ("shard", REPEATING),
        ("start", pa.int64()),
    ]
)


def list_documents(folders: Sequence[str]) -> pa.Table:
    """List the documents of these folders' shards. One may run on through several folders."""
    tables, firsts, total = [SCHEMA.empty_table()], [np.zeros(0, np.int64)], 0
    previous: list[str] = []
    for folder in folders:
        for table, size in _openings(folder, previous):
            if len(table):
                previous = [table["id"][-1].as_py(), table["source"][-1].as_py()]
            tables.append(table)
            firsts.append(total + table["start"].to_numpy())
            total += size
    tokens = np.diff(np.concatenate(firsts), append=total)
    whole = with_units_apart(pa.concat_tables(tables).set_column(3, "tokens", pa.array(tokens)))
    mark = shards_mark(map(file_digest, list_shards(*folders)))
    return whole.replace_schema_metadata({"wordaxes.shards": mark})


def with_units_apart(documents: pa.Table) -> pa.Table:
    """Move each unit's work and kind from among its fields into columns, which no table changes."""
    texts, places = distinct(documents["metadata"])
    fields = [json.loads(text or "{}") for text in texts]
    columns = {WORK: [own.pop(WORK_KEY, None) for own in fields]}
    columns[UNIT] = [own.pop(UNIT_KEY, None) for own in fields]
    for name, values in columns.items():
        documents = documents.append_column(name, repeating(values, places))
    rest = repeating([json.dumps(own, ensure_ascii=False) for own in fields], places)
    return documents.set_column(documents.column_names.index("metadata"), "metadata", rest)


def repeating(values: Sequence[str | None], places: Array) -> pa.Array:
    """Make a column that has the value at each of the places."""
    return pa.array(values, pa.string()).dictionary_encode().take(places)


def shards_mark(digests: Iterable[str]) -> str:
    """What ties a table to the shards that it was made from."""
    return digest(list(digests))


def sharing(sentences: bool) -> dict[str, bool]:
    """What may be passed on of the documents."""
    return {"sentences": sentences}


class AskingSettings(NamedTuple):
    sharing: dict[str, bool]
    encoder: str | None


def asking_settings(sentences: bool, encoder: str | None) -> AskingSettings:
    """Give the settings that bear on a question, for one that is asked with no config at hand."""
    return AskingSettings(sharing(sentences), encoder)


def _openings(folder: str, previous: list[str]) -> Iterator[tuple[pa.Table, int]]:
    """The documents that open in each shard, and the shard's size.

    `previous` has the id and the source of the last document so far.
    """
    last = -1
    if carried_over(folder):
        # All that the folder before had of it may have been omitted.
        first = read_columns(list_shards(folder)[0], ["document_id", "source"])[:1].to_pydict()
        last = 0 if [*first["document_id"], *first["source"]] == previous else -1
    for shard in list_shards(folder):
        table = read_columns(shard, ["document", "document_id", "source", "metadata"])
        numbers = table["document"].to_numpy()
        starts = np.flatnonzero(np.append(numbers[0] != last, numbers[1:] != numbers[:-1]))
        _, ids, sources, metadata = table.take(starts).columns
        firsts = np.zeros_like(starts)
        shards = repeating([shard_name(shard)], firsts)
        columns = [ids.cast(pa.string()), sources, pa.nulls(len(starts), pa.string()), firsts]
        yield pa.table([*columns, metadata, shards, starts], schema=SCHEMA), len(table)
        last = numbers[-1]
