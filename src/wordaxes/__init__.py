"""Word vectors whose every dimension is a word.

The public names are those in `__all__`. The submodules are the pipeline's stages and may change.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from wordaxes.errors import InputError

if TYPE_CHECKING:
    from wordaxes.models.model import Model

__all__ = ["InputError", "load"]
__version__ = "0.1.0"


def load(folder: str | os.PathLike[str]) -> Model:
    """Open a model folder, such as `results/models/SD-vote5`."""
    # Imported here because every job, and the Snakefile, imports this package.
    from wordaxes.models.storage import read_model

    return read_model(os.fspath(folder))
