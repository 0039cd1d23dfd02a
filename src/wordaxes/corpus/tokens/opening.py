"""A user's file as text, with errors that name the file and the line. Every reader uses this."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import IO, Any, NamedTuple, Self, TypeVar, cast

from xopen import xopen

from wordaxes.corpus.tokens.encodings import AUTO, STRAY_BYTES, UTF8, encoding_of
from wordaxes.errors import InputError, at_line, excerpt
from wordaxes.progress import NOTICE, log

T = TypeVar("T")
# A file's encoding is told from so many of its first bytes.
BYTES_EXAMINED = 1_000_000
_WORTH_NUMPY, _AROUND_ACCENT = 10_000, 40
_BYTE_ORDER_MARK = "\ufeff"
_ACCENT, _UNDECODED = re.compile(r"[^\0-\x7f]"), re.compile("[\udc80-\udcff]")


class WrongEncoding(InputError):
    pass


class OtherEncoding(NamedTuple):
    """How a file that is not UTF-8 was read, with a stretch by which to judge that."""

    line: int
    encoding: str
    text: str

    def as_note(self) -> tuple[int, str, str]:
        """Give its line, kind and reason, as the notes on what was left out have them."""
        return self.line, "encoding", f"{self.encoding}: {self.text}"


class TextFile:
    """Its text has plain line breaks, and no marks of byte order, even where files were joined."""

    def __init__(self, file: IO[bytes], path: str, encoding: str, archive: str = "") -> None:
        """`archive` is the path of the one that holds the file, if one does."""
        self.content, self.path, self.archive = file, path, archive
        # The line on which the next character stands.
        self.line = 1
        self.other_encoding: OtherEncoding | None = None
        self._named = encoding

    @cached_property
    def _stream(self) -> io.TextIOWrapper:
        """Undecodable bytes are let through as surrogates, so that their line can be named."""
        unpacked = io.BufferedReader(
            cast(Any, xopen(self.content, "rb", threads=0)), BYTES_EXAMINED
        )
        return io.TextIOWrapper(
            unpacked, encoding_of(unpacked.peek(), self._named), "surrogateescape"
        )

    def rewound(self) -> Self:
        """The same file, to be read from its start again."""
        self._attempt(lambda: self.content.seek(0))
        # Were the old stream dropped, it would close the file.
        self._spent = vars(self).pop("_stream", None)
        self.line = 1
        return self

    def first_bytes(self, size: int) -> bytes:
        """Peek at the first bytes as they are stored. They are still to be read."""
        return self._attempt(lambda: cast(io.BufferedReader, self.content).peek(size)[:size])

    def read(self, size: int) -> str:
        return self.read_utf8(size).decode()

    def read_utf8(self, size: int) -> bytes:
        return self._checked(self.read_unchecked(size))

    def read_unchecked(self, size: int) -> str:
        """Read from a file that may be no text at all."""
        text = self._attempt(lambda: self._stream.read(size))
        while marks := text.count(_BYTE_ORDER_MARK):
            text = text.replace(_BYTE_ORDER_MARK, "") + self._stream.read(marks)
        return text

    def read_line(self, limit: int) -> str:
        text = self._attempt(lambda: self._stream.readline(limit))
        return self._checked(text.replace(_BYTE_ORDER_MARK, "")).decode()

    def byte_lines(self, limit: int) -> Iterator[bytes]:
        """Read the lines of a format whose parts name their own encodings. UTF-16 names none."""
        is_wide = self._stream.encoding.lower().startswith(("utf-16", "utf-32"))
        read_bytes = partial(cast(IO[bytes], self._stream.buffer).readline, limit)
        while line := self.read_line(limit).encode() if is_wide else self._attempt(read_bytes):
            yield line.removeprefix(codecs.BOM_UTF8)

    def bytes_read(self) -> int:
        return self.content.tell()

    def wrong_encoding(self, line: int | None = None) -> InputError:
        path = json.dumps(self.archive or self.path, ensure_ascii=False)
        place = at_line(self.path, line) if line else self.path
        return WrongEncoding(
            f"{place}: the text is not {self._stream.encoding}.\nSave the file as UTF-8, or name "
            f"its encoding, with an entry such as {{path: {path}, encoding: cp1252}} in "
            "corpus.files. With corpus.encoding: auto, each file's own is found."
        )

    def _checked(self, text: str) -> bytes:
        """Give the text in UTF-8. This also finds the undecodable bytes, and counts the lines."""
        if (encoding := self._stream.encoding) != UTF8:
            self._note(text, _ACCENT.search(text), encoding)
        try:
            data = text.encode()
        except UnicodeEncodeError as error:
            if (self._named, encoding) != (AUTO, UTF8):
                raise self.wrong_encoding(self.line + text.count("\n", 0, error.start)) from None
            mended = text.translate(STRAY_BYTES)
            self._note(mended, _UNDECODED.search(text), "utf-8, with some cp1252")
            data = mended.encode()
        self.line += line_breaks_in(data)
        return data

    def _note(self, text: str, accent: re.Match[str] | None, encoding: str) -> None:
        """Keep the stretch around the first accent, or until there is one, the file's start."""
        if self.other_encoding is None or (accent and self.other_encoding.text.isascii()):
            at = accent.start() if accent else 0
            stretch = " ".join(text[max(at - _AROUND_ACCENT, 0) : at + _AROUND_ACCENT].split())
            line = self.line + text.count("\n", 0, at)
            self.other_encoding = OtherEncoding(line, encoding, stretch)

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


def read_whole(path: str, encoding: str, most: int, setting: str) -> str:
    """Read a table or a text of at `most` so many characters. `setting` names its encoding."""
    try:
        check_encoding(setting, encoding)
        with open_text(path, encoding) as file:
            text = file.read(most + 1)
        if "\0" in text:
            raise file.wrong_encoding()
    except WrongEncoding as error:
        remedy = f"Save it as text or CSV in UTF-8, or set {setting}, such as cp1252 or utf-16."
        raise InputError(f"{str(error).splitlines()[0]}\n{remedy}") from None
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}.\nCorrect the path.") from None
    if len(text) > most:
        remedy = "Check that it is the file you meant, and of a table, drop any whole texts."
        raise InputError(f"{path} is past the limit of {most:,} characters.\n{remedy}")
    if other := file.other_encoding:
        log.log(NOTICE, "%s was read as %s: %s", path, other.encoding, excerpt(other.text, 80))
    return text


def check_encoding(setting: str, encoding: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), UTF8 if encoding == AUTO else encoding)
    except LookupError:
        cause = f"{setting} is {encoding}, which is no text encoding."
        raise InputError(f"{cause}\nGive auto, or one such as utf-8, cp1252 or utf-16.") from None


def cut_short(path: str, cause: str) -> InputError:
    return InputError(f"{path} is damaged or cut short: {cause}.\nCopy or download it again.")
