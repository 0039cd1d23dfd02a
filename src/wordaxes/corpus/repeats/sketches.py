"""Sketches of the documents in some shards, from which copies and recurring passages are found."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numba import njit

from wordaxes.arrays import Array, Flags, ranges
from wordaxes.corpus.metadata.documents import repeating
from wordaxes.corpus.metadata.fields import distinct
from wordaxes.corpus.repeats.copies import PERMUTATIONS, SHINGLE_WORDS, text_openings
from wordaxes.corpus.repeats.shard_text import ShardText, starts_of_runs
from wordaxes.corpus.tokens.shards import read_columns
from wordaxes.corpus.units import talk_of
from wordaxes.corpus.vocabulary.spelling import folded
from wordaxes.progress import logged

# A row is a piece: as much of one document as lies in one shard.
SCHEMA = pa.schema(
    [
        ("shard", pa.dictionary(pa.int32(), pa.string())),
        ("start", pa.int64()),
        # These two leave out the passages that are omitted. Words are tokens other than marks.
        ("tokens", pa.int64()),
        ("words", pa.int64()),
        # The work of which it is a turn. Turns are too short to compare, so a work's are one text.
        ("talk", pa.dictionary(pa.int32(), pa.string())),
        # The sum of its shingles' hashes. Their MinHash is with the first piece of each text.
        ("checksum", pa.uint64()),
        ("signature", pa.list_(pa.uint32())),
        # The hash, the first row and the stop row of each sentence and each aside in brackets.
        ("passages", pa.list_(pa.uint64())),
        ("starts", pa.list_(pa.int32())),
        ("stops", pa.list_(pa.int32())),
        # For each passage that was omitted here, its place in the list of those.
        ("omitted", pa.list_(pa.int32())),
    ]
)
LONGEST_ASIDE = 12
_ODD = np.uint64(0x9E3779B97F4A7C15)


def sketch_documents(shards: Sequence[Path], omit: Sequence[str] = ()) -> pa.Table:
    """The passages in `omit` are no part of a sketch, so a shared footer makes no copies."""
    tables = [_sketch_shard(shard, omit) for shard in logged(shards, "Looking for copies")]
    return pa.concat_tables([SCHEMA.empty_table(), *tables])


def write_sketch(path: str, sketch: pa.Table) -> None:
    """The rows rise, so their gaps are stored. The hashes don't pack in any way."""
    gaps = {f"{name}.list.element": "DELTA_BINARY_PACKED" for name in ("starts", "stops")}
    packing = {"compression": "zstd", "use_dictionary": ["shard", "talk"], "column_encoding": gaps}
    pq.write_table(sketch, path, write_page_checksum=True, **packing)


def _sketch_shard(shard: Path, omit: Sequence[str]) -> pa.Table:
    text = ShardText(shard)
    kept, omitted = text.without(omit)
    edges = np.append(starts_of_runs(text.documents), len(kept))

    def by_piece(rows: Array, values: Array) -> pa.ListArray:
        order = np.argsort(rows, kind="stable")
        return pa.ListArray.from_arrays(np.searchsorted(rows[order], edges), values[order])

    is_word = np.array([any(map(str.isalnum, form)) for form in text.forms])
    words = np.flatnonzero(kept & is_word[text.ids])
    lowered = _hashes([folded(form) for form in text.forms])
    ends, shingles = _shingles(lowered[text.ids[words]], text.sentences[words])
    cuts = np.searchsorted(words[ends], edges)
    starts, stops = _passages(text, kept)
    which = np.repeat(np.arange(len(omitted)), [len(rows) for rows in omitted])
    metadata, places = distinct(read_columns(shard, ["metadata"])["metadata"].take(edges[:-1]))
    talks = repeating([talk_of(own or "") for own in metadata], places)
    opens_text = text_openings(pa.chunked_array([talks]))
    columns = {
        "shard": repeating([str(shard)], np.zeros(len(edges) - 1, np.int32)),
        "talk": talks,
        "start": edges[:-1],
        "tokens": np.add.reduceat(kept, edges[:-1], dtype=np.int64),
        "words": np.diff(np.searchsorted(words, edges)),
        "checksum": np.diff(np.append(np.uint64(0), shingles.cumsum())[cuts]),
        "signature": pa.ListArray.from_arrays(
            np.append(0, PERMUTATIONS * opens_text.cumsum()),
            _signatures(shingles, cuts[np.append(opens_text, True)]),
        ),
        "passages": by_piece(starts, _hashes_of_spans(text, starts, stops)),
        "starts": by_piece(starts, starts),
        "stops": by_piece(starts, stops),
        "omitted": by_piece(np.concatenate([np.zeros(0, np.int64), *omitted]), which),
    }
    return pa.table(columns).select(SCHEMA.names).cast(SCHEMA)


def _hashes(texts: Sequence[str]) -> Array:
    return _mixed(np.array([zlib.crc32(text.encode()) for text in texts], np.uint64))


def _mixed(numbers: Array) -> Array:
    """Each bit comes to depend on all the others."""
    numbers = (numbers ^ (numbers >> 32)) * _ODD
    return numbers ^ (numbers >> 29)


def _shingles(hashes: Array, sentences: Array) -> tuple[Array, Array]:
    """The last word's place, and the hash, of each run of five words and each shorter sentence.

    None crosses a sentence's end, so it makes no difference where a shard ends.
    """
    shingles, in_reach = hashes.copy(), np.zeros(len(hashes), bool)
    for back in range(1, SHINGLE_WORDS):
        in_reach[:back], in_reach[back:] = False, sentences[back:] == sentences[:-back]
        shingles[back:] += np.where(in_reach[back:], hashes[:-back] * np.uint64(2 * back + 1), 0)
    ends = np.flatnonzero(in_reach | (np.diff(sentences, append=-1) != 0))
    return ends, _mixed(shingles[ends])


def _signatures(shingles: Array, cuts: Array) -> Array:
    """Give the MinHash of the shingles between each two cuts, end to end."""
    numbers = _mixed(np.arange(1, 2 * PERMUTATIONS + 1, dtype=np.uint64) * _ODD).astype(np.uint32)
    return minima(
        shingles.astype(np.uint32), cuts, *(numbers.reshape(2, -1) | np.uint32(1))
    ).ravel()


@njit(cache=True)
def minima(hashes: Array, cuts: Array, factors: Array, offsets: Array) -> Array:
    """Give the least of `factor × hash + offset`, in 32 bits, for each run and each factor."""
    least = np.empty((len(cuts) - 1, len(factors)), np.uint32)
    for run in range(len(cuts) - 1):
        own = np.full(len(factors), 2**32 - 1, np.uint32)
        for number in hashes[cuts[run] : cuts[run + 1]]:
            for at in range(len(factors)):
                own[at] = min(own[at], np.uint32(factors[at] * number + offsets[at]))
        least[run] = own
    return least


def _passages(text: ShardText, kept: Flags) -> tuple[Array, Array]:
    """The first and the stop rows of the asides and the sentences, if they have letters.

    A parser often joins `(Applause.)` to a sentence, or cuts it in two.
    """
    opens = np.array([form in ("(", "[") for form in text.forms])
    closes = np.array([form in (")", "]") for form in text.forms])
    brackets = np.flatnonzero((opens | closes)[text.ids])
    first, last = brackets[:-1], brackets[1:]
    is_aside = opens[text.ids[first]] & closes[text.ids[last]] & (last - first < LONGEST_ASIDE)
    is_aside &= text.documents[first] == text.documents[last]
    first, last = first[is_aside], last[is_aside]

    has_letters = np.array([any(map(str.isalpha, form)) for form in text.forms])[text.ids]
    steps = np.zeros(len(kept) + 1, np.int8)
    steps[first] += 1
    steps[last + 1] -= 1
    in_aside = steps.cumsum(dtype=np.int8)[:-1] > 0
    sentences = starts_of_runs(text.sentences)
    is_own = np.logical_or.reduceat(has_letters & ~in_aside, sentences)
    starts = np.append(first, sentences[is_own])
    stops = np.append(last + 1, np.append(sentences[1:], len(kept))[is_own])
    is_sound = (_sums(has_letters, starts, stops) > 0) & (_sums(~kept, starts, stops) == 0)
    return starts[is_sound], stops[is_sound]


def _sums(flags: Flags, starts: Array, stops: Array) -> Array:
    running = np.append(np.int32(0), flags.cumsum(dtype=np.int32))
    return running[stops] - running[starts]


def _hashes_of_spans(text: ShardText, starts: Array, stops: Array) -> Array:
    spans, rows = ranges(starts, stops)
    places, tokens = rows - starts[spans], _hashes(text.forms)[text.ids[rows]]
    firsts = np.flatnonzero(places == 0)
    return np.add.reduceat(_mixed(tokens + places.astype(np.uint64) * _ODD), firsts)
