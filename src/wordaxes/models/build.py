"""Build a model from a matrix and a name of axes."""

import os
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

import numpy as np
from scipy.sparse import csr_array, load_npz

from wordaxes import __version__
from wordaxes.models.storage import Axis, Counting, Totals, write_model
from wordaxes.progress import log
from wordaxes.selection.axes import AxesChooser
from wordaxes.selection.names import parse_model
from wordaxes.textfiles import read_json
from wordaxes.vocabulary.lists import read_word_counts

PACKAGES = ("gensim", "numba", "numpy", "scipy")


def build_model(
    ppmi: str,
    counts: str,
    targets: str,
    contexts: str,
    own: str,
    summary: str,
    manifest: str,
    forms: str,
    votes: Sequence[str],
    ballots: Sequence[str],
    learned: Sequence[str],
    leaders: Sequence[str],
    model: str,
    name: str,
    counting: Mapping[str, Any],
    settings: Mapping[str, Any],
    subset: str | None = None,
) -> None:
    """`settings` are those that shaped this model, and `subset` is the file that describes one.

    `leaders` holds a file for pooled axes, and else none.
    """
    chooser = AxesChooser(contexts, own, votes, ballots, learned)
    choice = chooser.choose(*parse_model(name))
    columns = choice.columns
    if not len(columns):
        log.warning("The model %s has no axes. Choose a lower threshold in models.", name)
    part = read_json(subset) if subset else None
    provenance = {
        "name": name,
        "corpus": read_json(summary),
        "subset": part,
        "settings": settings,
        "versions": {"wordaxes": __version__} | {each: version(each) for each in PACKAGES},
    }
    values, counted = load_npz(ppmi)[:, columns], load_npz(counts)
    frequencies, behind, totals = read_word_counts(targets), None, np.zeros(0)
    if leaders:
        values.sort_indices()
        behind = np.load(leaders[0])[np.searchsorted(_cells(counted), _cells(values))]
    else:
        by_context = dict(zip(chooser.contexts, counted.sum(axis=0), strict=True))
        totals = np.array([by_context.get(word, 0.0) for word in frequencies])
    write_model(
        model,
        frequencies,
        read_json(forms),
        [Axis(each[0], w, each) for each, w in zip(choice.members, choice.weights, strict=True)],
        values,
        counted[:, columns],
        Totals(counted.sum(axis=1), totals),
        Counting(
            **counting,
            subset=part,
            stamp=read_json(manifest)["stamp"],
            results=os.path.abspath("results"),
        ),
        provenance,
        behind,
    )


def _cells(matrix: csr_array) -> np.ndarray:
    """Each stored cell's place, counted along the rows."""
    starts = np.arange(matrix.shape[0]) * matrix.shape[1]
    return np.repeat(starts, np.diff(matrix.indptr)) + matrix.indices
