"""The counts on axes that have members, for a block of the targets or for all."""

from collections.abc import Sequence
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.sparse import csr_array, vstack

from wordaxes.arrays import Array

TOP, MOST_MEMBERS = 3, 1 << 16
# Their places in the axis's list, and their shares. A share of 0 means no further member.
TOP_MEMBERS = np.dtype([("places", "<u2", TOP), ("shares", "<f2", TOP)])


class AxisSums(NamedTuple):
    counts: csr_array
    # One for each cell of `counts`.
    top_members: Array
    # Rows by axes, if it was learned from these counts.
    liking: Array = np.zeros(0, np.float16)

    @property
    def by_axis(self) -> csr_array:
        """The counts, by the name under which a job writes them with `write_by_axis`."""
        return self.counts


def join_pooled(blocks: Sequence[AxisSums]) -> AxisSums:
    counts, top_members, liking = zip(*blocks, strict=True)
    return AxisSums(vstack(counts, "csr"), np.concatenate(top_members), np.concatenate(liking))


def join_liking(blocks: Sequence[AxisSums]) -> Array:
    return np.concatenate([block.liking for block in blocks])


def read_pooled(path: str) -> AxisSums:
    with np.load(path) as file:
        cells = file["data"], file["indices"], file["indptr"]
        return AxisSums(csr_array(cells, tuple(file["shape"])), file["top_members"], file["liking"])


def write_pooled(path: str, pooled: AxisSums) -> None:
    cells = {name: getattr(pooled.counts, name) for name in ("data", "indices", "indptr", "shape")}
    np.savez(path, **cells, top_members=pooled.top_members, liking=pooled.liking)


def write_by_axis(path: str, counts: csr_array) -> None:
    """As `scipy.sparse.save_npz`. Nearly every cell is filled, so the indices pack to nothing."""
    parts = {"data": counts.data, "indptr": counts.indptr, "shape": counts.shape}
    np.savez(path, **parts, format=b"csr", _is_array=True)
    with (
        ZipFile(path, "a", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("indices.npy", "w", force_zip64=True) as file,
    ):
        np.save(file, counts.indices)


def write_top_members(path: str, top_members: Array) -> None:
    """They pack to half, once the first bytes of all stand together, then the second, and so on."""
    cells = pa.FixedSizeBinaryArray.from_buffers(
        pa.binary(TOP_MEMBERS.itemsize), len(top_members), [None, pa.py_buffer(top_members)]
    )
    packing = {"use_dictionary": False, "column_encoding": "BYTE_STREAM_SPLIT"}
    table = pa.table({"cells": cells})
    pq.write_table(table, path, compression="zstd", write_statistics=False, **packing)


def read_top_members(path: str) -> Array:
    cells = pq.ParquetFile(path).read()["cells"].combine_chunks()
    return np.frombuffer(cells.buffers()[1], TOP_MEMBERS, len(cells))
