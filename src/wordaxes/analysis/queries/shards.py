"""The shards as a query reads them, held in memory for the next query."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from threading import Lock
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wordaxes.analysis.queries.atoms import JOINED, Atoms, folded, token_texts
from wordaxes.analysis.queries.columns import TextColumn
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Array, Flags, Ids
from wordaxes.corpus.indexing.listed import IndexedShard
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.corpus.tokens.shards import read_columns
from wordaxes.corpus.tokens.written import read_written
from wordaxes.corpus.vocabulary.corrections import Corrections, correct_lemmas
from wordaxes.corpus.vocabulary.words import CLASS_NAMES, classes_of

Result = TypeVar("Result")
# A token that has been searched in every way takes about 40 bytes.
TOKENS_HELD, MOST_THREADS = 26_000_000, 4
_HELD: dict[tuple[Any, ...], "ShardColumns"] = {}
_LOCK = Lock()
_PLAIN = {r"[\p{Cf}]": "", "_": " ", "[‘’ʼ]": "'", "[“”„]": '"', r"\p{Pd}": "-"}


class ShardColumns:
    """Each column is read when it is first needed. A row is a token, even within a phrase."""

    def __init__(self, indexed: IndexedShard, wording: dict[str, Any]) -> None:
        self.indexed, self._wording, self._read = indexed, wording, dict[str, Any]()
        self.language: str = wording.get("language", "")
        postings = indexed.open()
        # The rows at which the sentences start, and the last one ends.
        self.starts = postings.shard_rows(postings.starts.astype(np.int64))
        self.size = int(self.starts[-1])

    def column(self, name: str) -> TextColumn:
        """`form`, `tag` or `relation` as they were read, or `lemma` or `class` as counted."""
        if name in ("lemma", "class"):
            return self._once("corrected", self._corrected)[name == "class"]
        return self._once(name, lambda: self._stored(name))

    def folded(self, name: str) -> pa.Array:
        """A column's distinct texts in lower case."""
        return self._once(f"folded {name}", lambda: folded(self.column(name).texts, self.language))

    def atoms(self) -> Atoms:
        def read() -> Atoms:
            written = read_written(self.indexed.path, self.size)
            return Atoms(self.column("form"), written, self.starts, self.language)

        return self._once("atoms", read)

    def plain_text(self, start: int, stop: int) -> tuple[str, Positions]:
        """Give some rows' text in lower case and plain typography, and each token's length."""

        def read() -> tuple[pa.Array, Ids]:
            written = read_written(self.indexed.path, self.size)
            texts, ids, gaps = token_texts(self.column("form"), written, self.starts)
            texts = pc.utf8_lower(pc.utf8_normalize(texts, "NFKC"))
            for marks, plain in _PLAIN.items():
                texts = pc.replace_substring_regex(texts, marks, plain)
            spaced = pc.binary_join_element_wise(texts, " ", "")
            return pa.concat_arrays([texts, spaced]), np.where(
                gaps == JOINED, ids, ids + len(texts)
            )

        texts, ids = self._once("plain", read)
        pieces = texts.take(ids[start:stop]).cast(pa.large_string())
        whole = pa.LargeListArray.from_arrays([0, len(pieces)], pieces)
        text = pc.binary_join(whole, pa.scalar("", pa.large_string()))[0].as_py()
        return text, pc.utf8_length(pieces).to_numpy().astype(np.int64)

    def entries(self) -> Ids:
        """Each row's word of the vocabulary, or -1. A phrase's is in its first row alone."""

        def read() -> Ids:
            postings = self.indexed.open()
            return np.insert(postings.ids(), postings.merged, -1)

        return self._once("entries", read)

    def heads(self) -> Array:
        """Each token's head, as its place in the sentence from 1. It is 0 for none."""
        return read_columns(self.indexed.checked(), ["head"])["head"].fill_null(0).to_numpy()

    def sentence_at(self, rows: Positions) -> Positions:
        return np.searchsorted(self.starts, rows, side="right") - 1

    def _stored(self, name: str) -> TextColumn:
        array = read_columns(self.indexed.checked(), [name])[name].chunk(0)
        texts, ids = array.dictionary, array.indices
        if ids.null_count:
            texts, ids = pa.concat_arrays([texts, pa.array([""])]), ids.fill_null(len(texts))
        return TextColumn(texts, ids.to_numpy())

    def _corrected(self) -> tuple[TextColumn, TextColumn]:
        lemma, form, tag = self._stored("lemma"), self.column("form"), self._stored("tag")
        lemmas, classes = correct_lemmas(
            (lemma.texts, lemma.ids),
            lambda: (form.texts, form.ids),
            classes_of(tag.texts.to_pylist(), self._wording["tags"])[tag.ids],
            Corrections(**self._wording.get("corrections", {})).of_shard(self.indexed.path),
        )
        return TextColumn(*lemmas), TextColumn(pa.array(CLASS_NAMES), classes)

    def _once(self, name: str, read: Callable[[], Result]) -> Result:
        # Python 3.11's cached_property has one lock for all objects, so shards would take turns.
        if name not in self._read:
            self._read[name] = read()
        return self._read[name]


@dataclass(frozen=True)
class PlacedShard:
    """A shard in its corpus, and the `part` of that which is asked about."""

    columns: ShardColumns
    # The corpus's tokens before this shard, and those up to the end of each document.
    offset: int
    ends: Array
    part: Flags

    def document_at(self, rows: Array) -> Positions:
        return np.searchsorted(self.ends, np.int64(self.offset) + rows, side="right")

    def rows_inside(self) -> Flags:
        sizes = np.diff(np.clip(self.ends - self.offset, 0, self.columns.size), prepend=0)
        return np.repeat(self.part, sizes)


class CorpusTokens:
    """The whole corpus's tokens, by their numbers, whichever shards they lie in."""

    def __init__(self, collection: Collection) -> None:
        self._collection, self._ends = collection, collection.tokens.cumsum()
        sizes = [pq.read_metadata(shard.path).num_rows for shard in collection.index.shards]
        self._offsets = np.cumsum([0, *sizes])
        self._shard = lru_cache(2)(self._open)

    def by_shard(self, tokens: Positions) -> Iterator[tuple[PlacedShard, Positions]]:
        """Give each shard that has any of these tokens, with their rows in it."""
        shards = self._offsets.searchsorted(tokens, "right") - 1
        for number in np.unique(shards).tolist():
            yield self._shard(number), tokens[shards == number] - self._offsets[number]

    def plain_text(self, start: int, stop: int) -> Iterator[tuple[str, Positions]]:
        """Give a span's text as `ShardColumns.plain_text` does, a shard at a time."""
        first, last = self._offsets.searchsorted([start, stop - 1], "right") - 1
        for shard in map(self._shard, range(first, last + 1)):
            rows = max(start - shard.offset, 0), min(stop - shard.offset, shard.columns.size)
            yield shard.columns.plain_text(*rows)

    def fields_at(self, token: int) -> str:
        """Give the fields that a token's file has for its document, as JSON."""
        ((shard, (row,)),) = self.by_shard(np.array([token]))
        column = shard.columns.column("metadata")
        return column.texts[column.ids[row]].as_py()

    def _open(self, number: int) -> PlacedShard:
        columns = _columns_of(self._collection.index.shards[number], self._collection)
        return PlacedShard(columns, int(self._offsets[number]), self._ends, self._collection.inside)


def each_shard(
    collection: Collection, part: Flags, work: Callable[[PlacedShard], Result]
) -> Iterator[Result]:
    """Do the `work` on each shard that has some of the `part`, a few at a time, in their order."""
    shards = _placed(collection, part)
    threads = min(int(os.environ.get("NUMBA_NUM_THREADS") or os.cpu_count() or 1), MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        while batch := list(islice(shards, 2 * threads)):
            yield from pool.map(work, batch)


def _placed(collection: Collection, part: Flags) -> Iterator[PlacedShard]:
    ends, offset = collection.tokens.cumsum(), 0
    for indexed in collection.index.shards:
        columns = _columns_of(indexed, collection)
        shard = PlacedShard(columns, offset, ends, part)
        first, last = shard.document_at(np.array([0, columns.size - 1]))
        offset += columns.size
        if part[first : last + 1].any():
            yield shard


def _columns_of(indexed: IndexedShard, collection: Collection) -> ShardColumns:
    """In a corpus that is too large to hold, the first shards stay, and the rest are read again."""
    stamp = collection.index.stamp
    key = stamp, indexed.checked().absolute()
    with _LOCK:
        if key not in _HELD:
            columns = ShardColumns(indexed, collection.wording)
            for other in [other for other in _HELD if other[0] != stamp]:
                if sum(held.size for held in _HELD.values()) + columns.size > TOKENS_HELD:
                    del _HELD[other]
            if sum(held.size for held in _HELD.values()) + columns.size > TOKENS_HELD:
                return columns
            _HELD[key] = columns
        return _HELD[key]
