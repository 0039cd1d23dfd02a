"""One shard's index: arrays that are mapped from disk, so a query reads only what it needs.

Positions count a phrase as one token, as the counts do.
"""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

FORMAT_VERSION = 1
MANIFEST = "index/index.json"
Positions = NDArray[np.int64]


@dataclass(frozen=True)
class Postings:
    # The targets' positions, target by target, and where each target's begin.
    positions: NDArray[np.int32]
    offsets: NDArray[np.int32]
    # Where each sentence starts, and the last one ends.
    starts: NDArray[np.int32]
    # How far each token's head is from it. A root's is 0.
    steps: NDArray[np.int16 | np.int32]
    # For each of a phrase's further words, the position of the token that follows the phrase.
    merged: NDArray[np.int32]

    @classmethod
    def open(cls, prefix: str) -> "Postings":
        return cls(*(np.load(f"{prefix}.{each.name}.npy", mmap_mode="r") for each in fields(cls)))

    def save(self, prefix: str) -> None:
        for each in fields(self):
            np.save(f"{prefix}.{each.name}.npy", getattr(self, each.name))

    def of(self, targets: list[int]) -> tuple[Positions, Positions]:
        """The targets' positions in rising order, and for each, which of `targets` stands there."""
        positions, edges = np.asarray(self.positions), self.offsets[np.add.outer(targets, [0, 1])]
        found = np.concatenate([positions[start:stop] for start, stop in edges.tolist()])
        order = np.argsort(found)
        which = np.repeat(np.arange(len(targets)), edges[:, 1] - edges[:, 0])
        return found[order].astype(np.int64), which[order]

    def sentence_at(self, positions: Positions) -> Positions:
        return np.searchsorted(self.starts, positions, side="right") - 1

    def shard_rows(self, positions: Positions) -> Positions:
        return positions + np.searchsorted(self.merged, positions, side="right")
