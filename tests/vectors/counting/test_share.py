import numpy as np
import pytest
from scipy.sparse import csr_array

from wordaxes.axes import Axes, Axis
from wordaxes.corpus.vocabulary.lists import rows_of
from wordaxes.vectors.counting import pool, share
from wordaxes.vectors.counting.memberships import membership_matrix, shares_of
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.counting.sums import join_pooled
from wordaxes.vectors.ranks import unit_rows

import plain
import runs
from corpora import made_up_sentences, write_vertical

WORDS, AXES = 30, 6
TARGETS = {f"w{row}-n": 9 for row in range(WORDS)}


@pytest.mark.parametrize("seed", range(4))
def test_liking_and_shared_counts_follow_their_formulas(seed, monkeypatch):
    monkeypatch.setattr(pool, "CELLS_AT_ONCE", 7 * AXES)
    random, words = np.random.default_rng(seed), list(TARGETS)
    parts = random.random((3, WORDS, WORDS)) * (random.random((3, WORDS, WORDS)) < 0.2)
    parts[:, 4] = 0
    weights = random.random((WORDS, AXES)) * (random.random((WORDS, AXES)) < 0.3)
    weights[np.arange(WORDS), np.arange(WORDS) % AXES] += 0.5
    listed = [random.permutation(np.flatnonzero(column)) for column in weights.T]
    pools = Axes([Axis(f"{k}", {words[r]: weights[r, k] for r in listed[k]}) for k in range(AXES)])
    vectors = unit_rows(random.normal(size=(WORDS, 5)))
    counts, teacher = parts.sum(axis=0), dict(zip(words, vectors, strict=True))
    given = counts.sum(axis=0), TARGETS, pools, teacher
    blocks = [slice(0, 11), slice(11, WORDS)]

    liking = np.vstack([share.learn_liking(csr_array(counts[b]), b, *given) for b in blocks])
    expected = counts @ weights / (counts @ weights).sum(axis=0)
    expected *= np.exp(5 * vectors @ unit_rows(weights.T @ vectors).T)
    expected /= np.maximum(expected.max(axis=1, keepdims=True), 1e-30)
    assert liking == pytest.approx(np.maximum(expected, 1e-4), rel=2e-3)

    found = pool.pool_counts(csr_array(counts), TARGETS, pools, liking)
    split = plain.shared_counts(counts, weights, liking.astype(float))
    assert found.counts.toarray() == pytest.approx(split.sum(axis=1))
    for row, axis, top in zip(*found.counts.nonzero(), found.top_members, strict=True):
        given = split[row, listed[axis], axis]
        assert top["shares"] == pytest.approx(np.sort(given)[:-4:-1] / given.sum(), abs=1e-3)
        assert top["places"][0] == given.argmax()
        shares = shares_of(membership_matrix(pools, rows_of(TARGETS)), liking[row], axis)
        assert shares * counts[row, listed[axis]] == pytest.approx(given)


def test_a_theme_that_stands_apart_takes_whole_counts_and_none_from_the_others():
    random, words = np.random.default_rng(0), list(TARGETS)
    counts = random.random((WORDS, WORDS))
    themes = [Axis.of_words(words[start : start + 15]) for start in (0, 10, 15)]
    teacher = dict(zip(words, unit_rows(random.normal(size=(WORDS, 5))), strict=True))

    def summed(pools):
        given = counts.sum(axis=0), TARGETS, Axes(pools), teacher
        liking = share.learn_liking(csr_array(counts), slice(0, WORDS), *given)
        return pool.pool_counts(csr_array(counts), TARGETS, Axes(pools), liking).counts.toarray()

    with_own = summed([*themes, Axis.of_user("Mine", {words[3]: 1, words[12]: 0.5})])
    assert with_own[:, :3] == pytest.approx(summed(themes))
    assert with_own[:, 3] == pytest.approx(counts[:, 3] + 0.5 * counts[:, 12])


@pytest.mark.parametrize("matrix", ["SD", "DD"])
def test_a_block_knows_the_columns_of_the_whole_matrix(tmp_path, matrix):
    sentences = made_up_sentences(200)
    shards = runs.read(tmp_path, write_vertical(tmp_path / "a", sentences), shard_tokens=700)
    targets, _ = runs.vocabulary(shards)
    words = list(targets)
    pools = Axes([Axis.of_words(words[start : start + 40]) for start in (0, 20, 50)])
    near, teacher = Nearness(matrix, 3, 0.1), dict.fromkeys(words, np.zeros(2))
    given = runs.index(shards, targets), targets, pools, near, teacher
    found = join_pooled([share.count_shared(*given, block=(n, 3)) for n in range(3)])
    cells = plain.counts(sentences, words, words, matrix, 3, 0.1)
    sums = np.array([[sum(cells.get((w, m), 0) for m in p.members) for p in pools] for w in words])
    sums /= sums.sum(axis=0)
    expected = sums / np.maximum(sums.max(axis=1, keepdims=True), 1e-30)
    assert found.liking == pytest.approx(np.maximum(expected, 1e-4), rel=2e-3)
