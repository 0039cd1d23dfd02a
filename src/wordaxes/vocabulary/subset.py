"""How much of the corpus a subset holds, and how often each target occurs in it."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from wordaxes.corpus.shards import list_shards, read_columns
from wordaxes.corpus.subsets import Subset, tokens_in
from wordaxes.errors import InputError, counted, excerpt
from wordaxes.progress import NOTICE, log
from wordaxes.textfiles import write_json
from wordaxes.vocabulary.lists import read_word_rows, write_word_counts
from wordaxes.vocabulary.tokens import ShardTokens


def tally_subset(
    shards: Sequence[str],
    targets: str,
    frequencies: str,
    summary: str,
    name: str,
    subset: Subset,
    tags: Mapping[str, str],
    phrases: Sequence[str],
) -> None:
    rows = read_word_rows(targets)
    files = list_shards(*shards)
    counts = np.zeros(len(rows) + 1, np.int64)
    size = {"sentences": 0, "tokens": 0}
    for shard in files:
        if (inside := tokens_in(shard, subset)).any():
            tokens = ShardTokens(shard, tags, phrases)
            counts += np.bincount(tokens.as_targets(rows, inside) + 1, minlength=len(counts))
            size["sentences"] += len(np.unique(tokens.sentences()[inside[tokens.kept]]))
            size["tokens"] += int(inside.sum())
    if not counts[1:].any():
        raise InputError(
            f"corpus.subsets.{name} matches no document with a target in it.\n"
            f"Check its patterns. {_example(files[0])}"
        )
    write_word_counts(frequencies, zip(rows, counts[1:].tolist(), strict=True))
    write_json(summary, {"name": name, **subset, **size})
    sizes = [counted(count, noun[:-1]) for noun, count in size.items()]
    log.log(NOTICE, "The subset %s has %s and %s.", name, *sizes)


def _example(shard: Path) -> str:
    (first,) = read_columns(shard, ["source", "document_id", "metadata"]).slice(0, 1).to_pylist()
    fields = [f"{name}: {excerpt(v, 30)}" for name, v in json.loads(first["metadata"]).items()]
    return (
        f"The first document is in {first['source']}, and has the id "
        f"{excerpt(first['document_id'])} and {', '.join(fields) or 'no metadata'}."
    )
