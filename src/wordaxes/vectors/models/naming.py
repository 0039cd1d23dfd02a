"""Find an axis as a user names it, and give it the user's own label."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from wordaxes.axes import BETWEEN, Axis, label_of
from wordaxes.corpus.vocabulary.words import WordIndex, normalise
from wordaxes.errors import InputError, excerpt
from wordaxes.progress import log

_SEPARATORS = re.compile(rf"[_,{BETWEEN.strip()}]+")


def find_label(axes: Sequence[Axis], typed: str) -> int | None:
    """Find an axis by its name or label, in any letter case. Commas may part its words."""
    for spell in (str, normalise, lambda text: _SEPARATORS.split(normalise(text))):
        for place, axis in enumerate(axes):
            if spell(typed) in (spell(axis.name), spell(axis.label)):
                return place
    return None


def find_member(axes: Sequence[Axis], word: str) -> int | None:
    """Find the axis that a word names, or else labels, or else weighs most in."""
    claims = {
        at: (axis.name == word, label_of([word]) in axis.label.split(BETWEEN), axis.members[word])
        for at, axis in enumerate(axes)
        if word in axis.members
    }
    return max(claims, key=claims.__getitem__, default=None)


def renamed(
    axes: Sequence[Axis], rename: Mapping[str, str], words: Sequence[str], model: str
) -> list[Axis]:
    """`rename` has a new label for an axis's label or member. A name that is a word stays."""
    labelled, index = list(axes), WordIndex(words if rename else [])
    asked: dict[int, str] = {}
    for typed, label in rename.items():
        place = find_label(axes, typed)
        if place is None and (row := index.find(typed)) is not None:
            place = find_member(axes, words[row])
        if place is None and find_label(axes, label) is not None:
            # It was renamed in the model that these axes come from.
            continue
        if place is None:
            log.warning("axes.rename has %s, which is no axis in %s.", excerpt(typed), model)
            continue
        axis = axes[place]
        if asked.setdefault(place, typed) != typed:
            raise InputError(
                f"axes.rename has {excerpt(asked[place])} and {excerpt(typed)}, which in {model} "
                f"are both the axis {axis.label}.\nRemove one of them."
            )
        name = axis.name if axis.name in axis.members else label
        labelled[place] = replace(axis, name=name, label=label)
    for place in asked:
        others = labelled[:place] + labelled[place + 1 :]
        if find_label(others, label := labelled[place].label) is not None:
            cause = f"axes.rename gives two axes of {model} the label {excerpt(label)}."
            raise InputError(f"{cause}\nChoose another for one of them.")
    return labelled
