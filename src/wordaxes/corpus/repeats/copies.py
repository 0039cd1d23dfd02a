"""Which documents are exact or near copies of another."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Array, Flags
from wordaxes.corpus.metadata.fields import distinct
from wordaxes.corpus.tokens.shards import shard_name

SHINGLE_WORDS, PERMUTATIONS = 5, 128
# A copy has at least this Jaccard similarity of shingles. A shorter text may be alike by chance.
LEAST_SIMILARITY, FEWEST_WORDS = 0.5, 8
# Documents are compared if their signatures agree in all of a band, as 99% of those with a
# similarity of 0.6 do. A band that very many share is a formula, and only its first are compared.
BAND_WIDTH, MOST_COMPARED = 4, 50
# A row for each document that was read, with its `tokens` once passages are omitted. `copy_of` is
# another row, or -1.
SCHEMA = pa.schema(
    [
        ("id", pa.string()),
        ("tokens", pa.int64()),
        ("copy_of", pa.int64()),
        ("similarity", pa.float64()),
        ("dropped", pa.bool_()),
    ]
)


def owners_of(sketches: pa.Table, documents: pa.Table) -> Array:
    """The row of `documents` that each piece is of."""
    starts, opens = sketches["start"].to_numpy(), np.ones(len(sketches), bool)
    # Only a shard's first piece can be the rest of a document.
    opening = set(documents["shard"].filter(pc.equal(documents["start"], 0)).to_pylist())
    paths = sketches["shard"].filter(starts == 0).to_pylist()
    opens[starts == 0] = [shard_name(Path(path)) in opening for path in paths]
    return opens.cumsum() - 1


def text_openings(talks: pa.ChunkedArray) -> Flags:
    """Flag the rows that start a text: all but the further turns of one work."""
    _, places = distinct(talks)
    return (np.diff(places, prepend=-1) != 0) | np.asarray(talks.is_null())


def find_copies(sketches: pa.Table, documents: pa.Table, drops: bool = False) -> pa.Table:
    """Give a row of `SCHEMA` for each of the `documents`.

    Of a set of copies the original is the earliest, then the longest, then the first. A document
    is compared with originals only, so no chain of small changes joins texts that are unlike.
    """
    pieces = np.flatnonzero(np.diff(owners_of(sketches, documents), prepend=-1))
    tokens = np.add.reduceat(sketches["tokens"].to_numpy(), pieces)
    # Each text's first document, its first piece, and the first of its signatures.
    heads = np.flatnonzero(text_openings(sketches["talk"].take(pieces)))
    firsts, signatures = pieces[heads], sketches["signature"].combine_chunks()
    signed = signatures.offsets.to_numpy()[firsts] // PERMUTATIONS
    words, checksums = (
        np.add.reduceat(sketches[n].to_numpy(), firsts) for n in ("words", "checksum")
    )
    signatures = np.minimum.reduceat(
        signatures.flatten().to_numpy().reshape(-1, PERMUTATIONS), signed
    )
    # A text with no date is after all that have one.
    dates = np.array([date or "~" for date in documents["date"].take(heads).to_pylist()], str)
    order = np.lexsort([-words, dates])
    order = order[words[order] >= FEWEST_WORDS]
    copy_of, similarities = np.full(len(documents), -1), np.zeros(len(documents))
    ends = np.append(heads[1:], len(documents))
    for copy, original, similarity in _matches(signatures[order], checksums[order]):
        copy, original = order[copy], order[original]
        turns = np.arange(ends[copy] - heads[copy])
        copy_of[heads[copy] + turns] = np.minimum(heads[original] + turns, ends[original] - 1)
        similarities[heads[copy] + turns] = similarity
    dropped = copy_of >= 0 if drops else np.zeros(len(documents), bool)
    return pa.table([documents["id"], tokens, copy_of, similarities, dropped], schema=SCHEMA)


def _matches(signatures: Array, checksums: Array) -> Iterator[tuple[int, int, float]]:
    """Each copy, the earlier original that it is most like, and their similarity."""
    bands = signatures.reshape(-1, PERMUTATIONS // BAND_WIDTH, BAND_WIDTH)
    multipliers = np.random.default_rng(0).integers(1, 2**63, bands.shape[1:], np.uint64)
    keys = np.column_stack([np.einsum("ijk,jk->ij", bands, multipliers), checksums])
    is_shared = np.zeros(keys.shape, bool)
    for band, column in enumerate(keys.T):
        _, places, counts = np.unique(column, return_inverse=True, return_counts=True)
        is_shared[:, band] = counts[places] > 1
    originals: dict[int, list[int]] = {}
    for document in np.flatnonzero(is_shared.any(axis=1)).tolist():
        buckets = [
            originals.setdefault(k, []) for k in keys[document, is_shared[document]].tolist()
        ]
        others = sorted({other for bucket in buckets for other in bucket[:MOST_COMPARED]})
        estimates = np.minimum((signatures[others] == signatures[document]).mean(axis=1), 0.99)
        estimates[checksums[others] == checksums[document]] = 1
        if estimates.max(initial=0) >= LEAST_SIMILARITY:
            yield document, others[estimates.argmax()], round(float(estimates.max()), 2)
        else:
            for bucket in buckets:
                bucket.append(document)


def are_counted(duplicates: pa.Table) -> Array:
    """Which rows are documents of the corpus as it is counted."""
    return (duplicates["tokens"].to_numpy() > 0) & ~np.asarray(duplicates["dropped"])


def are_of(duplicates: pa.Table, documents: pa.Table) -> bool:
    """Whether the table was made for these documents."""
    counted = duplicates.filter(are_counted(duplicates))
    return all(counted[name].equals(documents[name]) for name in ("id", "tokens"))


def originals_in(duplicates: pa.Table) -> Array:
    """For each counted document, the place among those of its original, or else its own."""
    is_counted, copy_of = are_counted(duplicates), duplicates["copy_of"].to_numpy()
    places = is_counted.cumsum() - 1
    return np.where(copy_of >= 0, places[copy_of], places)[is_counted]
