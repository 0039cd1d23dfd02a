"""Token shards: a folder of Parquet files with a row per token, and a manifest that lists them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from wordaxes.corpus.tokens import written
from wordaxes.corpus.tokens.overlap import Start, when_needed
from wordaxes.errors import InputError, require_format
from wordaxes.textfiles import read_json, write_json

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
SKIPPED = "skipped.jsonl"
ROW_GROUP_TOKENS, _WORTH_RANKING = 800_000, 500_000

# A start and a stop, as fractions of a folder's shards.
Span = Sequence[float]

_LABEL = pa.dictionary(pa.int32(), pa.string())
_WORDS = [(name, pa.string()) for name in ("form", "lemma", "tag")]
TOKEN_SCHEMA = pa.schema([*_WORDS, ("head", pa.int32()), ("relation", pa.string())])
SCHEMA = pa.schema(
    [
        ("source", _LABEL),
        ("document", pa.int64()),
        ("document_id", _LABEL),
        ("metadata", _LABEL),
        ("sentence", pa.int64()),
        *(f.with_type(_LABEL) if f.type == pa.string() else f for f in TOKEN_SCHEMA),
    ],
    metadata={"wordaxes.format_version": str(FORMAT_VERSION)},
)
_COUNTERS = dict.fromkeys(["document", "sentence"], "DELTA_BINARY_PACKED")
_WRITING = {
    "compression": "zstd",
    "write_statistics": False,
    "write_batch_size": 16_384,
    "use_dictionary": [name for name in SCHEMA.names if name not in _COUNTERS],
    "column_encoding": _COUNTERS,
    "dictionary_pagesize_limit": 64_000_000,
}


@dataclass(frozen=True)
class Document:
    id: str
    metadata: dict[str, str] = field(default_factory=dict)


@dataclass
class Source:
    """What was read from one file."""

    path: str
    format: str
    documents: int = 0
    sentences: int = 0
    tokens: int = 0
    parsed_tokens: int = 0
    skipped_sentences: int = 0
    stray_lines: int = 0


class ShardWriter:
    """Writes sentences as they come. A shard ends with the sentence that fills it."""

    def __init__(self, folder: str, shard_tokens: int, start: Start = when_needed) -> None:
        self._start, self._finish_writing = start, start(lambda: None)
        self._folder = Path(folder)
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / SKIPPED).write_text("")
        self._shard_tokens = shard_tokens
        self._sources: list[Source] = []
        self._shards: list[dict[str, Any]] = []
        self._writer: pq.ParquetWriter | None = None
        self._pending: list[pa.Table] = []
        self._pending_tokens = 0
        self._written: list[pa.Array] = []
        self._last_document: Document | None = None
        self._documents = self._sentences = 0

    def begin_source(self, path: str, format: str) -> Source:
        self._sources.append(Source(path, format))
        return self._sources[-1]

    def write(
        self,
        tokens: pa.Table,
        lengths: NDArray[np.int64],
        documents: Sequence[Document],
        texts: pa.Array | None = None,
    ) -> None:
        """Add sentences of the current source. Those of one document share one `Document`.

        `texts` say how the tokens were written, if that is known.
        """
        if not len(lengths):
            return
        source = self._sources[-1]
        previous = [self._last_document, *documents[:-1]]
        opens = np.array([a is not b for a, b in zip(documents, previous, strict=True)])
        numbers = self._documents - 1 + np.cumsum(opens)
        _, firsts, local = np.unique(numbers, return_index=True, return_inverse=True)
        distinct = [documents[first] for first in firsts]
        of_token = np.repeat(local.astype(np.int32), lengths)
        columns = [
            _labels(np.zeros_like(of_token), [source.path]),
            np.repeat(numbers, lengths),
            _labels(of_token, [doc.id or source.path for doc in distinct]),
            _labels(of_token, [_as_json(tuple(doc.metadata.items())) for doc in distinct]),
            np.repeat(self._sentences + np.arange(len(lengths)), lengths),
        ]
        texts = pa.nulls(len(tokens), pa.string()) if texts is None else texts
        self._append(pa.table(columns + tokens.columns, schema=SCHEMA), texts, np.cumsum(lengths))
        self._last_document = documents[-1]
        self._documents += int(opens.sum())
        self._sentences += len(lengths)
        source.documents += int(opens.sum())
        source.sentences += len(lengths)
        source.tokens += len(tokens)
        source.parsed_tokens += len(tokens) - tokens["head"].null_count

    def note_skipped(self, skipped: Sequence[tuple[int, str, str]]) -> None:
        """Record the line, kind and reason of things left out of the current source."""
        with open(self._folder / SKIPPED, "a", encoding="utf-8") as file:
            file.writelines(json.dumps([self._sources[-1].path, *row]) + "\n" for row in skipped)

    def close(self, origin: dict[str, object]) -> None:
        """`origin` says what made the tokens: the reader's settings, or the parser."""
        self._end_shard()
        self._finish_writing()
        manifest = {"format_version": FORMAT_VERSION, "origin": origin, "shards": self._shards}
        manifest["sources"] = [asdict(source) for source in self._sources]
        write_json(self._folder / MANIFEST, manifest)

    def _append(self, table: pa.Table, texts: pa.Array, sentence_ends: NDArray[np.int64]) -> None:
        start = 0
        while start < len(table):
            if self._writer is None:
                name = f"{len(self._shards):05}.parquet"
                self._shards.append({"file": name, "tokens": 0})
                self._writer = pq.ParquetWriter(self._folder / name, SCHEMA, **_WRITING)
            shard = self._shards[-1]
            filling = np.searchsorted(sentence_ends, start + self._shard_tokens - shard["tokens"])
            stop = int(sentence_ends[min(int(filling), len(sentence_ends) - 1)])
            self._pending.append(table.slice(start, stop - start))
            self._written.append(texts[start:stop])
            self._pending_tokens += stop - start
            shard["tokens"] += stop - start
            start = stop
            room = self._shard_tokens - shard["tokens"]
            if room <= 0:
                self._end_shard()
            # A short last group would spend more on its dictionaries than on its tokens.
            elif min(self._pending_tokens, 2 * room) >= ROW_GROUP_TOKENS:
                self._flush()

    def _flush(self, closing: bool = False) -> None:
        if self._writer is not None:
            self._finish_writing()
            writing = partial(_write, self._writer, self._pending, closing)
            self._finish_writing = self._start(writing)
        self._pending, self._pending_tokens = [], 0

    def _end_shard(self) -> None:
        self._flush(closing=True)
        if any(texts.null_count < len(texts) for texts in self._written):
            table = pa.table([pa.chunked_array(self._written)], schema=written.SCHEMA)
            path = written.beside(self._folder / self._shards[-1]["file"])
            pq.write_table(table, path, compression="zstd", write_page_checksum=True)
        self._writer, self._written = None, []


def _write(writer: pq.ParquetWriter, tables: Sequence[pa.Table], closing: bool) -> None:
    if tables:
        table = pa.concat_tables(tables).unify_dictionaries()
        for name in ("form", "lemma") if len(table) > _WORTH_RANKING else ():
            table = table.set_column(SCHEMA.get_field_index(name), name, _ranked(table[name]))
        writer.write_table(table, len(table))
    if closing:
        writer.close()


def _ranked(column: pa.ChunkedArray) -> pa.DictionaryArray:
    """Put the frequent texts first in the column's dictionary, since small numbers pack better."""
    texts = column.chunk(0).dictionary
    places = np.concatenate([chunk.indices.to_numpy() for chunk in column.chunks], dtype=np.intp)
    counts = np.bincount(places, minlength=len(texts))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    ranks = np.zeros(len(texts), np.int32)
    ranks[order] = np.arange(len(order))
    return pa.DictionaryArray.from_arrays(ranks.take(places), texts.take(order), safe=False)


@lru_cache(10_000)
def _as_json(fields: tuple[tuple[str, str], ...]) -> str:
    """A speaker's turns in one work all have the same fields."""
    return json.dumps(dict(fields), ensure_ascii=False)


def _labels(indices: NDArray[np.int32], values: list[str]) -> pa.DictionaryArray:
    distinct = pa.array(values, pa.string()).dictionary_encode()
    return pa.DictionaryArray.from_arrays(distinct.indices.take(indices), distinct.dictionary)


def read_manifest(folder: str) -> dict[str, Any]:
    try:
        manifest = read_json(Path(folder) / MANIFEST)
    except (OSError, ValueError):
        raise _damaged(Path(folder) / MANIFEST) from None
    require_format(folder, "shard", manifest["format_version"], FORMAT_VERSION)
    return manifest


def list_shards(*folders: str) -> list[Path]:
    listed = ((folder, shard) for folder in folders for shard in read_manifest(folder)["shards"])
    return [Path(folder, shard["file"]) for folder, shard in listed]


def carried_over(folder: str) -> bool:
    """Whether the first document began in the folder before. The manifest doesn't count it."""
    shards = list_shards(folder)
    numbered = read_columns(shards[-1], ["document"])["document"][-1].as_py() + 1 if shards else 0
    return numbered > sum(source["documents"] for source in read_manifest(folder)["sources"])


def shard_name(shard: Path) -> str:
    """It stays the same when the results are moved."""
    return f"{shard.parent.name}/{shard.name}"


def shards_in(spans: Mapping[str, Span]) -> list[Path]:
    """A span of each folder's shards."""
    chosen = []
    for folder, (start, stop) in spans.items():
        shards = list_shards(folder)
        chosen += shards[round(start * len(shards)) : round(stop * len(shards))]
    return chosen


def read_columns(shard: Path, columns: list[str]) -> pa.Table:
    """Text columns come dictionary-encoded, each with one dictionary."""
    try:
        table = pq.ParquetFile(shard, read_dictionary=columns).read(columns, use_threads=False)
    except (OSError, pa.ArrowInvalid):
        raise _damaged(shard) from None
    return table.unify_dictionaries().combine_chunks()


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is missing or damaged.\n`wordaxes run` makes it again.")


def require_parses(sources: Iterable[Mapping[str, Any]]) -> None:
    for source in sources:
        if source["tokens"] and not source["parsed_tokens"]:
            raise InputError(
                f"{source['path']} has no parses, and DD counts along dependency arcs.\n"
                "Set counting.matrices: [SD], or use a file that gives each token's head."
            )
