"""Find the corpus's files."""

import glob
import os
import re
from collections.abc import Iterator, Sequence

from wordaxes.errors import InputError
from wordaxes.portable import normal, slashed

COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
DEEPEST = 100
STRAY_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "icon\r", "$recycle.bin"}
# The last two are what Windows and Dropbox know of a file, once it is copied to another system.
STRAY_ENDS = ("~", "zone.identifier", "com.dropbox.attrs")


def find_files(entries: Sequence[str], reserved: Sequence[str] = ()) -> list[str]:
    """The files that `corpus.files` names, each once, in the order given.

    `reserved` are what a run keeps in its folder, which `.` or `**/*.txt` would take for text.
    """
    by_real_path: dict[str, str] = {}
    for entry in entries:
        path = os.path.expanduser(entry)
        matches = [path] if os.path.exists(path) else _glob(path)
        barred = tuple(own for own in map(_real, reserved) if not _real(path).startswith(own))
        seen: set[str] = set()
        real = {file: _real(file) for match in matches for file in files_under(match, seen)}
        files = [file for file in real if not real[file].startswith(barred)]
        if not files:
            problem = "holds no files" if matches else "matches no file"
            where = "" if os.path.isabs(path) else f" (relative paths start at {os.getcwd()})"
            raise InputError(f"{entry} {problem}{where}.")
        for file in files:
            if re.search("[\udc80-\udcff]", file):
                name = os.fsencode(file)
                raise InputError(f"the name {name!r} is not UTF-8. Rename the file, as convmv can.")
            if not os.access(file, os.R_OK):
                raise InputError(f"{file} can't be read. Check its permissions, or its link.")
            by_real_path.setdefault(real[file], normal(file))
    _refuse_unpacked_copies(list(by_real_path.values()))
    return list(by_real_path.values())


def _real(path: str) -> str:
    return os.path.join(os.path.realpath(path), "")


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
    """Python's own `**` would go round a loop of links."""
    parts = slashed(pattern).split("/")
    if "**" not in parts:
        matches = glob.glob(pattern)
    else:
        at = parts.index("**")
        tops = glob.glob("/".join([*parts[:at], ""])) if at else [""]
        rest = "/".join(parts[at + 1 :]) or "*"
        folders = (path for top in tops for path in _walk(top, set()) if os.path.isdir(path or "."))
        matches = [m for folder in folders for m in _glob(os.path.join(glob.escape(folder), rest))]
    return sorted(filter(_counts, matches))


def files_under(path: str, seen: set[str] | None = None) -> list[str]:
    """The files below a path, less the hidden ones and those in the folders `seen`."""
    walked = _walk(path, set() if seen is None else seen) if os.path.lexists(path) else ()
    return [slashed(file) for file in walked if not os.path.isdir(file)]


def _walk(path: str, seen: set[str], depth: int = 0) -> Iterator[str]:
    """Yield `path` and all below it. Links are followed, but not upwards or to a folder twice."""
    if depth > DEEPEST:
        top = "/".join(slashed(path).split("/")[:-DEEPEST])
        raise InputError(f"{top} is over {DEEPEST} folders deep. Move its texts further up.")
    if not os.path.isdir(path or "."):
        yield path
    elif (real := _real(path)) not in seen:
        seen.add(real)
        yield path
        for name in sorted(os.listdir(path or ".")):
            inner = os.path.join(path, name)
            if _counts(inner):
                yield from _walk(inner, seen, depth + 1)


def _counts(path: str) -> bool:
    leads_back = os.path.islink(path) and _real(os.path.dirname(path)).startswith(_real(path))
    return not (leads_back or is_stray(os.path.basename(path)))


def is_stray(name: str) -> bool:
    """Whether an operating system or an editor, not the user, put this file in a folder."""
    name = name.lower()
    return name.startswith((".", "~$")) or name.endswith(STRAY_ENDS) or name in STRAY_NAMES
