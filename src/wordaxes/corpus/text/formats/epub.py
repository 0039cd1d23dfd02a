"""EPUB: a book is one document, of its pages in the order in which they are read."""

import posixpath
import re
import zipfile
from collections import Counter
from typing import IO, Any
from urllib.parse import unquote

from wordaxes.corpus.text.formats import gutenberg, html
from wordaxes.corpus.text.markup import filled, xml_of
from wordaxes.corpus.text.opened import binary_format, require_zipped
from wordaxes.corpus.text.records import (
    DATE_OF,
    BrokenRecord,
    Fields,
    Omitted,
    Record,
    Records,
    whole_of,
)
from wordaxes.corpus.tokens.encodings import AUTO
from wordaxes.corpus.tokens.opening import TextFile

_CONTAINER, _LOCKS = "META-INF/container.xml", "META-INF/encryption.xml"
_EVENT = "{http://www.idpf.org/2007/opf}event"
_OF_THE_WORK = {"creation": "writing", "original-publication": "first printing"}
# These date a book by the day on which they put it out.
_REISSUERS = re.compile(r"gutenberg|standard ?ebooks|wikisource|archive\.org|feedbooks", re.I)


def read_epub(content: IO[bytes], path: str, fields: Fields) -> Records:
    omitted = Counter[str]()
    with zipfile.ZipFile(content) as book:
        package, names = _contents(book)
        pages = [html.page_of(_text_in(book, name)) for name in names]
        texts = [html.text_of(page, omitted) for page in pages]
    text = "".join(gutenberg.without_licence("\n\n".join(texts).splitlines(keepends=True)))
    names_of = {"title": "title", "author": "creator", "language": "language"}
    about = {name: package.findtext(f"metadata//{tag}") for name, tag in names_of.items()}
    headings = {heading for page in pages for heading in html.headings_of(page)}
    yield Record(1, path, [text], filled(about | _dating(package)), headings=headings)
    yield from (Omitted(1, name, count) for name, count in omitted.items())


def _contents(book: zipfile.ZipFile) -> tuple[Any, list[str]]:
    """The book's description of itself, and its pages but for the table of contents."""
    place = _xml_in(book, _CONTAINER).find(".//rootfile").get("full-path")
    package = _xml_in(book, place)
    items = {item.get("id"): item for item in package.iterfind("manifest/item")}
    read = (ref for ref in package.iterfind("spine/itemref") if ref.get("linear") != "no")
    names = [
        posixpath.normpath(posixpath.join(posixpath.dirname(place), unquote(item.get("href"))))
        for item in (items[ref.get("idref")] for ref in read)
        if "nav" not in item.get("properties", "").split() and "html" in item.get("media-type", "")
    ]
    if _LOCKS in book.namelist():
        locked = {unquote(uri) for uri in _xml_in(book, _LOCKS).xpath(".//CipherReference/@URI")}
        if not locked.isdisjoint(names):
            raise ValueError("it is locked against copying")
    return package, names


def _dating(package: Any) -> dict[str, str | None]:
    """The date of the work, or else of this e-book, unless that is plainly a reissue."""
    dates = {
        (date.get(_EVENT) or date.get("event")): date.text or ""
        for date in package.iterfind("metadata//date")
    }
    for event, name in _OF_THE_WORK.items():
        if dates.get(event):
            return {"date": dates[event], DATE_OF: name}
    own = dates.get("publication") or dates.get(None, "")
    origins = " ".join(
        package.xpath("metadata//*[self::identifier or self::publisher or self::source]/text()")
    )
    # Calibre writes the year 101 for a date that it doesn't know.
    if not own or own.startswith("0101") or _REISSUERS.search(origins):
        return {}
    return {"date": own, DATE_OF: "the e-book's edition"}


def _text_in(book: zipfile.ZipFile, name: str) -> str:
    return whole_of(TextFile(book.open(name), name, AUTO))


def _xml_in(book: zipfile.ZipFile, name: str) -> Any:
    if isinstance(root := xml_of(_text_in(book, name)), BrokenRecord):
        raise ValueError(f"in its {name}, {root.reason}")
    return root


def _check(content: IO[bytes], path: str, fields: Fields) -> None:
    require_zipped(content, path, _CONTAINER)
    with zipfile.ZipFile(content) as book:
        _contents(book)


FORMAT = binary_format("epub", read_epub, _check, is_prose=True)
