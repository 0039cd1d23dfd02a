"""Count runs of words exactly, in a memory that doesn't grow with the corpus.

A first pass counts their hashes in a table of fixed size. A run is no more frequent than its cell,
so the second pass need only keep those whose cells are full enough.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.analysis.queries.columns import flags
from wordaxes.analysis.queries.shards import PlacedShard, each_shard
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Array, Flags
from wordaxes.corpus.indexing.postings import Positions

FEWEST_TIMES, MOST_KEPT, MOST_CELLS = 2, 200_000, 1 << 26
# What stands between the tokens of a run.
BETWEEN = "\x1f"
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Runs(NamedTuple):
    # `tokens`, `count` and `documents`, the most frequent first.
    rows: pd.DataFrame
    # All runs that are at least so frequent are there.
    least: int


def count_runs(collection: Collection, part: Flags, size: int) -> Runs:
    cells = min(8 * int(collection.tokens[part].sum()) + 1, MOST_CELLS - 1)
    table = np.zeros(cells, np.int32)
    for _, hashes in each_shard(collection, part, lambda shard: _hashed(shard, size)):
        np.add.at(table, hashes % np.uint64(cells), np.int32(1))
    full = np.sort(table[table >= FEWEST_TIMES])
    least = int(full[-MOST_KEPT]) + 1 if len(full) >= MOST_KEPT else FEWEST_TIMES

    def count(shard: PlacedShard) -> pd.DataFrame:
        rows, hashes = _hashed(shard, size)
        is_kept = table[hashes % np.uint64(cells)] >= least
        rows = rows[is_kept]
        runs = pd.DataFrame(
            {"hash": hashes[is_kept], "row": rows, "first": shard.document_at(rows)}
        )
        sums = runs.groupby("hash", sort=False).agg(
            row=("row", "first"),
            count=("row", "size"),
            first=("first", "first"),
            last=("first", "last"),
            documents=("first", "nunique"),
        )
        column = shard.columns.column("form")
        tokens = [
            pc.utf8_lower(column.texts.take(column.ids[sums["row"] + at])) for at in range(size)
        ]
        return sums.assign(tokens=pc.binary_join_element_wise(*tokens, BETWEEN).to_pandas().array)

    total = pd.DataFrame()
    for sums in each_shard(collection, part, count):
        if len(total):
            # A document may run on from one shard into the next.
            sums["documents"] -= total["last"].reindex(sums.index) == sums["first"]
        how = {"tokens": "first", "count": "sum", "documents": "sum", "last": "last"}
        total = (
            pd.concat([total, sums] if len(total) else [sums]).groupby("hash", sort=False).agg(how)
        )
    rows = total[total["count"] >= least].sort_values(["count", "tokens"], ascending=[False, True])
    return Runs(rows[["tokens", "count", "documents"]].reset_index(drop=True), least)


def _hashed(shard: PlacedShard, size: int) -> tuple[Positions, Array]:
    """The first row and the hash of each run of words that lies within a sentence of the part."""
    columns, column = shard.columns, shard.columns.column("form")
    lowered = pc.utf8_lower(column.texts)
    is_word = flags(pc.match_substring_regex(lowered, r"[\pL\pN]"))[column.ids]
    is_word &= ~flags(pc.match_substring_regex(lowered, "^-[lr][rsc]b-$"))[column.ids]
    is_clitic = flags(pc.is_in(lowered, pa.array(["'s", "’s", "n't", "n’t"])))[column.ids]
    rows = np.flatnonzero(is_word & ~is_clitic & shard.rows_inside())
    may_follow = np.append(is_word, np.zeros(size, bool))
    may_follow[columns.starts] = False
    for step in range(1, size):
        rows = rows[may_follow[rows + step]]
    of_texts = pd.util.hash_array(lowered.to_numpy(zero_copy_only=False), categorize=False)
    hashes = np.zeros(len(rows), np.uint64)
    for step in range(size):
        hashes = hashes * _ODD + of_texts[column.ids[rows + step]]
    return rows, hashes
