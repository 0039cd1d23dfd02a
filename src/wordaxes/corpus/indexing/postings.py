"""One shard's index. Each of its arrays is read when it is first needed.

Positions count a phrase as one token, as the counts do.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordaxes.corpus.indexing.arrays import Damaged, read_array

MANIFEST = "index/index.json"
Positions = NDArray[np.int64]


class Postings:
    def __init__(
        self, prefix: str, version: int, digests: Mapping[str, str] | None, hold: bool
    ) -> None:
        """An index may have no `digests`. Its arrays must then at least fit one another."""
        self._read = lambda name: read_array(prefix, name, version, (digests or {}).get(name), hold)
        if not digests and not self._is_sound():
            raise Damaged(f"{prefix}.*")

    @cached_property
    def positions(self) -> NDArray[np.int32]:
        """The targets' positions, target by target."""
        return self._read("positions")

    @cached_property
    def offsets(self) -> NDArray[np.int32]:
        """Where each target's begin among those."""
        return self._read("offsets")

    @cached_property
    def starts(self) -> NDArray[np.int32]:
        """Where each sentence starts, and the last one ends."""
        return self._read("starts")

    @cached_property
    def steps(self) -> NDArray[np.int32]:
        """How far each token's head is from it. A root's is 0."""
        return self._read("steps")

    @cached_property
    def merged(self) -> NDArray[np.int32]:
        """The position of the token after the phrase, for each of a phrase's further words."""
        return self._read("merged")

    @property
    def size(self) -> int:
        return int(self.starts[-1])

    def _is_sound(self) -> bool:
        size = len(self.steps)
        falls = np.flatnonzero(np.diff(self.positions) <= 0) + 1
        places = [self.positions, np.arange(size) + self.steps, self.merged - 1]
        edges = [(self.offsets, len(self.positions)), (self.starts, size)]
        return bool(
            np.isin(falls, self.offsets).all()
            and all(((array >= 0) & (array < size)).all() for array in places)
            and all((np.diff(array, prepend=0, append=end) >= 0).all() for array, end in edges)
            and all(array[-1:].tolist() == [end] for array, end in edges)
        )

    def of(self, targets: list[int]) -> tuple[Positions, Positions]:
        """The targets' positions in rising order, and for each, which of `targets` stands there."""
        edges = self.offsets[np.add.outer(np.array(targets, np.intp), [0, 1])]
        if (edges[:, 0] == edges[:, 1]).all():
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        positions = np.asarray(self.positions)
        joined = np.concatenate([positions[start:stop] for start, stop in edges.tolist()])
        order = np.argsort(joined)
        which = np.repeat(np.arange(len(targets)), edges[:, 1] - edges[:, 0])
        return joined[order].astype(np.int64), which[order]

    def ids(self) -> NDArray[np.int32]:
        """Each token's target, or -1."""
        sizes, ids = np.diff(self.offsets), np.full(self.size, -1, np.int32)
        ids[self.positions] = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        return ids

    def sentence_at(self, positions: Positions) -> Positions:
        return np.searchsorted(self.starts, positions, side="right") - 1

    def shard_rows(self, positions: Positions) -> Positions:
        return positions + np.searchsorted(self.merged, positions, side="right")

    def positions_at(self, rows: Positions) -> Positions:
        """The positions that cover these rows of the shard."""
        return rows - np.searchsorted(self.merged + np.arange(len(self.merged)), rows, side="right")

    def sentence_rows(self, sentences: ArrayLike) -> list[tuple[int, int]]:
        """Where each starts and stops in the shard."""
        edges = self.starts[np.add.outer(sentences, [0, 1])].astype(np.int64)
        return [(start, stop) for start, stop in self.shard_rows(edges).tolist()]

    def spans(self, positions: Positions, start: int) -> list[range]:
        """Where the tokens are in the sentence at row `start`. A phrase covers several."""
        if not len(self.merged):
            return [range(at - start, at - start + 1) for at in sorted(set(positions.tolist()))]
        edges = self.shard_rows(np.add.outer(np.unique(positions), [0, 1])) - start
        return [range(first, stop) for first, stop in edges.tolist()]
