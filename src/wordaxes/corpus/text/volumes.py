"""Join the scanned pages that lie in one folder into one document, a volume."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from wordaxes.corpus.text.records import Record
from wordaxes.corpus.text.typeset import WRAP

UNIT = "volume"
# Transkribus and libraries put a volume's pages into a folder of such a name, within its own.
_OF_PAGES = re.compile(r"/(pages?|alto|hocr|ocr|xml|fulltext)$", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"[.!?。]\W*$")


def volume_of(path: str) -> str:
    return _OF_PAGES.sub("", os.path.dirname(path)) or "."


def joined(pages: Sequence[Record]) -> Record:
    """Put a volume's pages in the order of their numbers. Its id is its folder."""
    ordered = sorted(pages, key=lambda page: _numbered(page.id))
    return Record(
        1, volume_of(pages[0].id), list(_running_on("".join(page.blocks) for page in ordered))
    )


def _numbered(path: str) -> list[str]:
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", path)]


def _running_on(pages: Iterable[str]) -> Iterator[str]:
    """A sentence, and even a word, may go on from one page to the next."""
    for page in filter(None, map(str.strip, pages)):
        yield page + ("\n\n" if _ENDS_SENTENCE.search(page[-10:]) else WRAP)
