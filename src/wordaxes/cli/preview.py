"""What `wordaxes init` says of a corpus, from the starts of a few of its files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from wordaxes.cli.show import as_text
from wordaxes.corpus.opening import open_text
from wordaxes.corpus.read import first_sentences
from wordaxes.errors import InputError, counted, excerpt
from wordaxes.text.paragraphs import paragraphs_of
from wordaxes.text.records import Fields, Record
from wordaxes.text.split import READERS
from wordaxes.text.survey import survey_files

FILES_LOOKED_AT, DOCUMENTS_LOOKED_AT, CHARACTERS_SHOWN = 200, 1000, 160
_DEFAULTS = {"format": "auto", "encoding": "utf-8", "text_fields": ["text"], "columns": []}


def preview(files: Sequence[str]) -> str:
    """A fault is only told of, since the config that can mend it is yet to be edited."""
    lines: list[str] = []
    try:
        lines.extend(_found(files[:: -(-len(files) // FILES_LOOKED_AT)], len(files)))
    except InputError as error:
        lines += ["As the config stands, the run would stop:", *str(error).splitlines()]
    return as_text(lines)


def _found(files: Sequence[str], total: int) -> Iterator[str]:
    survey = survey_files(files, _DEFAULTS, {})
    formats = Counter([*survey.raw.values(), *["parsed"] * len(survey.parsed)])
    among = f"Of {len(files):,} files drawn from {total:,}" if len(files) < total else "Files"
    yield f"{among}: {', '.join(f'{count:,} {format}' for format, count in formats.items())}."
    yield from survey.warnings
    for path in survey.parsed[:1]:
        yield from ("", f"{path} starts, as word/lemma/tag:")
        yield from (f"  {each[:CHARACTERS_SHOWN]}" for each in first_sentences(path, "utf-8")[:2])
    for format in dict.fromkeys(survey.raw.values()):
        yield from _raw(next(path for path, own in survey.raw.items() if own == format), format)


def _raw(path: str, format: str) -> Iterator[str]:
    fields: dict[str, str] = {}
    documents, start = 0, list[str]()
    with open_text(path, "utf-8") as file:
        for record in islice(READERS[format](file, Fields(["text"], None)), DOCUMENTS_LOOKED_AT):
            if isinstance(record, Record):
                documents, fields = documents + 1, record.metadata | fields
                start = start or list(islice(paragraphs_of(record.blocks, "space"), 2))
    more = " or more" * (documents == DOCUMENTS_LOOKED_AT)
    yield from ("", f"{path} has {counted(documents, 'document')}{more}, and starts:")
    yield from (f"  {each[:CHARACTERS_SHOWN]}" for each in start)
    if shown := [f"{name} ({excerpt(value, 25)})" for name, value in islice(fields.items(), 12)]:
        yield f"Its fields are {', '.join(shown)}."
