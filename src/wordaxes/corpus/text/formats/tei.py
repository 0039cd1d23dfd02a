"""TEI: each `<TEI>` that has a `<text>` is a document, as its editor would have it read."""

import re
from collections.abc import Iterator
from typing import Any

from wordaxes.corpus.text.formats.tei_dates import dating_of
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
from wordaxes.corpus.text.typeset import WRAP
from wordaxes.corpus.tokens.opening import TextFile

_ASIDE = set(
    """
    note fw del surplus figDesc speaker desc metamark index interpGrp spanGrp linkGrp fs
    witDetail wit certainty formula binaryObject teiHeader
    """.split()
)
# Of the children of a `<choice>`, those that give way to any other.
_AS_FOUND = ("sic", "orig", "abbr", "am")
_BLOCKS = set(
    """
    p ab head lg item cell sp u div opener closer text front body back list table row dateline
    salute signed byline label trailer postscript argument epigraph stage castItem castGroup
    figure titlePart docAuthor docImprint docEdition docDate imprimatur listBibl set prologue
    epilogue entry zone surface div0 div1 div2 div3 div4 div5 div6 div7
    """.split()
)
# These stand apart from the words around them, within a paragraph.
_SPACED = {"l", "s", "addrLine", "address", "bibl", "space", "line", "role", "roleDesc", "pause"}
_BREAKS = ("lb", "pb", "cb", "gb")
# What the walk leaves for a break within a word, and for a gap. No XML can hold either.
_JOIN, _GAP = "\x01", "\x02"
_SPACE = f"[ \t{WRAP}]"
_JOINED = re.compile(f"{_SPACE}*{_JOIN}[ \t{WRAP}{_JOIN}]*")
_HYPHEN_JOINED = re.compile(f"[-‐¬⸗]{_SPACE}*{_JOIN}[ \t{WRAP}{_JOIN}]*")
_GAP_IN_WORD = re.compile(f"(?<=\\w){_GAP}+|{_GAP}+(?=\\w)")
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def read_tei(file: TextFile, fields: Fields) -> Records:
    if isinstance(root := xml_of(whole_of(file)), BrokenRecord):
        yield root
        return
    documents = [
        tei
        for tei in root.iter("TEI", "TEI.2")
        if tei.find("TEI") is None or tei.find("text") is not None
    ]
    lines = [tei.sourceline for tei in documents]
    for number, tei in enumerate(documents, start=1):
        # A file with no line breaks has all of its documents on one line.
        place = tei.sourceline if len(set(lines)) == len(lines) else f"{tei.sourceline}:{number}"
        name = tei.get(_XML_ID, file.path if tei is root else f"{file.path}:{place}")
        about = {n: tei.xpath(f"string(teiHeader//titleStmt/{n})") for n in ("title", "author")}
        texts = tei.findall("text") or tei.findall("sourceDoc")
        blocks = [_settled("".join(_pieces(text))) for text in texts]
        yield Record(tei.sourceline, name, blocks, filled(about | dating_of(tei)))
        yield Omitted(tei.sourceline, "note", len(tei.xpath("text//note[not(ancestor::note)]")))


def _settled(text: str) -> str:
    """A hyphen before a break within a word goes, unless the word would have it anyway."""
    if _JOIN in text:
        text = _JOINED.sub("", _HYPHEN_JOINED.sub(f"-{WRAP}", text))
    # The mark keeps `c•t` from counting as some other word.
    return _GAP_IN_WORD.sub("•", text).replace(_GAP, " ") if _GAP in text else text


def _pieces(root: Any) -> Iterator[str]:
    """A line break in the markup is a space, whatever `corpus.newline` says."""
    from lxml import etree

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, parent = element.tag, element.getparent()
        if event == "end":
            is_layout = parent.tag in ("choice", "subst", "app")
            yield _around(element, "right") + ("" if is_layout else _wrapped(element.tail))
        elif tag == "gap" or (tag == "g" and "EOL" in element.get("ref", "")):
            walk.skip_subtree()
            yield _GAP if tag == "gap" else _JOIN
        elif tag in _ASIDE or _is_passed_over(element, parent):
            walk.skip_subtree()
        else:
            is_layout = tag in ("choice", "subst", "app")
            yield _around(element, "left") + ("" if is_layout else _wrapped(element.text))


def _wrapped(text: str | None) -> str:
    return text.replace("\n", WRAP) if text else ""


def _around(element: Any, side: str) -> str:
    """What stands on the `left` or the `right` of an element's text."""
    tag = element.tag
    if tag in _BLOCKS:
        return "\n\n"
    if tag in _SPACED:
        return " "
    if tag in _BREAKS:
        return _JOIN if element.get("break") == "no" else WRAP
    if tag not in ("w", "pc"):
        return ""
    if element.get("join") in (side, "both"):
        return _JOIN if not (element.text or "").endswith("-") else ""
    return " " if tag == "w" and side == "left" and _lacks_spaces(element.getparent()) else ""


def _lacks_spaces(parent: Any) -> bool:
    """Whether only the tags part its words. A word within a word is a part of that."""
    if parent.tag == "w":
        return False
    for child in parent:
        if child.tail or (child.text or "").endswith(" ") or child.tag == "c":
            return False
    return True


def _is_passed_over(element: Any, parent: Any) -> bool:
    """Of some readings of one place only one counts: the editor's, or else the first."""
    if parent.tag == "choice":
        return element is not next((own for own in parent if own.tag not in _AS_FOUND), parent[0])
    if element.tag != "rdg":
        return False
    apparatus = next(element.iterancestors("app"), parent)
    return apparatus.find(".//lem") is not None or element is not apparatus.find(".//rdg")


FORMAT = Format("tei", read_tei, start=f"(?s){PROLOGUE}<(\\w+:)?(TEI|teiCorpus)\\b", is_markup=True)
