"""A file as blocks of lines, split into columns."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Flags, Rows
from wordaxes.corpus.tokens.cells import Numbers, column_of, split_cells
from wordaxes.corpus.tokens.opening import TextFile, line_breaks_in
from wordaxes.corpus.tokens.overlap import Start, when_needed
from wordaxes.errors import InputError, at_line

BLOCK_CHARACTERS, _PIECE = 4_000_000, 64_000
# Past this the file has no sentence breaks that we know, and reading on would exhaust memory.
MAX_SENTENCE_BYTES = 16_000_000


class Lines:
    """Whole lines of one file, in UTF-8. `first` is the number, in the file, of the first."""

    def __init__(self, data: memoryview, first: int) -> None:
        self.first = first
        self._data = data
        self._cells = split_cells(data)
        starts, stops = self._cells.trimmed.T
        self._initials = np.frombuffer(data, np.uint8)[starts]
        self.blank: Flags = starts == stops
        self.width = np.diff(self._cells.offsets)
        # A spreadsheet pads every line with tabs to the width of the widest.
        self.filled = self._cells.filled

    def __len__(self) -> int:
        return len(self.width)

    def start_with(self, character: str) -> Flags:
        return self._initials == ord(character)

    def matching(self, pattern: str, among: Flags) -> Flags:
        """Which of the lines `among` match a regular expression, in any letter case."""
        rows = np.flatnonzero(among)
        texts = self._texts(self._cells.trimmed, rows).dictionary_encode()
        matches = pc.match_substring_regex(texts.dictionary, pattern, ignore_case=True)
        flags = np.zeros(len(self), bool)
        flags[rows] = matches.take(texts.indices).to_numpy(zero_copy_only=False)
        return flags

    def column(self, index: int, rows: Rows) -> pa.DictionaryArray:
        """One cell of each row. A row that is too short gives its last."""
        used, places = column_of(self._cells, index, rows)
        texts = self._texts(self._cells.distinct, used)
        return pa.DictionaryArray.from_arrays(places, texts, safe=False)

    def line(self, row: int) -> str:
        start, stop = self._cells.trimmed[row]
        return str(self._data[start:stop], "utf-8")

    def inside(self, row: int) -> int:
        """The place of a byte of this line, or the end of the block if there is no such line."""
        return int(self._cells.trimmed[row, 0]) if row < len(self) else len(self._data)

    def _texts(self, spans: Numbers, rows: Rows | Numbers) -> pa.Array:
        # The spans and the gaps between them are an Arrow array as they lie.
        buffers = pa.py_buffer(spans), pa.py_buffer(self._data)
        return pa.StringArray.from_buffers(spans.size - 1, *buffers).take(2 * rows)


class LineStream:
    """Blocks of lines, each led by whatever the reader left of the block before."""

    def __init__(self, file: TextFile, start: Start = when_needed) -> None:
        self._file, self._start = file, start
        self._data = b""
        self._done = 0
        # The number of the block's first line.
        self.first = 1
        self.at_end = False

    def __iter__(self) -> Iterator[bytes]:
        """A block may end within a line."""
        coming = self._start(self._read)
        while not self.at_end:
            if len(self._data) - self._done > MAX_SENTENCE_BYTES:
                raise InputError(
                    f"{at_line(self._file.path, self.first)}: no sentence ends within "
                    f"{MAX_SENTENCE_BYTES:,} bytes of here.\n"
                    "Put each token on a line, and <s> tags or an empty line between sentences."
                )
            pieces = coming()
            self.at_end = sum(map(len, pieces)) < BLOCK_CHARACTERS
            coming = coming if self.at_end else self._start(self._read)
            last_break = b"\n" if self.at_end else b""
            self._data = b"".join([self._data[self._done :], *pieces, last_break])
            self._done = 0
            if b"\n" in self._data:
                yield self._data

    def lines(self) -> Lines:
        return Lines(memoryview(self._data)[: self._data.rfind(b"\n") + 1], self.first)

    def _read(self) -> list[bytes]:
        """Read a block in pieces that stay in the processor's cache while they are decoded."""
        starts = range(0, BLOCK_CHARACTERS, _PIECE)
        return [self._file.read_utf8(min(_PIECE, BLOCK_CHARACTERS - start)) for start in starts]

    def hand_back(self, lines: Lines, row: int) -> None:
        """Have the lines from `row` on lead the next block, as their sentence may go on there."""
        self._done = self._data.rfind(b"\n", 0, lines.inside(row)) + 1
        self.first = lines.first + row

    def hand_back_from(self, start: int) -> None:
        """Likewise, from the line that starts at this byte."""
        self._done = start
        self.first += line_breaks_in(memoryview(self._data)[:start])


def map_cells(cells: pa.DictionaryArray, function: Callable[[str], int]) -> Rows:
    """Apply a function once to each distinct cell."""
    values = np.array([function(cell) for cell in cells.dictionary.to_pylist()], np.int64)
    return values.take(cells.indices.to_numpy())
