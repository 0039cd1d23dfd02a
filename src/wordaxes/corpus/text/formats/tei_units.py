"""A TEI work's units: its speeches, and its divisions of each type."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, groupby
from typing import Any

from wordaxes.corpus.text.formats.tei_dates import date_of_division
from wordaxes.corpus.text.formats.tei_text import XML_ID, is_read, name_in, text_of, texts_around
from wordaxes.corpus.text.people import People
from wordaxes.corpus.text.records import DATE_OF, Omitted, Unit, Units, as_list
from wordaxes.corpus.units import FILE

SPEECH, CHAPTER, UNTYPED = "speech", "chapter", "division"
# A work is cut unasked if its speeches, or its dated divisions, have this share of its body's text.
MOST_OF_TEXT = 0.6
LONGEST_HEADING = 100
_DIVISIONS = ("div", *(f"div{depth}" for depth in range(8)))
_SPEECHES = ".//*[self::u or self::sp][not(ancestor::u or ancestor::sp)]"


def units_of(tei: Any, texts: Sequence[Any], date: str, listed: People) -> tuple[Units, str]:
    """List a work's units by name, and give the one to take unasked. `listed` are other files'."""
    speeches = [one for text in texts for one in text.xpath(_SPEECHES) if is_read(one)]
    by_type = _divisions_by_type(texts)
    units: Units = {name: partial(_divided, tei, texts, own) for name, own in by_type.items()}
    if speeches:
        talk = _Talk(tei, texts, speeches, date, listed)
        if _is_most(speeches, texts):
            by_division = {name: partial(talk.by_division, own) for name, own in by_type.items()}
            return {**by_division, SPEECH: talk.speeches}, SPEECH
        units = {**units, SPEECH: talk.speeches}
    # Of dated months with dated entries, the entries are taken. A chapter's date may be fiction.
    for name in sorted(by_type.keys() - {CHAPTER}, key=lambda name: (-len(by_type[name]), name)):
        dated = [division for division in by_type[name] if _date_of(division, tei)]
        if len(dated) > 1 and _is_most(dated, texts):
            return units, name
    return units, FILE


class _Talk:
    """A work's speeches. Nothing else in it counts, such as headings and front matter."""

    def __init__(
        self, tei: Any, texts: Sequence[Any], speeches: list[Any], date: str, listed: People
    ) -> None:
        self._tei, self._texts, self._speeches, self._date = tei, texts, speeches, date
        self._listed = listed

    def speeches(self) -> Iterator[Unit | Omitted]:
        people, setting_of = self._listed.with_those_of(self._tei), cache(self._setting_of)
        for speech in self._speeches:
            setting = setting_of(speech.getparent())
            date, label = setting.get("date", self._date), speech.find("speaker")
            called = "" if label is None else name_in(label).strip(" .:,")
            fields = people.fields_of(speech.get("who", ""), called, date) | setting
            if role := re.search(r"#(chair|regular|guest)\b", speech.get("ana", "")):
                fields["role"] = role[1]
            # A speech's id is mostly unique only within its file, but ParlaMint's tables go by it.
            own, work = speech.get(XML_ID, ""), self._tei.get(XML_ID, "").removesuffix(".ana")
            yield Unit([text_of(speech)], fields, own if work and own.startswith(work) else "")
        yield self._unspoken()

    def by_division(self, divisions: Sequence[Any]) -> Iterator[Unit | Omitted]:
        wanted = set(divisions)

        def holder(speech: Any) -> Any:
            return next(filter(wanted.__contains__, speech.iterancestors()), None)

        for division, speeches in groupby(self._speeches, holder):
            fields = {} if division is None else _fields_of(division, self._tei)
            yield Unit(list(map(text_of, speeches)), fields)
        yield self._unspoken()

    def _setting_of(self, parent: Any) -> dict[str, str]:
        """Give the heading and the date of the divisions in which a speech stands."""
        fields: dict[str, str] = {}
        for division in reversed([parent, *parent.iterancestors()]):
            fields |= _fields_of(division, self._tei) if division.tag in _DIVISIONS else {}
        return fields

    def _unspoken(self) -> Omitted:
        speeches = set(self._speeches)
        passages = (own for text in self._texts for own in texts_around(text, speeches))
        count = sum(any(map(str.isalpha, passage)) for passage in passages)
        return Omitted(
            self._tei.sourceline,
            "passage outside the speeches",
            count,
            "passages outside the speeches",
        )


def _divisions_by_type(texts: Sequence[Any]) -> dict[str, list[Any]]:
    """Of divisions within others of their type, the innermost count. So do a group's texts."""
    by_type = defaultdict[str, list[Any]](list)
    for text in texts:
        for division in filter(is_read, text.iterdescendants("text", *_DIVISIONS)):
            by_type[division.get("type", UNTYPED).casefold()].append(division)
    innermost = {}
    for name, divisions in by_type.items():
        outer = {above for division in divisions for above in division.iterancestors()}
        if len(own := [division for division in divisions if division not in outer]) > 1:
            innermost[name] = own
    return {CHAPTER: innermost[UNTYPED]} | innermost if UNTYPED in innermost else innermost


def _divided(tei: Any, texts: Sequence[Any], divisions: Sequence[Any]) -> Iterator[Unit]:
    """What stands between the divisions is a unit too, unless it is a mere heading."""
    described, wanted = {one: _fields_of(one, tei) for one in divisions}, set(divisions)
    # Among dated letters, one with no date must not get that of the edition.
    is_dated = any("date" in fields for fields in described.values())
    for text in texts:
        within = [one for one in text.iterdescendants("text", *_DIVISIONS) if one in wanted]
        *befores, after = texts_around(text, wanted)
        for before, division in zip(befores, within, strict=False):
            if len(before.strip()) > LONGEST_HEADING:
                yield Unit([before])
                before = ""
            above = (_fields_of(one, tei) for one in division.iterancestors(*_DIVISIONS))
            dating = next((own for own in above if "date" in own), {}) if is_dated else {}
            fields = {name: dating.get(name, "") for name in ("date", DATE_OF) if is_dated}
            yield Unit([before, text_of(division)], fields | described[division], _id_of(division))
        if after.strip():
            yield Unit([after])


def _id_of(division: Any) -> str:
    """Take an id that has a date or a long number, since `ch1` would be in every file."""
    name = division.get(XML_ID) or division.get("id", "")
    return name if re.search(r"\d{6}", name) else ""


def _fields_of(division: Any, tei: Any) -> dict[str, str]:
    head = division.find("head")
    fields = {"heading": "" if head is None else " ".join(text_of(head).split())[:LONGEST_HEADING]}
    if (sending := _sending_of(division, tei)) is not None and len(sending.xpath("persName|name")):
        fields["author"] = name_in(sending)
    if date := _date_of(division, tei):
        fields |= {"date": date, DATE_OF: "the division"}
    # The Old Bailey Proceedings class each trial's offence, verdict and punishment in this way.
    classes = defaultdict[str, list[str]](list)
    for class_ in division.xpath("p//interp[contains(@type, 'Category')][@value]"):
        classes[class_.get("type")].append(class_.get("value"))
    fields |= {name: as_list(values) for name, values in classes.items()}
    return {name: value for name, value in fields.items() if value}


def _date_of(division: Any, tei: Any) -> str:
    return date_of_division(division, _sending_of(division, tei))


def _sending_of(division: Any, tei: Any) -> Any:
    """A letter may point to its description in the header."""
    names = f"{division.get('decls', '')} {division.get('corresp', '')}".replace("#", " ").split()
    path = "teiHeader//correspDesc[@xml:id = $name]/correspAction[@type = 'sent']"
    return next((sending for name in names for sending in tei.xpath(path, name=name)), None)


def _is_most(parts: Sequence[Any], texts: Sequence[Any]) -> bool:
    bodies = [body for text in texts for body in text.xpath("body | group") or [text]]
    rest = sum(_letters_in(own) for body in bodies for own in texts_around(body, set(parts)))
    # Only so much is read as it takes to know.
    needed = rest * MOST_OF_TEXT / (1 - MOST_OF_TEXT)
    return any(size > needed for size in accumulate(_letters_in(text_of(part)) for part in parts))


def _letters_in(text: str) -> int:
    return len("".join(text.split()))
