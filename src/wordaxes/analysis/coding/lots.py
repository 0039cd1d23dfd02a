"""Draw lines at random, and tell which of those that were read are a fair sample.

Each line has a lot, a random number that never changes. A draw takes the lines with the lowest, so
a line's chance is known whatever draws follow, and however the corpus grows (Ohlsson, 1995).
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wordaxes.arrays import Array, Flags, Floats

LOTS = 1_000_000
# Reading is taken to have reached as far as makes the lines read, less so many for each line that
# was passed over, greatest.
COST_OF_SKIPPING = 3


class FairSample(NamedTuple):
    """Each array has an item for every line."""

    is_read: Flags
    # It was drawn, and passed over. It may have been the hard kind, so nothing is assumed of it.
    is_skipped: Flags
    # That of being among either. It is 0 where no random reading has begun.
    chances: Floats


def lots_of(addresses: Iterable[str], seed: object) -> Array:
    digests = (hashlib.sha256(f"{seed} {address}".encode()).digest() for address in addresses)
    return np.array([int.from_bytes(digest[:8]) % LOTS for digest in digests], np.int64)


def after_draw(lots: Array, drawn_below: Array, strata: Array, size: int) -> Array:
    """Raise the limits so that `size` more lines of each stratum are drawn. -1 is no stratum."""
    limits = drawn_below.copy()
    for stratum in np.unique(strata[strata >= 0]).tolist():
        inside = strata == stratum
        waiting = np.sort(lots[inside & (lots >= drawn_below)])
        limits[inside] = np.maximum(limits[inside], waiting[size] if size < len(waiting) else LOTS)
    return limits


def in_reading_order(lots: Array, drawn_below: Array) -> Array:
    """List the drawn lines so that the strata take turns, and reading may stop anywhere."""
    drawn = np.flatnonzero(lots < drawn_below)
    return drawn[np.argsort(lots[drawn] / drawn_below[drawn], kind="stable")]


def fair_sample(lots: Array, drawn_below: Array, is_coded: Flags) -> FairSample:
    """Take the drawn lines as far as they were read in order. No line that was picked counts."""
    reached = np.zeros(len(lots), np.int64)
    for limit in np.unique(drawn_below).tolist():
        drawn = np.flatnonzero((drawn_below == limit) & (lots < limit))
        drawn = drawn[np.argsort(lots[drawn], kind="stable")]
        gains = np.append(0, np.where(is_coded[drawn], 1, -COST_OF_SKIPPING).cumsum())
        if (done := len(drawn) - int(gains[::-1].argmax())) == len(drawn):
            reached[drawn_below == limit] = limit
        elif done:
            reached[drawn_below == limit] = lots[drawn[done]]
    is_reached = lots < reached
    return FairSample(is_reached & is_coded, is_reached & ~is_coded, reached / LOTS)
