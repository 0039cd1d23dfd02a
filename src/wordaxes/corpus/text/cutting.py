"""Cut works into documents by `corpus.unit`. A format only reports which units a work has."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from wordaxes.corpus.text import chapters, turns
from wordaxes.corpus.text.formats.table import FORMATS
from wordaxes.corpus.text.prose import CHARACTERS_CHECKED, with_start
from wordaxes.corpus.text.records import Fields, Omitted, Record, Records, Unit
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.corpus.units import AUTO, FILE, fields_of_unit
from wordaxes.errors import InputError, excerpt

# A preview counts the units in so many of a long text's characters.
CHARACTERS_PREVIEWED = 5_000_000


class Cutter:
    """It notes which units it meets, for a preview to offer and an error to name."""

    def __init__(self, fields: Fields, unit: str, chapter_pattern: str | None = None) -> None:
        self._fields, self._pattern = fields, chapter_pattern
        self.unit = chapters.UNIT if unit == AUTO and chapter_pattern else unit.casefold()
        # By unit, how many the works have. Unless this is a preview, only those that were taken.
        self.offered, self.taken = Counter[str](), Counter[str]()

    def documents_in(self, file: TextFile, format: str) -> Records:
        for work in FORMATS[format].read(file, self._fields):
            if not isinstance(work, Record):
                yield work
            elif FORMATS[format].is_prose and work.id == file.path:
                yield from self._cut(self._with_units_of_prose(work))
            else:
                yield from self._cut(work) if work.units else [work]

    def require_named(self) -> None:
        """Refuse a unit that the user has named and no work has."""
        if self.unit not in (AUTO, FILE, *self.taken):
            cause = f"No file has the unit {excerpt(self.unit)}."
            remedy = f"Set corpus.unit to {' or '.join([AUTO, *self.offered])}."
            if self.unit == chapters.UNIT:
                remedy += " Or give the words that start each heading, in corpus.chapter_pattern."
            raise InputError(f"{cause}\n{remedy}")

    def _with_units_of_prose(self, work: Record) -> Record:
        """Running text may be a transcript, or have headings, in whatever format it was saved."""
        start, blocks = with_start(work.blocks, CHARACTERS_CHECKED)
        if self._fields.start_only:
            blocks = [with_start(blocks, CHARACTERS_PREVIEWED)[0]]
        units = {chapters.UNIT: partial(chapters.chapters_in, blocks, work.headings, self._pattern)}
        work = replace(work, blocks=blocks, units=units)
        if (transcript := turns.transcript_of(start)) is None:
            return work
        return replace(
            work,
            metadata=transcript.fields | work.metadata,
            units={turns.UNIT: partial(transcript.turns_in, blocks)},
            usual=turns.UNIT if transcript.is_sure else FILE,
        )

    def _cut(self, work: Record) -> Records:
        if self._fields.start_only:
            for name, listing in work.units.items():
                count = sum(isinstance(unit, Unit) for unit in listing())
                self.offered += {name: count} if count > 1 or name == work.usual else {}
        name = self.unit if self.unit in work.units else work.usual
        if name == FILE:
            yield work
            return
        units: Iterable[Unit | Omitted] = work.units[name]()
        if self.unit == FILE:
            name, units = FILE, _joined(units)
        first = list(islice(units := iter(units), 2))
        if name != work.usual and name != FILE and len(first) == 1 and isinstance(first[0], Unit):
            yield replace(work, blocks=first[0].blocks)
            return
        number = 0
        for unit in chain(first, units):
            if isinstance(unit, Omitted):
                yield unit
                continue
            number += 1
            identifier = work.id if name == FILE else unit.id or f"{work.id}:{number}"
            fields = fields_of_unit(work.id, work.metadata, name, unit.fields)
            yield Record(work.line, identifier, unit.blocks, fields)
        self.taken[name] += number
        self.offered[name] += 0


def _joined(units: Iterable[Unit | Omitted]) -> Iterator[Unit | Omitted]:
    """Make one text of the units, so that it has the words that they have."""
    blocks = []
    for unit in units:
        if isinstance(unit, Omitted):
            yield unit
        else:
            blocks += [*unit.blocks, "\n\n"]
    yield Unit(blocks)
