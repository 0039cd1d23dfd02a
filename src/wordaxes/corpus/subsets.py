"""Which tokens belong to a named part of the corpus."""

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordaxes.corpus.shards import read_columns

# `files` and `ids` are lists of patterns, and `metadata` has such a list for each field.
Subset = Mapping[str, Any]
_NUMBER = r"-?\d+(?:\.\d+)?"
_RANGE = re.compile(rf"({_NUMBER})?\s*\.\.\s*({_NUMBER})?")


def tokens_in(shard: Path, subset: Subset) -> NDArray[np.bool_]:
    """A document must meet every condition, and meets one by matching any of its patterns."""
    tests: dict[str, Callable[[str], bool]] = {
        "source": lambda path: not subset["files"] or _file_matches(path, subset["files"])
    }
    if subset["ids"]:
        tests["document_id"] = lambda name: _matches(name, subset["ids"])
    if subset["metadata"]:
        tests["metadata"] = lambda text: _fields_match(json.loads(text), subset["metadata"])
    table = read_columns(shard, list(tests))
    inside = np.ones(len(table), bool)
    for name, test in tests.items():
        column: pa.DictionaryArray = table[name].chunk(0)
        inside &= np.array(list(map(test, column.dictionary.to_pylist())))[column.indices]
    return inside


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
