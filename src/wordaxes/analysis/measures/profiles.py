"""How far a word's profile on the axes goes with a design's variable.

An occurrence's profile is each axis's share of its neighbours. A document's is the plain mean of
its occurrences', so what it can be expected to be doesn't depend on how many there are.
"""

from typing import NamedTuple

import numpy as np

from wordaxes.analysis.design import flips
from wordaxes.analysis.design.kernels import NOTHING
from wordaxes.analysis.design.regression import Design, Regression
from wordaxes.analysis.measures.cooccurrences import AxisCounter, DocumentCounts
from wordaxes.analysis.measures.significance import q_of
from wordaxes.arrays import Array, Floats

# A document weighs the root of its occurrences, up to so many: one full of the word is still one.
MOST_OCCURRENCES = 20
# An axis that a word has hardly met is not tested, so that it costs the others nothing in q.
LEAST_COUNT = 1


class AxisTests(NamedTuple):
    # How much each axis's share rises with the variable, given the controls.
    slopes: Floats
    p: Floats
    q: Floats
    # How much of the plain rise the controls account for.
    confounded: Floats


def weights_of(occurrences: Array) -> Floats:
    """Each document's weight, from how many occurrences it has."""
    return np.sqrt(np.minimum(occurrences, MOST_OCCURRENCES), dtype=np.float64)


def axis_tests(design: Design, counts: DocumentCounts) -> AxisTests:
    """Test each axis alone. With too few clusters, p and q are NaN."""
    filled, size = counts.shares[:, -1] > 0, counts.shares.shape[1] - 1
    documents, p, q = counts.documents[filled], np.full(size, np.nan), np.full(size, np.nan)
    if len(np.unique(design.variable[documents])) < 2:
        return AxisTests(np.zeros(size), p, q, np.zeros(size))
    shares = counts.shares[filled].astype(np.float64)
    regression = Regression(design, documents, weights_of(shares[:, -1]), flips.MOST_FOR_EACH)
    if regression.share_left < NOTHING:
        return AxisTests(np.full(size, np.nan), p, q, np.zeros(size))
    weighted = regression.weighted(shares[:, :-1] / shares[:, -1:])
    if design.can_test(documents) and regression.is_identified:
        met = counts.counts[:, :-1].sum(axis=0) >= LEAST_COUNT
        p[:], q[:] = 1, 1
        p[met] = flips.p_of_each(regression, weighted[:, met])
        q[met] = q_of(p[met])
    slopes = regression.slopes(weighted)
    if not design.has_controls:
        return AxisTests(slopes, p, q, np.zeros(size))
    return AxisTests(slopes, p, q, regression.plain_slopes(weighted) - slopes)


def change_by_controls(counter: AxisCounter, sums: Floats, tests: AxisTests) -> Floats:
    """What is to be added to B's values less A's, for the share that the controls account for.

    `sums` are the two parts' counts. Half of that share is moved in each.
    """
    adjusted = sums.copy()
    adjusted[:, :-1] += np.outer(sums[:, -1] * [0.5, -0.5], tests.confounded)
    (a, b), (plain_a, plain_b) = counter.values(np.maximum(adjusted, 0)), counter.values(sums)
    return (b - a) - (plain_b - plain_a)


def against(tests: AxisTests, effects: Array) -> tuple[Floats, Floats]:
    """p and q, but 1 where most documents go against the `effects`, which one long one can make."""
    is_contrary = (tests.slopes * effects < 0) & ~np.isnan(tests.p)
    return np.where(is_contrary, 1, tests.p), np.where(is_contrary, 1, tests.q)


def by_size_and_significance(effects: Array, p: Array, is_significant: Array) -> Array:
    """The axes that differ: first the significant ones, the largest first. Of the rest, a large
    difference counts less as chance explains it better."""
    surprise = -np.log10(np.maximum(np.nan_to_num(p, nan=1), 1e-9))
    trust = np.where(is_significant, 1, np.minimum(surprise / 3, 1))
    order = np.lexsort([-np.abs(effects), -np.abs(effects) * trust, ~is_significant])
    return order[effects[order] != 0]
