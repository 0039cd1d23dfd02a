"""Whether scales help: over seeds by Wilcoxon's test, and over pairs by the bootstrap."""

import numpy as np
from scipy.stats import rankdata, wilcoxon

from wordaxes.arrays import Floats
from wordaxes.evaluation.adaptation.rated import RatedPairs
from wordaxes.evaluation.adaptation.rows import MethodComparison
from wordaxes.evaluation.bootstrap import correlations, with_interval
from wordaxes.vectors.ranks import DECIMALS


def compare_runs(method: str, baseline: str, scores: Floats, rivals: Floats) -> MethodComparison:
    """The scores are paired by seed. Equal ones are left out of the test, as Wilcoxon has it."""
    gaps = (scores - rivals).round(9)
    unequal = gaps[gaps != 0]
    p, rank_biserial = 1.0, 0.0
    if len(unequal):
        ranks = rankdata(np.abs(unequal))
        p, rank_biserial = wilcoxon(unequal).pvalue, ranks @ np.sign(unequal) / ranks.sum()
    a12 = (np.sign((scores[:, None] - rivals).round(9)).mean() + 1) / 2
    figures = map(float, (gaps.mean(), p, rank_biserial, a12))
    return MethodComparison(method, baseline, len(gaps), *figures)


def gain_interval(pairs: RatedPairs, scales: Floats) -> tuple[float, float]:
    """The interval of the mean gain of the rows of `scales`, had other pairs been rated."""
    cosines = pairs.cosines(np.vstack([np.ones(pairs.dimensions), scales]))
    scores = correlations(cosines.round(DECIMALS), pairs.ratings)
    return with_interval(scores[1:].mean(axis=0) - scores[0])[1:]
