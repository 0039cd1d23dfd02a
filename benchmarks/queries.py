"""Time the queries on a finished run's models: `python benchmarks/queries.py results/models/*`.

Each is a whole command, timed in turn with a Python that only imports pandas and scipy.sparse.
It also checks, on sampled cells, that the weights of all the evidence sum to the stored count.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from scipy.sparse import load_npz

import wordaxes

from project import WORDAXES

REPEATS, CELLS = 9, 100
BASELINE = [sys.executable, "-c", "import pandas, scipy.sparse"]


def seconds(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def time_queries(folder: Path) -> None:
    model = wordaxes.load(folder)
    # The most frequent word and axis have the most sentences to find.
    common, usual, axis = model.words[0], model.words[len(model.words) // 10], model.axes.axis[0]
    its_axis = model.explain(usual).axis[0]
    queries = [
        ["explain", usual],
        ["explain", usual, common],
        ["neighbours", usual],
        ["evidence", usual, its_axis],
        ["evidence", common, axis],
    ]
    for query in queries:
        command = [WORDAXES, *query, "--model", str(folder)]
        times = [(seconds(command), seconds(BASELINE)) for _ in range(REPEATS)]
        ours, baseline = map(statistics.median, zip(*times, strict=True))
        print(f"{folder.name} {' '.join(query)}: {ours:.2f} s, {ours / baseline:.2f} × the import")


def check_evidence(folder: Path) -> None:
    model = wordaxes.load(folder)
    counts, words, axes = load_npz(folder / "counts.npz").tocoo(), model.words, model.axes.axis
    errors = []
    for cell in np.random.default_rng(1).choice(counts.nnz, CELLS):
        found = model.evidence(words[counts.row[cell]], axes[counts.col[cell]], None)
        errors.append(abs(found.sentences.weight.sum() / counts.data[cell] - 1))
    print(f"{folder.name}: on {CELLS} cells, the largest relative error is {max(errors):.0e}")


if __name__ == "__main__":
    for each in map(Path, sys.argv[1:]):
        time_queries(each)
        check_evidence(each)
