"""Run a method once, for a batch of seeds, or for each value of a setting on folds."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordaxes.arrays import Floats
from wordaxes.evaluation.adaptation import names, searches
from wordaxes.evaluation.adaptation.fitness import Fitness
from wordaxes.evaluation.adaptation.gradient import fit_scales
from wordaxes.evaluation.adaptation.rated import RatedPairs
from wordaxes.evaluation.adaptation.rows import Swept
from wordaxes.progress import logged

SEARCHES: dict[str, Callable[..., Floats]] = {
    names.RANDOM_SEARCH: searches.random_search,
    names.HILL_CLIMBING: searches.climb,
    names.TABU_SEARCH: searches.climb,
    names.GENETIC: searches.genetic_algorithm,
}


@dataclass(frozen=True)
class AdaptedScales:
    scales: Floats
    # Only a search has a budget, and only the gradient method a pull.
    evaluations: int
    pull: str


def adapt(pairs: RatedPairs, method: str, seed: int, settings: Mapping[str, Any]) -> AdaptedScales:
    random = np.random.default_rng(seed)
    if method == names.GRADIENT:
        scales, pull = fit_scales(pairs, random, **settings)
        return AdaptedScales(scales, 0, str(pull))
    fitness = Fitness(pairs)
    scales = SEARCHES[method](fitness, random, **settings)
    # No cosine depends on a scale's sign, and an axis's values should not turn negative.
    return AdaptedScales(np.abs(scales), fitness.evaluations, "")


def run_batch(
    training: RatedPairs, method: str, first: int, last: int, settings: Mapping[str, Any]
) -> dict[str, Any]:
    """Run each seed, and return columns with an entry for each run."""
    seeds = range(first, last + 1)
    outcomes, seconds = [], []
    for seed in logged(seeds, f"{method}, seeds {first} to {last}"):
        started = time.perf_counter()
        outcomes.append(adapt(training, method, seed, settings))
        seconds.append(time.perf_counter() - started)
    return {
        "methods": [method] * len(seeds),
        "seeds": seeds,
        "scales": [outcome.scales for outcome in outcomes],
        "evaluations": [outcome.evaluations for outcome in outcomes],
        "pulls": [outcome.pull for outcome in outcomes],
        "seconds": seconds,
    }


def sweep_setting(
    training: RatedPairs,
    setting: str,
    values: Sequence[Any],
    folds: int,
    repeats: int,
    settings: Mapping[str, Any],
) -> list[Swept]:
    """Every value meets the same folds and seeds. Each repeat draws its folds afresh."""
    pairs, method = training, names.SWEPT[setting]
    randoms = map(np.random.default_rng, range(repeats))
    held = [fold for random in randoms for fold in pairs.folds(folds, random)]
    gains = np.zeros((len(values), 2, len(held)))
    for place, fold in enumerate(logged(held, f"Sweeping {setting}")):
        parts = pairs.where(~fold), pairs.where(fold)
        outcomes = [adapt(parts[0], method, place, {**settings, setting: v}) for v in values]
        scales = np.array([np.ones(pairs.dimensions), *(outcome.scales for outcome in outcomes)])
        for side, part in enumerate(parts):
            scores = 100 * Fitness(part)(scales)
            gains[:, side, place] = scores[1:] - scores[0]
    means = gains.mean(axis=2).tolist()
    return [Swept(setting, str(v), method, *m) for v, m in zip(values, means, strict=True)]
