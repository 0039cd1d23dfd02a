"""Score the teachers, and every set of axes, on the same pairs of each benchmark."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from wordaxes.arrays import Flags, Floats, Rows
from wordaxes.corpus.vocabulary.lists import WordCounts
from wordaxes.corpus.vocabulary.words import WordIndex
from wordaxes.errors import counted
from wordaxes.evaluation.bootstrap import MIN_PAIRS, correlations, with_interval
from wordaxes.evaluation.pairs import Pair
from wordaxes.evaluation.results import AGREEMENT, OF_TEACHER, Score, ScoreDifference
from wordaxes.progress import log, logged
from wordaxes.vectors.kinds.kind import ModelName
from wordaxes.vectors.kinds.materials import Materials, with_values
from wordaxes.vectors.kinds.table import REFERENCE
from wordaxes.vectors.ranks import DECIMALS, unit_rows
from wordaxes.vectors.selection.sizes import TRAINING_POOL
from wordaxes.vectors.teachers.vectors import Vectors, among, shape_of

# The places of some columns, and their weights.
Mask = tuple[np.ndarray, ArrayLike]
SEED = 1


class Covered(NamedTuple):
    """A benchmark's pairs of known words, as the words' rows."""

    name: str
    pairs: int
    rows: Rows
    ratings: Floats


class Scored(NamedTuple):
    scores: list[Score]
    differences: list[ScoreDifference]


def masked_cosines(first: csr_array, second: csr_array, masks: Sequence[Mask]) -> Floats:
    """The cosine between each row of `first` and that row of `second`, under each mask."""
    squares = np.zeros((first.shape[1], len(masks)))
    for place, (columns, weights) in enumerate(masks):
        squares[columns, place] = np.square(weights)
    norms = np.sqrt(((first * first) @ squares) * ((second * second) @ squares))
    return (((first * second) @ squares) / np.where(norms > 0, norms, 1)).T


def score_models(
    models: Sequence[Materials],
    targets: WordCounts,
    teachers: Mapping[str, Vectors],
    benchmarks: Mapping[str, Sequence[Pair]],
) -> Scored:
    """With no benchmark, the last teacher rates."""
    words = list(targets)
    rated = _rated(words, models, teachers, benchmarks)
    sizes: dict[ModelName, int] = {}
    cosines: list[dict[ModelName, Floats]] = [{} for _ in rated]
    for values, group in with_values(models):
        masks: dict[ModelName, Mask] = {}
        for model in group:
            for draw in model.name.draws():
                axes = model.renamed(draw).axes()
                masks[draw] = model.places_of(axes), axes.weights
                sizes.setdefault(model.name, len(axes))
        for benchmark, of_models in zip(rated, cosines, strict=True):
            first, second = (values[rows] for rows in benchmark.rows.T)
            masked = masked_cosines(first, second, [*masks.values()])
            of_models.update(zip(masks, masked, strict=True))
        del values

    scored = Scored([], [])
    for benchmark, of_models in zip(logged(rated, "Scoring"), cosines, strict=True):
        taught = [teacher_cosines(benchmark.rows, words, teacher) for teacher in teachers.values()]
        rounded = np.round([*of_models.values(), *taught], DECIMALS)
        figured = correlations(rounded, benchmark.ratings)
        by_model = dict(zip(of_models, figured, strict=False))
        by_teacher = dict(zip(teachers, figured[len(of_models) :], strict=True))
        draws = {name: np.array([by_model[draw] for draw in name.draws()]) for name in sizes}
        about = (benchmark.name, benchmark.pairs, len(benchmark.ratings))
        for name, of_draws in draws.items():
            figures = with_interval(of_draws.mean(axis=0))
            scored.scores.append(Score(name.matrix, name.axes, "", sizes[name], *about, *figures))
        for teacher, of_draws in by_teacher.items():
            size = shape_of(teachers[teacher])[1]
            scored.scores.append(Score("", "", teacher, size, *about, *with_interval(of_draws)))
        scored.differences.extend(_differences(draws, by_teacher, benchmark.name))
    return scored


def _rated(
    words: Sequence[str],
    models: Sequence[Materials],
    teachers: Mapping[str, Vectors],
    benchmarks: Mapping[str, Sequence[Pair]],
) -> list[Covered]:
    index = WordIndex(words)
    rated = [cover(index, name, pairs) for name, pairs in benchmarks.items()]
    if not rated:
        seen = {word for model in models for word in model.name.kind.fitted_on(model)}
        rated = [teacher_pairs(words, [*teachers.values()][-1], seen)]
    known = np.array([all(word in teacher for teacher in teachers.values()) for word in words])
    return [keep_taught(benchmark, known) for benchmark in rated]


def _differences(
    draws: Mapping[ModelName, Floats], teachers: Mapping[str, Floats], benchmark: str
) -> list[ScoreDifference]:
    differences = []
    for name, (scores, *_) in draws.items():
        baselines = [*name.baselines(), name.of_kind(REFERENCE)] if name.baselines() else []
        others = {baseline.axes: draws[baseline] for baseline in baselines if baseline in draws}
        if "teacher" in name.needs:
            others |= {OF_TEACHER + teacher: row[None] for teacher, row in teachers.items()}
        for baseline, rivals in others.items():
            figures = with_interval(scores - rivals.mean(axis=0))
            beaten = (int((scores[0] > rivals[:, 0]).sum()), len(rivals))
            about = name.matrix, name.axes, baseline, benchmark
            differences.append(ScoreDifference(*about, *figures, *beaten))
    return differences


def cover(index: WordIndex, name: str, pairs: Sequence[Pair]) -> Covered:
    looked_up = [((index.find(pair.first), index.find(pair.second)), pair.rating) for pair in pairs]
    known = [(rows, rating) for rows, rating in looked_up if None not in rows]
    rows = np.array([rows for rows, _ in known], np.intp).reshape(-1, 2)
    return Covered(name, len(pairs), rows, np.array([rating for _, rating in known]))


def keep_taught(benchmark: Covered, taught: Flags) -> Covered:
    kept = taught[benchmark.rows].all(axis=1)
    if kept.sum() < MIN_PAIRS and benchmark.name != AGREEMENT:
        known = f"{kept.sum()} of its {counted(benchmark.pairs, 'pair')}"
        cause = f"the corpus and the teacher know both words in {known}"
        log.warning("%s has no score: %s, and a score needs %d.", benchmark.name, cause, MIN_PAIRS)
    return Covered(benchmark.name, benchmark.pairs, benchmark.rows[kept], benchmark.ratings[kept])


def teacher_pairs(words: Sequence[str], teacher: Vectors, seen: Collection[str]) -> Covered:
    """Frequent words that are not among the `seen`, paired at random.

    No word is in two pairs, so the pairs are independent, as their bootstrap assumes.
    """
    unseen = {word: row for row, word in enumerate(words[:TRAINING_POOL]) if word not in seen}
    taught = among(teacher, unseen)
    shuffled = np.random.default_rng(SEED).permutation([unseen[word] for word in taught])
    rows = shuffled[: len(shuffled) // 2 * 2].astype(np.intp).reshape(-1, 2)
    if len(rows) < MIN_PAIRS:
        log.warning(
            "There is no score: no benchmark is set, and the search left only %s unseen. Add "
            "text, lower bpso.training_words, or set evaluation.benchmarks.",
            counted(len(taught), "word"),
        )
    return Covered(AGREEMENT, len(rows), rows, teacher_cosines(rows, words, taught).round(DECIMALS))


def teacher_cosines(rows: Rows, words: Sequence[str], taught: Vectors) -> Floats:
    if not len(rows):
        return np.zeros(0)
    unit = unit_rows(np.array([taught[words[row]] for row in rows.ravel().tolist()], np.float64))
    return (unit[::2] * unit[1::2]).sum(axis=1)
