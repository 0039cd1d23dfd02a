"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it. A file, one page, is a document."""

import re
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
from wordaxes.corpus.text.typeset import WRAP, as_block, spaced
from wordaxes.corpus.tokens.opening import TextFile

_MARGINAL = re.compile(r"\b(header|footer|page-number|catch-word|signature-mark)\b")
# Transcribers of old print use these private characters, as the MUFI recommends.
_LIGATURES = {0xF502: "ch", 0xEEC4: "ck", 0xEEC5: "ct", 0xF4F9: "ll", 0xEEDC: "tz", 0xF535: "Qu"}
_LIGATURES |= {0xEADA: "st", 0xEBA2: "si", 0xEBA3: "sl", 0xEBA5: "sp", 0xEBA6: "ss", 0xEBA7: "ssi"}
_LIGATURES |= {0xE42C: "ä", 0xE644: "ö", 0xE72B: "ü"}
_OWN_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d+)")


def read_page(file: TextFile, fields: Fields) -> Records:
    """Regions that the reading order lacks come last. The file's dates are of its scanning."""
    if isinstance(root := xml_of(whole_of(file)), BrokenRecord):
        yield root
        return
    order = {name: at for at, name in enumerate(_in_reading_order(root.find(".//ReadingOrder")))}

    def place_of(region: Any) -> int:
        names = (own.get("id") for own in [region, *region.iterancestors()])
        return next((order[name] for name in names if name in order), len(order))

    blocks, margins = [], 0
    for region in sorted(root.iter("TextRegion", "TableCell"), key=place_of):
        lines = list(map(_text_of, sorted(region.findall("TextLine"), key=_index_of)))
        if not any(lines) and region.find("TextRegion") is None:
            lines = _text_of(region).split("\n")
        if _MARGINAL.search(f"{region.get('type')} {region.get('custom')}"):
            margins += any(lines)
        elif region.get("type") == "drop-capital":
            blocks.append("".join(lines).strip(WRAP))
        elif any(lines):
            blocks.append(as_block(lines))
    yield Record(1, file.path, ["".join(blocks).translate(_LIGATURES)])
    yield Omitted(1, "block in a page's margin", margins, "blocks in the pages' margins")


def _in_reading_order(group: Any) -> Iterator[str]:
    for member in sorted([] if group is None else group, key=_index_of):
        yield from filter(None, [member.get("regionRef")])
        yield from _in_reading_order(member)


def _index_of(element: Any) -> int:
    own = _OWN_INDEX.search(element.get("custom", ""))
    index = element.get("index") or (own[1] if own else "")
    return int(index) if re.fullmatch(r"[0-9]{1,9}", index) else 0


def _text_of(element: Any) -> str:
    """Of several readings the one with the lowest index counts. With none, the words are joined."""
    readings = sorted(element.findall("TextEquiv"), key=_index_of)
    text = readings[0].findtext("Unicode") if readings else ""
    return text or spaced(map(_text_of, element.findall("Word")))


FORMAT = Format(
    "page xml", read_page, start=f"(?s){PROLOGUE}<(\\w+:)?PcGts\\b", is_markup=True, is_scanned=True
)
