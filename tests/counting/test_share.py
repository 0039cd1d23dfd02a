import numpy as np
import pytest

from wordaxes.axes import Axes, Axis
from wordaxes.counting import share
from wordaxes.counting.memberships import membership_matrix, shares_of
from wordaxes.counting.pool import CELL
from wordaxes.selection.ranks import unit_rows
from wordaxes.vocabulary.lists import rows_of

import plain

WORDS, AXES = 30, 6
TARGETS = {f"w{row}-n": 9 for row in range(WORDS)}


def as_cells(counts):
    rows, columns = counts.nonzero()
    return np.array(list(zip(rows, columns, counts[rows, columns], strict=True)), CELL)


@pytest.mark.parametrize("seed", range(4))
def test_liking_and_shared_counts_follow_their_formulas(seed, monkeypatch):
    monkeypatch.setattr(share, "CELLS_AT_ONCE", 7 * 4 * AXES)
    random, words = np.random.default_rng(seed), list(TARGETS)
    parts = random.random((3, WORDS, WORDS)) * (random.random((3, WORDS, WORDS)) < 0.2)
    parts[:, 4] = 0
    weights = random.random((WORDS, AXES)) * (random.random((WORDS, AXES)) < 0.3)
    weights[np.arange(WORDS), np.arange(WORDS) % AXES] += 0.5
    listed = [random.permutation(np.flatnonzero(column)) for column in weights.T]
    pools = Axes([Axis(f"{k}", {words[r]: weights[r, k] for r in listed[k]}) for k in range(AXES)])
    vectors = unit_rows(random.normal(size=(WORDS, 5)))
    cells, counts = list(map(as_cells, parts)), parts.sum(axis=0)

    liking = share.learn_liking(cells, TARGETS, pools, dict(zip(words, vectors, strict=True)))
    expected = counts @ weights / (counts @ weights).sum(axis=0)
    expected *= np.exp(5 * vectors @ unit_rows(weights.T @ vectors).T)
    expected /= np.maximum(expected.max(axis=1, keepdims=True), 1e-30)
    assert liking == pytest.approx(np.maximum(expected, 1e-4), rel=2e-3)

    found = share.share_counts(cells, TARGETS, pools, liking)
    split = plain.shared_counts(counts, weights, liking.astype(float))
    assert found.counts.toarray() == pytest.approx(split.sum(axis=1))
    for row, axis, top in zip(*found.counts.nonzero(), found.top_members, strict=True):
        given = split[row, listed[axis], axis]
        assert top["shares"] == pytest.approx(np.sort(given)[:-4:-1] / given.sum(), abs=1e-3)
        assert top["places"][0] == given.argmax()
        shares = shares_of(membership_matrix(pools, rows_of(TARGETS)), liking[row], axis)
        assert shares * counts[row, listed[axis]] == pytest.approx(given)
