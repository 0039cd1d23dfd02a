"""The config's studies. The settings of each are the parameters of its question."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.table import QUESTIONS, find_question
from wordaxes.workflow.settings.checks import check_model, existing
from wordaxes.workflow.settings.config import Config
from wordaxes.workflow.settings.schema import SettingError, dotted, tidy, validate

_TEXT = {"type": "string", "minLength": 1}
_TEXTS = {"type": "array", "minItems": 1, "items": _TEXT}
_NOTE = {"type": "string"}
_NUMBER = {"type": "integer", "minimum": 1, "maximum": 999_999_999}
_PART = {"title": "a part, such as {year: 1945..1975}", "type": "object", "minProperties": 1}
# The schema of each type of parameter that is not one text.
_SCHEMAS: dict[str, dict[str, Any]] = {
    "words": _TEXTS,
    "axes": _TEXTS,
    "fields": _TEXTS,
    "queries": _TEXTS,
    "word or words": {"title": "a word or a list of words", "type": ["string", "array"]},
    "period": {
        "title": "a field, a number of years or a list of years",
        "type": ["string", "array"],
    },
    "number": _NUMBER,
    "count": _NUMBER,
    "yes or no": {"type": "boolean"},
    "part": _PART | {"propertyNames": _TEXT, "additionalProperties": _TEXTS},
}


class Study(NamedTuple):
    kind: type[Question[Any]]
    # A second model is among them by its name.
    arguments: Config
    model: str | None
    note: str


def schema_of(query: str) -> dict[str, Any]:
    parameters = find_question(query).parameters("study")
    settings = {"query": _TEXT, "model": _TEXT, "top": _SCHEMAS["number"], "note": _NOTE}
    for one in parameters:
        settings[one.name] = {"enum": one.choices} if one.choices else _SCHEMAS.get(one.type, _TEXT)
    needed = [one.name for one in parameters if one.is_needed]
    return {"properties": settings, "required": needed, "additionalProperties": False}


def checked(config: Config) -> dict[str, Config]:
    """Each study's `query`, `arguments`, `model`, `compared` model, `note`, and what it `asks`."""
    return {name: _checked(name, study, config) for name, study in config["studies"].items()}


def _text_of(key: tuple[str, ...], file: str) -> str:
    try:
        return Path(existing(key, file)).read_text(encoding="utf-8")
    except UnicodeError:
        raise SettingError(key, f"{file} is not UTF-8 text.\nSave it as that.") from None


def read_study(name: str, study: Config, folder: str = "") -> Study:
    """A text that it names is read from `folder`, or else from the working directory."""
    key, query = ("studies", name), study["query"].lower()
    if query not in QUESTIONS:
        known = ", ".join(QUESTIONS)
        message = f"studies.{name}.query is {query}, which is no study.\nUse one of {known}."
        raise SettingError((*key, "query"), message)
    arguments = tidy(study, schema := schema_of(query))
    validate(arguments, schema, key)
    kind = find_question(arguments.pop("query").lower())
    model, note = arguments.pop("model", None), arguments.pop("note", "")
    for one in kind.parameters("study"):
        if one.type == "text":
            file = os.path.join(folder, os.path.expanduser(arguments[one.name]))
            arguments[one.name] = _text_of((*key, one.name), file)
    arguments.setdefault("top", kind(**arguments).usual_top("study"))
    return Study(kind, arguments, model, note)


def model_of(name: str, study: Study, config: Config) -> str | None:
    """The one that it names, or else the first, if it needs any."""
    axes = config["axes"]
    labels = [*axes["define"], *axes["rename"].values()]
    if study.model is not None or not study.kind(**study.arguments).wants_model(labels):
        return study.model
    if not config["models"]:
        message = f"studies.{name} has no model.\nName one there, or in models."
        raise SettingError(("studies", name), message)
    return config["models"][0]


def _checked(name: str, settings: Config, config: Config) -> Config:
    study = read_study(name, settings)
    models = {"model": model_of(name, study, config)}
    compared = study.kind.model_settings()
    models |= {setting: study.arguments[setting] for setting in compared}
    for setting, model in models.items():
        if model is not None:
            _check_scoped(("studies", name, setting), model, config)
    return {
        "model": models["model"],
        "compared": models[compared[0]] if compared else None,
        "query": study.kind.name(),
        "arguments": study.arguments,
        "note": study.note,
        "asks": str(study.kind(**study.arguments)),
    }


def _check_scoped(key: tuple[str, ...], model: str, config: Config) -> None:
    """A subset's model is named as in `early/SD-themes300`."""
    subset, _, name = model.rpartition("/")
    if subset and subset not in config["corpus"]["subsets"]:
        cause = f"{dotted(key)} has {model}, but corpus.subsets has no {subset}."
        raise SettingError(key, f"{cause}\nAdd the subset, or name a model as in SD-themes300.")
    check_model(key, name, config)
