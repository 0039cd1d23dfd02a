"""How the lines of a concordance are shown."""

from dataclasses import replace

import pandas as pd

from wordaxes.analysis.reading.quotations import PLACE
from wordaxes.analysis.views.blocks import Column, Item, Link, Quote, Row
from wordaxes.analysis.views.columns import document_link, plain
from wordaxes.corpus.metadata.fields import WORK
from wordaxes.corpus.units import SPEAKER

CHARACTERS_AROUND = 45


def line_columns(lines: pd.DataFrame, is_whole: bool = False) -> dict[str, object]:
    """Lay out lines around their words. Unless each `is_whole`, its far ends are left out."""
    shortened = str if is_whole else near_start
    shown: dict[str, object] = {
        "left": Column("Before", lambda row: [shortened(row["left"][::-1])[::-1]], "left"),
        "node": Column("Word", lambda row: [Quote(["", row["node"]])], "node"),
        "right": Column("After", lambda row: [shortened(row["right"])], "right"),
        "weight": "Adds",
        "document": Column("Document", _document_link),
    }
    if SPEAKER in lines and lines[SPEAKER].notna().any():
        document = shown.pop("document")
        shown |= {SPEAKER: plain("Speaker", SPEAKER), "document": document}
    if lines["date"].notna().any():
        shown["date"] = replace(plain("Date", "date"), look="number")
    return shown | {"address": Column("Address", _address_link, "address")}


def near_start(text: str) -> str:
    """Give the start of a long text, up to the end of a word if it has spaces."""
    if len(text) <= CHARACTERS_AROUND:
        return text
    start = text[:CHARACTERS_AROUND]
    return (start.rpartition(" ")[0] or start) + " …"


def _document_link(row: Row) -> list[Item]:
    """A unit's id says little, so it goes by its work's title, if that is short."""
    link, title = document_link(row["document"], row[PLACE]), row.get("title")
    is_titled = WORK in row and isinstance(title, str) and len(title) <= CHARACTERS_AROUND
    return [replace(link, text=str(title)) if is_titled else link]


def _address_link(row: Row) -> list[Item]:
    """Show the end of an address, which leads to all of it."""
    address = row["address"]
    return [Link(f"#{address.rpartition('-')[2][:6]}", "locate", {"addresses": [address]})]
