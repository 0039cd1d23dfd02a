"""A corpus file as text, with errors that name the file and the line."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from io import BufferedReader
from typing import IO, Self, TypeVar, cast

from xopen import xopen

from wordaxes.errors import InputError, at_line

T = TypeVar("T")
_WORTH_NUMPY = 10_000


class WrongEncoding(InputError):
    pass


class TextFile:
    def __init__(self, file: IO[bytes], path: str, encoding: str, archive: str = "") -> None:
        """`archive` is the path of the one that holds the file, if one does."""
        self.content, self.path, self.archive = file, path, archive
        # The line on which the next character stands.
        self.line = 1
        self._encoding = encoding

    @cached_property
    def _stream(self) -> IO[str]:
        """Undecodable bytes are let through as surrogates, so that their line can be named."""
        encoding = self._encoding
        return xopen(self.content, "rt", threads=0, encoding=encoding, errors="surrogateescape")

    def rewound(self) -> Self:
        """The same file, to be read from its start again."""
        self._attempt(lambda: self.content.seek(0))
        # Were the old stream dropped, it would close the file.
        self._spent = vars(self).pop("_stream", None)
        self.line = 1
        return self

    def first_bytes(self, size: int) -> bytes:
        """Peek at the first bytes as they are stored. They are still to be read."""
        return self._attempt(lambda: cast(BufferedReader, self.content).peek(size)[:size])

    def read(self, size: int) -> str:
        text = self.read_unchecked(size)
        self._encode(text)
        return text

    def read_utf8(self, size: int) -> bytes:
        return self._encode(self.read_unchecked(size))

    def read_unchecked(self, size: int) -> str:
        """Read from a file that may be no text at all."""
        return self._attempt(lambda: self._stream.read(size))

    def read_line(self, limit: int) -> str:
        text = self._attempt(lambda: self._stream.readline(limit))
        self._encode(text)
        return text

    def read_bytes(self, size: int) -> bytes:
        """The file as it is once unpacked, for a format that declares its own encoding."""
        self._unpacked = xopen(self.content, "rb", threads=0)
        return self._attempt(lambda: self._unpacked.read(size))

    def decoded(self, content: bytes, encodings: Sequence[str]) -> str:
        """By the first that fits of these `encodings`, or else by the user's."""
        for encoding in [*encodings, self._encoding]:
            try:
                return content.decode(encoding)
            except UnicodeError as error:
                line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise self.wrong_encoding(line)

    def bytes_read(self) -> int:
        return self.content.tell()

    def wrong_encoding(self, line: int | None = None) -> InputError:
        path = json.dumps(self.archive or self.path, ensure_ascii=False)
        unpack = " An archive whose files differ in this must be unpacked." if self.archive else ""
        place = at_line(self.path, line) if line else self.path
        return WrongEncoding(
            f"{place}: the text is not {self._encoding}.\nIf all files have one encoding, set "
            "corpus.encoding to it, such as latin-1, cp1252 or utf-16. If not, that would garble "
            f"the others, so add an entry such as {{path: {path}, encoding: latin-1}} to "
            f"corpus.files.{unpack}"
        )

    def _encode(self, text: str) -> bytes:
        """This also finds the undecodable bytes, and counts the lines."""
        try:
            data = text.encode()
        except UnicodeEncodeError as error:
            raise self.wrong_encoding(self.line + text.count("\n", 0, error.start)) from None
        self.line += line_breaks_in(data)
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


def line_breaks_in(data: bytes | memoryview) -> int:
    if len(data) < _WORTH_NUMPY:
        return bytes(data).count(b"\n")
    import numpy as np

    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


@contextmanager
def open_text(path: str, encoding: str) -> Iterator[TextFile]:
    with open(path, "rb") as file:
        yield TextFile(file, path, encoding)


def cut_short(path: str, cause: str) -> InputError:
    return InputError(f"{path} is damaged or cut short: {cause}.\nCopy or download it again.")
