"""A file as blocks of lines, split into columns by Arrow."""

from collections.abc import Callable, Iterator
from typing import BinaryIO, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from xopen import xopen

from wordaxes.errors import InputError, at_line

BLOCK_CHARACTERS = 4_000_000
# Past this the file has no sentence breaks that we know, and reading on would exhaust memory.
MAX_SENTENCE_CHARACTERS = 16_000_000

T = TypeVar("T")
Flags = NDArray[np.bool_]
Rows = NDArray[np.int64]


class Lines:
    """Whole lines of one file. `first` is the number, in the file, of the first of them."""

    def __init__(self, raw: pa.Array, first: int) -> None:
        self.raw = raw
        self.first = first
        self.text = pc.ascii_trim_whitespace(raw)
        self.blank: Flags = pc.binary_length(self.text).to_numpy() == 0
        fields = pc.split_pattern(raw, "\t")
        self._cells = fields.values
        self._offsets = fields.offsets.to_numpy()
        self.width = np.diff(self._offsets)
        # A spreadsheet pads every line with tabs to the width of the widest.
        self.filled = pc.count_substring(pc.ascii_rtrim_whitespace(raw), "\t").to_numpy() + 1

    def __len__(self) -> int:
        return len(self.raw)

    def start_with(self, prefix: str) -> Flags:
        return pc.starts_with(self.text, prefix).to_numpy(zero_copy_only=False)

    def matching(self, pattern: str, among: Flags) -> Flags:
        """Which of the lines `among` match a regular expression, in any letter case."""
        rows = np.flatnonzero(among)
        found = pc.match_substring_regex(self.text.take(rows), pattern, ignore_case=True)
        flags = np.zeros(len(self), bool)
        flags[rows] = found.to_numpy(zero_copy_only=False)
        return flags

    def column(self, index: int, rows: Rows) -> pa.Array:
        """One cell of each row. A row that is too short gives its last."""
        return self._cells.take(self._offsets[rows] + np.minimum(index, self.width[rows] - 1))

    def line(self, row: int) -> str:
        return self.text[row].as_py()


class LineStream:
    """Blocks of lines, each led by whatever the reader handed back from the block before."""

    def __init__(self, file: BinaryIO, path: str, encoding: str) -> None:
        self._file = file
        self._path = path
        self._encoding = encoding
        self._held = pa.array([], pa.string())
        self._first = 1
        self.at_end = False

    def __iter__(self) -> Iterator[Lines]:
        # Undecodable bytes are let through as surrogates, so that their line can be named.
        stream = self._attempt(
            lambda: xopen(
                self._file, "rt", threads=0, encoding=self._encoding, errors="surrogateescape"
            )
        )
        unfinished = ""
        while not self.at_end:
            if self._held.nbytes + len(unfinished) > MAX_SENTENCE_CHARACTERS:
                raise InputError(
                    f"{at_line(self._path, self._first)}: no sentence ends within "
                    f"{MAX_SENTENCE_CHARACTERS:,} characters of here.\n"
                    "Put each token on a line, and <s> tags or an empty line between sentences."
                )
            block = self._attempt(lambda: stream.read(BLOCK_CHARACTERS))
            self.at_end = len(block) < BLOCK_CHARACTERS
            text = unfinished + block
            if not self.at_end:
                text, newline, unfinished = text.rpartition("\n")
                if not newline:
                    continue
            lines = Lines(pa.concat_arrays([self._held, self._split(text)]), self._first)
            self.hand_back(lines, len(lines))
            yield lines

    def hand_back(self, lines: Lines, row: int) -> None:
        """Have the lines from `row` on lead the next block, as their sentence may go on there."""
        self._held = pa.concat_arrays([lines.raw.slice(row)])
        self._first = lines.first + row

    def _split(self, text: str) -> pa.Array:
        # Each file that Windows saved, and that was joined to this one, starts with a BOM.
        text = text.removeprefix("\ufeff").replace("\n\ufeff", "\n")
        try:
            data = text.encode()
        except UnicodeEncodeError as error:
            line = self._first + len(self._held) + text.count("\n", 0, error.start)
            raise self._wrong_encoding(at_line(self._path, line)) from None
        return pc.split_pattern(pa.array([data], pa.binary()), "\n").values.view(pa.string())

    def _attempt(self, action: Callable[[], T]) -> T:
        try:
            return action()
        except UnicodeError:
            raise self._wrong_encoding(self._path) from None
        except MemoryError:
            raise
        except Exception as error:  # Each decompressor has exception classes of its own.
            raise InputError(
                f"{self._path} is damaged or cut short: {error}.\nCopy or download it again."
            ) from None

    def _wrong_encoding(self, place: str) -> InputError:
        return InputError(
            f"{place}: the text is not {self._encoding}.\n"
            "Set corpus.encoding to the file's encoding, such as latin-1, cp1252 or utf-16."
        )


def map_cells(cells: pa.Array, function: Callable[[str], int]) -> Rows:
    """Apply a function once to each distinct cell."""
    encoded = pc.dictionary_encode(cells)
    values = np.array([function(cell) for cell in encoded.dictionary.to_pylist()], np.int64)
    return values[encoded.indices.to_numpy()]
