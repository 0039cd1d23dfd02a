"""ALTO, in which libraries give out what OCR has read. A file, mostly one page, is a document."""

from collections.abc import Iterator
from typing import Any

from wordaxes.corpus.text.markup import PROLOGUE, xml_of
from wordaxes.corpus.text.records import (
    BrokenRecord,
    Fields,
    Format,
    Omitted,
    Record,
    Records,
    whole_of,
)
from wordaxes.corpus.text.typeset import WRAP, spaced
from wordaxes.corpus.tokens.opening import TextFile

_IN_MARGIN = "ancestor::*[contains(name(), 'Margin')]"


def read_alto(file: TextFile, fields: Fields) -> Records:
    """The file's only dates are those of its scanning, so it has none."""
    if isinstance(root := xml_of(whole_of(file)), BrokenRecord):
        yield root
        return
    yield Record(1, file.path, ["".join(_pieces(root.xpath(f".//TextBlock[not({_IN_MARGIN})]")))])
    margins = root.xpath(f".//TextBlock[{_IN_MARGIN}][.//String]")
    yield Omitted(1, "block in a page's margin", len(margins), "blocks in the pages' margins")


def _pieces(blocks: list[Any]) -> Iterator[str]:
    """The first half of a broken word may say what the whole is."""
    is_whole = ends_in_hyphen = False
    for block in blocks:
        for line in block.iter("TextLine"):
            words = []
            for string in line.iter("String"):
                half, whole = string.get("SUBS_TYPE"), string.get("SUBS_CONTENT")
                is_said = is_whole and half == "HypPart2"
                if not is_said:
                    words.append(
                        whole if whole and half == "HypPart1" else string.get("CONTENT", "")
                    )
                is_whole = bool(whole) and half == "HypPart1"
            text = spaced(words)
            if line.find("HYP") is not None and not is_whole:
                text = text.rstrip("-¬\xad") + "-"
            ends_in_hyphen = is_whole or text.endswith(("-", "¬", "⸗"))
            yield text + WRAP
        # A word that runs on into the next column takes its paragraph along.
        if not ends_in_hyphen:
            yield "\n\n"


FORMAT = Format(
    "alto", read_alto, start=f"(?s){PROLOGUE}<(\\w+:)?alto\\b", is_markup=True, is_scanned=True
)
