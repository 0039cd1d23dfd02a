"""Index some of the shards, and count the forms that each target takes."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordaxes.indexing.postings import FORMAT_VERSION, Postings
from wordaxes.textfiles import file_digest, read_json, write_json
from wordaxes.vocabulary.lists import WordCounts, rows_of
from wordaxes.vocabulary.phrases import Ids
from wordaxes.vocabulary.tokens import ShardTokens
from wordaxes.vocabulary.words import normalise

CONTENTS = "contents.json"
# A form this common is kept even if it is never a target, so that it is not read as parts that are.
COMMON = 100
# CLAWS's tags, which stored stamps lack. Where they make a difference, the targets show it.
_UNSTAMPED = ("SUBST", "VD*", "AJ*", "AV0", "RR", "RRR", "RRT", "RG", "RL", "RT")


class Joined(NamedTuple):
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
) -> None:
    """`postings` is the folder to fill."""
    rows, listed = rows_of(targets), []
    forms: Counter[tuple[str, int]] = Counter()
    for shard in shards:
        tokens = ShardTokens(shard, tags, phrases, language)
        ids, name = tokens.as_targets(rows), f"{shard.parent.name}.{shard.stem}"
        digests = postings_of(tokens, ids, len(rows)).save(f"{postings}/{name}")
        forms += _count_forms(tokens, ids, len(rows))
        identity = {"digest": file_digest(shard), "bytes": shard.stat().st_size}
        listed.append({"shard": str(shard), "postings": name, **identity, "digests": digests})
    contents = {"shards": listed, "forms": [[*key, count] for key, count in forms.items()]}
    write_json(Path(postings, CONTENTS), contents, indent=None)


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
    folders: Sequence[str], targets: WordCounts, wording: Mapping[str, Any], home: str
) -> Joined:
    """The manifest's paths start at `home`, so that this folder can be moved.

    Its stamp says which corpus and vocabulary this is, so that a model knows its own.
    """
    shards = []
    counts: Counter[tuple[str, int]] = Counter()
    for folder in folders:
        contents = read_json(Path(folder, CONTENTS))
        for shard in contents["shards"]:
            paths = {"shard": shard["shard"], "postings": Path(folder, shard["postings"])}
            shards.append(shard | {key: os.path.relpath(path, home) for key, path in paths.items()})
        counts.update({(form, row): count for form, row, count in contents["forms"]})
    # Stored models hold stamps, so what goes into one must not change.
    tags = {tag: name for tag, name in wording["tags"].items() if tag not in _UNSTAMPED}
    digests = sorted(shard["digest"] for shard in shards)
    marks = json.dumps([digests, {**wording, "tags": tags}], sort_keys=True)
    marks += "".join(f"{word}\t{count}\n" for word, count in [("word", "count"), *targets.items()])
    stamp = hashlib.sha256(marks.encode()).hexdigest()[:16]

    readings: dict[str, list[int]] = {}
    for form, row in sorted(counts, key=lambda key: (-counts[key], key)):
        readings.setdefault(form, []).append(row)
    known = {
        form: rows for form, rows in readings.items() if rows != [-1] or counts[form, -1] >= COMMON
    }
    return Joined({"format_version": FORMAT_VERSION, "stamp": stamp, "shards": shards}, known)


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
