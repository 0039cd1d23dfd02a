"""What the user is told of the files that were read: parts left out, and text that is no prose."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TextIO

from wordaxes.corpus.text.prose import CHARACTERS_CHECKED, doubt_about, with_start
from wordaxes.corpus.text.records import Omitted, Record
from wordaxes.errors import at_line, counted


class LeftOut:
    """Writes a line of JSON for each: the file, the line, the kind and the reason."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._broken = 0
        self._first_broken = ""
        self._parts, self._with_parts = Counter[tuple[str, str]](), dict[str, None]()
        self._doubts: list[str] = []

    def note(self, path: str, line: int, kind: str, reason: str) -> None:
        self._file.write(json.dumps([path, line, kind, reason]) + "\n")

    def note_broken(self, path: str, line: int, reason: str) -> None:
        self.note(path, line, "record", reason)
        self._broken += 1
        self._first_broken = self._first_broken or at_line(path, line)

    def note_part(self, path: str, part: Omitted) -> None:
        if part.count:
            self.note(path, part.line, "part", counted(part.count, part.name, part.plural))
            self._parts[part.name, part.plural] += part.count
            self._with_parts[path] = None

    def checked(self, path: str, record: Record) -> Iterable[str]:
        """The record's blocks. If it is all of its file, that may be an export of many."""
        if record.id != path:
            return record.blocks
        start, blocks = with_start(record.blocks, CHARACTERS_CHECKED)
        if doubt := doubt_about(start):
            self._doubts.append(f"{path} does not look like running text: {doubt}.")
        return blocks

    def warnings(self) -> Iterator[str]:
        if self._broken:
            broken = f"{counted(self._broken, 'broken record')}, the first at {self._first_broken}"
            yield f"Left out {broken}. corpus/skipped.tsv lists them."
        if self._doubts:
            more = (
                f" That goes for {len(self._doubts) - 1:,} more." if len(self._doubts) > 1 else ""
            )
            yield (
                f"{self._doubts[0]} It is read as one document, and all of that counts as words."
                f"{more} If it is an export, save it in a format "
                "that docs/corpora.md lists, such as CSV with a column for the text."
            )
        if self._parts:
            parts = ", ".join(counted(count, *names) for names, count in self._parts.most_common())
            files = (
                f"{counted(len(self._with_parts), 'file')}, such as {next(iter(self._with_parts))}"
            )
            yield f"These parts of the documents are not counted: {parts}. They are in {files}."
