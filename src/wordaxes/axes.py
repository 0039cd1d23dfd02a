"""What an axis is, whichever kind it is of. Storage, evidence, subsets and pages know only this."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

# What stands between the words of a label.
BETWEEN = " · "
# As a subject, an axis counts each member by this power of its weight.
COUNTING_POWER = 3


@dataclass(frozen=True)
class Axis:
    """A word's count on it is the sum of its counts with the members, each times its weight.

    The name need not be a word, and a word may be a member of several axes.
    """

    name: str
    # The most telling member comes first.
    members: Mapping[str, float]
    weight: float = 1.0
    # What a reader is shown. It is the name, unless another is given.
    label: str = ""
    # By the places of other axes, the fraction of a word's PPMI there that is taken off this one.
    overlaps: Mapping[int, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "label", self.label or self.name)

    @property
    def counted(self) -> dict[str, float]:
        """What each member's token counts for, when the axis is counted as a subject.

        By their plain weights, common words that barely belong would outweigh the theme's own.
        """
        return {word: weight**COUNTING_POWER for word, weight in self.members.items()}

    @property
    def is_named_by_user(self) -> bool:
        """Any other label is an entry, or is made of members' lemmas."""
        words = list(self.members) if len(self.members) == 1 else [self.name]
        is_of_one = words[0] in self.members and self.label == label_of(words)
        return not (self.label in self.members or BETWEEN in self.label or is_of_one)

    @classmethod
    def of_words(cls, words: Sequence[str], label: str = "") -> "Axis":
        """The words count alike, and the first gives the name."""
        return cls(words[0], dict.fromkeys(words, 1.0), label=label)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Axis":
        weights = stored.get("member_weights", [1.0] * len(stored["members"]))
        members = dict(zip(stored["members"], weights, strict=True))
        overlaps = {int(place): rate for place, rate in stored.get("overlaps", {}).items()}
        return cls(stored["axis"], members, stored["weight"], stored.get("label", ""), overlaps)

    def as_json(self) -> dict[str, Any]:
        stored = {"axis": self.name, "weight": self.weight, "members": list(self.members)}
        if self.label != self.name:
            stored["label"] = self.label
        if set(self.members.values()) != {1}:
            stored["member_weights"] = list(self.members.values())
        if self.overlaps:
            stored["overlaps"] = self.overlaps
        return stored


@dataclass(frozen=True)
class Axes:
    """A model's axes, in the order of its dimensions."""

    listed: Sequence[Axis]
    # The teacher's mean cosine between a name and its other members, where that has a meaning.
    name_fit: float | None = None

    def __iter__(self) -> Iterator[Axis]:
        return iter(self.listed)

    def __len__(self) -> int:
        return len(self.listed)

    @classmethod
    def of_single_words(cls, words: Iterable[str]) -> "Axes":
        return cls([Axis.of_words([word]) for word in words])

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Axes":
        return cls(list(map(Axis.from_json, stored["axes"])), stored["name_fit"])

    def as_json(self) -> dict[str, Any]:
        return {"name_fit": self.name_fit, "axes": [axis.as_json() for axis in self]}

    @property
    def names(self) -> list[str]:
        return [axis.name for axis in self]

    @property
    def weights(self) -> list[float]:
        return [axis.weight for axis in self]

    def continues_as(self, later: Sequence[Axis]) -> bool:
        """Whether the `later` axes are these. They may have other labels, and lack some members."""
        return len(later) == len(self) and all(
            new.weight == old.weight
            and (
                new.members.items() <= old.members.items()
                or old.members.items() <= new.members.items()
            )
            for old, new in zip(self, later, strict=True)
        )

    def weighted(self, places: Iterable[int], weights: Iterable[float]) -> "Axes":
        """Keep only the axes at `places`, and give them new weights."""
        pairs = zip(places, weights, strict=True)
        return replace(self, listed=[replace(self.listed[at], weight=w) for at, w in pairs])


def label_of(words: Iterable[str]) -> str:
    """The words' lemmas, without their classes."""
    return BETWEEN.join(word[:-2].replace("_", " ") for word in words)
