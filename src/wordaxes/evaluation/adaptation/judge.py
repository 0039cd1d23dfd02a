"""Score the runs' scales on the pairs that no search saw."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wordaxes.arrays import Floats
from wordaxes.evaluation.adaptation.fitness import Fitness
from wordaxes.evaluation.adaptation.gather import MIN_TEST, require_enough, with_vectors
from wordaxes.evaluation.adaptation.names import ORIGINAL, SINGLE_DRAWS
from wordaxes.evaluation.adaptation.rated import RatedPairs
from wordaxes.evaluation.adaptation.rows import (
    TEST,
    TRAINING,
    DimensionScale,
    Mean,
    MethodComparison,
    Run,
    Swept,
)
from wordaxes.evaluation.adaptation.searches import DRAWS_AT_ONCE, starts
from wordaxes.evaluation.adaptation.split import PairSplit
from wordaxes.evaluation.adaptation.statistics import compare_runs, gain_interval
from wordaxes.evaluation.pairs import Pair
from wordaxes.progress import log, logged
from wordaxes.vectors.models.storage import StoredModel


class Judged(NamedTuple):
    runs: Iterable[Run]
    means: Iterable[Mean]
    tests: Iterable[MethodComparison]
    scales: Iterable[DimensionScale]
    sweeps: Iterable[Swept]


def judge_runs(
    source: str,
    train: str,
    test: str | None,
    batches: Sequence[Mapping[str, np.ndarray]],
    swept: Iterable[Sequence[Swept]],
    split: PairSplit,
    benchmarks: Mapping[str, Sequence[Pair]],
    draws: int,
    start_noise: float,
) -> Judged:
    """`draws` is the number of single draws."""
    listed = [split.training(train), split.testing(train, test)]
    listed += [split.unseen(pairs, listed[0]) for pairs in benchmarks.values()]
    sets = with_vectors(source, listed, split)
    require_enough(sets[1], len(listed[1]), test or train, source, testing=True)

    stored = list(batches)
    done = {key: np.concatenate([batch[key] for batch in stored]) for key in stored[0]}
    methods = list(dict.fromkeys(done["methods"].tolist()))
    by_method = {method: done["scales"][done["methods"] == method] for method in methods}
    count, dimensions = by_method[methods[0]].shape
    groups = {ORIGINAL: np.ones((1, dimensions))}
    if draws:
        groups[SINGLE_DRAWS] = _draws(range(count), dimensions, start_noise)
    groups |= by_method

    mean_rows: list[Mean] = []
    scores = []
    titles = logged([TRAINING, TEST, *benchmarks], "Scoring the adaptations")
    for title, whole, pairs in zip(titles, listed, sets, strict=True):
        if len(pairs.ratings) < MIN_TEST:
            log.warning("%s has too few pairs that %s knows and was not trained on.", title, source)
            continue
        own = _scores(pairs, groups, draws, start_noise)
        mean_rows += _means(title, len(whole), pairs, groups, own)
        scores.append(own)
    runs, tests = _runs(done, *scores[:2]), _comparisons(scores[1], count)
    sweeps = [row for rows in swept for row in rows]
    return Judged(runs, mean_rows, tests, _scales(source, sets[0], by_method), sweeps)


def _draws(places: range, dimensions: int, noise: float) -> Floats:
    """Draw n is where the searches of seed n start, which pairs it with them."""
    return np.vstack([starts(np.random.default_rng(at + 1), 1, dimensions, noise) for at in places])


def _scores(
    pairs: RatedPairs, groups: Mapping[str, Floats], draws: int, noise: float
) -> dict[str, Floats]:
    fitness = Fitness(pairs)
    scores = {method: 100 * fitness(scales) for method, scales in groups.items()}
    if draws:
        blocks = (range(draws)[at : at + DRAWS_AT_ONCE] for at in range(0, draws, DRAWS_AT_ONCE))
        drawn = (_draws(block, pairs.dimensions, noise) for block in blocks)
        scores[SINGLE_DRAWS] = 100 * np.concatenate([fitness(scales) for scales in drawn])
    return scores


def _means(
    title: str,
    listed: int,
    pairs: RatedPairs,
    groups: Mapping[str, Floats],
    scores: Mapping[str, Floats],
) -> Iterator[Mean]:
    for method, own in scores.items():
        spread = own.std(ddof=1) if len(own) > 1 else np.nan
        figures = own.mean(), spread, own.mean() - scores[ORIGINAL][0]
        interval = gain_interval(pairs, groups[method])
        yield Mean(method, title, listed, len(pairs.ratings), len(own), *figures, *interval)


def _runs(
    done: Mapping[str, np.ndarray], training: Mapping[str, Floats], test: Mapping[str, Floats]
) -> Iterator[Run]:
    for at, (method, seed) in enumerate(zip(done["methods"], done["seeds"], strict=True)):
        about = done["evaluations"][at], done["pulls"][at], done["seconds"][at]
        yield Run(method, seed, training[method][seed - 1], test[method][seed - 1], *about)
    for at, score in enumerate(test.get(SINGLE_DRAWS, ())):
        yield Run(SINGLE_DRAWS, at + 1, training[SINGLE_DRAWS][at], score, 1, "", np.nan)


def _comparisons(scores: Mapping[str, Floats], count: int) -> Iterator[MethodComparison]:
    paired = {method: np.resize(own, count) for method, own in scores.items()}
    for baseline, method in combinations(paired, 2):
        yield compare_runs(method, baseline, paired[method], paired[baseline])


def _scales(
    source: str, training: RatedPairs, by_method: Mapping[str, Floats]
) -> Iterator[DimensionScale]:
    axes = [axis.name for axis in StoredModel(source).axes] if os.path.isdir(source) else []
    for method, scales in by_method.items():
        for place, scale in enumerate(scales.mean(axis=0)):
            yield DimensionScale(
                method, place, axes[place] if axes else "", scale, training.support[place]
            )
