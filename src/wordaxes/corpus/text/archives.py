"""The files within a zip or tar archive, which are read as those of a folder are."""

import os
import re
import stat
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import IO, Self

from xopen import xopen

from wordaxes.corpus.tokens.files import is_stray
from wordaxes.corpus.tokens.opening import TextFile, cut_short, open_text
from wordaxes.errors import InputError
from wordaxes.portable import slashed

MAX_UNPACKED_BYTES, MAX_FILES = 10_000_000_000, 200_000
UNPACK = "Unpack it, and keep the archive itself out of corpus.files."
_ARCHIVE = re.compile(r"\.(zip|tgz|tbz2?|txz|tar(\.(gz|bz2|xz|zst))?)$", re.IGNORECASE)
_ENCRYPTED, _IN_UTF8 = 1, 0x800
Members = Iterator[tuple[str, IO[bytes]]]


def files_in(path: str, encoding: str) -> Iterator[TextFile]:
    """An archive's files, or else the file itself. Each is open until the next is asked for."""
    if not (suffix := _ARCHIVE.search(path)):
        with open_text(path, encoding) as file:
            yield file
        return
    seen = set()
    try:
        for name, content in (_zipped if suffix[0].lower() == ".zip" else _tarred)(path):
            parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
            member = "/".join([path, *parts])
            with closing(content):
                if any(map(is_stray, parts)):
                    continue
                if member in seen:
                    raise _refusal(path, f"holds two files called {name}")
                seen.add(member)
                yield TextFile(content, member, encoding, archive=path)
    except (InputError, MemoryError):
        raise
    except UnicodeError:
        raise _refusal(path, "holds a file whose name is not UTF-8") from None
    except NotImplementedError as error:
        raise _refusal(path, f"is packed in a way that can't be read here ({error})") from None
    except Exception as error:  # Each decompressor has exception classes of its own.
        raise cut_short(path, str(error) or "it ends too soon") from None


def archive_stem(path: str) -> str | None:
    """An archive's path without its suffixes, or None if it is no archive."""
    return _ARCHIVE.sub("", path) if _ARCHIVE.search(path) else None


def unpacked_paths(file: TextFile) -> set[str]:
    """Where a file of an archive would lie, had that been unpacked in place or into a folder."""
    if not file.archive:
        return set()
    folders = os.path.dirname(file.archive), _ARCHIVE.sub("", file.archive)
    return {slashed(os.path.join(folder, file.path[len(file.archive) + 1 :])) for folder in folders}


def _zipped(path: str) -> Members:
    with zipfile.ZipFile(path) as archive:
        files = [info for info in archive.infolist() if not info.filename.endswith(("/", "\\"))]
        # zipfile gives no more of a file than the size that it declares.
        _require_limits(path, len(files), sum(file.file_size for file in files))
        if any(file.flag_bits & _ENCRYPTED for file in files):
            raise _refusal(path, "is encrypted")
        for info in sorted(files, key=lambda info: _name_of(info).split("/")):
            if not stat.S_ISLNK(info.external_attr >> 16):
                yield _name_of(info), archive.open(info)


def _name_of(info: zipfile.ZipInfo) -> str:
    """With no flag for UTF-8, a name is in DOS's code page. But a Mac doesn't set the flag."""
    with suppress(UnicodeError):
        if not info.flag_bits & _IN_UTF8:
            return info.filename.encode("cp437").decode()
    return info.filename


def _tarred(path: str) -> Members:
    """Give the files in the archive's order, since going back would unpack it again."""
    with xopen(path, "rb", threads=0) as file:
        archive = tarfile.TarFile(fileobj=file, tarinfo=_Header, encoding="utf-8", errors="strict")
        size = 0
        for count, info in enumerate(filter(tarfile.TarInfo.isfile, archive), start=1):
            size += info.size
            _require_limits(path, count, size)
            if content := archive.extractfile(info):
                yield info.name, content
        # The checksum of a compressed file is at its very end.
        file.read(tarfile.RECORDSIZE**2)


class _Header(tarfile.TarInfo):
    """tarfile takes a damaged or missing header for the archive's end, which is all zeros."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(str(error)) from None


def _require_limits(path: str, count: int, size: int) -> None:
    if count > MAX_FILES:
        raise _refusal(path, f"holds more than the limit of {MAX_FILES:,} files")
    if size > MAX_UNPACKED_BYTES:
        raise _refusal(path, f"unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes")


def _refusal(path: str, cause: str) -> InputError:
    return InputError(f"{path} {cause}.\n{UNPACK}")
