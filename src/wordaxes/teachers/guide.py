"""A teacher as the gradient and pooled methods see it: centred, and at unit length."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordaxes.teachers.vectors import write_rows


def write_guide(path: str, words: Sequence[str], vectors: NDArray[np.float32]) -> None:
    """It works in place, since the vectors can take hundreds of megabytes."""
    vectors -= vectors.mean(axis=0)
    vectors /= np.maximum(np.sqrt(np.einsum("wd,wd->w", vectors, vectors)), 1e-12)[:, None]
    write_rows(path, (len(words), vectors.shape[1]), zip(words, vectors, strict=True))
