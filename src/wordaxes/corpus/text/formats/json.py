"""JSON: an object on each line, or a list of them."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from wordaxes.corpus.text import records
from wordaxes.corpus.text.records import (
    BrokenRecord,
    Fields,
    Format,
    Records,
    key_of,
    lines_of,
    record_of,
)
from wordaxes.corpus.tokens.opening import TextFile, cut_short
from wordaxes.errors import InputError

# JSON can spell half of a character, as it does where a tweet was cut inside an emoji.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_NAMES_KEPT, _DEEPEST = 10_000, 5


def read_jsonl(file: TextFile, fields: Fields) -> Records:
    lines = ((number, _parsed(number, line)) for number, line in lines_of(file) if line.strip())
    return _records(lines, fields, file.path)


def read_json(file: TextFile, fields: Fields) -> Records:
    """A list of objects, which is held whole. An object's number stands for its line."""
    text = file.read(records.MAX_RECORD_CHARACTERS + 1)
    if len(text) > records.MAX_RECORD_CHARACTERS:
        raise InputError(
            f"{file.path} is past the limit of {records.MAX_RECORD_CHARACTERS:,} characters for a "
            "JSON list.\nConvert it to JSON Lines, which has none, as jq -c '.[]' does."
        )
    try:
        content = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise cut_short(file.path, str(error)) from None
    wanted = set(map(key_of, fields.text))
    if isinstance(content, dict) and wanted.isdisjoint(map(key_of, _paths(content))):
        raise InputError(
            f"{file.path} is one JSON value, but neither a list of objects nor one with a field "
            "that corpus.text_fields names.\n"
            "Keep it out of corpus.files, or take its list out, as jq '.items' does."
        )
    objects = content if isinstance(content, list) else [content]
    return _records(enumerate(objects, start=1), fields, file.path)


def _parsed(number: int, line: str) -> object:
    try:
        return json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "too large a value"
        return BrokenRecord(
            number, f"this is not one whole JSON object ({cause.removesuffix(' at')})"
        )


def _records(objects: Iterable[tuple[int, object]], fields: Fields, path: str) -> Records:
    """A record may lack a field. A field that every record lacks is a mistake in the settings."""
    wanted = set(map(key_of, fields.text))
    named = wanted | {key_of(fields.id or "id")}
    seen: dict[str, None] = {}
    for number, record in objects:
        if not isinstance(record, dict):
            unnamed = BrokenRecord(number, "this is JSON, but not an object with named fields")
            yield record if isinstance(record, BrokenRecord) else unnamed
            continue
        if len(seen) < _NAMES_KEPT:
            seen |= dict.fromkeys(_paths(record))
        values = {}
        for name, value in _opened(record, named).items():
            text = _prose(value) if key_of(name) in wanted else _label(value)
            if text is None:
                yield BrokenRecord(
                    number, f"the field {name} holds neither text nor a list of texts"
                )
                break
            values[_whole(name)] = _whole(text)
        else:
            yield record_of(values, fields, path, number)
    if seen:
        records.require_fields(seen, fields, path)


def _paths(record: dict[str, Any], above: str = "") -> Iterator[str]:
    for name, value in record.items():
        yield above + name
        if isinstance(value, dict) and above.count(".") < _DEEPEST:
            yield from _paths(value, f"{above}{name}.")


def _opened(record: dict[str, Any], named: set[str], above: str = "") -> dict[str, Any]:
    """Open the objects that hold a `named` field, as `data` holds `data.text`. Their other
    fields go by their own names, unless an outer one has that."""
    inner: dict[str, Any] = {}
    own = {}
    for name, value in record.items():
        path = above + name
        if isinstance(value, dict) and any(n.startswith(key_of(path) + ".") for n in named):
            inner |= _opened(value, named, path + ".")
        else:
            own[path if key_of(path) in named else name] = value
    return inner | own


def _prose(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n\n".join(value)
    return None if isinstance(value, list | dict) else _label(value)


def _label(value: object) -> str:
    # Python and pandas write a missing value as NaN, the one value unequal to itself.
    if value is None or value != value:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _whole(text: str) -> str:
    return _HALF_CHARACTER.sub("\ufffd", text)


LIST = Format("json", read_json, (".json",), r'\[\s*\{\s*"|\{[ \t]*\n\s*"')
LINES = Format("jsonl", read_jsonl, (".jsonl", ".ndjson"), r'\{\s*"')
