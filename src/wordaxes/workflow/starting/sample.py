"""Read as much of a corpus as a few seconds allow, just as a run would read it."""

import io
import os
import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from time import monotonic

import numpy as np

from wordaxes.corpus.settings import Reading
from wordaxes.corpus.text import volumes
from wordaxes.corpus.text.archives import archive_stem, files_in
from wordaxes.corpus.text.cutting import Cutter
from wordaxes.corpus.text.formats import tei
from wordaxes.corpus.text.formats.table import FORMATS
from wordaxes.corpus.text.language_tally import LanguageCheck
from wordaxes.corpus.text.paragraphs import MAX_PARAGRAPH_CHARACTERS, paragraphs_of
from wordaxes.corpus.text.passages import PASSAGES_CHECKED, add_people, broken_record
from wordaxes.corpus.text.recognise import FileKind, kind_of, refuse_tokens
from wordaxes.corpus.text.records import BrokenRecord, Fields, Omitted, TablesSeen
from wordaxes.corpus.text.remarks import LeftOut
from wordaxes.corpus.text.survey import Survey
from wordaxes.corpus.tokens.blocks import LAYOUTS
from wordaxes.corpus.tokens.columns import ROWS_LOOKED_AT
from wordaxes.corpus.tokens.lines import LineStream
from wordaxes.corpus.tokens.opening import OtherEncoding, TextFile, open_text
from wordaxes.corpus.tokens.read import columns_of
from wordaxes.corpus.tokens.shards import Document
from wordaxes.corpus.tokens.structures import Nesting, Structures
from wordaxes.corpus.units import WORK_KEY
from wordaxes.errors import InputError

SECONDS = 3.0
# However slow the machine: the files that are opened, and the documents that are read of each.
LEAST_FILES, LEAST_DOCUMENTS = 12, 20
CHARACTERS_CHECKED, PARAGRAPHS_KEPT = 1_000_000, 3
CHARACTERS_KEPT = 300
# A run finds a list of people under any name. There is time to look only at the likely files.
_LISTING = re.compile(r"(.*(list|person|people|corpus).*|\D*)\.xml", re.IGNORECASE)
LISTS_SOUGHT = 40


@dataclass
class CorpusSample:
    languages: LanguageCheck
    # How many of those on disk were opened, and whether any was not read to its end.
    files: int = 0
    is_cut: bool = False
    # By file: its format, and its first paragraphs or sentences.
    formats: dict[str, str] = field(default_factory=dict)
    starts: dict[str, list[str]] = field(default_factory=dict)
    # By document: its file, its id, and its metadata.
    sources: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    fields: list[dict[str, str]] = field(default_factory=list)
    kinds: list[tuple[str, str, FileKind]] = field(default_factory=list)
    # By a document's id, for the first few of each file.
    openings: dict[str, str] = field(default_factory=dict)
    # For each file that is not UTF-8: the file on disk that has it, and how it was read.
    encodings: dict[str, tuple[str, OtherEncoding]] = field(default_factory=dict)
    # Each with the file on disk that has it.
    errors: list[tuple[str, InputError]] = field(default_factory=list)
    tables: TablesSeen = field(default_factory=TablesSeen)
    # How many the files have of each unit, whichever is taken.
    units: Counter[str] = field(default_factory=Counter)
    left_out: LeftOut = field(default_factory=lambda: LeftOut(io.StringIO()))

    @property
    def faults(self) -> list[str]:
        return [str(error) for _, error in self.errors]

    def warnings(self) -> list[str]:
        survey = Survey.of(sorted(self.kinds, key=lambda entry: entry[1]), {})
        return [*survey.warnings, *self.left_out.warnings()]


def sample_of(
    files: Sequence[str], reading: Reading, encodings: Mapping[str, str | None] = {}
) -> CorpusSample:
    """Read as many files as there is time for: one of each suffix first, and then any."""
    sample, end = CorpusSample(LanguageCheck(reading)), monotonic() + SECONDS
    fields = Fields(reading.text_fields, reading.id_field, start_only=True, seen=sample.tables)
    _find_people(files, reading, fields)
    cutter = Cutter(fields, reading.unit, reading.chapter_pattern)
    by_suffix = {os.path.splitext(path)[1]: path for path in reversed(files)}
    firsts = list(by_suffix.values())[-LEAST_FILES:]
    for path in dict.fromkeys([*firsts, *random.Random(0).sample(files, len(files))]):
        if sample.files >= LEAST_FILES and monotonic() > end:
            break
        sample.files += 1
        own = replace(reading, encoding=encodings.get(path) or reading.encoding)
        try:
            _add_path(
                sample, path, own, cutter, monotonic() + SECONDS / min(len(files), LEAST_FILES)
            )
        except InputError as error:
            sample.errors.append((path, error))
    sample.units += cutter.offered
    _join_volumes(sample, cutter)
    if sample.files == len(files) and not sample.is_cut and "parsed" not in sample.formats.values():
        try:
            cutter.require_named()
        except InputError as error:
            sample.errors.append(("", error))
    return sample


def _find_people(files: Sequence[str], reading: Reading, fields: Fields) -> None:
    likely = [
        path for path in files if archive_stem(path) or _LISTING.fullmatch(os.path.basename(path))
    ]
    for path in filter(os.path.isfile, likely[:LISTS_SOUGHT]):
        with suppress(InputError):
            end = monotonic() + SECONDS / len(likely[:LISTS_SOUGHT])
            for file in files_in(path, reading.encoding):
                if monotonic() > end:
                    break
                is_likely = _LISTING.fullmatch(os.path.basename(file.path))
                if is_likely and re.match(
                    tei.CORPUS.start, file.read_unchecked(CHARACTERS_KEPT * 10).lstrip()
                ):
                    add_people(file.rewound(), fields)


def _join_volumes(sample: CorpusSample, cutter: Cutter) -> None:
    """Offer to join scanned pages. If that is asked for, let one page stand for each volume."""
    scanned = {
        path for path, own in sample.formats.items() if own in FORMATS and FORMATS[own].is_scanned
    }
    firsts = {volumes.volume_of(path): path for path in sorted(scanned, reverse=True)}
    sample.units += {volumes.UNIT: len(firsts)}
    if cutter.unit == volumes.UNIT:
        cutter.taken += {volumes.UNIT: len(firsts)}
        names = {path: name for name, path in firsts.items()}
        kept = [
            at for at, path in enumerate(sample.sources) if path in names or path not in scanned
        ]
        sample.openings |= {name: sample.openings.get(path, "") for path, name in names.items()}
        sample.ids = [names.get(sample.sources[at], sample.ids[at]) for at in kept]
        sample.sources, sample.fields = (
            [sample.sources[at] for at in kept],
            [sample.fields[at] for at in kept],
        )


def _add_path(
    sample: CorpusSample, path: str, reading: Reading, cutter: Cutter, end: float
) -> None:
    if not os.path.isfile(path):
        sample.kinds.append((path, path, FileKind("other")))
        return
    for done, file in enumerate(files_in(path, reading.encoding)):
        if done >= LEAST_FILES and monotonic() > end:
            sample.is_cut = True
            return
        try:
            kind = kind_of(file, reading.format, reading.text_fields, reading.columns)
            sample.kinds.append((path, file.path, kind))
            if kind.format == "parsed":
                _add_parsed(sample, path, reading)
            elif kind.format in FORMATS:
                _add_raw(sample, file.rewound(), kind.format, reading, cutter, end)
                if file.other_encoding:
                    sample.encodings[file.path] = path, file.other_encoding
        except InputError as error:
            sample.errors.append((path, error))


def _add_parsed(sample: CorpusSample, path: str, reading: Reading) -> None:
    """Its first block of lines."""
    sample.formats[path] = "parsed"
    with open_text(path, reading.encoding) as file:
        stream = LineStream(file)
        lines = stream.lines() if next(iter(stream), None) else None
    if file.other_encoding:
        sample.encodings[path] = path, file.other_encoding
    sample.is_cut |= not stream.at_end
    if lines is None or not (
        columns := columns_of(lines, path, "auto", reading.columns, reading.unit)
    ):
        return
    layout = LAYOUTS[columns.format](columns)
    structure = layout.structure(lines)
    # The tokens above the first mark are a document too.
    marked = [
        Document(""),
        *map(Nesting(path, columns.structures).document_at, structure.marks.values()),
    ]
    owners = np.searchsorted(list(structure.marks), np.flatnonzero(structure.tokens))
    documents = [marked[owner] for owner in np.unique(owners)]
    if columns.format == "vertical":
        structures = Structures(lines)
        sample.units += {name: structures.counts[name] for name in structures.units}
    sample.sources += [path] * len(documents)
    sample.ids += [document.id or path for document in documents]
    sample.fields += [document.metadata for document in documents]
    rows = np.flatnonzero(structure.tokens)[:ROWS_LOOKED_AT]
    cells = (layout.cells(lines, role, rows).to_pylist() for role in ("form", "lemma", "tag"))
    tokens = np.array(["/".join(token) for token in zip(*cells, strict=True)], object)
    sentences = np.split(tokens, np.flatnonzero(np.diff(structure.breaks.cumsum()[rows])) + 1)
    sample.languages.add(" ".join(layout.cells(lines, "form", rows).to_pylist()))
    if "parsed" not in map(sample.formats.get, sample.starts):
        sample.starts[path] = [" ".join(sentence) for sentence in sentences[:PARAGRAPHS_KEPT]]


def _add_raw(
    sample: CorpusSample, file: TextFile, format: str, reading: Reading, cutter: Cutter, end: float
) -> None:
    sample.formats[file.path] = format
    openings: list[str] = []
    for done, record in enumerate(cutter.documents_in(file, format)):
        if done >= LEAST_DOCUMENTS and monotonic() > end:
            sample.is_cut = True
            break
        if isinstance(record, Omitted):
            sample.left_out.note_part(file.path, record)
            continue
        if isinstance(record, BrokenRecord):
            raise broken_record(file.path, record)
        sample.sources.append(file.path)
        sample.ids.append(record.id)
        sample.fields.append(record.metadata)
        start, size = _start_of(sample.left_out.checked(file.path, record))
        if not start.strip():
            del sample.sources[-1], sample.ids[-1], sample.fields[-1]
        elif len(openings) < PASSAGES_CHECKED:
            tidied = paragraphs_of([start], reading.newline, reading.language)
            paragraphs = list(islice(tidied, PARAGRAPHS_KEPT))
            sample.languages.admits(file.path, record.id, start, size, WORK_KEY in record.metadata)
            openings.append("\n".join(paragraphs))
            sample.starts.setdefault(file.path, paragraphs)
            sample.openings[record.id] = " ".join(paragraphs)[:CHARACTERS_KEPT]
    refuse_tokens(file.path, openings)


def _start_of(blocks: Iterable[str]) -> tuple[str, int]:
    """Give a document's start and its size. More is read than is shown, to meet any accent."""
    text = ""
    for block in blocks:
        text += block
        if len(text) >= CHARACTERS_CHECKED:
            break
    return text.lstrip()[:MAX_PARAGRAPH_CHARACTERS], len(text)
