"""How alike the documents of a group are, judged on the rates of many common words together.

One word's residuals say little about which documents depend on one another, but hundreds say much.
The comparison of a coarse clustering's variance with a fine one's follows MacKinnon, Nielsen and
Webb (2023).
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordaxes.analysis.design.kernels import NOTHING, numbered, sums_by_cluster
from wordaxes.analysis.design.regression import Design, Regression
from wordaxes.arrays import Array, Floats, Singles

# A cluster that is nearly all of one side has next to no residual, and no scale can restore it.
LEAST_UNFITTED = 0.2


class Inflation(NamedTuple):
    """How many times as large a score's variance is as it would be with independent units."""

    factor: float
    # Its standard error, if they are independent.
    error: float


class Likeness:
    """The common words' residuals under one design. A unit is one of the design's own clusters.

    The variable and the controls are taken out first, so a real difference between the parts is
    not taken for likeness. If the variable is constant, it is the mean that is tested.
    """

    def __init__(self, design: Design, rates: Singles, tokens: Array) -> None:
        """`rates` are all documents by words, and `tokens` are the documents' lengths."""
        documents = np.flatnonzero(design.chosen)
        regression = Regression(design, documents, 1.0 * tokens[documents], len(documents))
        residuals, tested = regression.residuals(rates[documents]), regression.roots
        basis = regression.basis
        if regression.share_left > NOTHING and np.ptp(design.variable[documents]):
            residuals, tested = regression.errors(residuals), regression.tested
            basis = np.column_stack([basis, tested / np.sqrt(regression.information)])
        self._documents, self._units = documents, regression.clusters
        self._firsts = np.unique(self._units, return_index=True)[1]
        self._tested, self._roots = tested, regression.roots
        self._information = np.bincount(self._units, tested**2)
        self._fitted = sums_by_cluster(self._units, tested, basis)
        self._terms = _standardised(sums_by_cluster(self._units, tested, residuals))
        self._levels = _standardised(sums_by_cluster(self._units, self._roots, residuals))
        self._term_noise, self._level_noise = map(_noise, (self._terms, self._levels))

    def by_terms(self, groups: Array) -> Inflation:
        """Compare the cluster-robust variance by these `groups` of documents with that by units.

        This suits stretches of time, within which near documents are more alike than far ones.
        """
        own = self._groups_of_units(groups)
        factor = self._variance(own) / max(self._variance_by_units, NOTHING)
        squares = (self._terms**2).sum(axis=1, dtype=np.float64)
        error = np.sqrt(2 * self._term_noise * _pairs(own, squares)) / max(squares.sum(), NOTHING)
        return Inflation(factor, error)

    def by_correlation(self, groups: Array) -> Inflation:
        """Give Moulton's (1986) factor, from the mean correlation of the units within a group.

        This suits a field. It also serves where one group is all of a part, and so has no residual.
        """
        own = self._groups_of_units(groups)
        squares = (self._levels**2).sum(axis=1, dtype=np.float64)
        sums = sums_by_cluster(own, np.ones(len(own)), self._levels)
        products = float((sums**2).sum(dtype=np.float64) - squares.sum())
        # Residuals sum to 0, so even independent ones go slightly against each other.
        greatest = max(_pairs(own, np.sqrt(squares)), NOTHING)
        correlation = products / greatest + 1 / max(len(own) - 1, 1)
        error = np.sqrt(2 * self._level_noise * _pairs(own, squares)) / greatest
        sizes = np.bincount(self._units, self._roots**2)
        leanings = np.bincount(self._units, self._tested * self._roots) / np.sqrt(sizes)
        exposure = max(_pairs(own, leanings) / self._information.sum(), 0)
        return Inflation(1 + correlation * exposure, error * exposure)

    def _groups_of_units(self, groups: Array) -> Array:
        return numbered(groups[self._documents[self._firsts]])

    @cached_property
    def _variance_by_units(self) -> float:
        return self._variance(np.arange(len(self._terms)))

    def _variance(self, groups: Array) -> float:
        """Each group's term is scaled up for its leverage, as it is in the test."""
        ones = np.ones(len(groups))
        fitted, terms = (sums_by_cluster(groups, ones, own) for own in (self._fitted, self._terms))
        information = np.maximum(np.bincount(groups, self._information), NOTHING)
        unfitted = np.maximum(1 - (fitted**2).sum(axis=1) / information, LEAST_UNFITTED)
        return float(((terms**2).sum(axis=1) / unfitted).sum())


def _standardised(columns: Singles) -> Singles:
    """Give each word the same say."""
    return columns / np.maximum(np.sqrt((columns**2).sum(axis=0)), np.float32(1e-30))


def _pairs(groups: Array, values: Floats) -> float:
    """The sum of the products of each two different `values` that are in one group."""
    return float((np.bincount(groups, values) ** 2).sum() - (values**2).sum())


def _noise(rows: Singles) -> float:
    """The mean squared cosine of two rows. Words that rise and fall together make it greater."""
    squares = (rows**2).sum(axis=1, dtype=np.float64)
    products = ((rows.T @ rows).astype(np.float64) ** 2).sum() - (squares**2).sum()
    return max(products, 0) / max(squares.sum() ** 2 - (squares**2).sum(), NOTHING)
