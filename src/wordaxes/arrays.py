"""Names for the types of NumPy's arrays, and steps that NumPy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Rows = NDArray[np.intp]
Ids = NDArray[np.int32]


def ranges(starts: Array, stops: Array) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """All the numbers of some ranges, end to end, and before them the range that each is of."""
    sizes = stops - starts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)


def count_distinct(numbers: Array) -> int:
    """Count the distinct ones among small numbers from 0, much faster than `np.unique` would."""
    return int(np.count_nonzero(np.bincount(numbers)))
