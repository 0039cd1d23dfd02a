"""How far a word's meaning goes with a design's variable, with an interval and a test.

With a and b for the mean vectors of its uses on the two sides, the change is
`|a − b|² / (|a|² + |b|² + FLOOR)`. Each square is taken less what the noise of the clusters gives,
so that a small sample adds nothing, and a − b is less the shift that all words share. A change
that is less than the noise is 0.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.special import stdtrit

from wordaxes.analysis.design import flips
from wordaxes.analysis.design.kernels import NOTHING, sums_by_cluster
from wordaxes.analysis.design.regression import Design, Regression
from wordaxes.analysis.measures.profiles import weights_of
from wordaxes.analysis.measures.style import Style
from wordaxes.analysis.measures.uses import Profiles, Space, Uses
from wordaxes.arrays import Array, Floats, Ids, Singles
from wordaxes.corpus.indexing.postings import Positions

# A word such as `make` goes with everything, so its means lie near 0, where any shift is large.
FLOOR = 0.005
# No change can be greater, which is that of opposite means.
GREATEST, _TAIL = 2.0, 0.025
# A cluster with more leverage is all that one side has, and its noise can't be told from a change.
MOST_LEVERAGE = 0.9
# Of an axis's shares on the two sides together. This is where one is half as much again.
LEAST_LEANING = 0.2


class Change(NamedTuple):
    effect: float
    low: float
    high: float
    p: float
    # From a to b, without the shift that all words share.
    direction: Singles
    # A row for each cell of the uses. It has the cell's part of the effect, and what the cell adds
    # to its neighbour's share in b less that in a, and to the two shares together.
    cells: Floats


def change_of(
    space: Space,
    design: Design,
    style: Style,
    uses: Uses,
    profiles: Profiles,
    lengths_differ: bool = False,
) -> Change | None:
    """Measure how far a word's meaning differs between the design's sides.

    It is None if the controls leave nothing to compare, or one cluster all but decides it. If the
    sides' documents differ in length, the change is also tested with each use weighing alike,
    and the larger p counts. That is because a long document's profile leans further than a short
    one's to the passages that are full of the word.
    """
    weights, variable = weights_of(profiles.sizes), design.variable[profiles.documents]
    regression = Regression(design, profiles.documents, weights, flips.MOST_FOR_ALL)
    if not regression.is_identified or regression.full_leverages.max() > MOST_LEVERAGE:
        return None
    # a and b are the fitted values at the variable's means below and above its own mean.
    centre = weights @ variable / weights.sum()
    is_high = variable > centre
    start, end = (
        weights[side] @ variable[side] / weights[side].sum() for side in (~is_high, is_high)
    )
    slope = regression.tested / regression.information
    # What each weighted profile is multiplied by, in b − a and in the midpoint of the two.
    across = (end - start) * slope
    between = regression.roots / weights.sum() + ((start + end) / 2 - centre) * slope
    signs = (across * regression.roots).astype(np.float32)
    shared, lost = _shared_shift(signs @ profiles.means, signs @ style.of(profiles.documents))

    def without_style(vectors: Singles) -> Singles:
        return vectors - (vectors @ shared)[..., None] * (lost * shared)

    residuals = regression.residuals(without_style(profiles.means))
    direction, errors = across.astype(np.float32) @ residuals, regression.errors(residuals)
    middle = (between * regression.roots).astype(np.float32) @ profiles.means
    scales = (1 - regression.full_leverages) ** -0.5
    terms, middle_terms = (
        sums_by_cluster(regression.clusters, factors * scales[regression.clusters], errors)
        for factors in (across, between)
    )
    shift = float(direction @ direction - np.vdot(terms, terms))
    nearness = float(middle @ middle - np.vdot(middle_terms, middle_terms))
    divisor = _divisor(shift, nearness)
    effect, products = max(shift, 0) / divisor, regression.products(residuals)

    # The delta method gives each cluster's pull on the ratio, and Satterthwaite their freedom.
    shift_pulls = 2 * (terms @ direction)
    pulls = ((1 - effect / 2) * shift_pulls - 4 * effect * (middle_terms @ middle)) / divisor
    shares = regression.cluster_information * scales**2
    quantile = -stdtrit(max(shares.sum() ** 2 / (shares @ shares) - 1, 1), _TAIL)
    margin = quantile * float(np.sqrt(pulls @ pulls))
    # A few uses may agree by luck, and then pull little. So the shift is also lowered by what
    # flipping their signs would move it.
    by_flips = 2 * (np.vdot(products, products) - (products.diagonal() ** 2).sum())
    by_flips *= ((end - start) / regression.information) ** 4
    # And a cluster that weighs much hides some of its own noise, which the jackknife would show.
    least = shift - float((scales**2 - 1) @ (terms * terms).sum(axis=1))
    least -= quantile * float(np.sqrt(shift_pulls @ shift_pulls + max(by_flips, 0)))
    low = max(min(effect - margin, least / _divisor(least, nearness)), 0)
    high = min(effect + margin, GREATEST)

    p = _p_of(regression, residuals, products)
    if lengths_differ:
        sizes = profiles.sizes.astype(np.float64)
        by_use = Regression(design, profiles.documents, sizes, flips.MOST_FOR_ALL)
        of_uses = by_use.residuals(without_style(profiles.means))
        p = max(p, _p_of(by_use, of_uses, by_use.products(of_uses)))
    figures = effect, low, high, p
    if not effect:
        return Change(*figures, direction, np.zeros((len(uses.words), 3)))
    # `shift` is the sum over the documents of each one's profile times its lens.
    own = (across * scales[regression.clusters]).astype(np.float32)[:, None]
    noise = regression.errors(regression.without_controls(own * terms[regression.clusters]))
    lenses = across.astype(np.float32)[:, None] * direction - noise
    lenses = without_style(lenses * (regression.roots / divisor).astype(np.float32)[:, None])
    cells = uses.edges, uses.words, profiles.factors, profiles.shares
    return Change(
        *figures, direction, _by_cell(cells, profiles.sizes, space.vectors, lenses, signs)
    )


def _divisor(shift: float, nearness: float) -> float:
    """`|a|² + |b|² + FLOOR`, from the squares of b − a and of their midpoint."""
    return 2 * max(nearness, 0) + max(shift, 0) / 2 + FLOOR


def leading_axes(sums: Floats) -> tuple[Array, Array]:
    """The axes that add to a change and lean to a, and those that lean to b, the largest first.

    `sums` are the `cells` by axis. An axis whose words only took one another's place leans nowhere.
    """
    parts, leanings, shares = sums.T
    order = np.flatnonzero((parts > 0) & (np.abs(leanings) > LEAST_LEANING * shares))
    order = order[np.argsort(-parts[order], kind="stable")]
    return order[leanings[order] < 0], order[leanings[order] > 0]


def _shared_shift(shift: Singles, usual: Singles) -> tuple[Singles, np.float32]:
    """The direction of the `usual` shift, and how much of the word's own along it is to go.

    No more goes than the word has, since a set phrase may stay the same in any era.
    """
    length = float(np.sqrt(usual @ usual))
    along = float(shift @ usual) / max(length, NOTHING)
    if along <= NOTHING:
        return usual, np.float32(0)
    return usual / np.float32(length), np.float32(min(length / along, 1))


def _p_of(regression: Regression, residuals: Singles, products: Singles) -> float:
    score, whole = regression.score(residuals), float(np.vdot(residuals, residuals))
    # The documents that can be compared may all be the same, and then only rounding is left.
    if whole < NOTHING or score @ score < NOTHING * whole * regression.information:
        return 1.0
    return flips.joint_test(score, products)


@njit(cache=True, nogil=True, fastmath=True)
def _by_cell(
    cells: tuple[Positions, Ids, Singles, Singles],
    sizes: Positions,
    vectors: Singles,
    lenses: Singles,
    signs: Singles,
) -> Floats:
    edges, words, factors, shares = cells
    figures, first = np.empty((len(words), 3)), 0
    for document, size in enumerate(sizes):
        lens = lenses[document]
        for cell in range(edges[first], edges[first + size]):
            vector, product = vectors[words[cell]], np.float32(0)
            for place in range(len(lens)):
                product += vector[place] * lens[place]
            leaning = shares[cell] * signs[document]
            figures[cell, 0] = factors[cell] * product
            figures[cell, 1], figures[cell, 2] = leaning, abs(leaning)
        first += size
    return figures
