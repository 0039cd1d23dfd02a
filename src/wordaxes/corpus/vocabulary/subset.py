"""A named part of the corpus: its tokens, its size, and how often each target occurs in it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from wordaxes.corpus.metadata.subsets import Selection, select, what_exists
from wordaxes.corpus.settings import Conditions
from wordaxes.corpus.vocabulary.corrections import UNCORRECTED, Corrections
from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.corpus.vocabulary.tokens import ShardTokens
from wordaxes.errors import InputError, counted
from wordaxes.progress import NOTICE, log


class Subset(NamedTuple):
    # Its name, conditions and size.
    about: dict[str, Any]
    frequencies: WordCounts
    selection: Selection


def tally_subset(
    shards: Sequence[Path],
    documents: pa.Table,
    targets: WordCounts,
    name: str,
    conditions: Conditions,
    tags: Mapping[str, str],
    phrases: Sequence[str],
    language: str = "",
    corrections: Corrections = UNCORRECTED,
) -> Subset:
    rows = rows_of(targets)
    selection = Selection.of(documents, select(documents, conditions), shards)
    counts = np.zeros(len(rows) + 1, np.int64)
    size = {"sentences": 0, "tokens": 0}
    words = pa.array(rows, pa.string())
    for shard in filter(selection.touches, shards):
        tokens = ShardTokens(shard, tags, phrases, language, corrections)
        inside = tokens.rows_in(selection)
        counts += np.bincount(tokens.as_targets(words, selection) + 1, minlength=len(counts))
        size["sentences"] += len(np.unique(tokens.sentences()[inside[tokens.kept]]))
        size["tokens"] += int(inside.sum())
    if not counts[1:].any():
        cause = f"corpus.subsets.{name} matches no document with a target in it."
        raise InputError(f"{cause}\nCheck its patterns. {what_exists(documents, conditions)}")
    sizes = [counted(count, noun[:-1]) for noun, count in size.items()]
    log.log(NOTICE, "The subset %s has %s and %s.", name, *sizes)
    frequencies = dict(zip(rows, counts[1:].tolist(), strict=True))
    return Subset({"name": name, **conditions, **size}, frequencies, selection)
