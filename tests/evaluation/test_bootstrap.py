import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import bootstrap, spearmanr

from wordaxes.evaluation.bootstrap import correlations, weighted_spearman, with_interval
from wordaxes.evaluation.score import masked_cosines

import plain


@pytest.mark.parametrize("seed", range(10))
def test_weights_stand_for_a_resample(seed):
    random = np.random.default_rng(seed)
    ours, theirs = random.integers(0, 12, (3, 40)), random.integers(0, 6, 40)
    drawn = random.integers(40, size=40)
    wanted = [spearmanr(row[drawn], theirs[drawn]).statistic for row in ours]
    found = weighted_spearman(ours, theirs, np.bincount(drawn, minlength=40))
    np.testing.assert_allclose(found, wanted, atol=1e-12)


def test_the_interval_agrees_with_scipy():
    random = np.random.default_rng(0)
    ratings = random.normal(size=200).round(1)
    cosines = ratings + random.normal(size=200)

    def score(first, second):
        return 100 * spearmanr(first, second).statistic

    settings = {"paired": True, "method": "percentile", "n_resamples": 2000, "rng": random}
    wanted = bootstrap((cosines, ratings), score, **settings).confidence_interval
    value, *ends = with_interval(correlations(cosines[None], ratings)[0])
    assert value == pytest.approx(score(cosines, ratings))
    assert ends == pytest.approx(list(wanted), abs=1)


def test_rows_meet_the_same_resamples():
    cosines, ratings = np.random.default_rng(0).random((2, 50))
    first, second = correlations(np.array([cosines, cosines**2]), ratings)
    assert with_interval(first - second) == (0, 0, 0)


@pytest.mark.parametrize("cosines", [[], [0.1, 0.2], [0, 0, 0, 0]])
def test_no_correlation_is_not_zero(cosines):
    found = correlations(np.array([cosines], float), np.arange(len(cosines), dtype=float))
    assert np.isnan(with_interval(found[0])).all()


def test_masked_cosines():
    random = np.random.default_rng(0)
    vectors = random.random((20, 9)) * (random.random((20, 9)) < 0.4)
    subsets = [np.arange(9), np.array([2, 5]), np.array([], int)]
    axes = [(columns, random.random(len(columns))) for columns in subsets]
    found = masked_cosines(csr_array(vectors[:10]), csr_array(vectors[10:]), axes)
    wanted = [plain.cosines(vectors[:, at] * weights).diagonal(10) for at, weights in axes]
    np.testing.assert_allclose(found, wanted, atol=1e-11)
