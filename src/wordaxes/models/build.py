"""Build a model from a matrix and a name of axes."""

import os
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from scipy.sparse import load_npz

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
    summary: str,
    manifest: str,
    forms: str,
    votes: Sequence[str],
    ballots: Sequence[str],
    model: str,
    name: str,
    counting: Mapping[str, Any],
    settings: Mapping[str, Any],
    subset: str | None = None,
) -> None:
    """`settings` are those that shaped this model, and `subset` is the file that describes one."""
    chooser = AxesChooser(contexts, votes, ballots)
    columns = chooser.columns(*parse_model(name))
    if not len(columns):
        log.warning("The model %s has no axes. Choose a lower threshold in models.", name)
    words = list(chooser.contexts)
    part = read_json(subset) if subset else None
    provenance = {
        "name": name,
        "corpus": read_json(summary),
        "subset": part,
        "settings": settings,
        "versions": {"wordaxes": __version__} | {each: version(each) for each in PACKAGES},
    }
    values = load_npz(ppmi)[:, columns]
    counted = load_npz(counts)
    write_model(
        model,
        read_word_counts(targets),
        read_json(forms),
        [Axis(words[column], 1.0, [words[column]]) for column in columns],
        values,
        counted[:, columns],
        Totals(counted.sum(axis=1), counted.sum(axis=0)),
        Counting(
            **counting,
            subset=part,
            stamp=read_json(manifest)["stamp"],
            results=os.path.abspath("results"),
        ),
        provenance,
    )
