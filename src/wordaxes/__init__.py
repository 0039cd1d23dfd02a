"""Word vectors whose every dimension is a word.

The public names are those in `__all__`. The submodules are the pipeline's stages and may change.
They are imported when first used, because every job, and the Snakefile, imports this package.
"""

from __future__ import annotations

import importlib
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wordaxes.errors import InputError

if TYPE_CHECKING:
    from wordaxes.model import Model
    from wordaxes.queries.answers import Association, Evaluation, Evidence, Keywords

__all__ = [
    "Association",
    "Evaluation",
    "Evidence",
    "InputError",
    "Keywords",
    "Model",
    "evaluate",
    "load",
    "train",
]
__version__ = "0.1.0"

_Path = str | os.PathLike[str]


def load(folder: _Path) -> Model:
    """Open a model folder, such as `results/models/SD-themes300`."""
    from wordaxes.model import Model
    from wordaxes.models.storage import StoredModel

    return Model(StoredModel(os.fspath(folder)))


def train(
    corpus: Any = None,
    /,
    directory: _Path = "wordaxes-project",
    model: str = "SD-themes",
    cores: int | None = None,
    **settings: Any,
) -> Model:
    """Build a model in `directory`, and return it. A second call redoes only what is stale.

    `corpus` is a path, a list of `Path`, a list of strings that are each a document, or a DataFrame
    with a text column. `settings` are sections of the config, as in `vocabulary={"min_count": 2}`.
    """
    from wordaxes.training.project import train_model

    # The keyword names the config's section, unless there is no first argument.
    corpus = settings.pop("corpus", None) if corpus is None else corpus
    return train_model(corpus, os.fspath(directory), model, cores, settings)


def evaluate(
    models: _Path | Sequence[_Path],
    pairs: _Path | Sequence[_Path],
    pos: str | None = None,
    encoding: str = "utf-8",
) -> Evaluation:
    """Score model folders and word2vec or GloVe files on files of rated pairs.

    `pos` is the class of untagged words: noun, verb, adjective or adverb.
    """
    from wordaxes.queries.evaluate import evaluate_models

    def listed(paths: _Path | Sequence[_Path]) -> list[str]:
        many = [paths] if isinstance(paths, str | os.PathLike) else paths
        return [os.path.expanduser(path) for path in many]

    return evaluate_models(listed(models), listed(pairs), pos, encoding)


def __getattr__(name: str) -> type:
    if name not in __all__:
        raise AttributeError(f"module 'wordaxes' has no attribute {name!r}")
    module = "model" if name == "Model" else "queries.answers"
    return getattr(importlib.import_module(f"wordaxes.{module}"), name)
