"""Build a model from a matrix and a name of axes."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from scipy.sparse import load_npz

from wordaxes import __version__
from wordaxes.models.model import Axis
from wordaxes.models.storage import write_model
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
    votes: Sequence[str],
    ballots: Sequence[str],
    model: str,
    name: str,
    settings: Mapping[str, Any],
) -> None:
    """`settings` are those that shaped this model, for its provenance."""
    chooser = AxesChooser(contexts, votes, ballots)
    columns = chooser.columns(*parse_model(name))
    if not len(columns):
        log.warning("The model %s has no axes. Choose a lower threshold in models.", name)
    words = list(chooser.contexts)
    provenance = {
        "name": name,
        "corpus": read_json(summary),
        "settings": settings,
        "versions": {"wordaxes": __version__} | {name: version(name) for name in PACKAGES},
    }
    write_model(
        model,
        read_word_counts(targets),
        [Axis(words[column], 1.0, [words[column]]) for column in columns],
        load_npz(ppmi)[:, columns],
        load_npz(counts)[:, columns],
        provenance,
    )
