"""A t-test on the clusters' own rates, after Ibragimov and Müller (2010).

Flipping the signs of a few dozen unequal clusters can tell a p of 0.05, but seldom the far smaller
ones that a search among thousands of words needs. This test can. It assumes more, so it is only
asked how small a p is that the flips already put below the level.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import stdtr

from wordaxes.analysis.design import flips
from wordaxes.analysis.design.kernels import LEAST_LEFT, NOTHING, sums_by_cluster
from wordaxes.analysis.design.regression import Design, Regression
from wordaxes.arrays import Array, Floats


def cluster_rate_tests(design: Design, counts: csr_array, tokens: Array) -> tuple[Floats, Floats]:
    """For each row of `counts`, the slope of the root of its rate, and the two-sided p of that.

    The root evens out the variance. A cluster has one rate, or one for each part and each value of
    the controls that it has. The errors are Bell and McCaffrey's (2002).
    """
    documents = np.flatnonzero(design.chosen)
    levels = design.levels[documents]
    sides = levels if levels.max() == 1 else np.zeros(len(documents))
    keys = np.column_stack([design.clusters[documents], sides, design.controls[documents]])
    _, firsts, cells = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    shape, firsts = (len(tokens), len(firsts)), documents[firsts]
    summing = csr_array((np.ones(len(documents)), (documents, cells.ravel())), shape)
    sizes = tokens @ summing
    variable = (design.variable * tokens) @ summing / sizes
    of_cells = Design(sizes > 0, variable, design.controls[firsts], design.clusters[firsts])
    regression = Regression(of_cells, np.arange(len(sizes)), np.sqrt(sizes), flips.MOST_FOR_EACH)
    if not regression.is_identified:
        return np.zeros(counts.shape[0]), np.ones(counts.shape[0])
    unfitted = np.maximum(1 - regression.full_leverages, LEAST_LEFT)
    shares = regression.cluster_information / unfitted
    freedom = max(shares.sum() ** 2 / (shares @ shares) - 2, 1)
    scores, variances = np.zeros((2, counts.shape[0]))
    for start in range(0, len(scores), flips.OUTCOMES_AT_ONCE):
        block = slice(start, start + flips.OUTCOMES_AT_ONCE)
        roots = np.sqrt((counts[block] @ summing).toarray() / sizes).T
        residuals = regression.residuals(np.ascontiguousarray(roots, np.float32))
        terms = sums_by_cluster(
            regression.clusters, regression.tested, regression.errors(residuals)
        )
        scores[block] = regression.score(residuals)
        variances[block] = (terms**2 / unfitted[:, None]).sum(axis=0)
    t = np.abs(scores) / np.sqrt(variances + NOTHING * scores**2 + 1e-300)
    return scores / regression.information, 2 * stdtr(freedom, -t)
