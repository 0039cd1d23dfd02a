"""Score the teacher, and every set of axes, on the same pairs of each benchmark."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, load_npz

from wordaxes.evaluation.bootstrap import Floats, correlations, with_interval
from wordaxes.evaluation.covered import cover, keep_taught, teacher_cosines, teacher_pairs
from wordaxes.evaluation.results import Difference, Score, write_rows
from wordaxes.progress import Progress
from wordaxes.selection.axes import AxesChooser, Columns
from wordaxes.selection.names import AxesName, parse_model
from wordaxes.selection.ranks import DECIMALS
from wordaxes.selection.vote import read_ballots
from wordaxes.teachers.vectors import read_shape, read_vectors
from wordaxes.vocabulary.lists import read_word_counts
from wordaxes.vocabulary.words import WordIndex

Model = tuple[str, AxesName]


def masked_cosines(first: csr_array, second: csr_array, axes: Sequence[Columns]) -> Floats:
    """For each set of axes, the cosine between each row of `first` and that row of `second`."""
    masks = np.zeros((first.shape[1], len(axes)))
    for place, columns in enumerate(axes):
        masks[columns, place] = 1
    norms = np.sqrt(((first * first) @ masks) * ((second * second) @ masks))
    return (((first * second) @ masks) / np.where(norms > 0, norms, 1)).T


def score_models(
    ppmi: Sequence[str],
    targets: str,
    contexts: str,
    votes: Sequence[str],
    ballots: Sequence[str],
    vectors: str,
    pair_files: Sequence[str],
    scores: str,
    differences: str,
    matrices: Sequence[str],
    models: Sequence[str],
    teacher: str,
    benchmarks: Sequence[Mapping[str, Any]],
) -> None:
    words = list(read_word_counts(targets))
    index = WordIndex(words)
    rated = [cover(index, file, **each) for file, each in zip(pair_files, benchmarks, strict=True)]
    if not benchmarks:
        seen = {word for job in read_ballots(ballots).values() for word in job["training_words"]}
        rated = [teacher_pairs(words, vectors, seen)]
    needed = {words[row] for benchmark in rated for row in benchmark.rows.flat}
    taught = dict(read_vectors(vectors, needed.__contains__))
    if benchmarks:
        rated = [keep_taught(each, np.array([word in taught for word in words])) for each in rated]
    _, teacher_size = read_shape(vectors)

    chooser = AxesChooser(contexts, votes, ballots)
    wanted = list(map(parse_model, models))
    axes = {
        (matrix, draw): chooser.columns(matrix, draw)
        for matrix, name in wanted
        for draw in name.draws()
    }
    cosines: list[dict[Model, Floats]] = [{} for _ in rated]
    for matrix, path in zip(matrices, ppmi, strict=True):
        weighted = load_npz(path)
        own = {model: columns for model, columns in axes.items() if model[0] == matrix}
        for benchmark, found in zip(rated, cosines, strict=True):
            first, second = (weighted[rows] for rows in benchmark.rows.T)
            found.update(zip(own, masked_cosines(first, second, list(own.values())), strict=True))

    score_rows: list[Score] = []
    difference_rows: list[Difference] = []
    progress = Progress("Scoring", len(rated))
    for done, (benchmark, found) in enumerate(zip(rated, cosines, strict=True), start=1):
        stacked = np.array([*found.values(), teacher_cosines(benchmark.rows, words, taught)])
        *of_axes, of_teacher = correlations(stacked.round(DECIMALS), benchmark.ratings)
        by_model = dict(zip(found, of_axes, strict=True))
        draws = {(m, name): np.array([by_model[m, d] for d in name.draws()]) for m, name in wanted}
        about = (benchmark.name, benchmark.pairs, len(benchmark.ratings))
        for (matrix, name), values in draws.items():
            size = len(axes[matrix, name.draws()[0]])
            figures = with_interval(values.mean(axis=0))
            score_rows.append(Score(matrix, str(name), "", size, *about, *figures))
        score_rows.append(Score("", "", teacher, teacher_size, *about, *with_interval(of_teacher)))
        difference_rows += _differences(draws, benchmark.name)
        progress.update(done)
    write_rows(scores, Score, score_rows)
    write_rows(differences, Difference, difference_rows)


def _differences(draws: Mapping[Model, Floats], benchmark: str) -> list[Difference]:
    found = []
    for (matrix, name), (ours, *_) in draws.items():
        for baseline in [*name.baselines(), AxesName("full")] if name.baselines() else []:
            theirs = draws[matrix, baseline]
            figures = with_interval(ours - theirs.mean(axis=0))
            beaten = (int((ours[0] > theirs[:, 0]).sum()), len(theirs))
            found.append(Difference(matrix, str(name), str(baseline), benchmark, *figures, *beaten))
    return found
