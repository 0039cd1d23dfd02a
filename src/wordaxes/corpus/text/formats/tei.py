"""TEI: each `<TEI>` that has a `<text>` is a work, whose units are its speeches or divisions."""

from typing import Any

from wordaxes.corpus.text.formats.tei_dates import dating_of
from wordaxes.corpus.text.formats.tei_text import XML_ID, name_in, text_of
from wordaxes.corpus.text.formats.tei_units import units_of
from wordaxes.corpus.text.markup import PROLOGUE, filled, xml_of
from wordaxes.corpus.text.records import (
    BrokenRecord,
    Fields,
    Format,
    Omitted,
    Record,
    Records,
    whole_of,
)
from wordaxes.corpus.tokens.opening import TextFile

_LEFT_OUT = {"note": "note", "stage": "stage direction", "castList": "cast list"}


def read_tei(file: TextFile, fields: Fields) -> Records:
    if isinstance(root := xml_of(whole_of(file)), BrokenRecord):
        yield root
        return
    works = [
        tei
        for tei in root.iter("TEI", "TEI.2")
        if tei.find("TEI") is None or tei.find("text") is not None
    ]
    lines = [tei.sourceline for tei in works]
    for number, tei in enumerate(works, start=1):
        # A file with no line breaks has all of its works on one line.
        place = tei.sourceline if len(set(lines)) == len(lines) else f"{tei.sourceline}:{number}"
        name = tei.get(XML_ID, file.path if tei is root else f"{file.path}:{place}")
        texts, about = tei.findall("text") or tei.findall("sourceDoc"), _about(tei)
        units, usual = units_of(tei, texts, about.get("date", ""), fields.people.near(file.path))
        yield Record(tei.sourceline, name, map(text_of, texts), about, units, usual)
        for tag, called in _LEFT_OUT.items():
            outermost = tei.xpath(f"count(text//{tag}[not(ancestor::{tag})])")
            yield Omitted(tei.sourceline, called, int(outermost))


def _about(tei: Any) -> dict[str, str]:
    author = tei.find("teiHeader//titleStmt/author")
    about = {"title": tei.xpath("string(teiHeader//titleStmt/title)")}
    return filled(about | {"author": None if author is None else name_in(author)} | dating_of(tei))


def _starting(roots: str) -> str:
    return f"(?s){PROLOGUE}<(\\w+:)?({roots})\\b"


_OF_LISTS = r"TEI\b.*?<body>(?:\s*<(?:div|head)\b[^<]*(?:</head>)?)*+\s*<list(?:Person|Org)"
FORMAT = Format("tei", read_tei, start=_starting("TEI"), is_markup=True)
# These may list the people who speak in other files.
CORPUS = Format(
    "tei corpus",
    read_tei,
    start=_starting(f"teiCorpus|listPerson|listOrg|listRelation|particDesc|taxonomy|{_OF_LISTS}"),
    is_markup=True,
)
