"""Digests of files' contents, which are what tells a changed file: a date or a size may not."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from wordaxes.progress import Progress
from wordaxes.textfiles import file_digest, read_json, replace_json, signature
from wordaxes.workflow.jobs.paths import STATE

_KNOWN = f"{STATE}/digests.json"


def digests(paths: Sequence[str]) -> list[str]:
    """A file is read again only if something has touched it. One that is missing gives ""."""
    known = _known(Path.cwd())
    signatures = {path: list(signature(path)) for path in paths if os.path.isfile(path)}
    unread = [path for path, now in signatures.items() if known.get(path, [None])[0] != now]
    progress, done = Progress("Checking the files", sum(signatures[path][0] for path in unread)), 0
    for path in unread:
        known[path] = [signatures[path], file_digest(path)]
        progress.update(done := done + signatures[path][0])
    if unread:
        # It only saves time, and `wordaxes clean` must work on a disk that is full.
        with suppress(OSError):
            replace_json(_KNOWN, known)
    return [known[path][1] if path in signatures else "" for path in paths]


def known_digests(project: Path) -> Mapping[str, tuple[list[int], str]]:
    """Read the signature and the digest that a project's runs have noted for each file."""
    with suppress(OSError, ValueError):
        return dict(read_json(project / _KNOWN))
    return {}


@cache
def _known(project: Path) -> dict[str, Any]:
    return dict(known_digests(project))
