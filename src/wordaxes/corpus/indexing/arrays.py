"""The index's arrays on disk. Format 1 has them as they are, and format 2 packs them."""

from functools import lru_cache
from tokenize import TokenError
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from wordaxes.portable import MAPPING
from wordaxes.textfiles import file_digest

FORMAT_VERSION = 2
SUFFIXES = {1: "npy", 2: "parquet"}
# Numbers pack well if most lie between 0 and 255. Steps are shifted there, and the other arrays,
# which rise, are kept as their gaps.
_SHIFTS = {"steps": 128}
_SCHEMA = pa.schema([pa.field("packed", pa.int32(), nullable=False)])


class Damaged(Exception):
    """The message is the path of what is missing, or is not as it was written."""


def write_array(prefix: str, name: str, array: NDArray[np.int32]) -> str:
    """Returns the file's digest."""
    packed = array + _SHIFTS[name] if name in _SHIFTS else np.diff(array, prepend=np.int32(0))
    pq.write_table(
        pa.table([packed], schema=_SCHEMA),
        path := f"{prefix}.{name}.{SUFFIXES[FORMAT_VERSION]}",
        row_group_size=max(len(array), 1),
        compression="zstd",
        use_dictionary=False,
        column_encoding="BYTE_STREAM_SPLIT",
        write_statistics=False,
    )
    return file_digest(path)


def read_array(
    prefix: str, name: str, version: int, digest: str | None, hold: bool
) -> NDArray[Any]:
    """With `hold`, it may be the array that an earlier call gave."""
    path = f"{prefix}.{name}.{SUFFIXES[version]}"
    try:
        if digest and file_digest(path) != digest:
            raise Damaged(path)
        if version == 1:
            return np.load(path, mmap_mode=MAPPING)
        return _held(path, name, digest) if hold else _unpacked(path, name)
    except (OSError, ValueError, EOFError, TokenError):
        raise Damaged(path) from None


@lru_cache(64)
def _held(path: str, name: str, digest: str | None) -> NDArray[np.int32]:
    return _unpacked(path, name)


def _unpacked(path: str, name: str) -> NDArray[np.int32]:
    packed = pq.ParquetFile(path).read(use_threads=False)["packed"].to_numpy()
    array = packed - _SHIFTS[name] if name in _SHIFTS else packed.cumsum(dtype=np.int32)
    array.flags.writeable = False
    return array
