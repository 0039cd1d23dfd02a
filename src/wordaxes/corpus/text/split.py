"""Split raw files into chunks of text, and write each with its passages' labels."""

import json
import os
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from wordaxes.corpus.settings import Reading
from wordaxes.corpus.text.archives import files_in
from wordaxes.corpus.text.chunks import Passage, characters_in, name_of, pack
from wordaxes.corpus.text.formats.table import FORMATS
from wordaxes.corpus.text.language_tally import LanguageCheck
from wordaxes.corpus.text.paragraphs import paragraphs_of, passages_of
from wordaxes.corpus.text.recognise import refuse_tokens
from wordaxes.corpus.text.records import BrokenRecord, Fields, Omitted
from wordaxes.corpus.text.remarks import LeftOut
from wordaxes.corpus.text.reuse import note_reuse, tell_of_new_text
from wordaxes.corpus.text.sampling import Sampler
from wordaxes.corpus.text.store import LABELS, LEFT_OUT, TEXT, SplitText, write_stored
from wordaxes.corpus.text.survey import CHARACTERS_PER_TOKEN, Survey, no_text
from wordaxes.corpus.text.typography import in_plain_typography
from wordaxes.corpus.tokens.batches import Batch, cut_into_runs, digest, unpacked_size
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.errors import InputError, at_line
from wordaxes.progress import Progress, log

# With no size set, there are about this many chunks, if that keeps them within these sizes. A
# smaller one would spend its time loading the parser, and a larger one would lose much to a kill.
CHUNKS, SMALLEST, LARGEST = 200, 500_000, 10_000_000
PASSAGES_CHECKED, PASSAGES_JUDGED = 200, 3
# The characters in a chunk of a quick run's sample.
SAMPLED = 700_000


def split_text(
    survey: Survey,
    text: str,
    reading: Reading,
    size: int | None,
    parsed: Sequence[str],
    parses: str = "",
    earlier: Sequence[str] = (),
    sample_tokens: int = 0,
) -> None:
    """Fill the folder `text`. `parsed` names the chunks that have a parse.

    `parses` is the parser's folder, and the `earlier` folders may have the text of the last run.
    """
    size = size or min(max(sum(map(unpacked_size, survey.raw)) // CHUNKS, SMALLEST), LARGEST)
    names, labels, sampler = [], [], Sampler(sample_tokens * CHARACTERS_PER_TOKEN)
    with open(Path(text, LEFT_OUT), "w", encoding="utf-8") as file:
        left_out, languages = LeftOut(file), LanguageCheck(reading)
        for passages in pack(passages_from(survey, reading, left_out, languages), parsed, size):
            name, lines = name_of(passages), "".join(passage.label for passage in passages)
            names.append(name)
            for passage in passages if sample_tokens else ():
                sampler.offer(passage)
            labels.append(LABELS.format(digest([name, lines])))
            write_stored(Path(text, TEXT.format(name)), "\n\n".join(p.text for p in passages))
            write_stored(Path(text, labels[-1]), lines)
    warnings = [*languages.verdict(), *left_out.warnings()]
    if not names and not survey.parsed:
        raise no_text(survey, next(iter(survey.raw)))
    batches = list(_batches(names, labels, reading.shard_tokens))
    chunks = dict(zip(labels, names, strict=True))
    sample = []
    for passages in pack(sampler.passages(), parsed, SAMPLED):
        sample.append(name_of(passages))
        write_stored(Path(text, TEXT.format(sample[-1])), "\n\n".join(p.text for p in passages))
    SplitText(batches, chunks, warnings, sample, languages.own or "", languages.foreign).save(text)
    if parses:
        reused = note_reuse(text, sample or names, parses, earlier)
        if not sample:
            tell_of_new_text(text, chunks, reused)


def _batches(names: Sequence[str], labels: list[str], shard_tokens: int) -> Iterator[Batch]:
    tokens = [characters_in(name) // CHARACTERS_PER_TOKEN for name in names]
    taken: set[str] = set()
    for run in cut_into_runs(names, tokens, shard_tokens):
        name = digest(labels[run])
        # A long document that repeats itself can give the same batch twice.
        while name in taken:
            name = digest([name])
        taken.add(name)
        yield Batch(name, labels[run], sum(tokens[run]))


def passages_from(
    survey: Survey, reading: Reading, left_out: LeftOut, languages: LanguageCheck
) -> Iterator[Passage]:
    progress = Progress("Splitting the text", sum(map(os.path.getsize, survey.raw)))
    bytes_done, fields = 0, Fields(reading.text_fields, reading.id_field)
    for path, format in survey.raw.items():
        for file in files_in(path, survey.encodings.get(path, reading.encoding)):
            if file.archive and file.path not in survey.members:
                continue
            passages = _passages_in(
                file, survey.members.get(file.path, format), reading, fields, left_out, languages
            )
            first = list(islice(passages, PASSAGES_CHECKED))
            refuse_tokens(file.path, [passage.text for passage in first])
            for passage in chain(first, passages):
                yield passage
                progress.update(bytes_done + (0 if file.archive else file.bytes_read()))
        bytes_done += os.path.getsize(path)
    for warning in fields.seen.check(reading.text_fields):
        log.warning("%s", warning)


def broken_record(path: str, record: BrokenRecord) -> InputError:
    cause = f"{at_line(path, record.line)}: {record.reason}."
    return InputError(f"{cause}\nFix it, or set corpus.on_error: skip to leave such records out.")


def _passages_in(
    file: TextFile,
    format: str,
    reading: Reading,
    fields: Fields,
    left_out: LeftOut,
    languages: LanguageCheck,
) -> Iterator[Passage]:
    for record in FORMATS[format].read(file, fields):
        if isinstance(record, Omitted):
            left_out.note_part(file.path, record)
            continue
        if isinstance(record, BrokenRecord):
            if reading.on_error == "stop":
                raise broken_record(file.path, record)
            left_out.note_broken(file.path, record.line, record.reason)
            continue
        blocks, language = left_out.checked(file.path, record), reading.language
        originals = passages_of(paragraphs_of(blocks, reading.newline, language))
        if not (first := list(islice(originals, PASSAGES_JUDGED))):
            left_out.note(file.path, record.line, "empty", "the document has no text")
        elif languages.admits(file.path, record.id, "\n".join(first)):
            for number, original in enumerate(chain(first, originals)):
                text, differences = in_plain_typography(original, language)
                label = [file.path, format, record.id, record.metadata, number > 0]
                label += [list(differences.items())] if differences else []
                yield Passage(text, digest([text]), json.dumps(label) + "\n")
    if file.other_encoding:
        left_out.note(file.path, *file.other_encoding.as_note())
