"""The config's studies. The settings of each are the parameters of its question."""

from pathlib import Path
from typing import Any

from wordaxes.analysis.questions.table import QUESTIONS, find_question
from wordaxes.workflow.settings.checks import check_model, existing
from wordaxes.workflow.settings.config import Config
from wordaxes.workflow.settings.schema import SettingError, tidy, validate

_TEXT = {"type": "string", "minLength": 1}
_TEXTS = {"type": "array", "minItems": 1, "items": _TEXT}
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
    "part": _PART | {"propertyNames": _TEXT, "additionalProperties": _TEXTS},
}


def schema_of(query: str) -> dict[str, Any]:
    parameters = find_question(query).parameters("study")
    settings = {"query": _TEXT, "model": _TEXT, "top": _SCHEMAS["number"]}
    for one in parameters:
        settings[one.name] = {"enum": one.choices} if one.choices else _SCHEMAS.get(one.type, _TEXT)
    needed = [one.name for one in parameters if one.is_needed]
    return {"properties": settings, "required": needed, "additionalProperties": False}


def checked(config: Config) -> dict[str, Config]:
    """Each study's `query`, its `arguments`, any `model`, and in words what it `asks`."""
    return {name: _checked(name, study, config) for name, study in config["studies"].items()}


def _text_of(key: tuple[str, ...], file: str) -> str:
    try:
        return Path(existing(key, file)).read_text(encoding="utf-8")
    except UnicodeError:
        raise SettingError(key, f"{file} is not UTF-8 text.\nSave it as that.") from None


def _checked(name: str, study: Config, config: Config) -> Config:
    key, query = ("studies", name), study["query"].lower()
    if query not in QUESTIONS or "study" not in find_question(query).offered:
        known = ", ".join(other for other in QUESTIONS if "study" in find_question(other).offered)
        message = f"studies.{name}.query is {query}, which is no study.\nUse one of {known}."
        raise SettingError((*key, "query"), message)
    arguments = tidy(study, schema := schema_of(query))
    validate(arguments, schema, key)
    kind, model = find_question(arguments.pop("query").lower()), arguments.pop("model", None)
    for one in kind.parameters("study"):
        if one.type == "text":
            arguments[one.name] = _text_of((*key, one.name), arguments[one.name])
    question, axes = kind(**arguments), config["axes"]
    if model is None and question.wants_model([*axes["define"], *axes["rename"].values()]):
        if not config["models"]:
            raise SettingError(key, f"studies.{name} has no model.\nName one there, or in models.")
        model = config["models"][0]
    if model is not None:
        check_model((*key, "model"), model, config)
    arguments.setdefault("top", question.usual_top("study"))
    return {"model": model, "query": query, "arguments": arguments, "asks": str(question)}
