"""What the formats in XML and HTML share: their start, their encoding, and their tree."""

import codecs
import re
from typing import Any

from wordaxes.corpus.text import records
from wordaxes.corpus.text.records import BrokenRecord
from wordaxes.corpus.tokens.opening import TextFile

# What may stand before the root: a declaration, comments, and any document type but HTML's.
PROLOGUE = (
    r"(?:<(?:\?|!--|!DOCTYPE\s+(?!html|HTML))[^>\[]*+(?:\[[^\]]*+\]\s*)?>\s*+|<!--.*?-->\s*+)*+"
)
_DECLARED = re.compile(
    rb"""<(?:\?xml[^>]*?encoding|meta[^>]*?charset)\s*=\s*["']?([\w.:-]+)""", re.I
)
DECLARED_WITHIN = 4096


def whole_of(file: TextFile) -> bytes:
    """The file in UTF-8. One that is in another encoding may say which."""
    content = file.read_bytes(records.MAX_RECORD_CHARACTERS + 1)
    if len(content) > records.MAX_RECORD_CHARACTERS:
        raise records.too_long(file.path, 1)
    return file.decoded(content, encodings_of(content)).lstrip("\ufeff \r\n").encode()


def encodings_of(content: bytes) -> list[str]:
    """A file that was converted to UTF-8 often keeps its old declaration, so UTF-8 comes first."""
    try:
        declared = _DECLARED.search(content[:DECLARED_WITHIN])
        name = codecs.lookup(declared[1].decode()).name if declared else None
        b"".decode(name or "utf-8")
    except LookupError:
        return []
    # Browsers read the first two as Windows' own, and so do the programs that write them.
    usual = {"iso8859-1": ["cp1252", "latin-1"], "ascii": ["cp1252"], "utf-16": []}
    return ["utf-8", *usual.get(name, [name])] if name else []


def xml_of(content: bytes) -> Any | BrokenRecord:
    """The root, with no namespace in any element's name. `content` is in UTF-8."""
    from lxml import etree

    plain = {"remove_comments": True, "remove_pis": True, "resolve_entities": "internal"}
    try:
        root = etree.fromstring(
            content, etree.XMLParser(encoding="utf-8", collect_ids=False, **plain)
        )
    except etree.XMLSyntaxError as error:
        return BrokenRecord(error.lineno or 1, f"this is not sound XML ({error.msg})")
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def filled(about: dict[str, str | None]) -> dict[str, str]:
    return {name: " ".join(text.split()) for name, text in about.items() if text and text.strip()}
