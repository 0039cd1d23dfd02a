"""A web page, which is one document: what a reader sees of it, less its menus and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from wordaxes.corpus.text.formats import nexis
from wordaxes.corpus.text.markup import PROLOGUE, filled
from wordaxes.corpus.text.records import Fields, Format, Omitted, Record, Records, whole_of
from wordaxes.corpus.text.typeset import WRAP
from wordaxes.corpus.tokens.opening import TextFile

# What is no part of the text, what is seldom, and what ends a paragraph.
_UNSEEN = set(
    """
    head title script style template svg math rt rp button select textarea datalist iframe
    object embed audio video canvas noframes
    """.split()
)
_ASIDE = {"noscript", "nav", "aside", "footer", "body>header", "form>header"}
_BLOCKS = set(
    """
    p div li dt dd h1 h2 h3 h4 h5 h6 td th blockquote pre figcaption section article main header
    form caption address hr ul ol dl menu dir table tr details summary center figure fieldset
    legend hgroup nav aside footer dialog
    """.split()
)
_NOT_SHOWN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOTE = re.compile(r"\b(foot|end|rear)notes?\b")
_MARK = re.compile(r"\s*[\[(]?\s*(\d{1,3}|[*†‡]+)\s*[\])]?\s*")
# Browsers show what follows these, and libxml2 drops it.
_END = re.compile(r"</(html|body)\s*>", re.IGNORECASE)
# XHTML may close any element in its start tag, which HTML would leave open.
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe|a|span|div)\b([^<>]*)/>", re.I)


def read_html(file: TextFile, fields: Fields) -> Records:
    page, omitted = page_of(whole_of(file)), Counter[str]()
    text = text_of(page, omitted)
    if nexis.is_download(paragraphs := text.split("\n\n")):
        yield from nexis.articles_in(list(enumerate(paragraphs, start=1)), file.path)
        return
    yield Record(
        1,
        file.path,
        [text],
        filled({"title": page.findtext(".//title")}),
        headings=headings_of(page),
    )
    yield from (Omitted(1, name, count) for name, count in omitted.items())


def page_of(text: str) -> Any:
    from lxml import html

    parser = html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    text = _SELF_CLOSED.sub(r"<\1\2></\1>", _END.sub("", text))
    return html.fromstring(f"<html>{text}".encode(), parser=parser)


def headings_of(page: Any) -> set[str]:
    return {" ".join(own.text_content().split()) for own in page.iter("h1", "h2")} - {""}


def text_of(page: Any, omitted: Counter[str]) -> str:
    """Its `<main>`, or else all but its menus. Where that leaves nothing, they wrap the text."""
    mains = page.xpath(".//main[not(ancestor::main)]")
    for roots, aside in [(mains, _ASIDE), ([page], _ASIDE), ([page], set())]:
        own = Counter[str]()
        text = "".join(piece for root in roots for piece in _pieces(root, aside, own))
        if text.strip():
            omitted += own
            break
    return text


def _pieces(root: Any, aside: set[str], omitted: Counter[str]) -> Iterator[str]:
    """A line break in the markup is a space, whatever `corpus.newline` says."""
    from lxml import etree

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, text = element.tag, element.text if event == "start" else element.tail
        if event == "end" and element is root:
            return
        gap = "\n\n" if tag in _BLOCKS else WRAP if tag == "br" else ""
        if event == "start" and element is not root:
            is_aside = bool(aside & {tag, f"{element.getparent().tag}>{tag}"})
            reason = "" if tag in _UNSEEN else _reason_to_omit(element, bool(aside))
            if reason and element.text_content().strip():
                omitted[reason] += 1
            is_mark = tag == "sup" and _MARK.fullmatch(element.text_content())
            if reason or is_aside or tag in _UNSEEN or (is_mark and len(element)):
                walk.skip_subtree()
                text = ""
            elif is_mark:
                # It may be a power, or the mark of a note, but is no part of the word before.
                gap = " "
        yield gap + (text or "").replace("\n", WRAP)


def _reason_to_omit(element: Any, omits_notes: bool) -> str:
    if element.tag == "del":
        return "deleted passage"
    is_closed = element.tag == "dialog" and element.get("open") is None
    is_hidden = element.get("hidden") not in (None, "until-found")
    if is_closed or is_hidden or _NOT_SHOWN.search(element.get("style", "")):
        # A page may hide all of itself until its scripts have run.
        return "" if element.tag == "body" else "hidden passage"
    roles = " ".join(element.get(name, "") for name in ("role", "epub:type", "class"))
    return "footnote" if omits_notes and element.tag != "body" and _NOTE.search(roles) else ""


FORMAT = Format(
    "html",
    read_html,
    (".html", ".htm", ".xhtml"),
    f"(?is){PROLOGUE}<(!doctype\\s+)?html\\b",
    is_markup=True,
    is_prose=True,
)
