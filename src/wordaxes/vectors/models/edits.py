"""What a user does to themes: merging, dropping and renaming. Each changes no other theme."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from wordaxes.axes import Axis, id_in
from wordaxes.errors import InputError, excerpt
from wordaxes.progress import log
from wordaxes.vectors.models.naming import Pins, find_axis_in, find_label

if TYPE_CHECKING:
    from wordaxes.corpus.vocabulary.lexicon import Lexicon


@dataclass(frozen=True)
class ThemeEdits:
    """A theme is named as in `find_axis_in`, or by the name that `rename` gives it."""

    merge: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    drop: tuple[str, ...] = ()
    rename: Mapping[str, str] = field(default_factory=dict)

    @property
    def themes_named(self) -> list[str]:
        merged = (theme for themes in self.merge.values() for theme in themes)
        return [*merged, *self.drop, *self.rename]

    def without(self, themes: Collection[str]) -> ThemeEdits:
        """Leave out the edits that are about these themes."""
        return ThemeEdits(
            {label: parts for label, parts in self.merge.items() if not set(parts) & set(themes)},
            tuple(theme for theme in self.drop if theme not in themes),
            {theme: label for theme, label in self.rename.items() if theme not in themes},
        )

    def before_renaming(self) -> ThemeEdits:
        """Give the edits that need counting, in terms that no later name changes."""
        original = {label: typed for typed, label in self.rename.items()}

        def unnamed(themes: Sequence[str]) -> tuple[str, ...]:
            return tuple(original.get(theme, theme) for theme in themes)

        return ThemeEdits({n: unnamed(own) for n, own in self.merge.items()}, unnamed(self.drop))


class Renamed(NamedTuple):
    axes: list[Axis]
    # The names whose themes are gone, each with the theme as it was named.
    lost_names: dict[str, str]


def with_merged(
    axes: Sequence[Axis], edits: ThemeEdits, lexicon: Lexicon, pins: Pins
) -> list[Axis]:
    """Add a theme for each merger, in which a word weighs what it did in all of its parts."""
    listed = list(axes)
    for label, themes in edits.merge.items():
        places = {_find("merge", theme, listed, lexicon, pins) for theme in themes}
        if None in places:
            continue
        parts, members = [axis for place, axis in enumerate(listed) if place in places], {}
        # The parts' most telling members come first, by turns.
        ranked = sorted((rank, word) for part in parts for rank, word in enumerate(part.members))
        for _, word in ranked:
            members[word] = round(min(sum(part.members.get(word, 0) for part in parts), 1), 3)
        listed.append(Axis.of_user(label, members))
    return listed


def with_dropped(
    axes: Sequence[Axis], edits: ThemeEdits, lexicon: Lexicon, pins: Pins
) -> list[Axis]:
    """Mark the themes that are dropped, and those that have gone into a merger."""
    places = {_find("drop", theme, axes, lexicon, pins) for theme in edits.drop}
    for label, themes in edits.merge.items():
        if any(axis.id == Axis.of_user(label, {}).id for axis in axes):
            places |= {find_axis_in(axes, lexicon, theme, pins) for theme in themes}
    marked = [replace(a, is_dropped=True) if at in places else a for at, a in enumerate(axes)]
    if all(axis.is_dropped for axis in marked):
        raise InputError("axes.drop leaves no theme.\nDrop fewer.")
    return marked


def renamed(
    axes: Sequence[Axis], rename: Mapping[str, str], lexicon: Lexicon, pins: Pins, model: str
) -> Renamed:
    """Give axes the user's labels. An axis that is named by a word keeps that as its name."""
    labelled, asked, lost = list(axes), dict[int, str](), {}
    for typed, label in rename.items():
        place = find_axis_in(axes, lexicon, typed, pins)
        if place is None and any(axis.is_named_by_user and axis.label == label for axis in axes):
            # The model that these axes come from has the name already.
            continue
        if place is None:
            _warn_of_lost("rename", typed, pins, model, f" No theme is called {label}.")
        if place is None or axes[place].is_dropped:
            lost[label] = pins.get(typed, typed)
            continue
        axis = axes[place]
        if asked.setdefault(place, typed) != typed:
            raise InputError(
                f"axes.rename has {excerpt(asked[place])} and {excerpt(typed)}, which in {model} "
                f"are both the axis {axis.label}.\nRemove one of them."
            )
        name = axis.name if axis.name in axis.members else label
        labelled[place] = replace(axis, name=name, label=label, found_as=axis.first_label)
    for place in asked:
        others = [a for at, a in enumerate(labelled) if at != place and not a.is_dropped]
        if find_label(others, label := labelled[place].label) is not None:
            cause = f"axes.rename gives two axes of {model} the label {excerpt(label)}."
            raise InputError(f"{cause}\nChoose another for one of them.")
    shown = {axis.label for axis in labelled if not axis.is_dropped}
    lost |= {a.label: a.reference for a in labelled if a.is_dropped and a.is_named_by_user}
    return Renamed(labelled, {label: lost[label] for label in lost if label not in shown})


def _find(
    setting: str, typed: str, axes: Sequence[Axis], lexicon: Lexicon, pins: Pins
) -> int | None:
    if (place := find_axis_in(axes, lexicon, typed, pins)) is None:
        _warn_of_lost(setting, typed, pins)
    return place


def _warn_of_lost(
    setting: str, typed: str, pins: Pins, model: str = "the model", outcome: str = ""
) -> None:
    if id_in(reference := pins.get(typed, typed)):
        gone = f"the theme {reference.rpartition(' @')[0]}, which is gone from {model}"
        advice = "To mean one of the present themes, choose it anew, by its whole label."
        log.warning("axes.%s is about %s.%s %s", setting, gone, outcome, advice)
    else:
        log.warning("axes.%s has %s, which is no axis in %s.", setting, excerpt(typed), model)
