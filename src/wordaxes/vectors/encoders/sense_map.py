"""The last step from an encoder's vector to a use's: one that brings a sense's uses together.

The maps in `maps/` are made by `benchmarks/sense_map.py`. `maps/README.md` has their credit.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordaxes.arrays import Singles
from wordaxes.vectors.encoders.names import ENGLISH, MULTILINGUAL
from wordaxes.vectors.ranks import unit_rows


class SenseMap(NamedTuple):
    # Of each dimension, over the uses of many words.
    mean: Singles
    scale: Singles
    # It is learned from SemCor's senses, and only the usual encoders have one.
    matrix: Singles | None = None

    @classmethod
    def learned_for(cls, encoder: str) -> "SenseMap | None":
        if encoder not in (ENGLISH, MULTILINGUAL):
            return None
        with np.load(Path(__file__).with_name("maps") / f"{Path(encoder).name}.npz") as stored:
            return cls(*(stored[name].astype(np.float32) for name in cls._fields))

    @classmethod
    def standardising(cls, vectors: Singles) -> "SenseMap":
        """Make the map of any other encoder, from its vectors of all kinds of words."""
        return cls(vectors.mean(axis=0), np.maximum(vectors.std(axis=0), 1e-6))

    def apply(self, vectors: Singles) -> Singles:
        standard = (vectors - self.mean) / self.scale
        mapped = standard if self.matrix is None else standard @ self.matrix
        return unit_rows(mapped).astype(np.float32)
