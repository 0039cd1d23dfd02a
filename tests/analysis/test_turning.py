"""Dating a step, against plain least squares and planted dates."""

import numpy as np
import pytest

from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures.turning import find_step

YEARS = np.arange(1800.0, 2000)
DOCUMENTS = np.arange(len(YEARS))
DESIGN = Design(YEARS > 0, YEARS, np.ones((len(YEARS), 1)), DOCUMENTS // 10)


def step_in(outcomes, weights=None):
    weights = np.ones(len(YEARS)) if weights is None else weights
    return find_step(DESIGN, DOCUMENTS, YEARS, outcomes, weights)


def noise(random):
    """The documents of one decade are alike."""
    return random.normal(size=len(YEARS)) + 0.5 * random.normal(size=20).repeat(10)


def test_the_date_is_the_one_that_leaves_the_least_squares():
    random = np.random.default_rng(1)
    outcomes, weights = noise(random) + (YEARS >= 1870), random.uniform(1, 5, len(YEARS))

    def squares(year):
        sides = (year > YEARS, year <= YEARS)
        means = [np.average(outcomes[side], weights=weights[side]) for side in sides]
        return weights @ (outcomes - np.where(sides[1], means[1], means[0])) ** 2, np.diff(means)

    best, step = min(YEARS[15:-15], key=lambda year: squares(year)[0]), step_in(outcomes, weights)
    assert (step.date, step.size) == (best, pytest.approx(squares(best)[1][0]))


def test_a_planted_date_is_covered_and_none_is_seldom_found():
    random, covered, found = np.random.default_rng(1), [], []
    for year in random.integers(1840, 1960, 200):
        step = step_in(noise(random) + 1.5 * (year <= YEARS))
        covered.append(step.after < year <= step.by)
        found.append(step_in(noise(random)).p < 0.05)
    assert np.mean(covered) >= 0.9
    assert np.mean(found) <= 0.07


def test_a_drift_is_told_from_a_step():
    quiet = 0.1 * noise(np.random.default_rng(1))
    assert step_in(quiet + YEARS / 200).drift_fits
    assert not step_in(quiet + (YEARS >= 1900)).drift_fits
