"""Time adaptation on one core: `python benchmarks/adaptation.py VECTORS PAIRS`.

Moves and batches are timed in turn with the plain way to evaluate the same scales. The gradient
method is timed in turn with each search.
"""

import sys
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.stats import spearmanr
from threadpoolctl import threadpool_limits

from wordaxes.arrays import Floats
from wordaxes.evaluation.adaptation import names
from wordaxes.evaluation.adaptation.fitness import Fitness
from wordaxes.evaluation.adaptation.gather import with_vectors
from wordaxes.evaluation.adaptation.rated import RatedPairs
from wordaxes.evaluation.adaptation.runs import SEARCHES, adapt
from wordaxes.workflow.settings.resolving import plan_of

from timing import side_by_side

PLAIN_CALLS = 500
SETTINGS = plan_of({}).adapt


def plain_fitness(pairs: RatedPairs) -> Callable[[Floats], float]:
    """It scales only the words of the pairs, each once, in float32."""
    vectors, (first, second) = pairs.vectors.astype(np.float32), pairs.rows.T

    def fitness(scales: Floats) -> float:
        scaled = vectors * scales.astype(np.float32)
        lengths = np.sqrt(np.einsum("wd,wd->w", scaled, scaled))
        products = np.einsum("pd,pd->p", scaled[first], scaled[second])
        return spearmanr(products / (lengths[first] * lengths[second]), pairs.ratings).statistic

    return fitness


def run(pairs: RatedPairs, method: str) -> Floats:
    settings = {name: getattr(SETTINGS, name) for name in names.SETTINGS[method]}
    return adapt(pairs, method, 1, settings).scales


def time_evaluations(pairs: RatedPairs) -> None:
    plain, fitness, random = plain_fitness(pairs), Fitness(pairs), np.random.default_rng(1)
    drawn = random.uniform(0.95, 1.05, (PLAIN_CALLS, pairs.dimensions))
    theirs, climbing, batch = side_by_side(
        lambda: [plain(scales) for scales in drawn],
        partial(run, pairs, names.HILL_CLIMBING),
        partial(fitness, drawn),
    )
    print(f"The plain evaluation: {1e6 * theirs / PLAIN_CALLS:.0f} µs")
    for what, ours in [
        ("A move, with the rest of hill climbing", climbing / SETTINGS.evaluations),
        ("A whole vector, in a batch", batch / PLAIN_CALLS),
    ]:
        print(f"{what}: {1e6 * ours:.1f} µs, {theirs / PLAIN_CALLS / ours:.0f} × faster")

    scales = np.ones(pairs.dimensions)
    fitness.start_at(scales)
    for dimension in random.integers(pairs.dimensions, size=10_000):
        moved = scales[dimension] + random.uniform(-0.1, 0.1)
        found = fitness.try_move(dimension, scales[dimension], moved)
        fitness.keep_move()
        scales[dimension] = moved
    print(f"After 10,000 kept moves the two differ by {abs(found - plain(scales)):.0e}")


def time_methods(pairs: RatedPairs) -> None:
    methods = [names.GRADIENT, *SEARCHES]
    gradient, *searches = side_by_side(*(partial(run, pairs, method) for method in methods))
    print(f"The gradient method, with its cross-validation: {gradient:.3f} s")
    for method, seconds in zip(SEARCHES, searches, strict=True):
        print(f"100 runs of {method}: {100 * seconds:.1f} s, {100 * seconds / gradient:.0f} × that")


if __name__ == "__main__":
    source, train = sys.argv[1:]
    split = SETTINGS.split(has_test=True)
    (training,) = with_vectors(source, [split.training(train)], split)
    with threadpool_limits(1):
        time_evaluations(training)
        time_methods(training)
