"""Where a query stands in a shard. Every count, and the lines behind it, come from these."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.analysis.queries.classes import other_words
from wordaxes.analysis.queries.columns import flags
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.shards import PlacedShard, ShardColumns
from wordaxes.arrays import Array, Flags, Floats
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.corpus.vocabulary.words import CLASSES

Spans = tuple[Positions, Positions, Floats]


class Hits(NamedTuple):
    """The rows of a shard at which each hit starts and stops, in rising order."""

    starts: Positions
    stops: Positions
    # What each counts for, which is 1 unless it is a theme's member.
    weights: Floats
    documents: Positions

    def taken(self, which: Array | slice) -> "Hits":
        return Hits(
            self.starts[which], self.stops[which], self.weights[which], self.documents[which]
        )


def find_hits(query: Query, shard: PlacedShard) -> Hits:
    """Only those within the shard's part. A text may cross a sentence's end, but no document's."""
    columns = shard.columns
    if query.spans:
        starts, stops = (tokens - shard.offset for tokens in query.spans)
        is_here = (starts >= 0) & (starts < columns.size)
        starts, stops, weights = _unweighted(starts[is_here], stops[is_here])
    elif query.pattern:
        # Only CQL should wait for its parser to load.
        from wordaxes.analysis.queries.patterns import Matcher

        starts, stops, weights = _unweighted(*Matcher(columns).find(query.pattern))
    elif query.texts:
        starts, stops, weights = _of_texts(query, shard)
    else:
        starts, stops, weights = _of_entries(query, columns)
    hits = Hits(starts, stops, weights, shard.document_at(starts))
    return hits.taken(shard.part[hits.documents])


def _of_entries(query: Query, columns: ShardColumns) -> Spans:
    postings = columns.indexed.open()
    positions, which = postings.of(list(query.entries))
    weights = np.array(list(query.entries.values()), np.float64)[which]
    return postings.shard_rows(positions), postings.shard_rows(positions + 1), weights


def _of_texts(query: Query, shard: PlacedShard) -> Spans:
    """Alternatives are joined among the atoms, so that one token may hold two hits."""
    columns, atoms, alternatives = shard.columns, shard.columns.atoms(), list[Spans]()
    for text in query.texts:
        starts, stops = text.find(atoms)
        first, last = (shard.document_at(atoms.rows[edge]) for edge in (starts, stops - 1))
        alternatives.append(_unweighted(starts[first == last], stops[first == last]))
    if query.lemmas:
        rows = _forms_of(query.lemmas, columns)
        rows = rows[atoms.is_whole[rows]]
        alternatives.append(_unweighted(*atoms.of_tokens(rows, rows + 1)))
    if query.others:
        words, rows, places = other_words(columns)
        rows = rows[flags(pc.is_in(words, pa.array(query.others)))[places]]
        alternatives.append(_unweighted(*atoms.of_tokens(rows, rows + 1)))
    if query.entries:
        starts, stops, weights = _of_entries(query, columns)
        alternatives.append((*atoms.of_tokens(starts, stops), weights))
    starts, stops, weights = map(np.concatenate, zip(*alternatives, strict=True))
    order = np.lexsort([-weights, -stops, starts])
    order = order[_apart(starts[order], stops[order])]
    return *atoms.to_tokens(starts[order], stops[order]), weights[order]


def _forms_of(lemmas: Sequence[str], columns: ShardColumns) -> Positions:
    """Only in the four classes and among auxiliaries, since a parser's lemma of `us` is `we`."""
    chosen = np.any([flags(pc.equal(columns.folded("lemma"), lemma)) for lemma in lemmas], axis=0)
    rows = columns.column("lemma").places(chosen)
    tags = columns.column("tag")
    is_auxiliary = flags(pc.equal(tags.texts, "AUX"))[tags.ids[rows]]
    return rows[(columns.column("class").ids[rows] < len(CLASSES)) | is_auxiliary]


def _apart(starts: Positions, stops: Positions) -> Flags:
    """Which spans a reader would count, going from left to right and taking the longest."""
    is_kept = np.diff(starts, prepend=-1) > 0
    firsts = np.flatnonzero(is_kept)
    is_clear = starts[firsts] >= np.append(0, np.maximum.accumulate(stops[firsts]))[:-1]
    free = 0
    for turn in np.flatnonzero(~is_clear).tolist():
        free = stops[firsts[turn - 1]] if is_clear[turn - 1] else free
        is_kept[firsts[turn]] = starts[firsts[turn]] >= free
        free = stops[firsts[turn]] if is_kept[firsts[turn]] else free
    return is_kept


def _unweighted(starts: Positions, stops: Positions) -> Spans:
    return starts, stops, np.ones(len(starts))
