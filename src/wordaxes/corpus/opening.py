"""A corpus file as text, with errors that name the file and the line."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, TypeVar

from xopen import xopen

from wordaxes.errors import InputError, at_line

T = TypeVar("T")


class TextFile:
    def __init__(self, file: BinaryIO, path: str, encoding: str) -> None:
        self.path = path
        # The line on which the next character stands.
        self.line = 1
        self._file = file
        self._encoding = encoding
        # Undecodable bytes are let through as surrogates, so that their line can be named.
        self._stream = self._attempt(
            lambda: xopen(file, "rt", threads=0, encoding=encoding, errors="surrogateescape")
        )

    def read(self, size: int) -> str:
        text = self.read_unchecked(size)
        self._encode(text)
        return text

    def read_utf8(self, size: int) -> bytes:
        return self._encode(self.read_unchecked(size))

    def read_unchecked(self, size: int) -> str:
        """For a file that may be no text at all."""
        return self._attempt(lambda: self._stream.read(size))

    def read_line(self, limit: int) -> str:
        text = self._attempt(lambda: self._stream.readline(limit))
        self._encode(text)
        return text

    def bytes_read(self) -> int:
        return self._file.tell()

    def wrong_encoding(self, line: int | None = None) -> InputError:
        path = json.dumps(self.path, ensure_ascii=False)
        return InputError(
            f"{at_line(self.path, line) if line else self.path}: the text is not "
            f"{self._encoding}.\n"
            "If all files have one encoding, set corpus.encoding to it, such as latin-1, cp1252 or "
            "utf-16. If not, that would garble the others, so add an entry such as "
            f"{{path: {path}, encoding: latin-1}} to corpus.files."
        )

    def _encode(self, text: str) -> bytes:
        """This also finds the undecodable bytes, and counts the lines."""
        try:
            data = text.encode()
        except UnicodeEncodeError as error:
            raise self.wrong_encoding(self.line + text.count("\n", 0, error.start)) from None
        self.line += data.count(b"\n")
        return data

    def _attempt(self, action: Callable[[], T]) -> T:
        try:
            return action()
        except UnicodeError:
            raise self.wrong_encoding() from None
        except MemoryError:
            raise
        except Exception as error:  # Each decompressor has exception classes of its own.
            raise cut_short(self.path, str(error)) from None


@contextmanager
def open_text(path: str, encoding: str) -> Iterator[TextFile]:
    with open(path, "rb") as file:
        yield TextFile(file, path, encoding)


def cut_short(path: str, cause: str) -> InputError:
    return InputError(f"{path} is damaged or cut short: {cause}.\nCopy or download it again.")
