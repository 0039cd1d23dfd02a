"""One shard's index: arrays that are mapped from disk, so a query reads only what it needs.

Positions count a phrase as one token, as the counts do.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from tokenize import TokenError

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordaxes.textfiles import file_digest

FORMAT_VERSION = 1
MANIFEST = "index/index.json"
Positions = NDArray[np.int64]


class Damaged(Exception):
    """The message is the path of what is missing, or is not as it was written."""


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
    def open(cls, prefix: str, digests: Mapping[str, str] | None) -> "Postings":
        """An index may have no `digests`. Its arrays must then at least fit one another."""
        arrays = []
        for name in (each.name for each in fields(cls)):
            path = f"{prefix}.{name}.npy"
            try:
                if digests and file_digest(path) != digests[name]:
                    raise Damaged(path)
                arrays.append(np.load(path, mmap_mode="r"))
            except (OSError, ValueError, EOFError, TokenError):
                raise Damaged(path) from None
        postings = cls(*arrays)
        if not digests and not postings._is_sound():
            raise Damaged(f"{prefix}.*")
        return postings

    def save(self, prefix: str) -> dict[str, str]:
        """Returns the arrays' digests."""
        paths = {each.name: f"{prefix}.{each.name}.npy" for each in fields(self)}
        for name, path in paths.items():
            np.save(path, getattr(self, name))
        return {name: file_digest(path) for name, path in paths.items()}

    def _is_sound(self) -> bool:
        size = len(self.steps)
        falls = np.flatnonzero(np.diff(self.positions) <= 0) + 1
        places = [self.positions, np.arange(size) + self.steps, self.merged - 1]
        edges = [(self.offsets, len(self.positions)), (self.starts, size)]
        return bool(
            np.isin(falls, self.offsets).all()
            and all(((each >= 0) & (each < size)).all() for each in places)
            and all((np.diff(each, prepend=0, append=end) >= 0).all() for each, end in edges)
            and all(each[-1:].tolist() == [end] for each, end in edges)
        )

    def of(self, targets: list[int]) -> tuple[Positions, Positions]:
        """The targets' positions in rising order, and for each, which of `targets` stands there."""
        positions, edges = np.asarray(self.positions), self.offsets[np.add.outer(targets, [0, 1])]
        found = np.concatenate([positions[start:stop] for start, stop in edges.tolist()])
        order = np.argsort(found)
        which = np.repeat(np.arange(len(targets)), edges[:, 1] - edges[:, 0])
        return found[order].astype(np.int64), which[order]

    def ids(self) -> NDArray[np.int32]:
        """Each token's target, or -1."""
        sizes, ids = np.diff(self.offsets), np.full(len(self.steps), -1, np.int32)
        ids[self.positions] = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        return ids

    def sentence_at(self, positions: Positions) -> Positions:
        return np.searchsorted(self.starts, positions, side="right") - 1

    def shard_rows(self, positions: Positions) -> Positions:
        return positions + np.searchsorted(self.merged, positions, side="right")

    def sentence_rows(self, sentences: ArrayLike) -> list[tuple[int, int]]:
        """Where each starts and stops in the shard."""
        edges = self.starts[np.add.outer(sentences, [0, 1])].astype(np.int64)
        return [(start, stop) for start, stop in self.shard_rows(edges).tolist()]

    def spans(self, positions: Positions, start: int) -> list[range]:
        """Where the tokens are in the sentence at row `start`. A phrase covers several."""
        edges = self.shard_rows(np.add.outer(np.unique(positions), [0, 1])) - start
        return [range(first, stop) for first, stop in edges.tolist()]
