import os
import resource
import tracemalloc

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy.sparse import csr_array, save_npz

from wordaxes.counting import count
from wordaxes.counting.kernels import simple_distance_counts
from wordaxes.counting.merge import merge_counts
from wordaxes.pipeline.files import READERS
from wordaxes.vocabulary.tally import SCHEMA, sum_tallies

import runs
from corpora import made_up_sentences, write_vertical

PARTS = 500


@pytest.fixture
def few_files():
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (len(os.listdir("/dev/fd")) + 50, limits[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_merging_holds_few_parts_and_few_files(tmp_path, few_files):
    part = csr_array(np.full((50, 50), 2.0**31 + 0.5))
    save_npz(tmp_path / "part.npz", part)
    tracemalloc.start()
    total = merge_counts(READERS["parts"]([tmp_path / "part.npz"] * PARTS))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (total.toarray() == PARTS * (2**31 + 0.5)).all()
    assert peak < PARTS * part.data.nbytes / 10


def test_small_parts_are_all_summed():
    parts = [np.ones((30, 30)), *(np.diag(np.arange(30) == n) * 1.0 for n in range(7))]
    assert (merge_counts(list(map(csr_array, parts))).toarray() == sum(parts)).all()


def test_frequencies_pass_32_bits(tmp_path, few_files):
    pq.write_table(pa.table([["a-n"], [100_000_000]], schema=SCHEMA), tmp_path / "tally")
    total = sum_tallies(READERS["tallies"]([tmp_path / "tally"] * PARTS))
    assert total["count"].to_pylist() == [PARTS * 100_000_000]


def test_places_that_wrap_around_make_no_pairs():
    """Each short sentence moves the next one on by the window, which here adds up past 2³²."""
    window, short = 99_999, 50_000
    sentences = np.repeat(np.arange(short + 1, dtype=np.int32), [window + 1] + [2] * short)
    ids = np.concatenate([np.full(window + 1, -1), np.tile([0, 1], short)]).astype(np.int32)
    found = simple_distance_counts(ids, sentences, (2, 2), window, 0)
    assert found.toarray().tolist() == [[0, short], [short, 0]]


@pytest.mark.parametrize("matrix", ["SD", "DD"])
def test_how_many_shards_are_counted_at_once_makes_no_difference(tmp_path, monkeypatch, matrix):
    file = write_vertical(tmp_path / "corpus", made_up_sentences(150))
    shards = runs.read(tmp_path, file, shard_tokens=100)
    together = runs.count(shards, matrix)
    monkeypatch.setattr(count, "TOKENS_AT_ONCE", 250)
    assert runs.count(shards, matrix) == pytest.approx(together, 1e-12)
