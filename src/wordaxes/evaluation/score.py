"""Score the teachers, and every set of axes, on the same pairs of each benchmark."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, load_npz

from wordaxes.evaluation.bootstrap import Floats, correlations, with_interval
from wordaxes.evaluation.covered import cover, keep_taught, teacher_cosines, teacher_pairs
from wordaxes.evaluation.results import OF_TEACHER, Difference, Score, write_rows
from wordaxes.progress import Progress
from wordaxes.selection.axes import AxesChooser, Choice
from wordaxes.selection.names import AxesName, parse_model
from wordaxes.selection.ranks import DECIMALS
from wordaxes.selection.sizes import learned_from
from wordaxes.selection.vote import read_ballots
from wordaxes.teachers.vectors import read_shape, read_vectors
from wordaxes.vocabulary.lists import read_word_counts
from wordaxes.vocabulary.words import WordIndex

Model = tuple[str, AxesName]


def masked_cosines(first: csr_array, second: csr_array, axes: Sequence[Choice]) -> Floats:
    """For each set of axes, the cosine between each row of `first` and that row of `second`."""
    masks = np.zeros((first.shape[1], len(axes)))
    for place, choice in enumerate(axes):
        masks[choice.columns, place] = choice.weights**2
    norms = np.sqrt(((first * first) @ masks) * ((second * second) @ masks))
    return (((first * second) @ masks) / np.where(norms > 0, norms, 1)).T


def score_models(
    ppmi: Sequence[str],
    targets: str,
    contexts: str,
    own: str,
    votes: Sequence[str],
    ballots: Sequence[str],
    learned: Sequence[str],
    vectors: Sequence[str],
    pair_files: Sequence[str],
    scores: str,
    differences: str,
    models: Sequence[Sequence[str]],
    teachers: Sequence[str],
    benchmarks: Sequence[Mapping[str, Any]],
) -> None:
    """`models` lists those of each file of `ppmi`. With no benchmark, the last teacher rates."""
    words = list(read_word_counts(targets))
    index = WordIndex(words)
    rated = [cover(index, file, **each) for file, each in zip(pair_files, benchmarks, strict=True)]
    if not benchmarks:
        seen = {word for job in read_ballots(ballots).values() for word in job["training_words"]}
        rated = [teacher_pairs(words, vectors[-1], seen | learned_from(words if learned else []))]
    needed = {words[row] for benchmark in rated for row in benchmark.rows.flat}
    taught = [dict(read_vectors(file, needed.__contains__)) for file in vectors]
    known = np.array([all(word in each for each in taught) for word in words])
    rated = [keep_taught(each, known) for each in rated]

    chooser = AxesChooser(contexts, own, votes, ballots, learned)
    wanted = [parse_model(model) for listed in models for model in listed]
    axes: dict[Model, Choice] = {}
    cosines: list[dict[Model, Floats]] = [{} for _ in rated]
    for path, listed in zip(ppmi, models, strict=True):
        weighted, named = load_npz(path), map(parse_model, listed)
        chosen = {(m, draw): chooser.choose(m, draw) for m, name in named for draw in name.draws()}
        for benchmark, found in zip(rated, cosines, strict=True):
            first, second = (weighted[rows] for rows in benchmark.rows.T)
            found.update(
                zip(chosen, masked_cosines(first, second, [*chosen.values()]), strict=True)
            )
        axes |= chosen

    score_rows: list[Score] = []
    difference_rows: list[Difference] = []
    progress = Progress("Scoring", len(rated))
    for done, (benchmark, found) in enumerate(zip(rated, cosines, strict=True), start=1):
        theirs = [teacher_cosines(benchmark.rows, words, each) for each in taught]
        figured = correlations(np.round([*found.values(), *theirs], DECIMALS), benchmark.ratings)
        by_model = dict(zip(found, figured, strict=False))
        by_teacher = dict(zip(teachers, figured[len(found) :], strict=True))
        draws = {(m, name): np.array([by_model[m, d] for d in name.draws()]) for m, name in wanted}
        about = (benchmark.name, benchmark.pairs, len(benchmark.ratings))
        for (matrix, name), values in draws.items():
            size = len(axes[matrix, name.draws()[0]].columns)
            figures = with_interval(values.mean(axis=0))
            score_rows.append(Score(matrix, str(name), "", size, *about, *figures))
        for (teacher, values), file in zip(by_teacher.items(), vectors, strict=True):
            size = read_shape(file)[1]
            score_rows.append(Score("", "", teacher, size, *about, *with_interval(values)))
        difference_rows += _differences(draws, by_teacher, benchmark.name)
        progress.update(done)
    write_rows(scores, Score, score_rows)
    write_rows(differences, Difference, difference_rows)


def _differences(
    draws: Mapping[Model, Floats], teachers: Mapping[str, Floats], benchmark: str
) -> list[Difference]:
    found = []
    for (matrix, name), (ours, *_) in draws.items():
        baselines = [*name.baselines(), AxesName("full")] if name.baselines() else []
        others = {str(baseline): draws[matrix, baseline] for baseline in baselines}
        if name.is_learned:
            others |= {OF_TEACHER + teacher: each[None] for teacher, each in teachers.items()}
        for baseline, theirs in others.items():
            figures = with_interval(ours - theirs.mean(axis=0))
            beaten = (int((ours[0] > theirs[:, 0]).sum()), len(theirs))
            found.append(Difference(matrix, str(name), baseline, benchmark, *figures, *beaten))
    return found
