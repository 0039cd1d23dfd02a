"""The config's studies. The settings of each are the parameters of its question."""

import os
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.table import QUESTIONS, find_question
from wordaxes.analysis.questions.value_types import TEXT, TYPES
from wordaxes.corpus.text.records import MAX_RECORD_CHARACTERS
from wordaxes.corpus.tokens.encodings import AUTO
from wordaxes.corpus.tokens.opening import read_whole
from wordaxes.errors import InputError
from wordaxes.workflow.settings.checks import check_model, existing
from wordaxes.workflow.settings.plan import Plan
from wordaxes.workflow.settings.schema import Schema, SettingError, dotted, tidy, validate


class Study(NamedTuple):
    # A second model is among its arguments by its name.
    question: Question[Any]
    # The model that it names, if any.
    model: str | None
    note: str

    @property
    def arguments(self) -> dict[str, object]:
        return self.question.arguments() | {"top": self.question.top}

    @property
    def compared(self) -> str | None:
        """The name of the model that it compares with."""
        return next((getattr(self.question, name) for name in self.question.model_settings()), None)


def schema_of(query: str) -> Schema:
    parameters = find_question(query).parameters("study")
    settings = {"query": TEXT, "model": TEXT, "top": TYPES["number"].schema}
    settings["note"] = {"type": "string"}
    for one in parameters:
        settings[one.name] = {"enum": one.choices} if one.choices else one.type.schema
    needed = [one.name for one in parameters if one.is_needed]
    return {"properties": settings, "required": needed, "additionalProperties": False}


def read_study(name: str, settings: Mapping[str, Any], folder: str = "") -> Study:
    """Check a study's settings, and read any text that it names, starting from `folder`."""
    key, query = ("studies", name), settings["query"].lower()
    if query not in QUESTIONS:
        known = ", ".join(QUESTIONS)
        message = f"studies.{name}.query is {query}, which is no study.\nUse one of {known}."
        raise SettingError((*key, "query"), message)
    arguments = tidy(dict(settings), schema := schema_of(query))
    validate(arguments, schema, key)
    kind = find_question(arguments.pop("query").lower())
    model, note = arguments.pop("model", None), arguments.pop("note", "")
    for one in kind.parameters("study"):
        if one.type.is_in_file:
            file = os.path.join(folder, os.path.expanduser(arguments[one.name]))
            arguments[one.name] = _text_of((*key, one.name), file)
    arguments.setdefault("top", kind.asking(**arguments).usual_top("study"))
    return Study(kind.asking(**arguments), model, note)


def planned_study(name: str, plan: Plan, own_names: Collection[str], folder: str = "") -> Study:
    """Read a study, and give it the first model if it needs one and names none.

    `own_names` are those that the user has given to themes.
    """
    study = read_study(name, plan.studies[name], folder)
    if study.model is None and study.question.wants_model(own_names):
        if not plan.models:
            message = f"studies.{name} has no model.\nName one there, or in models."
            raise SettingError(("studies", name), message)
        study = study._replace(model=plan.models[0])
    return study


def check_models_of(name: str, study: Study, plan: Plan) -> None:
    """Refuse a model that no run can build. A subset's is named as in `early/SD-themes300`."""
    named = {"model": study.model} | dict.fromkeys(study.question.model_settings(), study.compared)
    for setting, model in named.items():
        key, (subset, _, bare) = ("studies", name, setting), (model or "").rpartition("/")
        if subset and subset not in plan.corpus.subsets:
            cause = f"{dotted(key)} has {model}, but corpus.subsets has no {subset}."
            raise SettingError(key, f"{cause}\nAdd the subset, or name a model as in SD-themes300.")
        if model is not None:
            check_model(key, bare, plan)


def _text_of(key: tuple[str, ...], file: str) -> str:
    try:
        return read_whole(existing(key, file), AUTO, MAX_RECORD_CHARACTERS, "its encoding")
    except InputError as error:
        raise SettingError(key, str(error)) from None
