"""One BPSO job: a matrix, a size, an objective and a seed give one mask."""

import zlib
from collections.abc import Sequence
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from wordaxes.arrays import Floats
from wordaxes.corpus.vocabulary.contexts import KeepAndDrop
from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.progress import Progress, log
from wordaxes.vectors.selection.of1 import RankAgreement
from wordaxes.vectors.selection.of2 import SquaredError
from wordaxes.vectors.selection.sizes import TRAINING_POOL, require_sizes
from wordaxes.vectors.selection.swarm import Objective, Swarm, search
from wordaxes.vectors.selection.vote import Ballot
from wordaxes.vectors.teachers.vectors import Vectors, among


def make_objective(name: str, vectors: csr_array, teacher: Floats) -> Objective:
    if name == "OF1":
        return RankAgreement(vectors, teacher)
    return SquaredError(vectors, teacher, rescale=name == "OF2n")


def sample_words(pool: Sequence[str], count: int, seed: int) -> list[str]:
    """Jobs with one seed share their training words, so their fitnesses can be compared."""
    places = np.random.default_rng(seed).choice(len(pool), count, replace=False)
    return [pool[place] for place in np.sort(places)]


def select_contexts(
    ppmi: csr_array,
    targets: WordCounts,
    contexts: WordCounts,
    keep_and_drop: KeepAndDrop,
    vectors: Vectors,
    matrix: str,
    size: int,
    objective: str,
    seed: int,
    teacher: str,
    training_words: int,
    swarm: Swarm,
) -> Ballot:
    """`vectors` are those of the `teacher`."""
    rows, columns = rows_of(targets), rows_of(contexts)
    taught = among(vectors, set(list(targets)[:TRAINING_POOL]))
    kept = [columns[word] for word in keep_and_drop.kept_within(size)]
    frequent = np.isin([range(len(columns))], list(dict.fromkeys([*kept, *range(size)]))[:size])
    require_sizes(len(rows), len(columns), [size], training_words, taught=len(taught))
    words = sample_words(list(taught), training_words, seed)
    weighted = ppmi[[rows[word] for word in words]]
    fitness = make_objective(objective, weighted, np.array([taught[w] for w in words], np.float64))

    task = f"Searching {matrix} for {size:,} contexts, seed {seed}"
    progress = Progress(task, swarm.iterations)
    stream = [seed, size, zlib.crc32(matrix.encode()), zlib.crc32(objective.encode())]

    def report(iteration: int, best: float) -> None:
        progress.update(iteration, f"{objective} {best:.4g}")

    random = np.random.default_rng(stream)
    outcome = search(fitness, len(columns), size, swarm, random, report, kept)
    log.info("%s went from %g to %g", objective, outcome.history[0], outcome.history[-1])
    return {
        "matrix": matrix,
        "size": size,
        "objective": objective,
        "seed": seed,
        "settings": {"teacher": teacher, "training_words": training_words, **vars(swarm)},
        "fitness": outcome.history[-1],
        "frequent_fitness": float(fitness(frequent)[0]),
        "evaluations": len(outcome.history) * swarm.particles,
        "stopped_by": outcome.stopped_by,
        "words": list(compress(columns, outcome.mask)),
        "training_words": words,
        "history": outcome.history,
    }
