import numpy as np
import pytest
from scipy.sparse import csr_array, random_array

from wordaxes.vectors.teachers.svd import count_pairs, factor_counts, product

import plain
import runs
from corpora import TESTS, made_up_sentences, write_vertical


def test_a_head_and_its_dependent_count_more(tmp_path):
    sentences = made_up_sentences(200)
    shards = runs.read(tmp_path, write_vertical(tmp_path / "a.vert", sentences))
    targets, _ = runs.vocabulary(shards)
    near, arcs = (
        plain.counts(sentences, targets, targets, *how, 0.1) for how in [("SD", 4), ("DD", 1)]
    )
    expected = [[near.get((a, b), 0) + 2 * arcs.get((a, b), 0) for b in targets] for a in targets]
    assert pairs(shards, targets, 4).toarray() == pytest.approx(np.array(expected))


def test_text_with_no_parses_has_its_windows_alone(tmp_path):
    shards = runs.read(tmp_path, TESTS / "inputs/quirks-3-columns.vert")
    found = pairs(shards, runs.vocabulary(shards)[0], 10)
    assert found.sum() == pytest.approx(sum(runs.count(shards, "SD").values()))


def pairs(shards, targets, window):
    return count_pairs(runs.index(shards, targets), targets, window, 0.1)


@pytest.mark.parametrize("seed", range(4))
def test_the_product_is_scipys(seed, monkeypatch):
    random = np.random.default_rng(seed)
    matrix = random_array((40, 30), density=0.2, format="csr", dtype=np.float32, rng=random)
    dense = random.standard_normal((30, 11 + seed), np.float32)
    assert (whole := product(matrix, dense)) == pytest.approx(matrix @ dense, abs=1e-5)
    monkeypatch.setattr("wordaxes.vectors.teachers.svd.BYTES_IN_CACHE", 200)
    assert (product(matrix, dense, threads=2) == whole).all()


def test_the_teacher_follows_its_formula():
    random = np.random.default_rng(1)
    topics = np.eye(6)[np.arange(90) % 6]
    counts = random.poisson(0.5 + 20 * topics @ topics.T).astype(float)
    counts += counts.T
    values = plain.ppmi(counts, 0.75, prior=1)
    values /= np.sqrt(np.outer(np.linalg.norm(values, axis=1), np.linalg.norm(values, axis=0)))
    left, singular, right = np.linalg.svd(values)
    expected = ((left + right.T) * np.sqrt(singular))[:, :6]

    parts, targets = (
        [csr_array(each) for each in np.split(counts, [40])],
        {f"w{row}-n": 5 for row in range(90)},
    )
    found = np.array([*factor_counts(parts, targets, 6).centred.values()])
    assert found @ found.T == pytest.approx(
        plain.cosines(expected - expected.mean(axis=0)), abs=1e-3
    )
    assert np.array_equal(found, [*factor_counts(parts, targets, 6, threads=3).vectors.values()])


@pytest.mark.parametrize("counts", [np.zeros((1, 1)), np.zeros((9, 9)), np.eye(9), np.ones((9, 9))])
def test_counts_that_say_little_give_finite_vectors(counts):
    targets = {f"w{row}-n": 5 for row in range(len(counts))}
    found = np.array([*factor_counts([csr_array(counts)], targets, 300).vectors.values()])
    assert found.shape == (len(counts), len(counts) // 4 + 1)
    assert np.isfinite(found).all()


def test_a_word_that_was_never_met_guides_no_axis():
    counts = np.pad(np.random.default_rng(0).poisson(3, (8, 8)).astype(float), (0, 1))
    targets = {f"w{row}-n": 5 for row in range(9)}
    teacher = factor_counts([csr_array(counts + counts.T)], targets, 300)
    assert teacher.vectors.keys() - teacher.centred.keys() == {"w8-n"}
