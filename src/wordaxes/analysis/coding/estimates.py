"""Shares that are right even if the machine's guesses are wrong.

A share is the mean of the guesses, plus the mean of their errors on the random lines. This is
prediction-powered inference (Angelopoulos et al., 2023). No line's code taught its own guess.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from wordaxes.analysis.coding.lots import FairSample
from wordaxes.arrays import Flags, Floats

# A few dozen lines often hold no error at all, so the variance is given one more. Errors that
# would raise a small share, or lower a large one, are likelier, and there it gets up to so many.
UNSEEN_ERRORS = 1.9
# The variance of an error, where too few lines have been read to tell.
USUAL_VARIANCE, FEWEST_TO_TELL = 0.08, 10


class Estimate(NamedTuple):
    """The arrays have an item for each code. Where no random line is read, there is no interval."""

    share: Floats
    low: Floats
    high: Floats
    machine: Floats
    lines: int
    read: int
    # Of the guesses' errors, for the code where it is greatest.
    variance: float

    def more_to_read(self, width: float) -> int:
        """Reckon how many more random lines would make each interval about so narrow."""
        if not self.lines or (self.high - self.low <= width).all():
            return 0
        sizes = np.arange(min(max(self.read + 1, 2), self.lines), self.lines + 1)
        variances = (1 / sizes - 1 / self.lines) * (self.variance + (1 + UNSEEN_ERRORS) / 2 / sizes)
        widths = 2 * stdtrit(np.maximum(sizes - 1, 1), 0.975) * np.sqrt(variances)
        return int(sizes[np.argmax(widths <= width)]) - self.read


@dataclass(frozen=True)
class CheckedGuesses:
    # Lines by codes. What people said sums to 1 for a line that was read, and to 0 for any other.
    guesses: Floats
    said: Floats
    sample: FairSample

    def estimate(self, inside: Flags) -> Estimate:
        """Estimate each code's share among some lines, with its 95% interval."""
        size, is_read = int(inside.sum()), inside & self.sample.is_read
        read, nothing = int(is_read.sum()), np.full(self.guesses.shape[1], np.nan)
        machine = self.guesses[inside].mean(axis=0) if size else nothing
        # Whatever the unread lines are, the share lies between these.
        least = self.said[inside].sum(axis=0) / max(size, 1)
        most = np.minimum(least + max(1 - least.sum(), 0), 1)
        if size and self.said[inside].any(axis=1).all():
            return Estimate(least, least, least, machine, size, read, 0)
        if not read:
            return Estimate(machine, nothing, nothing, machine, size, 0, USUAL_VARIANCE)
        covered = (self.sample.chances[inside] > 0).sum()
        weights = 1 / self.sample.chances[is_read]
        skipped = (1 / self.sample.chances[inside & self.sample.is_skipped]).sum()
        unknown = 1 - covered / size * weights.sum() / (weights.sum() + skipped)
        weights, errors = weights / weights.sum(), (self.said - self.guesses)[is_read]
        mean = weights @ errors
        scales = weights**2 * np.maximum(1 - 1 / (weights * covered), 0)
        variance = scales @ (errors - mean) ** 2 * read / max(read - 1, 1)
        share = np.clip(machine + covered / size * mean, least, most)
        unseen = 1 + (UNSEEN_ERRORS - 1) * np.maximum([2 * share - 1, 1 - 2 * share], 0)
        deviations = np.sqrt(variance + unseen * scales.mean())
        below, above = stdtrit(max(read - 1, 1), 0.975) * deviations + unknown
        low, high = np.maximum(share - below, least), np.minimum(share + above, most)
        typical = float((weights @ (errors - mean) ** 2).max())
        typical = typical if read >= FEWEST_TO_TELL else USUAL_VARIANCE
        share = np.clip(share / share.sum(), low, high)
        return Estimate(share, low, high, machine, size, read, typical)

    def corrected(self) -> Floats:
        """Give lines by codes that are right on average, for a test (Egami et al., 2023)."""
        is_read, chances = self.sample.is_read, self.sample.chances
        values = self.guesses.copy()
        values[is_read] += (self.said - self.guesses)[is_read] / chances[is_read, None]
        return values

    def error_rate(self) -> float:
        """Estimate how often a line's likeliest code is wrong. It is NaN until some are read."""
        if not (is_read := self.sample.is_read).any():
            return np.nan
        are_right = self.said[is_read, self.guesses[is_read].argmax(axis=1)]
        return 1 - float(np.average(are_right, weights=1 / self.sample.chances[is_read]))
