"""Find the corpus's files, and plan the jobs from their sizes before any is opened."""

import glob
import hashlib
import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordaxes.errors import InputError

# Rough figures from ukWaC and Wikipedia. A wrong guess only makes the jobs less even.
BYTES_PER_TOKEN = 25
COMPRESSION_RATIO = 5
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
# Opening a file costs about as much as reading this many tokens.
TOKENS_PER_OPEN = 2_000

STRAY_NAMES = {"thumbs.db", "desktop.ini", "__macosx"}


@dataclass(frozen=True)
class Batch:
    """The files that one job reads. Its shards are dealt out to `parts` jobs in later stages."""

    name: str
    files: tuple[str, ...]
    parts: int


def find_files(entries: Sequence[str]) -> list[str]:
    """The files that `corpus.files` names, each once, in the order given."""
    found: dict[str, str] = {}
    for entry in entries:
        path = os.path.expanduser(entry)
        matches = [path] if os.path.exists(path) else _glob(path)
        files = [file for match in matches for file in _files_under(match)]
        if not files:
            problem = "holds no files" if matches else "matches no file"
            where = "" if os.path.isabs(path) else f" (relative paths start at {os.getcwd()})"
            raise InputError(f"{entry} {problem}{where}.")
        for file in files:
            if not os.access(file, os.R_OK):
                raise InputError(f"{file} can't be read. Check its permissions, or its link.")
            found.setdefault(os.path.realpath(file), os.path.normpath(file))
    _refuse_unpacked_copies(list(found.values()))
    return list(found.values())


def plan_batches(files: Sequence[str], shard_tokens: int) -> list[Batch]:
    """Group neighbouring files into batches of at most about one shard. A large file is alone.

    A run of files is cut where the hash of a name is lowest, not where a running total overflows,
    so that a new file changes the batch that it joins and no batch after it.
    """
    tokens = [estimate_tokens(file) for file in files]
    hashes = [_digest([file]) for file in files]

    def split(start: int, stop: int) -> Iterator[Batch]:
        total = sum(tokens[start:stop])
        if total <= shard_tokens or stop - start == 1:
            members = tuple(files[start:stop])
            parts = math.ceil((total - TOKENS_PER_OPEN) / shard_tokens)
            yield Batch(_digest(members), members, max(parts, 1))
        else:
            cut = min(range(start + 1, stop), key=hashes.__getitem__)
            yield from split(start, cut)
            yield from split(cut, stop)

    return list(split(0, len(files)))


def estimate_tokens(file: str) -> int:
    ratio = COMPRESSION_RATIO if file.lower().endswith(COMPRESSED) else 1
    return os.path.getsize(file) * ratio // BYTES_PER_TOKEN + TOKENS_PER_OPEN


def _refuse_unpacked_copies(files: Sequence[str]) -> None:
    names = set(files)
    for file in files:
        stem, suffix = os.path.splitext(file)
        if suffix.lower() in COMPRESSED and stem in names:
            raise InputError(
                f"{file} and {stem} look like one file, packed and unpacked, which would count "
                "twice.\nName only one of them, or rename one if they differ."
            )


def _glob(pattern: str) -> list[str]:
    matches = sorted(glob.glob(pattern, recursive=True))
    return [match for match in matches if not _is_stray(os.path.basename(match))]


def _files_under(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
        return
    for name in sorted(os.listdir(path)):
        if not _is_stray(name):
            yield from _files_under(os.path.join(path, name))


def _is_stray(name: str) -> bool:
    """Whether an operating system or an editor, not the user, put this file in a folder."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in STRAY_NAMES


def _digest(names: Sequence[str]) -> str:
    return hashlib.sha256(os.fsencode("\0".join(names))).hexdigest()[:12]
