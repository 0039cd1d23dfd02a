"""The table of documents: a row for each, in the order of the corpus's tokens."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordaxes.corpus.tokens.batches import digest
from wordaxes.corpus.tokens.shards import carried_over, list_shards, read_columns, shard_name
from wordaxes.textfiles import file_digest

SCHEMA = pa.schema(
    [
        ("id", pa.string()),
        ("source", pa.string()),
        # As 1995, 1995-03 or 1995-03-01. metadata/ fills it in.
        ("date", pa.string()),
        ("tokens", pa.int64()),
        # The other fields, as JSON.
        ("metadata", pa.large_string()),
        # The shard and the row of its first token.
        ("shard", pa.string()),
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
    whole = pa.concat_tables(tables).set_column(3, "tokens", pa.array(tokens))
    mark = shards_mark(map(file_digest, list_shards(*folders)))
    return whole.replace_schema_metadata({"wordaxes.shards": mark})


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
        _, ids, sources, metadata = table.take(starts).to_pydict().values()
        dates, shard_names = [None] * len(starts), [shard_name(shard)] * len(starts)
        columns = [ids, sources, dates, np.zeros_like(starts), metadata, shard_names, starts]
        yield pa.table(columns, schema=SCHEMA), len(table)
        last = numbers[-1]
