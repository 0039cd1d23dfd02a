"""The machine's guess at each line's code, by logistic regression on the lines' vectors."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from threadpoolctl import threadpool_limits

from wordaxes.arrays import Array, Floats, Rows
from wordaxes.vectors.ranks import unit_rows

FOLDS = 5
# All lines whose groups were named teach as much as so many that were read. So many of them do.
WORTH_OF_NAMES, MOST_BY_NAME = 60, 1_000
PENALTY, GROUP_SCALE, STEPS = 0.05, 0.5, 100


def guesses_by_fold(
    vectors: Array, groups: Rows, of_groups: Floats, said: Floats, lots: Array
) -> tuple[Floats, Floats]:
    """Give lines by codes twice: the best guesses, and those that no line's own code has taught.

    `of_groups` are groups by codes, with a 1 for a group's name, and `said` are lines by codes. The
    `lots` deal the lines to folds.
    """
    one_hot = GROUP_SCALE * np.eye(len(of_groups))[groups]
    features = np.hstack([unit_rows(vectors - vectors.mean(axis=0)), one_hot], dtype=np.float32)
    named = np.flatnonzero(of_groups[groups].any(axis=1))
    named = named[np.argsort(lots[named])[:MOST_BY_NAME]]
    by_name = of_groups[groups[named]] * min(WORTH_OF_NAMES / max(len(named), 1), 1)
    read, folds = np.flatnonzero(said.any(axis=1)), lots % FOLDS
    best, unseen = np.zeros((2, *said.shape))
    with threadpool_limits(1):
        for fold in range(FOLDS if len(read) else 1):
            taught = read[folds[read] != fold]
            is_left = ~np.isin(named, taught)
            rows = np.append(named[is_left], taught)
            weights = _fitted(features[rows], np.vstack([by_name[is_left], said[taught]]))
            chances = softmax(features @ weights[:-1] + weights[-1], axis=1)
            best += chances
            unseen[folds == fold] = chances[folds == fold]
    return (best / FOLDS, unseen) if len(read) else (best, best)


def _fitted(features: Array, targets: Floats) -> Floats:
    """Fit features by codes, with a last row of intercepts. A line weighs its targets' sum."""
    extended = np.hstack([features, np.ones((len(features), 1))])
    shape, sizes = (extended.shape[1], targets.shape[1]), targets.sum(axis=1, keepdims=True)

    def loss(flat: Floats) -> tuple[float, Floats]:
        logs = log_softmax(extended @ flat.reshape(shape), axis=1)
        gradient = extended.T @ (sizes * np.exp(logs) - targets)
        return PENALTY / 2 * flat @ flat - (targets * logs).sum(), gradient.ravel() + PENALTY * flat

    start, options = np.zeros(shape).ravel(), {"maxiter": STEPS, "ftol": 1e-6}
    return minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x.reshape(shape)
