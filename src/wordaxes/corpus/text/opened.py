"""Open a file that is no text, for a library to read."""

import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from wordaxes.corpus.text.records import BrokenRecord, Fields, Format, Records
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.errors import InputError

# Word's and Excel's files and EPUBs are zip archives, which may unpack to a thousand times as much.
MAX_UNPACKED_BYTES = 2_000_000_000


def binary_format(
    name: str,
    read: Callable[[IO[bytes], str, Fields], Records],
    check: Callable[[IO[bytes], str, Fields], object],
    signature: bytes = b"",
    is_prose: bool = False,
) -> Format:
    """Its `name` is its suffix. `check` raises an error if a file won't open, and reads no text."""

    def records_in(file: TextFile, fields: Fields) -> Records:
        try:
            with _seekable(file) as content:
                yield from read(content, file.path, fields)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # Each library has exception classes of its own.
            yield BrokenRecord(1, f"this can't be read as {name} ({error})")

    def why_unreadable(file: TextFile, fields: Fields) -> str:
        try:
            with _seekable(file) as content:
                check(content, file.path, fields)
        except MemoryError:
            raise
        except Exception as error:
            cause = str(error).partition("\n")[0].removeprefix(file.path)
            return cause.strip(":,. ") or "it is damaged"
        return ""

    return Format(
        name,
        records_in,
        (f".{name}",),
        is_prose=is_prose,
        signature=signature,
        why_unreadable=why_unreadable,
    )


def require_zipped(content: IO[bytes], path: str, member: str = "[Content_Types].xml") -> None:
    with zipfile.ZipFile(content) as archive:
        archive.getinfo(member)
        if sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED_BYTES:
            cause = f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes."
            raise InputError(f"{cause}\nSave it as CSV or text.")


@contextmanager
def _seekable(file: TextFile) -> Iterator[IO[bytes]]:
    """These formats are read to and fro, and each step back in an archive unpacks it again."""
    if not file.archive:
        yield file.content
        return
    with TemporaryFile() as copy:
        shutil.copyfileobj(file.content, copy)
        copy.seek(0)
        yield copy
