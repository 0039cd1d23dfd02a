"""Which documents belong to a named part of the corpus, and where their tokens are."""

import base64
import json
import os
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from wordaxes.arrays import Flags
from wordaxes.corpus.metadata.fields import (
    PERIODS,
    RENAMED,
    Column,
    derived_fields,
    listed,
    own_fields,
    works_of,
)
from wordaxes.corpus.metadata.values import items_of, matches, matching
from wordaxes.corpus.settings import Conditions
from wordaxes.corpus.tokens.shards import shard_name
from wordaxes.errors import counted, excerpt
from wordaxes.portable import normal

VALUES_SHOWN = 15
# A year, a month or a day, or a pattern or a range of such.
_DATE = r"(\d{3,4}('?s)?|\d{2,3}[*?]+)(-[\d*?]{1,2}){0,2}\*?"
_OF_DATES = re.compile(rf"{_DATE}|(-?\d+|{_DATE})?\s*\.\.\s*{_DATE}|{_DATE}\s*\.\.")


@dataclass(frozen=True)
class Selection:
    """The rows at which some documents start and stop in turn, in each shard that has any."""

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
    chosen = np.ones(len(documents), bool)
    for name, patterns in {"source": conditions.get("files"), "id": conditions.get("ids")}.items():
        if patterns:
            chosen &= _meeting(listed(documents[name]), patterns, name) | _of_works(
                documents, name, patterns
            )
    if conditions.get("metadata"):
        own = {name.casefold(): column for name, column in own_fields(documents).items()}
        derived = {
            name: column for name, column in derived_fields(documents).items() if any(column)
        }
        absent: Column = [None] * len(documents)
        for typed, patterns in conditions["metadata"].items():
            name = typed.casefold()
            by_derived = _meeting(derived.get(name, absent), patterns, name)
            if name in derived and name in ("date", *PERIODS):
                # A document has one date. A field of its own answers only for such as `March`.
                patterns = [pattern for pattern in patterns if not _OF_DATES.fullmatch(pattern)]
            column = own.get(name) or own.get(name.removeprefix(RENAMED), absent)
            chosen &= by_derived | _meeting(column, patterns) | _of_works(documents, name, patterns)
    return chosen


def what_exists(documents: pa.Table, conditions: Conditions) -> str:
    """Say which values the named fields have, for a selection that matches nothing."""
    derived = {name: column for name, column in derived_fields(documents).items() if any(column)}
    own = {name.casefold(): column for name, column in own_fields(documents).items()}
    fields = derived | {n: c for n, c in own.items() if n not in derived or n not in PERIODS}
    named = {RENAMED + name: column for name, column in own.items()} | fields
    asked = {name: named.get(name.casefold()) for name in conditions.get("metadata", ())}
    for key, name in {"files": "source", "ids": "id"}.items():
        asked |= {name: derived.get(name)} if conditions.get(key) else {}
    said = []
    for name, column in asked.items():
        if column is None:
            said.append(f"No document has the field {name}. The fields are {', '.join(fields)}.")
            continue
        items = {item for value in filter(None, set(column)) for item in items_of(value)}
        values = sorted(items, key=lambda v: (v.isdigit() * len(v), v))
        shown = [excerpt(value, 80) for value in values]
        if len(shown) > VALUES_SHOWN:
            shown[VALUES_SHOWN - 2 : -1] = ["…"]
        said.append(f"{name} has {counted(len(values), 'value')}: {', '.join(shown)}.")
    return " ".join(said)


def _of_works(documents: pa.Table, field: str, patterns: Sequence[str]) -> Flags | bool:
    """A work's id still names all of it, once it is cut into units."""
    return field == "id" and _meeting(works_of(documents), patterns, field)


def _meeting(column: Column, patterns: Sequence[str], derived: str = "") -> Flags:
    """`derived` names the column, if it is none of the documents' own."""
    values = {value for value in set(column) if value is not None}
    if test := _TESTS.get(derived):
        chosen = {value for value in values if test(value, patterns)}
    else:
        # Two ids may differ in their letter case alone.
        chosen = values.intersection(patterns) if derived == "id" else set()
        if others := [pattern for pattern in patterns if pattern not in chosen]:
            chosen |= matching(values, others)
    return np.fromiter(map(chosen.__contains__, column), bool, len(column))


def _file_matches(path: str, patterns: Sequence[str]) -> bool:
    """A pattern may name the file or any folder above it, by as much of its path as it likes."""
    parts = Path(normalize("NFC", path)).parts
    runs = {normal(os.path.join(*parts[a:b])) for b in range(1, len(parts) + 1) for a in range(b)}
    wanted = (normal(os.path.expanduser(normalize("NFC", pattern))) for pattern in patterns)
    return any(run == pattern or fnmatchcase(run, pattern) for pattern in wanted for run in runs)


def _date_matches(date: str, patterns: Sequence[str]) -> bool:
    """`1995` takes each of its days, and a range may run from one month or day to another."""
    for pattern in patterns:
        low, dots, high = (part.strip() for part in pattern.partition(".."))
        high = high if dots else low
        is_dated = all(re.fullmatch(r"(\d{4}(-\d\d){0,2})?", part) for part in (low, high))
        # A date that lacks its month is in the range only if all of its year is.
        first, last = date + "-01-01"[len(date) - 4 :], date + "-12-31"[len(date) - 4 :]
        if is_dated and low <= first and last[: len(high)] <= high:
            return True
        if fnmatchcase(date, pattern):
            return True
    return False


def _decade_matches(decade: str, patterns: Sequence[str]) -> bool:
    return matches(decade, [re.sub(r"(?<=0)'?[sS]\b", "", pattern) for pattern in patterns])


_TESTS: dict[str, Callable[[str, Any], bool]] = {"source": _file_matches, "decade": _decade_matches}
_TESTS |= dict.fromkeys(["date", "month"], _date_matches)
