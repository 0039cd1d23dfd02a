import numpy as np
from scipy.sparse import csr_array, load_npz

from wordaxes.vectors.counting.sums import (
    TOP_MEMBERS,
    read_top_members,
    write_by_axis,
    write_top_members,
)


def test_counts_by_axis_come_back_as_scipy_reads_them(tmp_path):
    counts = csr_array(np.random.default_rng(0).random((40, 7)).round(1))
    write_by_axis(path := str(tmp_path / "counts.npz"), counts)
    assert type(read := load_npz(path)) is csr_array
    assert (read.toarray() == counts.toarray()).all()


def test_top_members_come_back_whole(tmp_path):
    random = np.random.default_rng(0)
    for size in (0, 1, 5000):
        members = np.empty(size, TOP_MEMBERS)
        members["places"] = random.integers(0, 1 << 16, (size, 3))
        members["shares"] = random.random((size, 3))
        write_top_members(path := str(tmp_path / "members.parquet"), members)
        assert read_top_members(path).tobytes() == members.tobytes()
