"""PDF: a file is one document, of the text that its pages hold, less running heads and numbers."""

import logging
import re
from collections import defaultdict
from typing import IO, Any

from wordaxes.corpus.text.opened import binary_format
from wordaxes.corpus.text.records import Fields, Omitted, Record, Records

# Enough to tell a running head.
FIRST_PAGES = 6
# A head or a foot is among so many lines at a page's edge, and comes again within so many pages.
EDGE_LINES, NEAR_PAGES = 3, 4
LONGEST_HEAD = 150
_ROMAN = r"\b(?=[ivxlc]+\b)c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})\b"
_NUMBER = re.compile(rf"\d+|^{_ROMAN}|{_ROMAN}$", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|seite|página|p)\W*)?#(?:\W*(?:of|von|de|sur|/)\W*#)?\W*")


def read_pdf(content: IO[bytes], path: str, fields: Fields) -> Records:
    texts = [
        page.extract_text()
        for page in _pages(content)[: FIRST_PAGES if fields.start_only else None]
    ]
    pages = [text.strip().split("\n") for text in texts]
    heads = running_heads(pages)
    kept = (
        "\n".join(line for place, line in enumerate(lines) if (number, place) not in heads)
        for number, lines in enumerate(pages)
    )
    yield Record(1, path, [f"{text.strip()}\n" for text in kept])
    yield Omitted(
        1,
        "line of a running head or page number",
        len(heads),
        "lines of running heads and page numbers",
    )
    yield Omitted(
        1, "page with no text", sum(not text.strip() for text in texts), "pages with no text"
    )


def running_heads(pages: list[list[str]]) -> set[tuple[int, int]]:
    """The page and the place of each line that is a page's number, or recurs at the pages' edges.

    Only lines that have nothing but other such lines between them and the edge count.
    """
    edges, by_shape = [], defaultdict(set)
    for number, lines in enumerate(pages):
        filled = [place for place, line in enumerate(lines) if line.strip()]
        edges.append((filled[:EDGE_LINES], filled[::-1][:EDGE_LINES]))
        for place in {*edges[-1][0], *edges[-1][1]}:
            by_shape[_shape_of(lines[place])].add(number)

    def is_head(number: int, line: str) -> bool:
        shape = _shape_of(line)
        if _PAGE_NUMBER.fullmatch(shape) and (
            len(by_shape[shape]) > 1 or str(number + 1) in line.split()
        ):
            return True
        near = sum(abs(other - number) <= NEAR_PAGES for other in by_shape[shape])
        return len(line) <= LONGEST_HEAD and near >= max(min(len(pages) - 1, 3), 2)

    heads = set()
    for number, (lines, sides) in enumerate(zip(pages, edges, strict=True)):
        own = set()
        for places in sides:
            for place in places:
                if not is_head(number, lines[place]):
                    break
                own.add(place)
        # Pages of a line or two that are much alike are the text itself.
        is_all = not any(line.strip() for place, line in enumerate(lines) if place not in own)
        heads |= {
            (number, at) for at in own if not is_all or _PAGE_NUMBER.fullmatch(_shape_of(lines[at]))
        }
    return heads


def _shape_of(line: str) -> str:
    return _NUMBER.sub("#", " ".join(line.split())).casefold()


def _pages(content: IO[bytes]) -> list[Any]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    reader = PdfReader(content)
    if reader.is_encrypted and not reader.decrypt(""):
        raise ValueError("it needs a password")
    return list(reader.pages)


FORMAT = binary_format(
    "pdf", read_pdf, lambda content, path, _: _pages(content), b"%PDF-", is_prose=True
)
