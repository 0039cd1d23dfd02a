"""Web of Science's exports, as plain text or with tabs. A record's text is title and abstract."""

from dataclasses import replace

from wordaxes.corpus.text.citations import citation_of, tagged_records, with_day
from wordaxes.corpus.text.formats.csv import read_csv
from wordaxes.corpus.text.records import BrokenRecord, Fields, Format, Record, Records
from wordaxes.corpus.tokens.opening import TextFile

_NAMES = {
    "id": ["accession_number"],
    "date": ["publication_year"],
    "title": ["document_title"],
    "abstract": ["abstract"],
    "author": ["authors"],
    "journal": ["publication_name"],
    "language": ["language"],
}
_COLUMNS = {"PY": "date", "SO": "journal"}


def read_web_of_science(file: TextFile, fields: Fields) -> Records:
    from rispy import WokParser

    is_table = "\t" in file.read(100).lstrip()[:3]
    if is_table:
        yield from _rows(file.rewound(), fields)
        return
    parser = WokParser(skip_unknown_tags=True)
    for read in tagged_records(file.rewound(), r"PT [A-Z]", parser):
        yield (
            read
            if isinstance(read, BrokenRecord)
            else citation_of(read[1], _NAMES, file.path, read[0])
        )


def _rows(file: TextFile, fields: Fields) -> Records:
    """The user may have named other columns for the text."""
    own = replace(fields, text=["TI", "AB"]) if fields.text == ["text"] else fields
    for record in read_csv(file, own):
        if isinstance(record, Record):
            about = record.metadata
            about |= {name: about[tag] for tag, name in _COLUMNS.items() if tag in about}
            if "date" in about:
                about["date"] = with_day(about["date"], about.get("PD", ""))
        yield record


FORMAT = Format(
    "web of science",
    read_web_of_science,
    (".ciw",),
    r"FN [^\n]*\s+VR 1\.0|PT [A-Z]\s*\n[A-Z][A-Z0-9] |PT\t(?=[^\n]*\bTI\t)(?=[^\n]*\bPY\b)",
)
