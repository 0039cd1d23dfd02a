"""RIS, as reference managers and databases export it. A record's text is title and abstract."""

import re

from wordaxes.corpus.text.citations import citation_of, tagged_records, with_day
from wordaxes.corpus.text.records import BrokenRecord, Fields, Format, Records, as_month
from wordaxes.corpus.tokens.opening import TextFile

_OPENING = r"TY[^\S\n]+[-–—][^\S\n]"
_NAMES = {
    "id": ["doi"],
    "date": ["year", "publication_year", "date"],
    "title": ["title", "primary_title"],
    "abstract": ["abstract", "notes_abstract"],
    "author": ["authors", "first_authors"],
    "journal": ["journal_name", "secondary_title", "alternate_title3", "alternate_title1"],
    "keywords": ["keywords"],
    "language": ["language"],
}
# As in `2009///` and `2009/05/01/Spring`.
_SLASHED = re.compile(r"(\d{4})(?:/(\d\d?)?(?:/(\d\d?)?(?:/.*)?)?)")


def read_ris(file: TextFile, fields: Fields) -> Records:
    from rispy import RisParser

    parser = RisParser(enforce_list_tags=False, skip_unknown_tags=True)
    for read in tagged_records(file, _OPENING, parser):
        if isinstance(read, BrokenRecord):
            yield read
            continue
        record = citation_of(read[1], _NAMES, file.path, read[0])
        if date := _date_of(record.metadata.get("date", ""), read[1].get("date", "")):
            record.metadata["date"] = date
        yield record


def _date_of(published: str, dated: str) -> str:
    """Join `PY` with `DA`, which may say more of the same year, or be when the record was made."""
    is_fuller = published[:4] in dated and len(dated.strip("/")) > len(published.strip("/"))
    if match := _SLASHED.fullmatch(date := dated if is_fuller else published):
        year, month, day = match.groups()
        return (
            f"{year}-{month}-{day}" if month and day else as_month(year, month) if month else year
        )
    return with_day(date, dated)


# A few lines about the provider may come first.
FORMAT = Format("ris", read_ris, (".ris",), f"(?:.*\\n){{0,12}}?{_OPENING}+[A-Za-z]")
