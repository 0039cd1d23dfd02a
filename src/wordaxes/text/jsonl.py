"""JSON Lines: an object on each line."""

import json
import re
from collections.abc import Iterator

from wordaxes.corpus.opening import TextFile
from wordaxes.text.records import (
    Broken,
    Fields,
    Record,
    key_of,
    lines_of,
    record_of,
    require_fields,
)

# JSON can spell half of a character, as it does where a tweet was cut inside an emoji.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_NAMES_KEPT = 10_000


def read_jsonl(file: TextFile, fields: Fields) -> Iterator[Record | Broken]:
    """A record may lack a field. A field that every record lacks is a mistake in the settings."""
    wanted = set(map(key_of, fields.text))
    seen: dict[str, None] = {}
    for number, line in lines_of(file):
        if not line.strip():
            continue
        try:
            found = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "too large a value"
            yield Broken(number, f"this is not one whole JSON object ({cause.removesuffix(' at')})")
            continue
        if not isinstance(found, dict):
            yield Broken(number, "this is JSON, but not an object with named fields")
            continue
        if len(seen) < _NAMES_KEPT:
            seen |= dict.fromkeys(found)
        values = {}
        for name, value in found.items():
            text = _prose(value) if key_of(name) in wanted else _label(value)
            if text is None:
                yield Broken(number, f"the field {name} holds neither text nor a list of texts")
                break
            values[_whole(name)] = _whole(text)
        else:
            yield record_of(values, fields, file.path, number)
    if seen:
        require_fields(seen, fields, file.path)


def _prose(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return "\n\n".join(value)
    return None if isinstance(value, list | dict) else _label(value)


def _label(value: object) -> str:
    # Python and pandas write a missing value as NaN, the one value unequal to itself.
    if value is None or value != value:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _whole(text: str) -> str:
    return _HALF_CHARACTER.sub("\ufffd", text)
