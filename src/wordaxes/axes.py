"""What an axis is, whichever kind it is of. Storage, evidence, subsets and pages know only this."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Axis:
    """A word's count on it is the sum of its counts with the members, each times its weight.

    The label need not be a word, and a word may be a member of several axes.
    """

    label: str
    # The most telling member comes first.
    members: Mapping[str, float]
    weight: float = 1.0

    @classmethod
    def of_words(cls, words: Sequence[str]) -> "Axis":
        """The words count alike, and the first gives the label."""
        return cls(words[0], dict.fromkeys(words, 1.0))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Axis":
        weights = stored.get("member_weights", [1.0] * len(stored["members"]))
        members = dict(zip(stored["members"], weights, strict=True))
        return cls(stored["axis"], members, stored["weight"])

    def as_json(self) -> dict[str, Any]:
        stored = {"axis": self.label, "weight": self.weight, "members": list(self.members)}
        weights = list(self.members.values())
        return stored | ({"member_weights": weights} if set(weights) != {1} else {})


@dataclass(frozen=True)
class Axes:
    """In the order of a model's dimensions."""

    each: Sequence[Axis]
    # The teacher's mean cosine between a label and its other members, where that has a meaning.
    name_fit: float | None = None

    def __iter__(self) -> Iterator[Axis]:
        return iter(self.each)

    def __len__(self) -> int:
        return len(self.each)

    @classmethod
    def of_single_words(cls, words: Iterable[str]) -> "Axes":
        return cls([Axis.of_words([word]) for word in words])

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Axes":
        return cls(list(map(Axis.from_json, stored["axes"])), stored["name_fit"])

    def as_json(self) -> dict[str, Any]:
        return {"name_fit": self.name_fit, "axes": [axis.as_json() for axis in self]}

    @property
    def labels(self) -> list[str]:
        return [axis.label for axis in self]

    @property
    def weights(self) -> list[float]:
        return [axis.weight for axis in self]

    def weighted(self, places: Iterable[int], weights: Iterable[float]) -> "Axes":
        """Those at `places` alone, with new weights."""
        pairs = zip(places, weights, strict=True)
        return replace(self, each=[replace(self.each[at], weight=weight) for at, weight in pairs])
