"""A saved question stays on the themes that it was saved on."""

from typing import Any

from wordaxes.analysis.measures.vectors import find_axis
from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.axes import id_in
from wordaxes.vectors.models.naming import OWN_NAME, Pins, find_axis_in


def with_references(question: Question[Any], subject: Subject) -> Question[Any]:
    """Name each of a question's themes by its reference, which no later name or run changes."""
    if (model := subject.stored) is None:
        return question

    def reference(typed: str) -> str:
        axis = model.axes[find_axis(model, typed)]
        return axis.reference if model.has_members else axis.name

    return question.with_themes(reference, model.own_names)


def on_its_themes(question: Question[Any], subject: Subject, pins: Pins) -> Question[Any]:
    """Name a saved question's themes as they are called now, or refuse it if one is gone."""
    if (model := subject.stored) is None:
        return question

    # A name that a theme once had would now be read as a word.
    former = {key.removeprefix(OWN_NAME) for key in pins if key.startswith(OWN_NAME)}
    references = {key.removeprefix(OWN_NAME): reference for key, reference in pins.items()}

    def present_name(typed: str) -> str:
        column = find_axis(model, typed, references)
        is_stale = id_in(typed) or (typed in former and typed not in model.own_names)
        is_clear = not is_stale and find_axis_in(model.axes, model, typed) == column
        return typed if is_clear else model.axes[column].name

    return question.with_themes(present_name, model.own_names | former)
