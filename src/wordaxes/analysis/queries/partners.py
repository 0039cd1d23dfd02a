"""The tokens that stand near a query's hits, or in a grammatical relation to them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.analysis.queries.columns import TextColumn, flags
from wordaxes.analysis.queries.hits import Hits
from wordaxes.analysis.queries.relations import find_arcs, relations_given_by
from wordaxes.analysis.queries.shards import ShardColumns
from wordaxes.arrays import Flags, ranges
from wordaxes.corpus.indexing.postings import Positions


class Partners(NamedTuple):
    # For each pair, the place of its hit, and the first row of the other token.
    hits: Positions
    rows: Positions


def neighbours_of(columns: ShardColumns, hits: Hits, window: int) -> Iterator[Partners]:
    """Those at each distance, within the sentence. A phrase is one token, and a hit is none."""
    postings = columns.indexed.open()
    firsts, lasts = postings.positions_at(hits.starts), postings.positions_at(hits.stops - 1)
    is_hit = np.zeros(postings.size, bool)
    is_hit[ranges(firsts, lasts + 1)[1]] = True
    low = postings.starts[postings.sentence_at(firsts)]
    high = postings.starts[postings.sentence_at(lasts) + 1]
    for distance in range(1, window + 1):
        for near in (firsts - distance, lasts + distance):
            which = np.flatnonzero((low <= near) & (near < high))
            which = which[~is_hit[near[which]]]
            yield Partners(which, postings.shard_rows(near[which]))


def related_to(columns: ShardColumns, hits: Hits) -> tuple[Partners, Positions]:
    """The far end of each arc that leaves a hit, and its place among the `RELATIONS`."""
    first, last = columns.sentence_at(hits.starts), columns.sentence_at(hits.stops - 1)
    sentences = np.unique(ranges(first, last + 1)[1])
    owners, rows = ranges(columns.starts[sentences], columns.starts[sentences + 1])
    heads = columns.heads()[rows]
    parents = np.where(heads > 0, columns.starts[sentences][owners] + heads - 1, rows)

    def has(name: str, texts: str) -> Flags:
        fits = flags(pc.is_in(columns.folded(name), pa.array(texts.split())))
        return fits[columns.column(name).ids[rows]]

    def is_inflected() -> Flags:
        form, lemma = (
            columns.folded(n).take(columns.column(n).ids[rows]) for n in ("form", "lemma")
        )
        return flags(pc.not_equal(form, lemma))

    labels = columns.column("relation")
    arcs = find_arcs(
        rows.searchsorted(parents), TextColumn(labels.texts, labels.ids[rows]), has, is_inflected
    )
    which, places = ranges(*rows[arcs.tokens].searchsorted([hits.starts, hits.stops]))
    others, postings = rows[arcs.partners[places]], columns.indexed.open()
    leaves = (others < hits.starts[which]) | (others >= hits.stops[which])
    others = postings.shard_rows(postings.positions_at(others[leaves]))
    return Partners(which[leaves], others), arcs.relations[places[leaves]]


def parsed_rows(columns: ShardColumns) -> Flags:
    """The tokens that have a relation. In a quick run, only those of the sample do."""
    labels = columns.column("relation")
    return np.array([label not in ("", "_") for label in labels.texts.to_pylist()])[labels.ids]


def relations_in(columns: ShardColumns) -> list[str]:
    """List the relations that the shard's parser can give."""
    return relations_given_by(columns.column("relation").texts.to_pylist())
