"""What an axis is, whichever kind it is of. Storage, evidence, subsets and pages know only this."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

# What stands between the words of a label.
BETWEEN = " · "
# As a subject, an axis counts each member by this power of its weight.
COUNTING_POWER = 3
# The start of the id of a theme that the user made.
_OWN = "own-"
_STORED_IF_SET = ("label", "id", "found_as", "is_dropped", "stands_apart")
_REFERENCE = re.compile(rf"(?:.* )?@((?:{_OWN})?[0-9a-f]{{8}})")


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
    # What no new name, lost member or later run changes. It comes from the members as first found.
    id: str = ""
    # If the user has renamed it, its label before that.
    found_as: str = ""
    # A dropped one is not shown, and keeps its share of the counts, so that no other gains it.
    is_dropped: bool = False
    # One that stands apart takes its members' whole counts, and nothing from the others.
    stands_apart: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "label", self.label or self.name)
        if not self.id:
            members = " ".join(f"{word} {weight:g}" for word, weight in self.members.items())
            object.__setattr__(self, "id", _short_digest(members or self.name))

    @property
    def first_label(self) -> str:
        return self.found_as or self.label

    @property
    def reference(self) -> str:
        """How a config names it for good: its first label, for the reader, and its id."""
        label = " ".join(re.sub(rf"[^\w{BETWEEN}'’-]", " ", self.first_label).split())
        return f"{label} @{self.id}".strip()

    @property
    def is_users_own(self) -> bool:
        """Whether the user made it, by defining it or by merging others."""
        return self.id.startswith(_OWN)

    @property
    def counted(self) -> dict[str, float]:
        """What each member's token counts for, when the axis is counted as a subject.

        By their plain weights, common words that barely belong would outweigh the theme's own.
        """
        return {word: weight**COUNTING_POWER for word, weight in self.members.items()}

    @property
    def is_named_by_user(self) -> bool:
        """Whether the user gave its label. Any other is an entry, or is made of members' lemmas."""
        if self.found_as or (self.is_users_own and self.name not in self.members):
            return True
        words = list(self.members) if len(self.members) == 1 else [self.name]
        is_of_one = words[0] in self.members and self.label == label_of(words)
        return not (self.label in self.members or BETWEEN in self.label or is_of_one)

    @classmethod
    def of_user(cls, label: str, members: Mapping[str, float]) -> "Axis":
        """Make a theme of the user's own. Its id comes from its label, so members may change."""
        return cls(label, members, id=_OWN + _short_digest(label), stands_apart=True)

    @classmethod
    def of_words(cls, words: Sequence[str], label: str = "") -> "Axis":
        """The words count alike, and the first gives the name."""
        return cls(words[0], dict.fromkeys(words, 1.0), label=label)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Axis":
        weights = stored.get("member_weights", [1.0] * len(stored["members"]))
        members = dict(zip(stored["members"], weights, strict=True))
        overlaps = {int(place): rate for place, rate in stored.get("overlaps", {}).items()}
        others = {name: stored[name] for name in _STORED_IF_SET if name in stored}
        return cls(stored["axis"], members, stored["weight"], overlaps=overlaps, **others)

    def as_json(self) -> dict[str, Any]:
        stored: dict[str, Any] = {"axis": self.name, "weight": self.weight}
        stored |= {name: getattr(self, name) for name in _STORED_IF_SET if getattr(self, name)}
        if self.label == self.name:
            del stored["label"]
        stored["members"] = list(self.members)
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

    @property
    def apart(self) -> int:
        """How many stand apart. They come last."""
        return sum(axis.stands_apart for axis in self)

    def only(self, chosen: Sequence[bool]) -> "Axes":
        """Keep the `chosen` axes, with their overlaps among themselves."""
        if all(chosen):
            return self
        places = {old: new for new, old in enumerate(compress(range(len(self)), chosen))}
        axes = [
            replace(
                axis, overlaps={places[at]: r for at, r in axis.overlaps.items() if at in places}
            )
            for axis in compress(self, chosen)
        ]
        return replace(self, listed=axes)

    def shown(self) -> "Axes":
        return self.only([not axis.is_dropped for axis in self])

    def weighted(self, places: Iterable[int], weights: Iterable[float]) -> "Axes":
        """Keep only the axes at `places`, and give them new weights."""
        pairs = zip(places, weights, strict=True)
        return replace(self, listed=[replace(self.listed[at], weight=w) for at, w in pairs])


def id_in(typed: str) -> str:
    """Give the id of a reference such as `war · state · world @3f9a2c1b`, or "" for other text."""
    match = _REFERENCE.fullmatch(typed.strip())
    return match[1] if match else ""


def is_whole_label(typed: str) -> bool:
    """Tell whether this can only be a theme, and no word: a reference, or a label of several."""
    return BETWEEN.strip() in typed.split() or bool(id_in(typed))


def _short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def label_of(words: Iterable[str]) -> str:
    """The words' lemmas, without their classes."""
    return BETWEEN.join(word[:-2].replace("_", " ") for word in words)
