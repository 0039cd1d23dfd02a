"""Split bytes into lines and cells in one pass, and give equal cells one number.

A corpus repeats itself, so whatever follows is done once for each distinct cell.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int32]

_TAB, _NEWLINE, _RETURN, _SPACE = 9, 10, 13, 32
# A cell's key is its bytes as digits in base 257, so up to this length equal keys are equal cells.
_EXACT_BYTES = 7
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SLOT_BITS = 17


class Cells(NamedTuple):
    """A span is a start and a stop in the bytes."""

    # Each cell's number. Line k has `numbers[offsets[k]:offsets[k + 1]]`.
    numbers: Numbers
    offsets: Numbers
    # The span of the first cell with each number.
    distinct: Numbers
    # Each line's span without the white space around it, and its cells up to that span's stop.
    trimmed: Numbers
    filled: Numbers


def split_cells(data: bytes | memoryview) -> Cells:
    """`data` ends with a newline."""
    return Cells(*_split(np.frombuffer(data, np.uint8)))


@njit(cache=True, nogil=True)
def _split(data: Bytes) -> tuple[Numbers, Numbers, Numbers, Numbers, Numbers]:
    cells = lines = 0
    for place in range(len(data)):
        cells += data[place] == _TAB
        lines += data[place] == _NEWLINE
    cells += lines
    numbers, offsets = np.empty(cells, np.int32), np.zeros(lines + 1, np.int32)
    trimmed, filled = np.empty((lines, 2), np.int32), np.empty(lines, np.int32)
    # A hash table with chains. The number 0 ends a chain, and is no cell's.
    slots = np.zeros(1 << _SLOT_BITS, np.uint32)
    keys, chain = np.empty(cells + 1, np.uint64), np.empty(cells + 1, np.uint32)
    spans = np.empty((cells + 1, 2), np.int32)
    one, known, cell, at = np.uint64(1), 0, np.uint64(0), np.uint64(0)
    for line in range(lines):
        first = np.int64(at)
        while True:
            start, key = at, np.uint64(0)
            while data[at] > _NEWLINE or data[at] < _TAB:
                key = key * np.uint64(257) + data[at] + one
                at += one
            slot, length = key * _GOLDEN >> np.uint64(64 - _SLOT_BITS), np.int64(at - start)
            number = slots[slot]
            while number:
                if keys[number] == key and spans[number, 1] - spans[number, 0] == length:
                    same = length if length <= _EXACT_BYTES else 0
                    here, there = start, np.uint64(spans[number, 0])
                    while same < length and data[here] == data[there]:
                        same, here, there = same + 1, here + one, there + one
                    if same == length:
                        break
                number = chain[number]
            if not number:
                known += 1
                number = np.uint32(known)
                keys[number], chain[number], slots[slot] = key, slots[slot], number
                spans[number, 0], spans[number, 1] = start, at
            numbers[cell] = number - 1
            cell += one
            at += one
            if data[at - one] == _NEWLINE:
                break
        offsets[line + 1] = cell
        stop, filled[line] = np.int64(at - one), offsets[line + 1] - offsets[line]
        while stop > first and _is_space(data[stop - 1]):
            stop -= 1
            filled[line] -= data[stop] == _TAB
        while first < stop and _is_space(data[first]):
            first += 1
        trimmed[line, 0], trimmed[line, 1] = first, stop
    return numbers, offsets, spans[1 : known + 1].copy(), trimmed, filled


@njit(cache=True)
def _is_space(byte: int) -> bool:
    return byte == _SPACE or _TAB <= byte <= _RETURN


@njit(cache=True, nogil=True)
def column_of(cells: Cells, index: int, rows: NDArray[np.int64]) -> tuple[Numbers, Numbers]:
    """The numbers in one column of some lines, and each line's place among them.

    A line that is too short gives its last cell.
    """
    used, of_rows = np.empty(len(cells.distinct), np.int32), np.empty(len(rows), np.int32)
    places, count = np.full(len(cells.distinct), -1, np.int32), 0
    for at, row in enumerate(rows):
        number = cells.numbers[min(cells.offsets[row] + index, cells.offsets[row + 1] - 1)]
        if places[number] < 0:
            places[number], used[count] = count, number
            count += 1
        of_rows[at] = places[number]
    return used[:count], of_rows
