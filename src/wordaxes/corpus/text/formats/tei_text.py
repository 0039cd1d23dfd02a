"""The text of a TEI element, as its editor would have it read."""

import re
from collections.abc import Container, Iterator
from typing import Any

from wordaxes.corpus.text.typeset import WRAP

_ASIDE = set(
    """
    note fw del surplus figDesc speaker desc metamark index interpGrp spanGrp linkGrp fs
    witDetail wit certainty formula binaryObject teiHeader stage castList listPerson listOrg
    """.split()
)
# Of the children of a `<choice>`, those that give way to any other.
_AS_FOUND = ("sic", "orig", "abbr", "am")
_BLOCKS = set(
    """
    p ab head lg item cell sp u div opener closer text front body back list table row dateline
    salute signed byline label trailer postscript argument epigraph
    figure titlePart docAuthor docImprint docEdition docDate imprimatur listBibl set prologue
    epilogue entry zone surface div0 div1 div2 div3 div4 div5 div6 div7
    """.split()
)
# These stand apart from the words around them, within a paragraph.
_SPACED = set("l s addrLine address bibl space line pause stage vocal kinesic incident".split())
_BREAKS = ("lb", "pb", "cb", "gb")
# What the walk leaves for a break within a word, a gap, and a part. No XML can hold these.
_JOIN, _GAP, _PART = "\x01", "\x02", "\x03"
_SPACE = f"[ \t{WRAP}]"
_JOINED = re.compile(f"{_SPACE}*{_JOIN}[ \t{WRAP}{_JOIN}]*")
_HYPHEN_JOINED = re.compile(f"[-‐¬⸗]{_SPACE}*{_JOIN}[ \t{WRAP}{_JOIN}]*")
_GAP_IN_WORD = re.compile(f"(?<=\\w){_GAP}+|{_GAP}+(?=\\w)")
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def text_of(element: Any) -> str:
    return texts_around(element, ())[0]


def texts_around(element: Any, parts: Container[Any]) -> list[str]:
    """Give the text before, between and after some `parts` within the element."""
    return _settled("".join(_pieces(element, parts))).split(_PART)


def is_read(element: Any) -> bool:
    return not any(above.tag in _ASIDE for above in element.iterancestors())


def name_in(element: Any) -> str:
    """Give the name that an element holds, without the numbers and dates that may go with it."""
    name = next(element.iterchildren("persName", "name", "orgName"), element)
    parts = [*name.iterchildren("forename"), *name.iterchildren("nameLink", "surname")]
    texts = name.xpath(".//text()[not(ancestor::idno or ancestor::note or ancestor::email)]")
    if parts and not "".join(name.xpath("text()")).strip():
        texts = ["".join(part.itertext()) + " " for part in parts]
    return " ".join("".join(texts).split())


def _settled(text: str) -> str:
    """A hyphen before a break within a word goes, unless the word would have it anyway."""
    if _JOIN in text:
        text = _JOINED.sub("", _HYPHEN_JOINED.sub(f"-{WRAP}", text))
    # The mark keeps `c•t` from counting as some other word.
    return _GAP_IN_WORD.sub("•", text).replace(_GAP, " ") if _GAP in text else text


def _pieces(root: Any, parts: Container[Any]) -> Iterator[str]:
    """A line break in the markup is a space, whatever `corpus.newline` says."""
    from lxml import etree

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, parent = element.tag, element.getparent()
        if event == "end":
            is_layout = element is root or parent.tag in ("choice", "subst", "app")
            yield _around(element, "right") + ("" if is_layout else _wrapped(element.tail))
        elif element in parts:
            walk.skip_subtree()
            yield _PART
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
    if tag in _BLOCKS or (tag == "seg" and element.getparent().tag == "u" and _is_whole(element)):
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


def _is_whole(segment: Any) -> bool:
    """ParlaMint's segments are a speech's paragraphs. Others may be parts of a sentence."""
    return not (segment.getparent().text or "").strip() and not segment.get("type")
