"""Draw passages from all over the corpus, in one pass."""

import heapq

from wordaxes.corpus.text.chunks import Passage


class Sampler:
    """It keeps those with the lowest digests, so a corpus that grows keeps most of its sample."""

    def __init__(self, characters: int) -> None:
        self._room = characters
        self._kept: dict[int, Passage] = {}
        self._highest_first: list[int] = []
        self._floor = -float("inf")

    def offer(self, passage: Passage) -> None:
        key = -int(passage.digest, 16)
        if key in self._kept or key <= self._floor:
            return
        self._kept[key] = passage
        heapq.heappush(self._highest_first, key)
        self._room -= len(passage.text)
        while self._room + len(self._kept[self._highest_first[0]].text) <= 0:
            self._floor = heapq.heappop(self._highest_first)
            self._room += len(self._kept.pop(self._floor).text)

    def passages(self) -> list[Passage]:
        return sorted(self._kept.values(), key=lambda passage: passage.digest)
