"""All of a query's hits in the whole corpus, of which any can then be picked out and read."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from wordaxes.analysis.queries.hits import Hits, find_hits
from wordaxes.analysis.queries.lines import Line, lines_of
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.shards import CorpusTokens, PlacedShard, each_shard
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Array, Flags
from wordaxes.corpus.indexing.postings import Positions


@dataclass(frozen=True)
class Matches:
    """The tokens at which each hit starts and stops, numbered through the corpus, in its order."""

    collection: Collection
    starts: Positions
    stops: Positions
    documents: Positions

    @classmethod
    def of(cls, collection: Collection, query: Query, part: Flags) -> "Matches":
        def search(shard: PlacedShard) -> Array:
            hits, offset = find_hits(query, shard), np.int64(shard.offset)
            return np.array([offset + hits.starts, offset + hits.stops, hits.documents])

        by_shard = [np.zeros((3, 0), np.int64), *each_shard(collection, part, search)]
        return cls(collection, *np.hstack(by_shard))

    def __len__(self) -> int:
        return len(self.starts)

    def taken(self, which: Array) -> "Matches":
        """Keep some, by flags or by their places in rising order."""
        columns = {name: getattr(self, name)[which] for name in ("starts", "stops", "documents")}
        return replace(self, **columns)

    def sampled(self, most: int) -> Array:
        """Give the places of a random sample. A part's sample has what the whole's has of it."""
        # This scrambles a token's number as SplitMix64 does.
        lots = self.starts.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in [(30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)]:
            lots = (lots ^ (lots >> np.uint64(shift))) * np.uint64(factor)
        return np.sort(np.argsort(lots)[:most])

    def by_shard(self) -> Iterator[tuple[PlacedShard, Hits]]:
        lengths, done = self.stops - self.starts, 0
        for shard, rows in CorpusTokens(self.collection).by_shard(self.starts):
            own, done = slice(done, done + len(rows)), done + len(rows)
            yield shard, Hits(rows, rows + lengths[own], np.ones(len(rows)), self.documents[own])

    def lines(self, context: int | None = None) -> list[Line]:
        return [line for found_in in self.by_shard() for line in lines_of(*found_in, context)]

    def lines_at(self, places: Array, context: int | None = None) -> list[Line]:
        """Read the lines at some places, in the order of those."""
        rising, turns = np.unique(np.asarray(places, np.int64), return_inverse=True)
        lines = self.taken(rising).lines(context)
        return [lines[turn] for turn in turns.tolist()]
