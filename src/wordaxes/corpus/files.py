"""Find the corpus's files."""

import glob
import os
import re
from collections.abc import Iterator, Sequence

from wordaxes.errors import InputError

COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
STRAY_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}


def find_files(entries: Sequence[str]) -> list[str]:
    """The files that `corpus.files` names, each once, in the order given."""
    found: dict[str, str] = {}
    for entry in entries:
        path = os.path.expanduser(entry)
        matches = [path] if os.path.exists(path) else _glob(path)
        own = tuple(each for each in _own_paths() if not _real(path).startswith(each))
        files = [file for match in matches for file in _files_under(match)]
        files = [file for file in files if not _real(file).startswith(own)]
        if not files:
            problem = "holds no files" if matches else "matches no file"
            where = "" if os.path.isabs(path) else f" (relative paths start at {os.getcwd()})"
            raise InputError(f"{entry} {problem}{where}.")
        for file in files:
            if re.search("[\udc80-\udcff]", file):
                raise InputError(
                    f"the name {os.fsencode(file)!r} is not UTF-8. Rename the file, as convmv can."
                )
            if not os.access(file, os.R_OK):
                raise InputError(f"{file} can't be read. Check its permissions, or its link.")
            found.setdefault(os.path.realpath(file), os.path.normpath(file))
    _refuse_unpacked_copies(list(found.values()))
    return list(found.values())


def _own_paths() -> list[str]:
    """What a run keeps in its folder, which `.` or `**/*.txt` would otherwise take for text."""
    return [_real(name) for name in ("results", "logs", "resources", "config.yaml")]


def _real(path: str) -> str:
    return os.path.realpath(path) + os.sep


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
