"""What RIS and Web of Science share: records of tagged lines, whose text is title and abstract."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wordaxes.corpus.metadata.spellings import plain
from wordaxes.corpus.text import records
from wordaxes.corpus.text.records import BrokenRecord, Record, lines_of
from wordaxes.corpus.tokens.opening import TextFile


def tagged_records(
    file: TextFile, opening: str, parser: Any
) -> Iterator[tuple[int, Mapping[str, Any]] | BrokenRecord]:
    """Each record with its first line. rispy's `parser` would drop one that has no end."""
    first, lines, size = 0, list[str](), 0
    for number, line in lines_of(file):
        if re.match(opening, line):
            if lines:
                yield BrokenRecord(first, "this record has no ER at its end")
            first, lines, size = number, [], 0
        elif not lines or not line.strip():
            continue
        lines.append(re.sub(r"^([A-Z][A-Z0-9])\s+[-–—]\s?", r"\1  - ", line.rstrip("\n")))
        if (size := size + len(line)) > records.MAX_RECORD_CHARACTERS:
            raise records.too_long(file.path, first)
        if re.fullmatch(r"ER\s*[-–—]?\s*", line):
            try:
                yield first, parser.parse_lines(iter([*lines[:-1], "ER  - "]))[0]
            except (KeyError, IndexError, TypeError):
                yield BrokenRecord(first, "this record has a line that belongs to no field")
            lines = []
    if lines:
        yield BrokenRecord(first, "this record has no ER at its end")


def with_day(year: str, day: str) -> str:
    """Join a year with a month and day that are given apart from it, as `MAY 1` is."""
    is_day = year.isdecimal() and re.fullmatch(r"[A-Za-z]{3,9}\.?( \d\d?)?", day)
    return f"{day} {year}" if is_day and plain(f"{day} {year}") else year


def citation_of(
    entry: Mapping[str, Any], names: Mapping[str, Sequence[str]], path: str, line: int
) -> Record:
    """`names` has for each of our fields those of rispy that may give it, the best first."""
    values = {}
    for ours, theirs in names.items():
        value = next((entry[name] for name in theirs if entry.get(name)), "")
        items = [item for item in ([value] if isinstance(value, str) else value) if item]
        is_list = ours in ("author", "keywords") and len(items) > 1
        values[ours] = json.dumps(items, ensure_ascii=False) if is_list else " ".join(items)
    text = f"{values['title']}\n\n{values.pop('abstract')}"
    values["date"] = with_day(values["date"], entry.get("publication_date", ""))
    name = values.pop("id") or f"{path}:{line}"
    return Record(line, name, [text], {field: value for field, value in values.items() if value})
