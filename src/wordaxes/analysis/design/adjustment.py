"""Figures with the controls held constant, to show beside a test that holds them so."""

import numpy as np
from scipy.sparse import csr_array

from wordaxes.analysis.design import kernels
from wordaxes.analysis.design.intervals import by_cluster
from wordaxes.analysis.design.regression import Design, Regression
from wordaxes.arrays import Array, Floats

MOST_STEPS, SETTLED = 25, 1e-6


def adjusted_counts(design: Design, counts: csr_array, tokens: Array) -> tuple[Floats, Floats]:
    """What each row of `counts` would be in part A and in B, if those were alike in the controls.

    A document counts as far as its controls are found in the other part too. For categories, the
    two rates' ratio is Mantel and Haenszel's (1959). Their difference is the one that is tested.
    """
    documents = np.flatnonzero(design.chosen)
    regression = Regression(design, documents, 1.0 * tokens[documents], len(documents))
    weights, in_b = regression.tested / regression.roots, design.variable[documents] > 0
    rates = counts[:, documents] @ (np.column_stack([~in_b, in_b]) * weights[:, None])
    rates = np.maximum(rates * [-1, 1] / regression.information, 0)
    return rates[:, 0] * tokens[documents[~in_b]].sum(), rates[:, 1] * tokens[documents[in_b]].sum()


def standardising_factors(
    design: Design, documents: Array, groups: Array, counts: Array, sizes: Array
) -> Floats:
    """Groups by outcomes: the factor that holds the controls constant in a group's rate.

    It is the rate of all groups over the rate that the controls alone would give this one, as in
    indirect standardisation. The other arguments have a row for each of the `documents`, and the
    result has one for each of the distinct `groups`, in their order.
    """
    controls, strata = np.unique(design.controls[documents], axis=0, return_inverse=True)
    strata = strata.ravel()
    rates = _fitted_rates(controls, by_cluster(strata, counts), np.bincount(strata, sizes))
    expected = by_cluster(groups, rates[strata] * sizes[:, None])
    even = np.outer(by_cluster(groups, sizes), counts.sum(axis=0) / sizes.sum())
    return np.divide(even, expected, out=np.ones(even.shape), where=expected > kernels.NOTHING)


def _fitted_rates(controls: Floats, counts: Floats, sizes: Array) -> Floats:
    """Fit each column of `counts` by Poisson regression, with iteratively reweighted squares."""
    sizes = np.maximum(sizes, kernels.NOTHING)
    basis, _, _ = kernels.partial_out(np.ones(len(sizes)), controls, sizes)
    rates = counts / sizes[:, None]
    if basis.shape[1] == len(basis):
        return rates
    for column in np.flatnonzero(counts.any(axis=0)):
        observed = counts[:, column]
        fitted = (observed + sizes * observed.sum() / sizes.sum()) / 2
        for _ in range(MOST_STEPS):
            roots, working = np.sqrt(fitted), np.log(fitted / sizes) + observed / fitted - 1
            coefficients = np.linalg.lstsq(basis * roots[:, None], working * roots)[0]
            last, fitted = fitted, sizes * np.exp(np.clip(basis @ coefficients, -40, 10))
            if np.abs(fitted - last).sum() < SETTLED * observed.sum():
                break
        rates[:, column] = fitted / sizes
    return rates
