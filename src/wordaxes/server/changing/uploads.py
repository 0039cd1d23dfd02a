"""Put what a browser sent into the project. A file that is replaced is set aside, never lost."""

import filecmp
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from werkzeug.datastructures import FileStorage

from wordaxes.corpus.text.archives import archive_stem, files_in
from wordaxes.corpus.tokens.files import is_stray
from wordaxes.errors import InputError, counted, excerpt
from wordaxes.portable import storable
from wordaxes.server.changing.history import Draft, free_place
from wordaxes.workflow.jobs.paths import TABLES, TEXTS

MOST_BYTES, MOST_FILES, MOST_UNPACKED_BYTES = 500_000_000, 10_000, 2_000_000_000
LIMIT = f"{MOST_BYTES // 1_000_000} MB and {MOST_FILES:,} files"
_BY_PATH = "Name its folder in the field for a path instead, which copies nothing."
TOO_LARGE = f"That is past the limit of {LIMIT} for one upload.\n{_BY_PATH}"
_LONGEST_NAME, _LONGEST_PATH, _MOST_FOLDERS, _BLOCK = 255, 1_000, 30, 1 << 20


def store_texts(draft: Draft, uploads: Sequence[FileStorage], replaces: bool) -> None:
    """Add all of the files, or none. An archive is unpacked."""
    project = draft.project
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
        folders = {folder for place in places.values() for folder in place.parents}
        if both := _files_that_are_folders(set(places.values()), folders):
            raise InputError(f"{both[0].name} would be both a file and a folder.\nRename one.")
        new = [name for name in staged if not places[name].exists()]
        others = sorted(n for n in staged.keys() - set(new) if _differ(staged[n], places[n]))
        if others and not replaces:
            raise InputError(
                f"The project has other content under the name of {counted(len(others), 'file')}, "
                f"such as {TEXTS}/{others[0]}, so nothing was added.\nRename yours. Or choose them "
                "again, and tick the box that replaces texts of the same name."
            )
        for name in others:
            draft.take_out(f"{TEXTS}/{name}")
        for name in new + others:
            # The disk may take two names for one, as a Mac's does if they differ in case.
            place = free_place(project, f"{TEXTS}/{name}")
            place.parent.mkdir(parents=True, exist_ok=True)
            draft.note_put_in(staged[name].rename(place))


def store_table(draft: Draft, upload: FileStorage, replaces: bool) -> str:
    """Add a table, and give its path within the project. A second of one name gets a number."""
    name = f"{TABLES}/{'/'.join(_parts(upload.filename or '')[-1:]) or 'table.csv'}"
    content, project = upload.read(), draft.project
    same = (
        p for p in project.inside(TABLES).glob("*") if p.is_file() and p.read_bytes() == content
    )
    if (place := next(same, None)) is None:
        is_earlier = project.inside(name).is_file() and name not in [m.place for m in draft.moves]
        if replaces and is_earlier:
            draft.take_out(name)
        place = free_place(project, name)
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_bytes(content)
        draft.note_put_in(place)
    return place.relative_to(project.folder).as_posix()


def set_aside(draft: Draft, names: Sequence[str]) -> None:
    """Move uploaded files out of the corpus."""
    project = draft.project
    for name in dict.fromkeys(names):
        file = project.inside(name)
        if not file.is_file() or not file.resolve().is_relative_to(project.folder / TEXTS):
            cause = f"{excerpt(name)} is no uploaded file."
            raise InputError(f"{cause}\nIf it is in the corpus, leave it out of corpus.files.")
        draft.take_out(file.resolve().relative_to(project.folder).as_posix())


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
            for member in files_in(archive.as_posix(), "utf-8"):
                inner = _parts(member.path.removeprefix(archive.as_posix()))
                has_own_folder = len(inner) > 1 and inner[0] == Path(stem).name
                yield "/".join([stem, *(inner[1:] if has_own_folder else inner)]), member.content
        except InputError as error:
            cause = str(error).partition("\n")[0].replace(archive.as_posix(), name)
            raise InputError(f"{cause}\nUnpack it yourself, and choose its folder.") from None


def _parts(name: str) -> list[str]:
    """Those of a path, without any that would lead out of its folder."""
    parts = re.split(r"[/\\]", re.sub(r"[\x00-\x1f]", "_", name))
    if long := next((part for part in parts if len(part.encode()) > _LONGEST_NAME), None):
        raise InputError(f"The name {excerpt(long)} is too long for this disk.\nShorten it.")
    if len(parts) > _MOST_FOLDERS or len(name.encode()) > _LONGEST_PATH:
        cause = f"{excerpt(parts[-1])} lies too deep, within {counted(len(parts) - 1, 'folder')}."
        raise InputError(
            f"{cause}\nMove it up. The limit is {_MOST_FOLDERS}, and {_LONGEST_PATH:,} letters."
        )
    return [storable(part) for part in parts if part not in ("", ".", "..")]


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


def _files_that_are_folders(files: set[Path], folders: set[Path]) -> list[Path]:
    return [*(files & folders), *filter(Path.is_dir, files), *filter(Path.is_file, folders)]


def _differ(first: Path, second: Path) -> bool:
    return not filecmp.cmp(first, second, shallow=False)
