"""How far the rate of a count, per token, goes with a design's variable."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array
from scipy.special import stdtr

from wordaxes.analysis.design import flips
from wordaxes.analysis.design.kernels import LEAST_LEFT, numbered
from wordaxes.analysis.design.regression import FEWEST_CLUSTERS, Design, Regression
from wordaxes.analysis.measures.cluster_rates import cluster_rate_tests
from wordaxes.analysis.measures.significance import LEVEL, log_likelihood
from wordaxes.arrays import Array, Floats

# Beyond so many, it pays to join documents before a test.
MANY_DOCUMENTS = 50_000


def rate_tests(design: Design, counts: csr_array, tokens: Array) -> tuple[Floats, Floats]:
    """For each row of `counts`, the rise of its rate with the variable, and the p of that.

    `counts` and `tokens` are of all documents. A document weighs its tokens, so the score is a
    Poisson one with an offset, and is the same however the text is cut into documents. With too
    few clusters, p is NaN. No row of `counts` may be empty.
    """
    if design.chosen.sum() > MANY_DOCUMENTS > design.size and len(tokens) > len(
        (joined := _as_cells(design, counts, tokens))[2]
    ):
        return rate_tests(*joined)
    if design.is_levelled:
        sizes = np.bincount(design.clusters, tokens * design.chosen)
        scales = (sizes.sum() / design.size / sizes.clip(1)).clip(max=1)[design.clusters]
        levelled = replace(design, is_levelled=False), counts @ diags_array(scales), tokens * scales
        slopes, (own_slopes, p) = rate_slopes(design, counts, tokens), rate_tests(*levelled)
        return slopes, np.where(own_slopes * slopes < 0, np.maximum(p, 1), p)
    documents, (regression, weighted) = np.flatnonzero(design.chosen), _fit(design, counts, tokens)
    p = np.full(counts.shape[0], np.nan)
    if design.can_test(documents) and regression.is_identified:
        p = flips.p_of_each(regression, weighted)
        for start in range(0, len(p), flips.OUTCOMES_AT_ONCE):
            block = slice(start, start + flips.OUTCOMES_AT_ONCE)
            p[block] = np.maximum(p[block], quasi_poisson_p(regression, weighted[:, block]))
    slopes = regression.slopes(weighted) if regression.information else np.full(len(p), np.nan)
    if design.has_few_even_voices and len(small := np.flatnonzero(p < LEVEL)):
        own_slopes, own_p = cluster_rate_tests(design, counts[small], tokens)
        own_p = np.where(own_slopes * slopes[small] > 0, own_p, 1)
        p[small] = own_p.clip(flips.least_p(regression.clusters.max() + 1), p[small])
    return slopes, p


def _as_cells(design: Design, counts: csr_array, tokens: Array) -> tuple[Design, csr_array, Array]:
    """Join the documents that a test can't tell apart, such as one speaker's turns."""
    documents = np.flatnonzero(design.chosen)
    keys = pd.DataFrame(design.controls[documents]).assign(
        cluster=design.clusters[documents], variable=design.variable[documents]
    )
    cells = keys.groupby(list(keys)).ngroup().to_numpy()
    firsts = documents[np.unique(cells, return_index=True)[1]]
    summing = csr_array(
        (np.ones(len(cells), np.int32), (documents, cells)), (len(tokens), len(firsts))
    )
    arrays = {name: getattr(design, name)[firsts] for name in ("chosen", "variable", "controls")}
    return (
        replace(design, **arrays, clusters=numbered(design.clusters[firsts])),
        counts @ summing,
        tokens @ summing,
    )


def rate_slopes(design: Design, counts: csr_array, tokens: Array) -> Floats:
    """Those rises alone, for any rows."""
    regression, weighted = _fit(design, counts, tokens)
    return regression.slopes(weighted)


def _fit(design: Design, counts: csr_array, tokens: Array) -> tuple[Regression, csr_array]:
    documents = np.flatnonzero(design.chosen)
    regression = Regression(design, documents, 1.0 * tokens[documents], flips.MOST_FOR_EACH)
    return regression, (counts[:, documents] @ diags_array(1 / regression.roots)).T


def p_against_list(
    design: Design, counts: csr_array, tokens: Array, g: Floats, expected: Floats
) -> Floats:
    """The p of each G² against a list that has no documents, given the corpus's own dispersions.

    A word that the corpus hardly has shows none, so those of words with its `expected` count serve.
    """
    documents = np.flatnonzero(design.chosen)
    clusters = np.unique(design.clusters[documents], return_inverse=True)[1]
    if clusters.max() + 1 < FEWEST_CLUSTERS:
        return np.full(len(g), np.nan)
    summing = csr_array(
        (np.ones(len(documents)), (documents, clusters)), (len(tokens), clusters.max() + 1)
    )
    counts, shares = counts @ summing, tokens @ summing / tokens[documents].sum()
    totals, scales = counts.sum(axis=1), 1 / np.maximum(1 - shares, LEAST_LEFT)
    # The sum over clusters of scale × (count − share × total)², multiplied out.
    variance = (
        counts.power(2) @ scales
        - 2 * totals * (counts @ (shares * scales))
        + totals**2 * (shares**2 @ scales)
    )
    own = np.maximum(variance / np.maximum(totals, 1), 1)
    octaves, wanted = (np.log2(1 + count).astype(int) for count in (totals, expected))
    seen = np.unique(octaves)
    usual = np.interp(wanted, seen, [np.median(own[octaves == octave]) for octave in seen])
    return 2 * stdtr(clusters.max(), -np.sqrt(g / np.maximum(own, usual)))


def quasi_poisson_p(regression: Regression, weighted: csr_array) -> Floats:
    """The one-sided p of each count's split, given its dispersion among the clusters.

    A thousand short documents that all lack a word agree perfectly, and flipping signs takes that
    for certainty. But it is no more than the word's few bursts in the other part can show.
    """
    tokens, totals = regression.cluster_weights, regression.roots @ weighted
    rates, slopes = totals / tokens.sum(), regression.slopes(weighted)
    shares = regression.cluster_information[:, None] / regression.information
    # The clusters' terms, once the slope is fitted too.
    terms = regression.terms(weighted) - shares * regression.score(weighted)
    variance = (terms**2 / np.maximum(1 - shares, LEAST_LEFT)).sum(axis=0)
    dispersion = np.maximum(variance / (rates * regression.information), 1)
    # The dispersion is known only as well as the clusters that should have the word allow.
    expected = tokens[:, None] * np.maximum(rates + np.outer(regression.cluster_means, slopes), 0)
    freedom = np.maximum(expected.sum(axis=0) ** 2 / (expected**2).sum(axis=0) - 1, 1)
    chance, step = flips.two_points(
        regression, regression.tested / regression.roots, regression.roots**2
    )
    upper = np.clip(totals * chance + regression.score(weighted) / step, 0, totals)
    g = log_likelihood(upper, totals - upper, np.array(chance), np.array(1 - chance))
    return stdtr(freedom, -np.sqrt(g / dispersion))
