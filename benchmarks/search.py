"""The two objectives, and a whole swarm, at the paper's size."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial

import numpy as np
from scipy.sparse import load_npz

from wordaxes.corpus.vocabulary.lists import read_counts, rows_of
from wordaxes.textfiles import read_json
from wordaxes.vectors.selection.bpso import make_objective, sample_words
from wordaxes.vectors.selection.sizes import TRAINING_POOL
from wordaxes.vectors.selection.swarm import draw_masks
from wordaxes.vectors.teachers.vectors import read_vectors

import baselines
from project import DEFAULTS, MATRICES, Project
from timing import row, side_by_side

SIZE, BPSO = 500, asdict(DEFAULTS.bpso)
PLAIN = {"OF1": baselines.of1, "OF2": baselines.of2}


def training_rows(project: Project) -> tuple:
    """Of the first seed: the sparse vectors, and the teacher's."""
    project.run([MATRICES[0], "results/teachers/cbow.bin"])
    rows = rows_of(read_counts(project.results / "vocabulary/targets.tsv"))
    teacher = project.results / "teachers/cbow.bin"
    taught = dict(read_vectors(str(teacher), lambda word: rows[word] < TRAINING_POOL))
    words = sample_words(list(taught), BPSO["training_words"], 1)
    vectors = load_npz(project.folder / MATRICES[0])[[rows[word] for word in words]]
    return vectors, np.array([taught[word] for word in words], np.float64)


def objectives(project: Project) -> Iterator[str]:
    vectors, teacher = training_rows(project)
    still = np.zeros((BPSO["particles"], vectors.shape[1]))
    masks = draw_masks(still, SIZE, np.random.default_rng(1))
    for name, work, times in [
        ("OF1", "One OF1 evaluation", len(masks)),
        ("OF2", "OF2 for a whole swarm", 1),
    ]:
        ours = partial(make_objective(name, vectors, teacher), masks)
        plain = partial(np.apply_along_axis, PLAIN[name](vectors.toarray(), teacher), 1, masks)
        np.testing.assert_allclose(ours(), plain(), rtol=1e-9)
        yield row(work, *np.divide(side_by_side(ours, plain), times))


def swarms(project: Project) -> Iterator[str]:
    """Our side is the whole job, as its log times it: starting, loading, searching and writing."""
    vectors, teacher = training_rows(project)
    for name, sign in [("OF1", -1), ("OF2", 1)]:
        job = f"SD/{SIZE}/{name}/seed1"
        project.run([f"results/bpso/{job}.json"], flags=["--force"])
        evaluations = read_json(project.results / f"bpso/{job}.json")["evaluations"]
        assert evaluations == BPSO["particles"] * (BPSO["iterations"] + 1)

        def theirs(name: str = name, sign: int = sign) -> None:
            plain = PLAIN[name](vectors.toarray(), teacher)
            baselines.binary_pso(lambda mask: sign * plain(mask), vectors.shape[1], SIZE, BPSO)

        ours, _ = project.used(f"logs/select_contexts/{job}.log")
        yield row(f"A whole BPSO job on {name}", ours, *side_by_side(theirs, repeats=1, warm=False))
