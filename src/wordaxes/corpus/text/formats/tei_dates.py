"""Which of a TEI document's many dates is its own: not the digital edition's, nor the author's."""

import re
from typing import Any

from wordaxes.corpus.text.records import DATE_OF, as_month

_SOURCE = "teiHeader//sourceDesc"
_ABOUT_OTHERS = """
    author editor persName name person birth death respStmt note notesStmt title seriesStmt
    provenance acquisition additional
""".split()
_OF_PEOPLE = " or ".join(f"ancestor::{name}" for name in _ABOUT_OTHERS)
# In the order in which they are believed.
_PLACES = {
    "sending": "teiHeader//correspAction[@type='sent']//date",
    "writing": (
        f"teiHeader//creation//date[not({_OF_PEOPLE})] | teiHeader//origDate"
        f" | {_SOURCE}//origin[@when or @notBefore] | {_SOURCE}//origin/date"
        f" | {_SOURCE}//date[@type='written' or @type='creation'] | "
        "standOff//event[@type='written']"
    ),
    "speaking": f"teiHeader//settingDesc/setting/date | {_SOURCE}//recording/date",
    "first printing": (
        f"{_SOURCE}//*[@type='firstEdition']//date | standOff//event[@type='print']"
        f" | {_SOURCE}//date[@type='firstPublication' or @type='firstEdition']"
    ),
    "the printed source": f"{_SOURCE}//date[not({_OF_PEOPLE})]",
    "the title page": "text/front//docDate",
    "the dateline": "text/body[count(.//dateline) = 1]//dateline//date[@when]",
}
_OF_DIVISION = (
    "self::*[@when] | (. | body)/*[self::date or self::docDate or self::interp[@type = 'date']]"
    " | (. | body)/*[self::head or self::opener or self::dateline or self::closer]"
    "//*[self::date or self::docDate][not(ancestor::note)]"
)
_DIGITAL = re.compile(r"digital|electronic|online|e-?text|e-?book|gutenberg|internet|https?:", re.I)
_OF_COPY = re.compile(
    r"digi|electronic|online|access|scan|retriev|download|import|encod|modif", re.I
)
_CITATIONS = ("bibl", "biblFull", "biblStruct")
# No text was digitised before this year.
FIRST_DIGITAL_YEAR = 1971


def dating_of(tei: Any) -> dict[str, str | None]:
    """The `date`, and what it is the date of. Of several of one kind, the earliest counts."""
    for name, path in _PLACES.items():
        dates = ((element, _spelled(element)) for element in tei.xpath(path))
        own = [date for element, date in dates if date and not _is_digital(element, date, name)]
        if own:
            return {"date": min(own, key=_year_in), DATE_OF: name}
    return {}


def date_of_division(division: Any, sending: Any = None) -> str:
    """Give the date at a division's head or foot, or of its `sending`, but none in its text."""
    dates = [*([] if sending is None else sending.findall("date")), *division.xpath(_OF_DIVISION)]
    return next(filter(None, map(_spelled, dates)), "")


def _spelled(element: Any) -> str:
    """A date between two years is given as both, and so is known to be in doubt."""
    for name in ("when", "when-iso", "value"):
        if element.get(name):
            return re.sub(r"^(\d{4})-(\d\d)$", lambda m: as_month(m[1], m[2]), element.get(name))
    first = element.get("notBefore") or element.get("from")
    last = element.get("notAfter") or element.get("to")
    if first and last:
        return first[:4] if first[:4] == last[:4] else f"{first[:4]} to {last[:4]}"
    text = " ".join("".join(element.itertext()).split())
    if first or last:
        return f"after {first[:4]}" if first else f"before {last[:4]}"
    # A catalogue wraps a plain year in brackets, or in `anno Dom.`
    plain = re.fullmatch(
        r"(?i)\W*(?:(?:anno|an|dom|domini|printed|in|the|year|yeare?)\W+)*(\d{4})[\s.\]]*", text
    )
    return plain[1] if plain else text if re.search(r"\d", text) else ""


def _year_in(date: str) -> int:
    return int(year[0]) if (year := re.search(r"\d{4}", date)) else 9999


def _is_digital(element: Any, date: str, name: str) -> bool:
    """Whether it is a source's date, and that source is itself a scan, a file or a web page."""
    if name != "the printed source" or _year_in(date) < FIRST_DIGITAL_YEAR:
        return False
    citations = list(element.iterancestors(*_CITATIONS))
    types = " ".join(own.get("type", "") for own in [element, *citations])
    holder = citations[0] if citations else element.getparent()
    links = holder.xpath(".//ref/@target | .//ptr/@target")
    return bool(_OF_COPY.search(types) or _DIGITAL.search(" ".join([*holder.itertext(), *links])))
