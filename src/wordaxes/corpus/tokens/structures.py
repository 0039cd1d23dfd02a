"""A vertical file's structures, such as `<text>` and `<speech>`, and the documents they give."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wordaxes.corpus.tokens.layout import Mark
from wordaxes.corpus.tokens.lines import Lines
from wordaxes.corpus.tokens.shards import Document
from wordaxes.corpus.units import AUTO, FILE, SPEAKER, fields_of_unit

WORKS = ("text", "doc")
# The attributes that name a speaker, the best first.
SPEAKERS = (SPEAKER, "speaker_name", "who", "speaker_id")
# So many of a file's first structures tell how they nest.
TAGS_LOOKED_AT = 20_000
_TAG = re.compile(r"<(/?)([\w:.-]+)")
# Quotes inside a value are bare, so a value ends only where another name or the tag's end follows.
_END = r"(?=(?:\s+[\w:.-]+){0,3}\s*(?:=|/?>$))"
_ATTRIBUTE = re.compile(rf"""([\w:.-]+)\s*=\s*(?:"(.*?)"{_END}|'(.*?)'{_END}|([^\s>]+))""")
_FIRST_ID = re.compile(r'<([\w:.-]+) id="([^"&]*)"( [\w:.-]+=.*|>)')
_ENTITY = re.compile(r"&(?:lt|gt|quot|apos|amp|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


class Structures:
    """Those with attributes that a file's first lines have around their sentences."""

    def __init__(self, lines: Lines) -> None:
        self.counts, self._above = Counter[str](), dict[str, list[str]]()
        self._attributes: dict[str, set[str]] = {}
        rows = np.flatnonzero(lines.matching(r"^</?[\w:.-]+( .*[^/])?>$", lines.start_with("<")))
        open_ones: list[str] = []
        for line in map(lines.line, rows[:TAGS_LOOKED_AT].tolist()):
            closing, name = match.groups() if (match := _TAG.match(line)) else ("/", "")
            open_ones = open_ones[: open_ones.index(name)] if name in open_ones else open_ones
            if not closing:
                if "=" in line and "s" not in (name, *open_ones):
                    self.counts[name] += 1
                    self._above.setdefault(name, open_ones)
                    self._attributes.setdefault(name, set()).update(
                        map(str.lower, _attributes_of(line))
                    )
                open_ones = [*open_ones, name]

    @property
    def units(self) -> list[str]:
        """Those that could be a document within a work."""
        holders = {name for work in WORKS for name in self._above.get(work, ())}
        return [name for name in self.counts if name not in (*WORKS, *holders)]

    def down_to(self, unit: str) -> tuple[str, ...]:
        """List the structures whose attributes a document has, if `unit` is the user's setting."""
        names = {name.casefold(): name for name in self.units}
        name = "" if unit == FILE else names.get(unit.casefold()) or self._usual()
        if (
            unit.casefold() not in (AUTO, FILE, *names)
            and not name
            and re.fullmatch(r"[\w:.-]+", unit)
        ):
            # It may come later in the file.
            return (unit,)
        return (*(own for own in self._above[name] if own in self.units), name) if name else ()

    def _usual(self) -> str:
        """Take one that has a speaker, or else a date. In a file with no texts, take any."""
        for telling in (SPEAKERS, ("date", "year", "when")):
            if names := [name for name in self.units if self._attributes[name] & {*telling}]:
                return max(names, key=self.counts.__getitem__)
        if self.counts.keys() & {*WORKS}:
            return ""
        others = [name for name in self.units if name not in ("p", "seg", "name", "ne", "head")]
        return next((name for name in others if self.counts[name] > 1), "")


class Nesting:
    """Follows one file's marks, and gives the document that starts at each."""

    def __init__(self, path: str, structures: Sequence[str]) -> None:
        self._path, self._structures = path, structures
        self._work, self._open, self._units = Document(""), list[Mark](), 0

    def document_at(self, mark: Mark) -> Document:
        """What follows a unit's end belongs to the structures that are still open."""
        self._open = [own for own in self._open if own.level < mark.level]
        if mark.level == 0:
            self._work, self._units = Document(mark.id, mark.fields or {}), 0
        elif mark.fields is not None:
            self._open.append(mark)
        if not self._structures:
            return self._work
        work, fields = self._work.id or self._path, dict[str, str]()
        for own in self._open:
            fields |= own.fields or {}
        is_unit = mark.level == len(self._structures) and mark.fields is not None
        self._units += is_unit
        # A bare number is unique only within its work.
        named = mark.id if not mark.id.isdecimal() else f"{work}:{mark.id}"
        name = (named or f"{work}:{self._units}") if is_unit else work
        return Document(
            name, fields_of_unit(work, self._work.metadata, self._structures[-1], fields)
        )


def mark_of(tag: str, structures: Sequence[str]) -> Mark:
    # Tags that differ only in their ids are read once.
    if short := _FIRST_ID.fullmatch(tag):
        level, _, fields = _mark_of(f"<{short[1]}{short[3]}", tuple(structures))
        return Mark(level, short[2], fields)
    return _mark_of(tag, tuple(structures))


@lru_cache(10_000)
def _mark_of(tag: str, structures: tuple[str, ...]) -> Mark:
    closing, name = match.groups() if (match := _TAG.match(tag)) else ("", "")
    level = structures.index(name) + 1 if name in structures else 0
    if closing:
        return Mark(level)
    fields = _attributes_of(tag)
    identifier = fields.pop(next((name for name in fields if name.lower() == "id"), "id"), "")
    if level:
        # ParlaMint has a dash for no value.
        fields = {name: value for name, value in fields.items() if value != "-"}
        speaker = next((fields[name] for name in SPEAKERS if fields.get(name)), "")
        fields |= {SPEAKER: speaker.removeprefix("#")} if speaker else {}
    return Mark(level, identifier, fields)


def _attributes_of(tag: str) -> dict[str, str]:
    """Only whole escapes count, since a URL has bare ampersands."""
    return {
        name: _ENTITY.sub(lambda entity: html.unescape(entity[0]), "".join(value))
        for name, *value in _ATTRIBUTE.findall(tag)
    }
