"""Find an axis as a user names it. Pages, commands, studies and the config all go by this."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from wordaxes.axes import BETWEEN, Axis, id_in, label_of
from wordaxes.corpus.vocabulary.lexicon import STRAY, Lexicon, known_readings
from wordaxes.corpus.vocabulary.words import normalise
from wordaxes.errors import InputError, excerpt

_SEPARATORS = re.compile(rf"[_,{BETWEEN.strip()}]+")
# For what a user typed, the reference of the theme that it named then.
Pins = Mapping[str, str]
NO_PINS: Pins = {}
# Among a study's pins, this stands before a name that the user gave, which needs no `theme:`.
OWN_NAME = "name:"


class LostTheme(InputError):
    """A name or a reference is that of a theme which the model no longer has."""

    def __init__(self, typed: str, reference: str = "") -> None:
        label = (reference or typed).rpartition(" @")[0] or reference
        what = f"{excerpt(typed)} stands for the theme {label}, which" if reference else ""
        super().__init__(
            f"{what or f'The theme {label}'} is gone: it was dropped, merged, or the themes were "
            "found afresh.\nTake that change back, or choose a present theme by its label."
        )


def find_axis_in(
    axes: Sequence[Axis], lexicon: Lexicon, typed: str, pins: Pins = NO_PINS
) -> int | None:
    """Find the place of the axis that a reference, a label, a name or a member stands for.

    What once named a theme, by the `pins`, goes on doing so, and never follows its word elsewhere.
    """
    if (place := find_label(axes, typed)) is not None or id_in(typed):
        return place
    if typed in pins:
        return find_label(axes, pins[typed])
    claim = find_membership(axes, lexicon, typed)
    return claim[1] if claim else None


def find_label(axes: Sequence[Axis], typed: str) -> int | None:
    """Find an axis by its reference, name or label, in any letter case. Commas may part its words.

    A theme that was renamed still answers to the label that it was found with.
    """
    if wanted := id_in(typed):
        return next((place for place, axis in enumerate(axes) if axis.id == wanted), None)
    for spell in (str, normalise, lambda text: _SEPARATORS.split(normalise(text))):
        sought = spell(typed)
        for place, axis in enumerate(axes):
            if sought in (spell(axis.name), spell(axis.label)):
                return place
    return next((place for place, axis in enumerate(axes) if _was_found_as(axis, typed)), None)


def find_membership(axes: Sequence[Axis], lexicon: Lexicon, typed: str) -> tuple[int, int] | None:
    """Find the row of a typed word, and the place of the axis that it best stands for.

    Of a word's readings, one that names or labels an axis wins, and then one that is a member.
    """
    rows, claims = known_readings(lexicon, typed), {}
    for row in rows:
        if (place := _axis_of_member(axes, word := lexicon.words[row])) is None:
            continue
        axis = axes[place]
        is_shown = word in islice(axis.members, len(axis.first_label.split(BETWEEN)))
        if is_shown or STRAY * lexicon.frequencies[row] >= lexicon.frequencies[rows[0]]:
            claims[row, place] = axis.name == word, is_shown
    return max(claims, key=claims.__getitem__, default=None)


def _was_found_as(axis: Axis, typed: str) -> bool:
    labels = (_SEPARATORS.split(normalise(label)) for label in (axis.found_as, typed))
    return BETWEEN in axis.found_as and next(labels) == next(labels)


def _axis_of_member(axes: Sequence[Axis], word: str) -> int | None:
    """Find the axis that a word names, or else labels, or else weighs most in.

    A theme that the user has added takes no word from the theme that it stood for before.
    """
    lemma = label_of([word])
    claims = {
        place: (
            axis.name == word,
            not axis.stands_apart,
            lemma in axis.first_label.split(BETWEEN),
            axis.members[word],
        )
        for place, axis in enumerate(axes)
        if word in axis.members
    }
    return max(claims, key=claims.__getitem__, default=None)
