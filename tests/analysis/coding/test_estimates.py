"""Shares from guesses and random lines, on made-up lines whose truth is known."""

import numpy as np
import pytest

from wordaxes.analysis.coding import lots
from wordaxes.analysis.coding.estimates import CheckedGuesses

LINES, READ = 600, 40
ALL, NONE_DRAWN = np.ones(LINES, bool), np.zeros(LINES, int)


def checked_at_random(truth, guesses, random, size=READ):
    own_lots = random.integers(lots.LOTS, size=LINES)
    limits = lots.after_draw(own_lots, NONE_DRAWN, np.zeros(LINES, int), size)
    is_coded = own_lots < limits
    sample = lots.fair_sample(own_lots, limits, is_coded)
    return CheckedGuesses(np.eye(2)[guesses], np.eye(2)[truth] * is_coded[:, None], sample)


MACHINES = {
    "good": lambda truth, random: truth ^ (random.random(LINES) < 0.06),
    "useless": lambda truth, random: random.integers(2, size=LINES),
    "always one code": lambda truth, random: 0 * truth,
    "always wrong": lambda truth, random: 1 - truth,
}


@pytest.mark.parametrize("share", [0.05, 0.4])
@pytest.mark.parametrize("lines_of_document", [1, 30])
@pytest.mark.parametrize("machine", MACHINES)
def test_the_interval_holds_whatever_the_machine_says(machine, lines_of_document, share):
    random, held = np.random.default_rng(1), []
    for _ in range(400):
        truth = np.repeat(random.random(LINES // lines_of_document) < share, lines_of_document) * 1
        estimate = checked_at_random(truth, MACHINES[machine](truth, random), random).estimate(ALL)
        held.append(estimate.low[1] <= truth.mean() <= estimate.high[1])
    assert np.mean(held) >= 0.93


def test_reading_as_many_more_as_is_said_gives_that_width():
    random, widths = np.random.default_rng(1), []
    for _ in range(100):
        truth = (random.random(LINES) < 0.4) * 1
        guesses = MACHINES["useless"](truth, random)
        more = checked_at_random(truth, guesses, random).estimate(ALL).more_to_read(0.2)
        estimate = checked_at_random(truth, guesses, random, READ + more).estimate(ALL)
        widths.append(estimate.high[0] - estimate.low[0])
    assert np.mean(widths) == pytest.approx(0.2, abs=0.02)


def test_a_skipped_line_widens_the_interval():
    own_lots, truth = np.arange(LINES) * 1000, np.arange(LINES) % 2
    limits, widths = lots.after_draw(own_lots, NONE_DRAWN, NONE_DRAWN, READ), []
    for skipped in ([], [5, 15]):
        is_coded = own_lots < limits
        is_coded[skipped] = False
        said, sample = np.eye(2)[truth], lots.fair_sample(own_lots, limits, is_coded)
        estimate = CheckedGuesses(said, said * is_coded[:, None], sample).estimate(ALL)
        widths.append(estimate.high[0] - estimate.low[0])
    assert widths[1] > widths[0] + 2 * 0.04
