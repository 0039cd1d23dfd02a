"""Count a query by document, and say how its hits divide among forms and entries."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.analysis.queries.absence import explain_absence
from wordaxes.analysis.queries.hits import Hits, find_hits
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.shards import PlacedShard, ShardColumns, each_shard
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Array, Flags, Ids, ranges
from wordaxes.corpus.vocabulary.tally import sum_tallies

# What stands for the entry of a hit that is no word of the vocabulary, or is several.
NO_ENTRY = "none"
# A shard with more distinct forms than these has them counted together, as this text.
MOST_FORMS, MANY = 20_000, "…"
SHORT_PHRASE = 3
_TALLY = pa.schema([("form", pa.string()), ("row", pa.int32()), ("count", pa.float64())])


class Shares(NamedTuple):
    # `form`, `entry` and `count`, the most frequent first. A form has spaces between its tokens.
    rows: pd.DataFrame

    @property
    def entries(self) -> list[str]:
        return [entry for entry in self.by("entry") if entry != NO_ENTRY]

    def facts(self, query: Query) -> dict[str, object]:
        """`entries` are those of a word of the vocabulary: first its likeliest, then any others."""
        entries = list(dict.fromkeys(query.likeliest + self.entries)) if query.likeliest else []
        return {"entries": entries, "by_entry": self.by("entry"), "by_form": self.by("form")}

    def without_passages(self) -> "Shares":
        """Count all forms together, if any is longer than a short phrase."""
        is_short = self.rows["form"].map(lambda form: form.count(" ") < SHORT_PHRASE)
        if is_short.all():
            return self
        rows = self.rows.assign(form=MANY).groupby(["form", "entry"], as_index=False, sort=False)
        return Shares(rows.sum())

    def by(self, column: str) -> dict[str, float]:
        sums: dict[str, float] = {}
        for name, count in zip(
            self.rows[column].tolist(), self.rows["count"].tolist(), strict=True
        ):
            sums[name] = sums.get(name, 0) + count
        return dict(sorted(sums.items(), key=lambda pair: -pair[1]))


class Counted(NamedTuple):
    query: Query
    # For each document of the corpus. They are whole numbers, unless the query has a theme.
    counts: Array
    shares: Shares


def count_query(
    collection: Collection, query: Query, part: Flags, takes_zero: bool = False
) -> Counted:
    """With `takes_zero`, a word that no document has is not refused."""

    def count(shard: PlacedShard) -> tuple[Array, pa.Table]:
        hits = find_hits(query, shard)
        return np.bincount(hits.documents, hits.weights, len(part)), tally_of(shard.columns, hits)

    counts, tallies = np.zeros(len(part)), []
    for own, tally in each_shard(collection, part, count):
        counts += own
        tallies.append(tally)
    if not counts.any():
        explain_absence(collection, query, part, takes_zero)
    return Counted(
        query,
        as_counts(counts, query.is_weighted),
        shares_of(collection, tallies, query.is_weighted),
    )


def as_counts(sums: Array, is_weighted: bool) -> Array:
    return sums if is_weighted else sums.round().astype(np.int64)


def forms_of(columns: ShardColumns, hits: Hits) -> pa.Array:
    if not len(hits.starts):
        return pa.array([], pa.string())
    column, edges = columns.column("form"), np.append(0, (hits.stops - hits.starts).cumsum())
    tokens = column.texts.take(column.ids[ranges(hits.starts, hits.stops)[1]])
    return pc.binary_join(pa.ListArray.from_arrays(edges, tokens), " ")


def entry_rows_of(columns: ShardColumns, hits: Hits) -> Ids:
    """The row of the entry that each hit is as a whole, or -1."""
    if not len(hits.starts):
        return np.zeros(0, np.int32)
    postings = columns.indexed.open()
    is_one = postings.shard_rows(postings.positions_at(hits.starts) + 1) == hits.stops
    return np.where(is_one, columns.entries()[hits.starts], np.int32(-1))


def tally_of(columns: ShardColumns, hits: Hits) -> pa.Table:
    forms, rows = forms_of(columns, hits).dictionary_encode(), entry_rows_of(columns, hits)
    texts, ids = forms.dictionary, forms.indices.to_numpy()
    if len(texts) > MOST_FORMS:
        texts, ids = pa.array([MANY]), np.zeros_like(ids)
    keys = pa.array(ids.astype(np.int64) << 32 | rows + 1).dictionary_encode()
    form, row = np.divmod(keys.dictionary.to_numpy(), 1 << 32)
    counts = np.bincount(keys.indices.to_numpy(), hits.weights)
    return pa.table([texts.take(form), row - 1, counts], schema=_TALLY)


def shares_of(collection: Collection, tallies: Iterable[pa.Table], is_weighted: bool) -> Shares:
    total = sum_tallies(tallies, _TALLY)
    if pc.any(pc.equal(total["form"], MANY)).as_py() and len(total) > 1:
        # The other shards' counts of single forms would fall short of their lines.
        total = sum_tallies([total.set_column(0, "form", pa.repeat(MANY, len(total)))], _TALLY)
    total, words = total.sort_by([("count", "descending")]), collection.lexicon.words
    entries = [words[row] if row >= 0 else NO_ENTRY for row in total["row"].to_pylist()]
    counts = as_counts(total["count"].to_numpy(), is_weighted)
    return Shares(
        pd.DataFrame({"form": total["form"].to_pylist(), "entry": entries, "count": counts})
    )
