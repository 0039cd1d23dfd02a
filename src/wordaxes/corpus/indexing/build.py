"""Index some of the shards, and count the forms that each target takes."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wordaxes.arrays import Ids
from wordaxes.corpus.indexing.arrays import FORMAT_VERSION, write_array
from wordaxes.corpus.indexing.listed import CONTENTS
from wordaxes.corpus.vocabulary.columns import normalised
from wordaxes.corpus.vocabulary.corrections import UNCORRECTED, Corrections
from wordaxes.corpus.vocabulary.lists import WordCounts
from wordaxes.corpus.vocabulary.tally import sum_tallies
from wordaxes.corpus.vocabulary.tokens import ShardTokens
from wordaxes.portable import relative
from wordaxes.textfiles import file_digest, read_json, write_json

FORMS = "forms.parquet"
_FORMS = pa.schema([("form", pa.large_string()), ("row", pa.int64()), ("count", pa.int64())])
# A form this common is kept even if it is never a target, so that it is not read as parts that are.
COMMON = 100
# CLAWS's tags, which stored stamps lack. Where they make a difference, the targets show it.
_UNSTAMPED = ("SUBST", "VD*", "AJ*", "AV0", "RR", "RRR", "RRT", "RG", "RL", "RT")


class JoinedIndex(NamedTuple):
    manifest: dict[str, Any]
    # For each form the rows of its words, the likeliest first.
    forms: dict[str, list[int]]


def index_shards(
    shards: Sequence[Path],
    targets: WordCounts,
    postings: str,
    tags: Mapping[str, str],
    phrases: Sequence[str],
    language: str = "",
    corrections: Corrections = UNCORRECTED,
) -> None:
    """`postings` is the folder to fill."""
    words, listed = pa.array(list(targets), pa.string()), []

    def index_each() -> Iterator[pa.Table]:
        for shard in shards:
            tokens = ShardTokens(shard, tags, phrases, language, corrections)
            ids, name = tokens.as_targets(words), f"{shard.parent.name}.{shard.stem}"
            arrays = _postings_of(tokens, ids, len(words)).items()
            digests = {key: write_array(f"{postings}/{name}", key, array) for key, array in arrays}
            identity = {"digest": file_digest(shard), "bytes": shard.stat().st_size}
            listed.append({"shard": str(shard), "postings": name, **identity, "digests": digests})
            yield _count_forms(tokens, ids, len(words))

    pq.write_table(sum_tallies(index_each(), _FORMS), Path(postings, FORMS), compression="zstd")
    write_json(Path(postings, CONTENTS), {"shards": listed}, indent=None)


def _postings_of(tokens: ShardTokens, ids: Ids, targets: int) -> dict[str, Ids]:
    positions = np.flatnonzero(ids >= 0)
    keys = ids[positions]
    # NumPy sorts 16 bits by counting.
    order = np.argsort(keys.astype(np.uint16) if targets <= 1 << 16 else keys, kind="stable")
    return {
        "positions": positions.astype(np.int32)[order],
        "offsets": np.bincount(keys + 1, minlength=targets + 1).cumsum(dtype=np.int32),
        "starts": tokens.starts(),
        "steps": tokens.steps(),
        "merged": np.flatnonzero(~tokens.kept).astype(np.int32)
        - np.arange(len(tokens.kept) - len(ids), dtype=np.int32),
    }


def join_index(
    folders: Sequence[str],
    targets: WordCounts,
    wording: Mapping[str, Any],
    home: str,
    corrections: Corrections = UNCORRECTED,
) -> JoinedIndex:
    """The manifest's paths start at `home`, so that this folder can be moved.

    Its stamp says which corpus and vocabulary this is, so that a model knows its own.
    """
    shards = []
    for folder in folders:
        for shard in read_json(Path(folder, CONTENTS))["shards"]:
            paths = {"shard": shard["shard"], "postings": Path(folder, shard["postings"])}
            shards.append(shard | {key: relative(path, home) for key, path in paths.items()})
    if corrections.mended or corrections.lemmas or corrections.terms:
        wording = {**wording, "corrections": corrections._asdict()}
    # Stored models hold stamps, so what goes into one must not change.
    tags = {tag: name for tag, name in wording["tags"].items() if tag not in _UNSTAMPED}
    digests = sorted(shard["digest"] for shard in shards)
    marks = json.dumps([digests, {**wording, "tags": tags}], sort_keys=True)
    listed = "".join(f"{word}\t{count}\n" for word, count in [("word", "count"), *targets.items()])
    stamp = hashlib.sha256((marks + listed).encode()).hexdigest()[:16]
    # With these, the index can be searched with no model.
    vocabulary = hashlib.sha256(listed.encode()).hexdigest(), wording.get("language", "")
    manifest: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "stamp": stamp,
        "vocabulary": vocabulary,
    }
    manifest["wording"] = wording

    counts = sum_tallies((pq.ParquetFile(Path(folder, FORMS)).read() for folder in folders), _FORMS)
    of_targets = counts.filter(pc.field("row") >= 0)["form"].unique()
    counts = counts.filter(pc.field("form").isin(of_targets) | (pc.field("count") >= COMMON))
    counts = counts.sort_by([("count", "descending"), ("form", "ascending"), ("row", "ascending")])
    readings: dict[str, list[int]] = {}
    for form, row in zip(counts["form"].to_pylist(), counts["row"].to_pylist(), strict=True):
        readings.setdefault(form, []).append(row)
    return JoinedIndex(manifest | {"shards": shards}, readings)


def _count_forms(tokens: ShardTokens, ids: Ids, targets: int) -> pa.Table:
    """A row of -1 counts the tokens that are no target, as nearly every `the` is."""
    spellings, form_ids = tokens.forms()
    # Most tokens have the one reading that their form had last, and only the others are sorted.
    usual = np.full(len(spellings), -1, np.int32)
    usual[form_ids] = ids
    odd = np.flatnonzero(usual.take(form_ids) != ids)
    readings = form_ids[odd] * np.int64(targets + 1) + ids[odd] + 1
    keys, times = np.unique(readings, return_counts=True)
    alike = np.bincount(form_ids, None, len(usual)) - np.bincount(form_ids[odd], None, len(usual))
    forms = np.concatenate([np.arange(len(usual)), keys // (targets + 1)])
    rows, counts = np.concatenate([usual, keys % (targets + 1) - 1]), np.concatenate([alike, times])
    # Most forms that are never a target occur once, and would fill the memory for nothing.
    kept = counts > (rows < 0)
    spelled = normalised(spellings.take(forms[kept]))
    return pa.table([spelled, rows[kept], counts[kept]], schema=_FORMS)
