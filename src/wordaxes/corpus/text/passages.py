"""Read the raw files' documents, as passages with their labels."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from wordaxes.corpus.settings import Reading
from wordaxes.corpus.text import volumes
from wordaxes.corpus.text.archives import files_in
from wordaxes.corpus.text.chunks import Passage
from wordaxes.corpus.text.cutting import Cutter
from wordaxes.corpus.text.formats import tei
from wordaxes.corpus.text.formats.table import FORMATS
from wordaxes.corpus.text.language_tally import LanguageCheck
from wordaxes.corpus.text.markup import xml_of
from wordaxes.corpus.text.paragraphs import paragraphs_of, passages_of
from wordaxes.corpus.text.recognise import refuse_tokens
from wordaxes.corpus.text.records import BrokenRecord, Fields, Omitted, Record, whole_of
from wordaxes.corpus.text.remarks import LeftOut
from wordaxes.corpus.text.survey import Survey
from wordaxes.corpus.text.typography import in_plain_typography
from wordaxes.corpus.tokens.batches import digest
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.corpus.units import WORK_KEY
from wordaxes.errors import InputError, at_line
from wordaxes.progress import Progress, log

PASSAGES_CHECKED, PASSAGES_JUDGED = 200, 3


def passages_from(
    survey: Survey, reading: Reading, left_out: LeftOut, languages: LanguageCheck
) -> Iterator[Passage]:
    fields = Fields(reading.text_fields, reading.id_field)
    for file, _ in _raw_files(survey, reading, only=tei.CORPUS.name):
        add_people(file, fields)
    cutter = Cutter(fields, reading.unit, reading.chapter_pattern)
    documents = _documents_from(survey, reading, cutter, left_out)
    if cutter.unit == volumes.UNIT:
        documents = _in_volumes(documents, cutter)
    for path, of_file in groupby(documents, attrgetter("path")):
        passages = (
            own for one in of_file for own in _passages_of(one, reading, left_out, languages)
        )
        first = list(islice(passages, PASSAGES_CHECKED))
        refuse_tokens(path, [passage.text for passage in first])
        yield from chain(first, passages)
    if not survey.parsed:
        cutter.require_named()
    for warning in fields.seen.check(reading.text_fields):
        log.warning("%s", warning)


def add_people(file: TextFile, fields: Fields) -> None:
    """Note whom a file lists. If it is broken, that is told when its turn comes to be read."""
    if not isinstance(root := xml_of(whole_of(file)), BrokenRecord):
        fields.people.add(file.path, root)


def broken_record(path: str, record: BrokenRecord) -> InputError:
    cause = f"{at_line(path, record.line)}: {record.reason}."
    return InputError(f"{cause}\nFix it, or set corpus.on_error: skip to leave such records out.")


class _Filed(NamedTuple):
    path: str
    format: str
    document: Record


def _raw_files(survey: Survey, reading: Reading, only: str = "") -> Iterator[tuple[TextFile, str]]:
    """Open each file in turn, or `only` those of one format, and give it with its format."""
    for path, format in survey.raw.items():
        if not only or only in (survey.members.values() if format == "archive" else [format]):
            for file in files_in(path, survey.encodings.get(path, reading.encoding)):
                own = survey.members.get(file.path) if file.archive else format
                if own and only in ("", own):
                    yield file, own


def _documents_from(
    survey: Survey, reading: Reading, cutter: Cutter, left_out: LeftOut
) -> Iterator[_Filed]:
    sizes = list(map(os.path.getsize, survey.raw))
    before = dict(zip(survey.raw, accumulate(sizes, initial=0), strict=False))
    progress = Progress("Splitting the text", sum(sizes))
    for file, format in _raw_files(survey, reading):
        for record in cutter.documents_in(file, format):
            if isinstance(record, Omitted):
                left_out.note_part(file.path, record)
            elif isinstance(record, Record):
                yield _Filed(file.path, format, record)
                done = (
                    before[file.archive] if file.archive else before[file.path] + file.bytes_read()
                )
                progress.update(done)
            elif reading.on_error == "stop":
                raise broken_record(file.path, record)
            else:
                left_out.note_broken(file.path, record.line, record.reason)
        if file.other_encoding:
            left_out.note(file.path, *file.other_encoding.as_note())


def _in_volumes(documents: Iterator[_Filed], cutter: Cutter) -> Iterator[_Filed]:
    """A volume comes after all else, since its pages may lie anywhere in an archive."""
    pages = defaultdict[str, list[_Filed]](list)
    for filed in documents:
        if FORMATS[filed.format].is_scanned:
            pages[volumes.volume_of(filed.path)].append(filed)
        else:
            yield filed
    for own in pages.values():
        cutter.taken[volumes.UNIT] += 1
        yield own[0]._replace(document=volumes.joined([page.document for page in own]))


def _passages_of(
    filed: _Filed, reading: Reading, left_out: LeftOut, languages: LanguageCheck
) -> Iterator[Passage]:
    (path, format, record), language = filed, reading.language
    originals = passages_of(
        paragraphs_of(left_out.checked(path, record), reading.newline, language)
    )
    is_unit = WORK_KEY in record.metadata
    if not (first := list(islice(originals, PASSAGES_JUDGED))):
        if not is_unit:
            left_out.note(path, record.line, "empty", "the document has no text")
    elif languages.admits(path, record.id, "\n".join(first), is_unit=is_unit):
        for number, original in enumerate(chain(first, originals)):
            text, differences = in_plain_typography(original, language)
            label = [path, format, record.id, record.metadata, number > 0]
            label += [list(differences.items())] if differences else []
            yield Passage(text, digest([text]), json.dumps(label) + "\n")
