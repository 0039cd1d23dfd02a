"""Keep the folders of the machine that made a model out of it, so that it can be shared."""

from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any

_PATHS = ("path", "file", "files", "from", "background")


def without_folders(record: Mapping[str, Any]) -> dict[str, Any]:
    """Absolute paths are cut to the names of their files, with what it takes to tell them apart."""
    paths: set[str] = set()
    _map_paths(record, paths.add)
    parts = {path: PurePath(path).parts[1:] for path in paths if path.startswith(("/", "~/"))}
    distinct, depth = set(parts.values()), 1
    while len({ends[-depth:] for ends in distinct}) < len(distinct):
        depth += 1
    return _map_paths(record, lambda p: "/".join(parts[p][-depth:]) if p in parts else p)


def _map_paths(value: Any, change: Callable[[str], object], key: str = "") -> Any:
    if isinstance(value, Mapping):
        return {name: _map_paths(inner, change, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_map_paths(inner, change, key) for inner in value]
    return change(value) if key in _PATHS and isinstance(value, str) else value
