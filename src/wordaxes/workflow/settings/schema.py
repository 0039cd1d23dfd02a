"""Hold the settings to their schema, and say in plain words what is wrong with them."""

import difflib
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from wordaxes.errors import InputError

Schema = Mapping[str, Any]
Key = tuple[Any, ...]

_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "array": "a list, such as [a, b]",
    "object": "a group of `name: value` settings",
}
_BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "above",
    "exclusiveMaximum": "below",
}


class SettingError(InputError):
    """A fault in one setting. The caller knows which file and line that is."""

    def __init__(self, key: Sequence[Any], message: str) -> None:
        super().__init__(message)
        self.key = tuple(key)


def dotted(key: Sequence[Any]) -> str:
    return ".".join(str(part) for part in key if type(part) is not int)


def tidy(value: Any, schema: Schema) -> Any:
    """Read what is unambiguous as it was meant: `1e-4`, `sd`, or one item in place of a list.

    Numbers get the schema's type, so that writing 1.0 for 1 reruns nothing.
    """
    types = _types(schema)
    if isinstance(value, str):
        for choice in [*schema.get("enum", ()), *schema.get("if", {}).values()]:
            if value.lower() == str(choice).lower():
                return choice
    if "items" in schema:
        items = value if isinstance(value, list) else [value]
        return [tidy(item, schema["items"]) for item in items]
    if isinstance(value, dict):
        # A null empties a list or removes an entry, unless the name is unknown, to be refused.
        entries = ((name, inner, _child(schema, name)) for name, inner in value.items())
        entries = ((n, [] if v is None and _may_be_empty(of) else v, of) for n, v, of in entries)
        return {name: tidy(inner, of) for name, inner, of in entries if inner is not None or not of}
    if type(value) in (str, int, float) and ("integer" in types or "number" in types):
        with suppress(ValueError, OverflowError):
            number = float(int(value, 0) if str(value).startswith(("0x", "0b")) else value)
            if math.isfinite(number):
                return int(number) if "integer" in types and number.is_integer() else number
        return str(value)
    if isinstance(value, str) and "boolean" in types:
        return {"true": True, "false": False}.get(value.lower(), value)
    return str(value) if type(value) in (int, date) and "string" in types else value


def validate(config: Mapping[str, Any], schema: Schema, under: Key = ()) -> None:
    """`under` is the key of the `config`, if that is only a part of the settings."""
    errors = list(Draft202012Validator(schema).iter_errors(config))
    if errors:
        # A misspelt key also makes the right one missing, and is the fault to name.
        first = min(errors, key=lambda error: error.validator != "additionalProperties")
        raise _explain(first, schema, under)


def filled(
    config: Mapping[str, Any], schema: Schema, defaults: Mapping[str, Any]
) -> dict[str, Any]:
    """Put back the settings that a null removed: a table as empty, and any other as by default."""
    settings = dict(config)
    for name, default in defaults.items():
        part = schema["properties"][name]
        if "properties" in part and "propertyNames" not in part:
            settings[name] = filled(config.get(name, {}), part, default)
        else:
            settings.setdefault(name, {} if isinstance(default, dict) else default)
    return settings


def _may_be_empty(schema: Schema) -> bool:
    return "items" in schema and not schema.get("minItems")


def settings_of(schema: Schema, key: Key = ()) -> Iterator[tuple[Key, Schema]]:
    """Every setting that has a fixed name, with its part of the schema."""
    for name, part in schema.get("properties", {}).items():
        yield (*key, name), part
        yield from settings_of(part, (*key, name))


def _types(schema: Schema) -> list[str]:
    types = schema.get("type", [])
    return [types] if isinstance(types, str) else types


def _child(schema: Schema, name: Any) -> Schema:
    return schema.get("properties", {}).get(name) or schema.get("additionalProperties") or {}


def _explain(error: ValidationError, root: Schema, under: Key) -> SettingError:
    key = (*under, *error.absolute_path)
    value: Any = error.instance
    schema: Any = error.schema
    rule, limit = str(error.validator), schema[error.validator]
    if rule == "additionalProperties":
        unknown = next(name for name in value if name not in schema["properties"])
        return _unknown((*key, unknown), list(schema["properties"]), root)
    if rule == "required":
        key = (*key, next(name for name in limit if name not in value))
        advice = "Give it one. In a file of your own, leave out the line to keep the default."
        return SettingError(key, f"{dotted(key)} has no value, and needs one.\n{advice}")
    if rule in ("minItems", "minProperties", "minLength"):
        least = (
            "is empty.\nGive it at least one entry" if limit == 1 else "is too short.\nGive it two"
        )
        return SettingError(key, f"{dotted(key)} {least}.")
    if rule == "uniqueItems":
        return SettingError(key, f"{dotted(key)} has an entry twice.\nRemove one of them.")
    if rule == "enum":
        wanted = "one of " + ", ".join(
            str(choice).lower() if type(choice) is bool else choice for choice in limit
        )
    elif rule in _BOUNDS:
        wanted = f"{_BOUNDS[rule]} {limit:,}"
    else:
        wanted = schema.get("title") or " or ".join(_TYPES[name] for name in _types(schema))
    is_name = "propertyNames" in error.absolute_schema_path
    verb = "has the entry" if is_name or (key and type(key[-1]) is int) else "is"
    quotes = rule == "type" and limit == "string" and not isinstance(value, dict | list)
    advice = "Put it in quotes." if quotes else "docs/settings.md describes it."
    shown = json.dumps(value, default=str, ensure_ascii=False)[:80]
    message = f"{dotted(key)} {verb} {shown}, but that must be {wanted}.\n{advice}"
    return SettingError((*key, value) if is_name else key, message)


def _unknown(key: Key, siblings: list[str], root: Schema) -> SettingError:
    name = str(key[-1]).lower()
    elsewhere = [known for known, _ in settings_of(root) if name in (known[-1], dotted(known))]
    near = difflib.get_close_matches(name, siblings, n=1, cutoff=0.7)
    if elsewhere and name not in siblings:
        *groups, last = elsewhere[0]
        nested = "".join(f"{group}: {{" for group in groups) + f"{last}: …" + "}" * len(groups)
        advice = f"Did you mean {dotted(elsewhere[0])}? It is written {nested}."
    elif near:
        advice = f"Did you mean {dotted((*key[:-1], near[0]))}?"
    else:
        advice = f"The settings there are {', '.join(siblings)}."
    return SettingError(key, f"{dotted(key) or key[-1]} is not a setting.\n{advice}")
