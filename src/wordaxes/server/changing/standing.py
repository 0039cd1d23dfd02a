"""The edits of themes and words that a config holds, each in a sentence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordaxes.axes import id_in
from wordaxes.errors import listed
from wordaxes.vectors.models.naming import Pins, find_axis_in
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.workflow.settings.plan import AUTO, Plan
from wordaxes.workflow.settings.resolving import plan_of


class StandingEdit(NamedTuple):
    setting: str
    entries: Sequence[str]
    said: str


def standing_edits(plan: Plan, model: StoredModel | None, pins: Pins) -> Iterator[StandingEdit]:
    axes, vocabulary = plan.axes, plan.vocabulary

    def theme(typed: str) -> str:
        place = find_axis_in(model.all_axes, model, typed, pins) if model else None
        if model and place is not None:
            return model.all_axes[place].first_label
        reference = pins.get(typed, typed)
        label = reference.rpartition(" @")[0] if id_in(reference) else typed
        return f"{label}, which is no longer among the themes," if model else label

    def some(words: Sequence[str]) -> str:
        return ", ".join(listed(words, 10))

    for typed, label in axes.rename.items():
        yield StandingEdit("axes.rename", [typed], f"{theme(typed)} is called {label}.")
    for label, words in axes.define.items():
        yield StandingEdit("axes.define", [label], f"{label} is a theme of {some(words)}.")
    for label, parts in axes.merge.items():
        joined = " and ".join(map(theme, parts))
        yield StandingEdit("axes.merge", [label], f"{joined} are one theme, {label}.")
    for typed in axes.edits.drop:
        yield StandingEdit("axes.drop", [typed], f"{theme(typed)} is dropped.")
    if dropped := axes.dropped_words:
        yield StandingEdit("axes.drop", dropped, f"No theme has {some(dropped)}.")
    for old, new in vocabulary.lemmas.items():
        yield StandingEdit("vocabulary.lemmas", [old], f"{old} counts as {new}.")
    if AUTO in vocabulary.phrases:
        yield StandingEdit("vocabulary.phrases", [AUTO], "The corpus's own terms are found.")
    for word in vocabulary.exclude:
        if word not in plan_of({}).vocabulary.exclude:
            yield StandingEdit("vocabulary.exclude", [word], f"{word} is no entry.")
