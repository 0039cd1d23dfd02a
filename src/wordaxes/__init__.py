"""Word vectors whose every dimension is a word.

The public names are those in `__all__`. The submodules are the pipeline's stages and may change.
They are imported when first used, because every job, and the Snakefile, imports this package.
"""

from __future__ import annotations

import importlib
import os
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordaxes.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from wordaxes.analysis.answers import Association, Evidence, Keywords
    from wordaxes.evaluation.evaluate import Evaluation
    from wordaxes.public.coding import Coding
    from wordaxes.public.corpus import Corpus
    from wordaxes.public.model import Model

__all__ = ["Association", "Coding", "Corpus", "Evaluation", "Evidence", "InputError", "Keywords"]
__all__ += ["Model", "ask", "evaluate", "load", "load_corpus", "train"]
__version__ = "0.5.0"

_Path = str | os.PathLike[str]


def load(folder: _Path) -> Model:
    """Open the model in a folder such as `my-project/results/models/SD-themes300`."""
    from wordaxes.analysis.questions.subject import Subject
    from wordaxes.public.model import Model
    from wordaxes.vectors.models.storage import StoredModel

    return Model(Subject(StoredModel(os.fspath(folder))))


def load_corpus(folder: _Path = ".") -> Corpus:
    """Open the texts of the project in this folder, which needs no model for that.

    >>> wordaxes.load_corpus("my-project").concordance("credit")
    """
    from wordaxes.analysis.questions.subject import Subject
    from wordaxes.public.corpus import Corpus
    from wordaxes.workflow.project import Project

    return Corpus(Subject(None, Project(os.fspath(folder)).corpus()))


def ask(address: str, directory: _Path = ".") -> pd.DataFrame:
    """Give the table of any page of `wordaxes serve`.

    Parameters
    ----------
    address : The page's, with or without the server's own at its start.
    directory : The project's folder.

    Returns
    -------
    The rows that the page shows. With `top=all` in the address, it is all of them.

    >>> wordaxes.ask("/map?word=tax", "my-project")
    """
    from wordaxes.server.page_request import asked_at

    question, subject = asked_at(address, os.fspath(directory))
    return question.published_table(*question.ask_with_cautions(subject))


def train(
    corpus: Any = None,
    /,
    directory: _Path = "wordaxes-project",
    model: str = "SD-themes",
    cores: int | None = None,
    **settings: Any,
) -> Model:
    """Build a model in `directory`. A second call redoes only what is stale.

    Parameters
    ----------
    corpus : A path, a list of `Path`, a list of documents, or a DataFrame with a text column.
    model, cores : The name of the model, and how many cores to use. The default is all.
    settings : Sections of the config.

    Returns
    -------
    The model.

    >>> wordaxes.train("~/my-texts", "~/my-project", vocabulary={"min_count": 2})
    """
    from wordaxes.workflow.running.train import train_model

    # The keyword names the config's section, unless there is no first argument.
    corpus = settings.pop("corpus", None) if corpus is None else corpus
    trained = load(train_model(corpus, os.fspath(directory), model, cores, settings))
    # It then goes on answering if a later call builds its folder again.
    trained._stored.read_all()
    return trained


def evaluate(
    models: _Path | Sequence[_Path],
    pairs: _Path | Sequence[_Path],
    pos: str | None = None,
    encoding: str = "auto",
) -> Evaluation:
    """Score model folders and word2vec or GloVe files on files of rated pairs.

    Parameters
    ----------
    pos, encoding : The class of untagged words, such as `noun`, and the encoding of `pairs`.

    Returns
    -------
    An `Evaluation` with the `scores`, and the `differences` between the models.

    >>> wordaxes.evaluate(["results/models/SD-themes300", "glove.txt"], "pairs.csv").scores
    """
    from wordaxes.evaluation.evaluate import evaluate_models

    def listed(paths: _Path | Sequence[_Path]) -> list[str]:
        many = [paths] if isinstance(paths, str | os.PathLike) else paths
        return [os.path.expanduser(path) for path in many]

    return evaluate_models(listed(models), listed(pairs), pos, encoding)


def __getattr__(name: str) -> type:
    if name not in __all__:
        raise AttributeError(f"module 'wordaxes' has no attribute {name!r}")
    homes = {
        "Coding": "public.coding",
        "Corpus": "public.corpus",
        "Evaluation": "evaluation.evaluate",
        "Model": "public.model",
    }
    return getattr(importlib.import_module(f"wordaxes.{homes.get(name, 'analysis.answers')}"), name)


def _give_numba_a_cache() -> None:
    """numba caches beside the code or in the user's cache, and fails if it can write to neither.

    It unpickles what it finds, so no other user may write there. A job on another machine inherits
    our folder's name, and checks it afresh.
    """
    prefix, chosen = "wordaxes-numba-", os.environ.get("NUMBA_CACHE_DIR")
    cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
    own = next(above for above in (cache, *cache.parents) if os.path.exists(above))
    writable = any(os.access(place, os.W_OK) for place in (Path(__file__).parent, own))
    needed = Path(chosen).name.startswith(prefix) if chosen else not writable
    if not needed:
        return
    import tempfile

    folder = os.path.join(tempfile.gettempdir(), f"{prefix}{os.getuid()}")
    with suppress(FileExistsError):
        os.mkdir(folder, 0o700)
    status = os.lstat(folder)
    private = stat.S_ISDIR(status.st_mode) and not status.st_mode & 0o077
    if not private or status.st_uid != os.getuid():
        folder = tempfile.mkdtemp(prefix=prefix)
    os.environ["NUMBA_CACHE_DIR"] = folder
    if "numba" in sys.modules:
        sys.modules["numba"].config.reload_config()


_give_numba_a_cache()
