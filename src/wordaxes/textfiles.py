"""The small files that the stages pass to one another."""

import csv
import errno
import hashlib
import io
import json
import os
import re
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

# A spreadsheet runs a cell that starts so as a formula, or strips its quotes and then does.
_FORMULA = r"""'*\s*[=+\-@"]"""
# With a byte order mark, without which Excel misreads every accent.
SPREADSHEET_ENCODING = "utf-8-sig"
_WAITS = (0.01, 0.05, 0.2, 1, 3, 10)


def write_tsv(path: str | Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Nothing is quoted: `"` is an ordinary character, and no cell holds a tab."""
    with open(path, "w", encoding="utf-8", newline="\n") as file:
        file.write("\t".join(header) + "\n")
        file.writelines("\t".join(map(str, row)) + "\n" for row in rows)


def read_tsv(path: str | Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8") as file:
        header = file.readline().rstrip("\n").split("\t")
        return [dict(zip(header, line.rstrip("\n").split("\t"), strict=True)) for line in file]


def as_cell(text: str) -> str:
    """The text with an apostrophe before it, where a spreadsheet would take it for a formula."""
    return "'" + text if re.match(_FORMULA, text) else text


def spreadsheet_of(
    header: Sequence[str], rows: Iterable[Iterable[object]], separator: str = ","
) -> bytes:
    """Give the content of a CSV file, in which no text can be taken for a formula."""
    writer = csv.writer(file := io.StringIO(), delimiter=separator)
    for row in chain([header], rows):
        writer.writerow(as_cell(cell) if isinstance(cell, str) else cell for cell in row)
    return file.getvalue().encode(SPREADSHEET_ENCODING)


def from_cell(cell: str) -> str:
    return cell[1:] if re.match("'" + _FORMULA, cell) else cell


def write_json(path: str | Path, value: object, indent: int | None = 1) -> None:
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    Path(path).write_text(text + "\n", encoding="utf-8", newline="\n")


def read_json(path: str | Path) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def cache_folder() -> Path:
    """Give the folder of the models that all of a user's projects share."""
    from platformdirs import user_cache_path

    return user_cache_path("wordaxes", appauthor=False)


def signature(path: str | Path) -> tuple[int, ...]:
    """It changes whenever the file does: no program can set the date of the inode's last change."""
    status = os.stat(path)
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def file_digest(path: str | Path) -> str:
    """Its SHA-256. A file that hasn't changed is read once."""
    return _digest(os.path.abspath(path), signature(path))


@lru_cache(10_000)
def _digest(path: str, signature: tuple[int, ...]) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def written_whole(path: str | Path) -> Iterator[Path]:
    """A draft to write to. It takes the place of `path` at once, so a kill leaves no half file."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        yield draft
        with open(draft, "rb+") as file:
            os.fsync(file.fileno())
        move_over(draft, path)
    except OSError as error:
        # The user knows nothing of the draft.
        if error.errno and error.filename in (None, draft, str(draft)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def move_over(source: Path, target: str | Path) -> None:
    """Put a file in another's place. Windows refuses for as long as any program has that open."""
    for seconds in _WAITS:
        try:
            os.replace(source, target)
        except PermissionError as error:
            if not hasattr(error, "winerror"):
                raise
            time.sleep(seconds)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            shutil.move(source, target)
            return
        else:
            return
    os.replace(source, target)


def replace_json(path: str | Path, value: object) -> None:
    write_whole(path, json.dumps(value).encode())


def write_whole(path: str | Path, content: bytes) -> None:
    with written_whole(Path(path).expanduser()) as draft:
        draft.write_bytes(content)
