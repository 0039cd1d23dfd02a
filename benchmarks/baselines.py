"""What a researcher would write with NumPy, SciPy, pyswarms and spaCy.

Each prepares once whatever doesn't depend on the mask.
"""

from collections.abc import Callable, Sequence
from contextlib import chdir
from tempfile import TemporaryDirectory

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.stats import spearmanr

Objective = Callable[[np.ndarray], float]


def of1(vectors: np.ndarray, teacher: np.ndarray) -> Objective:
    upper = np.triu(np.ones((len(vectors),) * 2, bool))

    def cosines(rows: np.ndarray) -> np.ndarray:
        unit = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300)
        return (unit @ unit.T)[upper].round(12)

    theirs, by_column = cosines(teacher), np.asfortranarray(vectors)
    return lambda mask: spearmanr(cosines(by_column[:, mask]), theirs).statistic


def of2(vectors: np.ndarray, teacher: np.ndarray) -> Objective:
    theirs, by_column = teacher @ teacher.T, np.asfortranarray(vectors)

    def error(mask: np.ndarray) -> float:
        masked = by_column[:, mask]
        return np.sum((theirs - masked @ masked.T) ** 2)

    return error


def binary_pso(cost: Objective, columns: int, size: int, bpso: dict) -> None:
    """pyswarms sets about half of the bits. Only `size` count, so an evaluation costs no more."""

    def costs(masks: np.ndarray) -> np.ndarray:
        return np.array([cost(np.flatnonzero(mask)[:size]) for mask in masks])

    options = {"c1": bpso["c1"], "c2": bpso["c2"], "w": bpso["inertia"], "k": bpso["particles"]}
    clamp = -bpso["max_velocity"], bpso["max_velocity"]
    # It writes a log to the working directory.
    with TemporaryDirectory() as scratch, chdir(scratch):
        from pyswarms.discrete import BinaryPSO

        swarm = BinaryPSO(bpso["particles"], columns, options | {"p": 2}, velocity_clamp=clamp)
        swarm.optimize(costs, bpso["iterations"] + 1, verbose=False)


def simple_distance_counts(
    ids: np.ndarray, sentences: np.ndarray, shape: tuple[int, int], window: int, decay: float
) -> csr_array:
    total = csr_array(shape)
    for shift in range(1, window + 1):
        left, right = ids[:-shift], ids[shift:]
        paired = (sentences[:-shift] == sentences[shift:]) & (left >= 0) & (right >= 0)
        left, right = left[paired], right[paired]
        rows, columns = np.concatenate([left, right]), np.concatenate([right, left])
        rows, columns = rows[columns < shape[1]], columns[columns < shape[1]]
        weights = np.full(len(rows), np.exp(-decay * shift))
        total += coo_array((weights, (rows, columns)), shape).tocsr()
    return total


def parse(pipeline: Callable, paragraphs: Sequence[str], at_once: int | None = None) -> list[tuple]:
    """`pipeline` is spaCy's, loaded as it comes."""
    return [
        (token.text, token.lemma_, token.pos_, token.dep_)
        for paragraph in pipeline.pipe(paragraphs, batch_size=at_once)
        for token in paragraph
    ]
