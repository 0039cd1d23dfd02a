"""Which documents belong to a named part of the corpus, and where their tokens are."""

import base64
import json
import os
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from wordaxes.corpus.shards import shard_name

# `files` and `ids` are lists of patterns, and `metadata` has such a list for each field.
Conditions = Mapping[str, Any]
Flags = NDArray[np.bool_]
_NUMBER = r"-?\d+(?:\.\d+)?"
_RANGE = re.compile(rf"({_NUMBER})?\s*\.\.\s*({_NUMBER})?")


@dataclass(frozen=True)
class Selection:
    """For each shard that has any of its tokens, the rows at which they start and stop in turn."""

    edges: Mapping[str, Sequence[int]]

    @classmethod
    def of(cls, documents: pa.Table, chosen: Flags, shards: Sequence[Path]) -> "Selection":
        """`shards` are all those of the table of `documents`."""
        starts = np.append(0, documents["tokens"].to_numpy().cumsum())
        flips = starts[np.flatnonzero(np.diff(chosen, prepend=False, append=False))]
        edges, first = {}, 0
        for shard in shards:
            stop = first + pq.read_metadata(shard).num_rows
            spans = np.clip(flips, first, stop).reshape(-1, 2) - first
            if own := spans[spans[:, 0] < spans[:, 1]].ravel().tolist():
                edges[shard_name(shard)] = own
            first = stop
        return cls(edges)

    @classmethod
    def unpack(cls, packed: str) -> "Selection":
        return cls(json.loads(zlib.decompress(base64.b64decode(packed))))

    def pack(self) -> str:
        return base64.b64encode(zlib.compress(json.dumps(self.edges).encode())).decode()

    def touches(self, shard: Path) -> bool:
        return shard_name(shard) in self.edges

    def holds(self, shard: str, rows: NDArray[np.int64]) -> Flags:
        return np.searchsorted(self.edges.get(shard, []), rows, side="right") % 2 == 1


def select(documents: pa.Table, conditions: Conditions) -> Flags:
    """A document must meet every condition, and meets one by matching any of its patterns."""
    tests: dict[str, tuple[str, Callable[[str, Any], bool]]] = {
        "files": ("source", _file_matches),
        "ids": ("id", _matches),
        "metadata": ("metadata", lambda text, wanted: _fields_match(json.loads(text), wanted)),
    }
    chosen = np.ones(len(documents), bool)
    for name, (column, test) in tests.items():
        if patterns := conditions[name]:
            meets = cache(lambda value, test=test, patterns=patterns: test(value, patterns))
            chosen &= np.array(list(map(meets, documents[column].to_pylist())), bool)
    return chosen


def _file_matches(path: str, patterns: Sequence[str]) -> bool:
    """A pattern may name the file or any folder above it, by as much of its path as it likes."""
    parts = Path(path).parts
    runs = {os.path.join(*parts[a:b]) for b in range(1, len(parts) + 1) for a in range(b)}
    wanted = (os.path.normpath(os.path.expanduser(pattern)) for pattern in patterns)
    return any(run == each or fnmatchcase(run, each) for each in wanted for run in runs)


def _fields_match(metadata: Mapping[str, str], wanted: Mapping[str, Sequence[str]]) -> bool:
    values = {name.casefold(): value for name, value in metadata.items()}
    return all(
        name.casefold() in values and _matches(values[name.casefold()], patterns)
        for name, patterns in wanted.items()
    )


def _matches(value: str, patterns: Sequence[str]) -> bool:
    """A range such as `1990..1999` takes the number that starts the value: a date's year."""
    # pandas writes the year 1990 as 1990.0, if any row has none.
    value = re.sub(r"^(\d+)\.0$", r"\1", value.strip()).casefold()
    number = re.match(_NUMBER, value)
    for pattern in patterns:
        if bounds := _RANGE.fullmatch(pattern):
            low, high = float(bounds[1] or "-inf"), float(bounds[2] or "inf")
            if number and low <= float(number[0]) <= high:
                return True
        elif value == pattern.casefold() or fnmatchcase(value, pattern.casefold()):
            return True
    return False
