"""Index a job's share of the shards, and count the forms that each target takes."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wordaxes.corpus.shards import Span, share_of
from wordaxes.indexing.postings import FORMAT_VERSION, Postings
from wordaxes.textfiles import read_json, write_json
from wordaxes.vocabulary.lists import read_word_rows
from wordaxes.vocabulary.phrases import Ids
from wordaxes.vocabulary.tokens import ShardTokens
from wordaxes.vocabulary.words import normalise

CONTENTS = "contents.json"
RESULTS = "results"
# A form this common is kept even if it is never a target, so that it is not read as parts that are.
COMMON = 100


def index_shards(
    shards: Sequence[str],
    targets: str,
    index_folder: str,
    spans: Sequence[Span],
    tags: Mapping[str, str],
    phrases: Sequence[str],
) -> None:
    rows = read_word_rows(targets)
    Path(index_folder).mkdir(parents=True, exist_ok=True)
    listed = []
    forms: Counter[tuple[str, int]] = Counter()
    for shard in share_of(shards, spans):
        tokens = ShardTokens(shard, tags, phrases)
        ids = tokens.as_targets(rows)
        postings = f"{index_folder}/{shard.parent.name}.{shard.stem}"
        postings_of(tokens, ids, len(rows)).save(postings)
        forms += _count_forms(tokens, ids, len(rows))
        listed.append({"shard": str(shard), "postings": postings} | _identity(shard))
    contents = {"shards": listed, "forms": [[*key, count] for key, count in forms.items()]}
    write_json(Path(index_folder, CONTENTS), contents, indent=None)


def postings_of(tokens: ShardTokens, ids: Ids, targets: int) -> Postings:
    positions = np.flatnonzero(ids >= 0)
    parents = tokens.parents()
    steps = np.where(parents >= 0, parents - np.arange(len(ids)), 0)
    return Postings(
        positions=positions[np.argsort(ids[positions], kind="stable")].astype(np.int32),
        offsets=np.bincount(ids[positions] + 1, minlength=targets + 1).cumsum(dtype=np.int32),
        starts=np.flatnonzero(np.diff(tokens.sentences(), prepend=-1, append=-1)).astype(np.int32),
        steps=steps.astype(np.int16 if np.abs(steps).max() < 2**15 else np.int32),
        merged=np.cumsum(tokens.kept, dtype=np.int32)[~tokens.kept],
    )


def join_index(
    parts: Sequence[str], targets: str, manifest: str, forms: str, wording: Mapping[str, Any]
) -> None:
    """The stamp says which corpus and vocabulary this is, so that a model knows its own."""
    shards = []
    counts: Counter[tuple[str, int]] = Counter()
    for part in parts:
        contents = read_json(Path(part, CONTENTS))
        shards += contents["shards"]
        counts.update({(form, row): count for form, row, count in contents["forms"]})
    # Paths start at results/, so that it can be moved.
    for shard in shards:
        shard |= {key: str(Path(shard[key]).relative_to(RESULTS)) for key in ("shard", "postings")}
    marks = json.dumps([sorted(shard["digest"] for shard in shards), wording], sort_keys=True)
    stamp = hashlib.sha256(marks.encode() + Path(targets).read_bytes()).hexdigest()[:16]
    write_json(manifest, {"format_version": FORMAT_VERSION, "stamp": stamp, "shards": shards})

    readings: dict[str, list[int]] = {}
    for form, row in sorted(counts, key=lambda key: (-counts[key], key)):
        readings.setdefault(form, []).append(row)
    known = {
        form: rows for form, rows in readings.items() if rows != [-1] or counts[form, -1] >= COMMON
    }
    write_json(forms, known, indent=None)


def _identity(shard: Path) -> dict[str, object]:
    with open(shard, "rb") as file:
        return {"digest": hashlib.file_digest(file, "sha256").hexdigest(), "bytes": file.tell()}


def _count_forms(tokens: ShardTokens, ids: Ids, targets: int) -> Counter[tuple[str, int]]:
    """A row of -1 counts the tokens that are no target, as nearly every `the` is."""
    spellings, form_ids = tokens.forms()
    keys, times = np.unique(form_ids.astype(np.int64) * (targets + 1) + ids + 1, return_counts=True)
    counts: Counter[tuple[str, int]] = Counter()
    for key, count in zip(keys.tolist(), times.tolist(), strict=True):
        form, row = divmod(key, targets + 1)
        # Most forms that are never a target occur once, and would fill the memory for nothing.
        if row or count > 1:
            counts[normalise(spellings[form]), row - 1] += count
    return counts
