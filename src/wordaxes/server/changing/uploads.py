"""Put what a browser sent into the project. No file that is there is ever replaced."""

import filecmp
import itertools
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from werkzeug.datastructures import FileStorage

from wordaxes.corpus.text.archives import archive_stem, files_in
from wordaxes.corpus.tokens.files import is_stray
from wordaxes.errors import InputError, counted, excerpt
from wordaxes.server.project import ServedProject

TEXTS, TABLES, SET_ASIDE = "uploads", "uploaded-tables", "set-aside"
MOST_BYTES, MOST_FILES, MOST_UNPACKED_BYTES = 500_000_000, 10_000, 2_000_000_000
LIMIT = f"{MOST_BYTES // 1_000_000} MB and {MOST_FILES:,} files"
_BY_PATH = "Name its folder in the field for a path instead, which copies nothing."
TOO_LARGE = f"That is past the limit of {LIMIT} for one upload.\n{_BY_PATH}"
_LONGEST_NAME, _BLOCK = 255, 1 << 20


def store_texts(project: ServedProject, uploads: Sequence[FileStorage]) -> None:
    """All are added, or none. An archive is unpacked."""
    project.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".upload-", dir=project.folder) as scratch:
        staged: dict[str, Path] = {}
        room = MOST_UNPACKED_BYTES
        for name, content in _unpacked(uploads, Path(scratch, "archive")):
            if name in staged:
                raise InputError(f"Two of the files are called {name}.\nRename one.")
            staged[name] = Path(scratch, str(len(staged)))
            room -= _copy(content, staged[name], room)
        if not staged:
            raise InputError("What was chosen holds no files.\nChoose the texts, or their folder.")
        places = {name: project.inside(f"{TEXTS}/{name}") for name in staged}
        new = [name for name in staged if not places[name].exists()]
        others = [name for name in staged.keys() - set(new) if _differ(staged[name], places[name])]
        if others:
            raise InputError(
                f"The project has other content under the name of {counted(len(others), 'file')}, "
                f"such as {TEXTS}/{min(others)}, so nothing was added.\nRename yours. Or, to "
                f"correct a text, change it in {project.folder / TEXTS}."
            )
        for name in new:
            places[name].parent.mkdir(parents=True, exist_ok=True)
        for name in new:
            if places[name].exists():
                # The disk takes two names for one, as a Mac's does if they differ in case.
                places[name] = _free_place(project, f"{TEXTS}/{name}")
            staged[name].rename(places[name])


def store_table(project: ServedProject, upload: FileStorage) -> str:
    """Returns its path within the project. A new version of a table gets a number."""
    name = "/".join(_parts(upload.filename or "")[-1:]) or "table.csv"
    content, place = upload.read(), project.inside(f"{TABLES}/{name}")
    if not (place.is_file() and place.read_bytes() == content):
        place = _free_place(project, f"{TABLES}/{name}")
        place.parent.mkdir(parents=True, exist_ok=True)
        with open(place, "xb") as file:
            file.write(content)
    return place.relative_to(project.folder).as_posix()


def is_version_of(table: str, earlier: str) -> bool:
    unnumbered = (re.sub(r" \(\d+\)(?=\.|$)", "", path) for path in (table, earlier))
    return len(set(unnumbered)) == 1


def set_aside(project: ServedProject, name: str) -> None:
    """Move an uploaded file out of the corpus."""
    file = project.inside(name)
    if not file.is_file() or not file.resolve().is_relative_to(project.folder / TEXTS):
        raise InputError(f"{excerpt(name)} is no uploaded file.\nLeave it out of corpus.files.")
    place = _free_place(project, f"{SET_ASIDE}/{file.name}")
    place.parent.mkdir(exist_ok=True)
    file.rename(place)


def _unpacked(uploads: Sequence[FileStorage], scratch: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """An archive becomes a folder of its own name."""
    for upload in uploads:
        if not (parts := _parts(upload.filename or "")) or any(map(is_stray, parts)):
            continue
        if not (stem := archive_stem(name := "/".join(parts))):
            yield name, upload.stream
            continue
        scratch.mkdir(exist_ok=True)
        upload.save(archive := scratch / parts[-1])
        try:
            for member in files_in(str(archive), "utf-8"):
                inner = _parts(member.path.removeprefix(str(archive)))
                has_own_folder = len(inner) > 1 and inner[0] == Path(stem).name
                yield "/".join([stem, *(inner[1:] if has_own_folder else inner)]), member.content
        except InputError as error:
            cause = str(error).partition("\n")[0].replace(str(archive), name)
            raise InputError(f"{cause}\nUnpack it yourself, and choose its folder.") from None


def _parts(name: str) -> list[str]:
    """Those of a path, without any that would lead out of its folder."""
    parts = re.split(r"[/\\]", re.sub(r"[\x00-\x1f]", "_", name))
    if long := next((part for part in parts if len(part.encode()) > _LONGEST_NAME), None):
        raise InputError(f"The name {excerpt(long)} is too long for this disk.\nShorten it.")
    return [part for part in parts if part not in ("", ".", "..")]


def _copy(content: IO[bytes], place: Path, room: int) -> int:
    with open(place, "xb") as file:
        while block := _block_of(content):
            file.write(block)
            if file.tell() > room:
                limit = f"{MOST_UNPACKED_BYTES // 1_000_000:,} MB"
                raise InputError(f"That unpacks to more than the limit of {limit}.\n{_BY_PATH}")
        return file.tell()


def _block_of(content: IO[bytes]) -> bytes:
    try:
        return content.read(_BLOCK)
    except Exception as error:  # Each decompressor has exception classes of its own.
        raise InputError(f"An archive is damaged: {error}.\nCopy or download it again.") from None


def _differ(first: Path, second: Path) -> bool:
    return not filecmp.cmp(first, second, shallow=False)


def _free_place(project: ServedProject, name: str) -> Path:
    path = project.inside(name)
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in itertools.count(2))
    places = itertools.chain([path], numbered)
    return next(place for place in places if not place.exists() and not place.is_symlink())
