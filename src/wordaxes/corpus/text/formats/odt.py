"""OpenDocument text, as LibreOffice saves it. A file is one document."""

import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

from wordaxes.corpus.text.markup import xml_of
from wordaxes.corpus.text.opened import binary_format, require_zipped
from wordaxes.corpus.text.records import BrokenRecord, Fields, Omitted, Record, Records, whole_of
from wordaxes.corpus.tokens.encodings import AUTO
from wordaxes.corpus.tokens.opening import TextFile

_CONTENT = "content.xml"
_APART = {"note": "footnote", "annotation": "comment", "deletion": "deleted passage"}
_UNREAD = {"tracked-changes", "table-of-content", "title", "desc", "binary-data", "ruby-text"}
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_DISPLAY = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}display"


def read_odt(content: IO[bytes], path: str, fields: Fields) -> Records:
    require_zipped(content, path, _CONTENT)
    with zipfile.ZipFile(content) as archive:
        root = xml_of(whole_of(TextFile(archive.open(_CONTENT), path, AUTO)))
    if isinstance(root, BrokenRecord):
        yield root
        return
    styles = [own for own in root.iter("style") if any(of.get(_DISPLAY) == "none" for of in own)]
    hiding, body = {_attribute(style, "name") for style in styles}, root.find("body")
    omitted = Counter(_APART[element.tag] for element in body.iter(*_APART))
    headings = {" ".join("".join(_pieces(own, hiding)).split()) for own in body.iter("h")}
    yield Record(1, path, ["".join(_pieces(body, hiding))], headings=headings)
    yield from (Omitted(1, name, count) for name, count in omitted.items())


def _pieces(element: Any, hiding: set[str]) -> Iterator[str]:
    if (
        element.tag in _APART
        or element.tag in _UNREAD
        or _attribute(element, "style-name") in hiding
    ):
        return
    yield _CHARACTERS.get(element.tag, element.text or "")
    for child in element:
        gap = "\n\n" if child.tag in ("p", "h") else ""
        yield from (gap, *_pieces(child, hiding), gap, child.tail or "")


def _attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


FORMAT = binary_format(
    "odt", read_odt, lambda content, path, _: require_zipped(content, path, _CONTENT), is_prose=True
)
