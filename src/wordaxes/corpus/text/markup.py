"""What the formats in XML and HTML share: their start and their tree."""

from typing import Any

from wordaxes.corpus.text.records import BrokenRecord

# What may stand before the root: a declaration, comments, and any document type but HTML's.
PROLOGUE = (
    r"(?:<(?:\?|!--|!DOCTYPE\s+(?!html|HTML))[^>\[]*+(?:\[[^\]]*+\]\s*)?>\s*+|<!--.*?-->\s*+)*+"
)


def xml_of(text: str) -> Any | BrokenRecord:
    """The root, with no namespace in any element's name."""
    from lxml import etree

    plain = {"remove_comments": True, "remove_pis": True, "resolve_entities": "internal"}
    try:
        parser = etree.XMLParser(encoding="utf-8", collect_ids=False, **plain)
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        return BrokenRecord(error.lineno or 1, f"this is not sound XML ({error.msg})")
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def filled(about: dict[str, str | None]) -> dict[str, str]:
    return {name: " ".join(text.split()) for name, text in about.items() if text and text.strip()}
