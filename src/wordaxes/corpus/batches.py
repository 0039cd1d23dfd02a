"""Plan the jobs that make shards, from the sizes of what they read."""

import hashlib
import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordaxes.corpus.files import COMPRESSED

# Rough figures from ukWaC and Wikipedia. A wrong guess only makes the jobs less even.
BYTES_PER_TOKEN = 25
COMPRESSION_RATIO = 5
# Opening a file costs about as much as reading this many tokens.
TOKENS_PER_OPEN = 2_000


@dataclass(frozen=True)
class Batch:
    """The files that one job reads. Its shards are dealt out to `parts` jobs in later stages."""

    name: str
    files: list[str]
    tokens: int
    parts: int


def plan_batches(files: Sequence[str], shard_tokens: int) -> list[Batch]:
    """Group parsed files into batches of at most about one shard. A large file is alone."""
    tokens = [unpacked_size(file) // BYTES_PER_TOKEN for file in files]
    batches = []
    for run in cut_into_runs(files, [each + TOKENS_PER_OPEN for each in tokens], shard_tokens):
        total, members = sum(tokens[run]), list(files[run])
        parts = max(math.ceil(total / shard_tokens), 1)
        batches.append(Batch(digest(members), members, total, parts))
    return batches


def cut_into_runs(names: Sequence[str], weights: Sequence[int], limit: int) -> list[slice]:
    """Runs of neighbours that weigh at most `limit`, or are one item.

    A run is cut where the hash of a name is lowest, not where a running total overflows, so that
    a new item changes the run that it joins and no run after it.
    """
    hashes = [digest([name]) for name in names]

    def split(start: int, stop: int) -> Iterator[slice]:
        if sum(weights[start:stop]) <= limit or stop - start == 1:
            yield slice(start, stop)
        else:
            middle = (start + stop) // 2
            cut = min(range(start + 1, stop), key=lambda at: (hashes[at], abs(at - middle)))
            yield from split(start, cut)
            yield from split(cut, stop)

    return list(split(0, len(names))) if names else []


def unpacked_size(file: str) -> int:
    """A guess, in bytes."""
    return os.path.getsize(file) * (COMPRESSION_RATIO if file.lower().endswith(COMPRESSED) else 1)


def digest(texts: Sequence[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()[:16]
