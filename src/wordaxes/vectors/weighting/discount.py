"""The overlap discount. Neighbouring axes rise together, so a cosine would count one fact often."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack

from wordaxes.arrays import Floats
from wordaxes.axes import Axes, Axis

# A smaller rate is left out, so that what takes from a value can be listed.
LEAST_RATE = 0.005
# No direction counts as weaker than this share of the mean, or its noise would be blown up.
LEAST_VARIANCE = 0.01
ROWS_AT_ONCE = 4096


def with_overlaps(axes: Axes, values: csr_array, power: float) -> Axes:
    """Take the overlaps from `(XᵀX)^−power`, where X is `values` with its rows at unit length.

    The diagonal gives the weights, and what is below 0 beside it the rates. The rest is dropped, so
    that no axis adds to another, and a value always has sentences of its own.
    """
    gram = np.zeros((len(axes), len(axes)))
    for rows in _blocks(values):
        rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
        gram += rows.T @ rows
    variances, directions = np.linalg.eigh(gram)
    variances = np.maximum(variances, LEAST_VARIANCE * (variances.mean() or 1))
    whitening = (directions * variances**-power) @ directions.T
    own = np.diag(whitening)
    weights, rates = (own / own.mean()).round(4), (-whitening / own[:, None]).round(4)
    overlaps = ({int(at): float(r[at]) for at in np.flatnonzero(r >= LEAST_RATE)} for r in rates)
    triples = zip(axes, weights.tolist(), overlaps, strict=True)
    return replace(axes, listed=[replace(axis, weight=w, overlaps=o) for axis, w, o in triples])


def overlap_rates(axes: Sequence[Axis]) -> Floats:
    """Tabulate the overlaps. Row k has what each axis takes from axis k, unless k is dropped."""
    rates = np.zeros((len(axes), len(axes)))
    for row, axis in zip(rates, axes, strict=True):
        row[list(axis.overlaps)] = list(axis.overlaps.values())
    return rates * [not axis.is_dropped for axis in axes]


def discounted(values: csr_array, axes: Sequence[Axis]) -> csr_array:
    """Each value less its overlaps, or 0. The axes' weights are not applied."""
    taking = overlap_rates(axes).T
    return vstack([csr_array(np.maximum(x - x @ taking, 0)) for x in _blocks(values)], "csr")


def _blocks(values: csr_array) -> Iterator[Floats]:
    for start in range(0, values.shape[0], ROWS_AT_ONCE):
        yield values[start : start + ROWS_AT_ONCE].toarray()
