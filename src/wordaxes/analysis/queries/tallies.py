"""Count texts that the vocabulary doesn't number, such as forms, in each document."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import coo_array, csr_array

from wordaxes.analysis.queries.columns import flags
from wordaxes.analysis.queries.shards import PlacedShard, ShardColumns, each_shard
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Flags, Ids
from wordaxes.corpus.indexing.postings import Positions

# Gives some texts, the rows of a shard that are to be counted, and each one's place among those.
Reader = Callable[[ShardColumns], tuple[pa.Array, Positions, Ids]]


def tally_by_document(
    collection: Collection, part: Flags, read: Reader
) -> tuple[list[str], csr_array]:
    """The texts that the `part` has, and their counts in all documents."""

    def count(shard: PlacedShard) -> tuple[list[str], coo_array]:
        texts, rows, places = read(shard.columns)
        inside, distinct = shard.rows_inside()[rows], texts.fill_null("").dictionary_encode()
        cells = distinct.indices.to_numpy()[places[inside]], shard.document_at(rows[inside])
        shape = len(distinct.dictionary), len(part)
        counts = csr_array((np.ones(len(cells[0]), np.int32), cells), shape)
        return distinct.dictionary.to_pylist(), counts.tocoo()

    numbers, total = dict[str, int](), csr_array((0, len(part)), dtype=np.int32)
    for texts, counts in each_shard(collection, part, count):
        rows = np.array([numbers.setdefault(text, len(numbers)) for text in texts])[counts.row]
        total.resize(shape := (len(numbers), len(part)))
        total += csr_array((counts.data, (rows, counts.col)), shape)
    names, seen = list(numbers), np.flatnonzero(np.diff(total.indptr))
    return [names[row] for row in seen], total[seen].astype(np.int64)


def count_spellings(collection: Collection, part: Flags, of: str) -> tuple[list[str], csr_array]:
    """Tally each `form` or each `lemma` that has a letter, in lower case."""

    def read(columns: ShardColumns) -> tuple[pa.Array, Positions, Ids]:
        column = columns.column(of)
        rows = np.flatnonzero(flags(pc.match_substring_regex(column.texts, r"\pL"))[column.ids])
        return pc.utf8_lower(column.texts), rows, column.ids[rows]

    return tally_by_document(collection, part, read)
