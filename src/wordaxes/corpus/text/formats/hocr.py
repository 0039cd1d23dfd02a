"""hOCR, as Tesseract and other programs for OCR write it. A file is a document."""

from itertools import groupby
from typing import Any

from wordaxes.corpus.text.formats.html import page_of
from wordaxes.corpus.text.records import Fields, Format, Omitted, Record, Records, whole_of
from wordaxes.corpus.text.typeset import as_block, spaced
from wordaxes.corpus.tokens.opening import TextFile

# Tesseract calls a heading's line `ocr_header`, so that is no running head.
_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"}
_MARGINAL = {"ocr_pageno", "ocr_footer"}


def read_hocr(file: TextFile, fields: Fields) -> Records:
    page = page_of(whole_of(file))
    margins = _having(page, _MARGINAL)
    # Beside each letter that it chose, Tesseract may list the others that it thought of.
    for unread in [*margins, *page.xpath(".//*[contains(@id, 'choice')] | .//del")]:
        unread.clear(keep_tail=True)
    lines = [line for line in _having(page, _LINES) if not _having(line, _LINES)]
    paragraphs = groupby(lines or _having(page, {"ocr_page"}), lambda line: line.getparent())
    blocks = [as_block(list(map(_text_of, paragraph))) for _, paragraph in paragraphs]
    yield Record(1, file.path, ["".join(blocks)])
    yield Omitted(1, "block in a page's margin", len(margins), "blocks in the pages' margins")


def _having(root: Any, classes: set[str]) -> list[Any]:
    return [own for own in root.iterdescendants() if classes & {*own.get("class", "").split()}]


def _text_of(line: Any) -> str:
    """A word's letters may each be in an element of its own, with spaces between."""
    words = ["".join(word.text_content().split()) for word in _having(line, {"ocrx_word"})]
    return spaced(words or line.text_content().split())


FORMAT = Format(
    "hocr",
    read_hocr,
    (".hocr",),
    r"""(?s)<.{0,5000}?class=["']ocr_page["']""",
    is_markup=True,
    is_scanned=True,
)
