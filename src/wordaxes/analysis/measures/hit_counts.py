"""A query's counts on the axes, which are those of its hits."""

import numpy as np

from wordaxes.analysis.measures.cooccurrences import AxisCounter, DocumentCounts, joined_over_shards
from wordaxes.analysis.queries.hits import Hits, find_hits
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.shards import PlacedShard, ShardColumns, each_shard
from wordaxes.analysis.reading.tokens import Tokens
from wordaxes.arrays import Flags, Floats, Singles, ranges
from wordaxes.corpus.indexing.postings import Positions

HITS_AT_ONCE = 20_000


def counts_by_document(counter: AxisCounter, query: Query, part: Flags) -> DocumentCounts:
    def count(shard: PlacedShard) -> DocumentCounts:
        hits = find_hits(query, shard)
        documents, groups = np.unique(hits.documents, return_inverse=True)
        counts, shares = np.zeros((2, len(documents), len(counter.usual) + 1), np.float32)
        for start in range(0, len(groups), HITS_AT_ONCE):
            block = slice(start, start + HITS_AT_ONCE)
            _add(counter, shard.columns, hits.taken(block), groups[block], counts, shares)
        return DocumentCounts(documents, np.bincount(groups), counts, shares)

    return joined_over_shards(each_shard(counter.collection, part, count))


def added_to_axis(counter: AxisCounter, columns: ShardColumns, hits: Hits, axis: int) -> Floats:
    """What each hit adds to the count on one axis."""
    added = np.zeros(len(hits.starts))
    for start in range(0, len(added), HITS_AT_ONCE):
        block = hits.taken(slice(start, start + HITS_AT_ONCE))
        counts = np.zeros((len(block.starts), len(counter.usual) + 1), np.float32)
        _add(counter, columns, block, np.arange(len(counts)), counts)
        added[start : start + HITS_AT_ONCE] = counts[:, axis]
    return added


def _add(
    counter: AxisCounter,
    columns: ShardColumns,
    hits: Hits,
    groups: Positions,
    counts: Singles,
    shares: Singles | None = None,
) -> None:
    tokens, positions = _as_single_tokens(columns, hits, counter.by_arcs)
    rows = tokens.ids[positions]
    order = np.lexsort((hits.weights, rows))
    is_new = (np.diff(rows[order]) != 0) | (np.diff(hits.weights[order]) != 0)
    for own in np.split(order, np.flatnonzero(is_new) + 1):
        asked = tokens, int(rows[own[0]]), positions[own], groups[own]
        counter.add(*asked, counts, weight=hits.weights[own[0]])
        if shares is not None:
            counter.add(*asked, shares, as_shares=True, weight=hits.weights[own[0]])


def _as_single_tokens(columns: ShardColumns, hits: Hits, by_arcs: bool) -> tuple[Tokens, Positions]:
    """A copy of each hit's sentence, in which it is one token, and the position of that.

    It is the hit's last word of the vocabulary. Along arcs it is the one that heads the others.
    """
    postings = columns.indexed.open()
    firsts, lasts = postings.positions_at(hits.starts), postings.positions_at(hits.stops - 1)
    low = postings.starts[postings.sentence_at(firsts)]
    which, places = ranges(low, postings.starts[postings.sentence_at(lasts) + 1])
    ids, steps = columns.entries()[postings.shard_rows(places)], np.zeros(0, np.int32)
    is_own = (firsts[which] <= places) & (places <= lasts[which])
    may_stand = ids >= 0
    if by_arcs:
        steps = np.array(postings.steps[places], np.int32)
        may_stand = (
            (steps == 0) | (places + steps < firsts[which]) | (places + steps > lasts[which])
        )
    standing = lasts.copy()
    standing[which[is_own & may_stand]] = places[is_own & may_stand]
    stands = places == standing[which]
    ids[is_own & ~stands] = -1
    kept = slice(None) if by_arcs else stands | ~is_own
    starts = np.append(0, np.bincount(which[kept]).cumsum())
    return Tokens(ids[kept], steps, starts, hits.documents), np.flatnonzero(stands[kept])
