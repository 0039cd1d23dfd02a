"""The tokens of chosen documents, as the index has them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Flags, Ids
from wordaxes.corpus.indexing.listed import IndexedShard
from wordaxes.corpus.indexing.postings import Positions, Postings


class Tokens(NamedTuple):
    """The tokens of some whole sentences."""

    # Each token's word or -1, and for a DD model, how far its head is.
    ids: Ids
    steps: Ids
    # Where each sentence starts and the last one ends, and each one's document.
    starts: Positions
    documents: Positions

    def sentence_at(self, positions: Positions) -> Positions:
        return np.searchsorted(self.starts, positions, side="right") - 1


def shards_of(
    collection: Collection, chosen: Flags
) -> Iterator[tuple[IndexedShard, Postings, Positions]]:
    """The shards that have any `chosen` document, each with the document of every sentence."""
    ends, first = collection.tokens.cumsum(), 0
    for shard in collection.index.shards:
        postings = shard.open()
        rows = postings.shard_rows(postings.starts.astype(np.int64))
        documents = np.searchsorted(ends, first + rows[:-1], side="right")
        first += rows[-1]
        if chosen[documents].any():
            yield shard, postings, documents


def tokens_of(
    collection: Collection, chosen: Flags, rows: list[int] | None = None, by_arcs: bool = False
) -> Iterator[Tokens]:
    """Each shard's tokens. With `rows`, only those of the sentences with one of those words."""
    for _, postings, documents in shards_of(collection, chosen):
        kept, lengths = chosen[documents], np.diff(postings.starts)
        if rows is not None:
            kept &= np.bincount(postings.sentence_at(postings.of(rows)[0]), minlength=len(kept)) > 0
        if kept.any():
            inside = np.repeat(kept, lengths)
            steps = np.array(postings.steps[inside] if by_arcs else [], np.int32)
            starts = np.append(0, lengths[kept].cumsum())
            yield Tokens(postings.ids()[inside], steps, starts, documents[kept])


def joined(parts: Iterable[Tokens]) -> Tokens:
    ids, steps, starts, documents = zip(*parts, strict=True)
    ends = np.concatenate([[0], *map(np.diff, starts)]).cumsum()
    return Tokens(np.concatenate(ids), np.concatenate(steps), ends, np.concatenate(documents))


def frequency_of(collection: Collection, chosen: Flags, rows: list[int]) -> int:
    """How often these words occur in the `chosen` documents."""
    shards = shards_of(collection, chosen)
    return sum(
        int(chosen[own[postings.sentence_at(postings.of(rows)[0])]].sum())
        for _, postings, own in shards
    )


def documents_with(collection: Collection, chosen: Flags, rows: list[int]) -> Positions:
    """The `chosen` documents that have any of these words."""
    has_word = np.zeros_like(chosen)
    for _, postings, own in shards_of(collection, chosen):
        has_word[own[postings.sentence_at(postings.of(rows)[0])]] = True
    return np.flatnonzero(has_word & chosen)


def counts_by_document(collection: Collection, chosen: Flags, entries: Ids) -> csr_array:
    """Words by all documents. `entries` has the row under which each word is counted."""
    shape = len(entries), len(chosen)
    total = csr_array(shape, dtype=np.int64)
    for tokens in tokens_of(collection, chosen):
        known = tokens.ids >= 0
        owners = np.repeat(tokens.documents, np.diff(tokens.starts))[known]
        cells = entries[tokens.ids[known]], owners
        total += csr_array((np.ones(len(owners), np.int64), cells), shape)
    return total
