import numpy as np
import pytest

from wordaxes.evaluation.adaptation.rows import MethodComparison
from wordaxes.evaluation.adaptation.statistics import compare_runs, gain_interval
from wordaxes.presentation.reports.adaptation import _claims

import plain
from raters import DIMENSIONS, HEEDED, rated


def test_a_comparison_worked_by_hand():
    # The gaps 1, 2, 3, 4 and −5, and a tie: 10 of the 32 ways to sign the ranks give W ≤ 5.
    found = compare_runs("a", "b", np.array([1.0, 2, 3, 4, 0, 0]), np.array([0.0, 0, 0, 0, 5, 0]))
    figures = (found.difference, found.p, found.rank_biserial, found.a12)
    assert figures == pytest.approx((5 / 6, 20 / 32, (10 - 5) / 15, 25 / 36))


def test_equal_runs_do_not_differ():
    assert compare_runs("a", "b", np.ones(4), np.ones(4)) == MethodComparison(
        "a", "b", 4, 0, 1, 0, 0.5
    )


def test_the_interval_of_a_gain():
    pairs, ones = rated(), np.ones(DIMENSIONS)
    scales = ones + (np.arange(DIMENSIONS) < HEEDED)
    low, high = gain_interval(pairs, scales[None])
    assert 0 < low < 100 * (plain.fitness(pairs, scales) - plain.fitness(pairs, ones)) < high
    assert gain_interval(pairs, 2 * ones[None]) == (0, 0)


@pytest.mark.parametrize(
    ("difference", "p", "verdicts"),
    [(1, 1e-4, "holds fails"), (-1, 1e-4, "fails fails"), (1, 0.2, "fails holds")],
)
def test_the_papers_claims_follow_the_tests(difference, p, verdicts):
    baselines = ("original", "hill-climbing")
    rows = [MethodComparison("tabu-search", each, 100, difference, p, 0, 0) for each in baselines]
    assert list(_claims(rows))[-1].split("**")[1::2] == verdicts.split()
