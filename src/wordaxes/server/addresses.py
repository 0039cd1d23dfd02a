"""A page's arguments, from an address and as one."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from wordaxes.analysis.questions.question import Question
from wordaxes.errors import InputError, excerpt
from wordaxes.server.pasted import held, recalled

Query = MultiDict[str, str]
_OF_EVERY_PAGE = {"model", "top", "table", "go", "study", "token"}


def address(path: str, arguments: Mapping[str, object]) -> str:
    """Spell an address, with a part as in `a.year=1945..1975&a.speaker=Ford&a.speaker=Carter`."""
    query = urlencode(list(_pairs(arguments)), safe="/:,")
    return f"/{path}?{query}" if query else f"/{path}"


def for_address(kind: type[Question[Any]] | None, arguments: dict[str, Any]) -> dict[str, Any]:
    """Give a question's arguments as its address has to spell them."""
    return arguments | {
        one.name: (held if one.type.is_in_file else one.type.for_address)(arguments[one.name])
        for one in (kind.parameters() if kind else ())
        if arguments.get(one.name) is not None
    }


def read_arguments(kind: type[Question[Any]], query: Query) -> dict[str, Any]:
    """Read a question's arguments from its address. What is not given is None.

    A name that means nothing is refused, since a part that was dropped would give a wrong answer.
    """
    parameters, texts = kind.parameters(), query.to_dict(flat=False)
    for key in texts.keys() - _OF_EVERY_PAGE:
        if not any(one.type.owns(key, one.name) for one in parameters):
            raise InputError(f"This page takes no {excerpt(key)}.\nUse its form.")
    for name in (one.name for one in parameters if one.type.is_in_file and one.name in texts):
        texts[name] = list(map(recalled, texts[name]))
    return {one.name: one.type.from_address(texts, one.name, one.label) for one in parameters}


def _pairs(arguments: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in arguments.items():
        if isinstance(value, Mapping):
            yield from _pairs({f"{name}.{field}": own for field, own in value.items()})
        elif isinstance(value, list):
            yield from ((name, item) for item in value)
        elif isinstance(value, bool):
            yield name, "yes" if value else "no"
        elif value is not None:
            yield name, value
