"""A page's arguments, from an address and as one."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from wordaxes.analysis.questions.question import Parameter, Question
from wordaxes.analysis.search.collection import conditions_of
from wordaxes.errors import InputError, excerpt

Query = MultiDict[str, str]
_OF_EVERY_PAGE = {"model", "top", "count", "table", "go", "study", "token"}
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


def address(path: str, arguments: Mapping[str, Any]) -> str:
    """A part is spelled as in `a.year=1945..1975&a.speaker=Ford&a.speaker=Carter`."""
    query = urlencode(list(_pairs(arguments)), safe="/:,")
    return f"/{path}?{query}" if query else f"/{path}"


def listed_as_typed(kind: type[Question[Any]] | None, arguments: dict[str, Any]) -> dict[str, Any]:
    """A comma keeps a list's only term from being read as several words."""
    for one in kind.parameters() if kind else ():
        words = arguments.get(one.name)
        if one.type == "words" and isinstance(words, list) and len(words) == 1 and " " in words[0]:
            arguments = arguments | {one.name: f"{words[0]},"}
    return arguments


def part_as_written(part: Mapping[str, list[str]]) -> dict[str, str | list[str]]:
    """In a config or a program, a field's only value needs no list."""
    return {field: values[0] if len(values) == 1 else values for field, values in part.items()}


def as_word(answer: bool) -> str:
    return "yes" if answer else "no"


def _pairs(arguments: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in arguments.items():
        if isinstance(value, Mapping):
            yield from _pairs({f"{name}.{field}": own for field, own in value.items()})
        elif isinstance(value, list):
            yield from ((name, item) for item in value)
        elif isinstance(value, bool):
            yield name, as_word(value)
        elif value is not None:
            yield name, value


def read_arguments(kind: type[Question[Any]], query: Query) -> dict[str, Any]:
    """What is not given is None. A name that means nothing is refused, since a part that was
    silently dropped would give a wrong answer."""
    parameters = kind.parameters()
    names = {one.name for one in parameters} | _OF_EVERY_PAGE
    parts = {one.name for one in parameters if one.type == "part"}
    for name in query:
        if name not in names and re.sub(r"(-from|-to)?\..*", "", name, flags=re.S) not in parts:
            raise InputError(f"This page takes no {excerpt(name)}.\nUse its form.")
    return {one.name: _read(one, query) for one in parameters}


def _read(parameter: Parameter, query: Query) -> Any:
    typed = [text for text in query.getlist(parameter.name) if text.strip()]
    if parameter.type == "part":
        return _part(parameter.name, query) or None
    if parameter.type == "words" or (parameter.type == "word or words" and len(typed) > 1):
        return words_in(typed) or None
    if parameter.type in ("axes", "fields", "queries"):
        return typed or None
    if typed and parameter.type == "yes or no":
        if (word := typed[0].strip().lower()) not in _ANSWERS:
            raise InputError(f"{parameter.label} is {excerpt(word)}.\nGive yes or no.")
        return _ANSWERS[word]
    if typed and parameter.type in ("number", "count"):
        return whole_number(parameter.label or parameter.name, typed[0])
    return next(iter(typed), None)


def words_in(typed: list[str]) -> list[str]:
    """They are parted by commas, or if one text has none, by spaces."""
    lists = (text.split("," if "," in text or len(typed) > 1 else None) for text in typed)
    return [word.strip() for words in lists for word in words if word.strip()]


def _part(name: str, query: Query) -> dict[str, list[str]]:
    """The form gives a range as `a-from.year` and `a-to.year`. `a=year=1945` is as in a command."""
    fields: dict[str, list[str]] = {}
    for typed in filter(None, query.getlist(name)):
        fields |= conditions_of(typed)
    for key, values in query.lists():
        prefix, dot, field = key.partition(".")
        if dot and prefix == name and any(values):
            fields[field] = [*fields.get(field, []), *filter(None, values)]
        elif dot and prefix in (f"{name}-from", f"{name}-to"):
            span = "..".join(query.get(f"{name}-{end}.{field}", "") for end in ("from", "to"))
            if span not in ("..", *fields.get(field, [])):
                fields[field] = [*fields.get(field, []), span]
    return fields


def whole_number(label: str, typed: str) -> int:
    if not re.fullmatch(r"\s*0*[1-9][0-9]{0,8}\s*", typed):
        raise InputError(f"{label} is {excerpt(typed)}.\nGive a whole number from 1.")
    return int(typed)
