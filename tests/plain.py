"""The formulas as they are written down, for the fast code to be tested against."""

import math
from collections import Counter

import numpy as np
from scipy.stats import spearmanr


def arcs_between(heads, first, second):
    """`heads` count from 1, and 0 is a root. Tokens under different roots are infinitely far."""

    def way_up(token):
        return [token, *way_up(heads[token] - 1)] if heads[token] else [token]

    up, down = way_up(first), way_up(second)
    return min((up.index(top) + down.index(top) for top in up if top in down), default=math.inf)


def counts(sentences, targets, contexts, matrix, reach, decay):
    """Each sentence is a list of (word, head). The result maps (target, context) to a sum."""
    total = Counter()
    for sentence in sentences:
        heads = [head for _, head in sentence]
        for i, (target, _) in enumerate(sentence):
            for j, (context, _) in enumerate(sentence):
                if i != j and target in targets and context in contexts:
                    alpha = abs(i - j) if matrix == "SD" else arcs_between(heads, i, j)
                    if alpha <= reach:
                        total[target, context] += math.exp(-decay * alpha)
    return dict(total)


def ppmi(counts, smoothing, prior=0):
    columns = counts.sum(axis=0) ** smoothing
    expected = np.outer(counts.sum(axis=1), columns) / columns.sum()
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(counts > 0, np.maximum(0, np.log((counts + prior) / (expected + prior))), 0)


def cosines(vectors):
    norms = np.linalg.norm(vectors, axis=1)
    products = np.outer(norms, norms)
    found = np.divide(vectors @ vectors.T, products, np.zeros_like(products), where=products > 0)
    # Without rounding, cosines that are equal on paper, such as the diagonal's, would not tie.
    return found.round(12)


def of1(vectors, teacher):
    upper = np.triu_indices(len(vectors))
    return spearmanr(cosines(vectors)[upper], cosines(teacher)[upper]).statistic


def of2(vectors, teacher):
    return np.sum((teacher @ teacher.T - vectors @ vectors.T) ** 2)


def of2n(vectors, teacher):
    ours, theirs = vectors @ vectors.T, teacher @ teacher.T
    scale = np.sum(ours * theirs) / np.sum(ours**2) if ours.any() else 0
    return np.sum((theirs - scale * ours) ** 2)


def fitness(pairs, scales):
    """Hort and Sarro's."""
    first, second = pairs.rows.T
    return spearmanr(cosines(pairs.vectors * scales)[first, second], pairs.ratings).statistic


OBJECTIVES = {"OF1": of1, "OF2": of2, "OF2n": of2n}


def shared_counts(counts, memberships, liking):
    """`counts` are words by members, `memberships` members by axes, and `liking` words by axes."""
    claims = liking[:, None, :] * memberships[None, :, :]
    totals = claims.sum(axis=2, keepdims=True)
    return counts[:, :, None] * claims / np.where(totals > 0, totals, 1)
