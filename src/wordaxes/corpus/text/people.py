"""The people whom TEI lists, and what each was at a date: in which party, and on which side."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from wordaxes.corpus.text.formats.tei_text import XML_ID, name_in
from wordaxes.corpus.units import SPEAKER

_TRAITS = "sex gender age occupation education nationality faith socecStatus residence".split()
_PARTIES, _GOVERNMENT = ("politicalParty", "parliamentaryGroup"), "government"
_NOT_KNOWN = ("u", "unknown", "-")


@dataclass
class People:
    """The elements of one or more lists, by their ids."""

    persons: dict[str, Any] = field(default_factory=dict)
    bodies: dict[str, Any] = field(default_factory=dict)
    relations: list[Any] = field(default_factory=list)
    _known: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)

    def with_those_of(self, root: Any) -> "People":
        """Add the people of a list or a work, who take the place of any with the same ids."""
        holders = root.xpath(
            "ancestor::*/teiHeader | self::*[not(self::teiCorpus)] | teiHeader | standOff"
        )

        def listed(*tags: str) -> dict[str, Any]:
            named = (
                (own.get(XML_ID) or own.get("id"), own)
                for holder in holders
                for own in holder.iter(*tags)
            )
            return {name: own for name, own in named if name}

        return People(
            listed("role") | self.persons | listed("person", "personGrp"),
            self.bodies
            | {
                name: own
                for name, own in listed("org").items()
                if own.get("role") or name not in self.bodies
            },
            self.relations + [own for holder in holders for own in holder.iter("relation")],
        )

    def fields_of(self, who: str, label: str, date: str) -> dict[str, str]:
        """Describe a speech's speakers. Several are one speaker, who has what they all share."""
        names = [pointer.rpartition("#")[2] for pointer in who.split()]
        if not names or not any(name in self.persons for name in names):
            is_same = not names or label.casefold() == names[0].casefold()
            return {SPEAKER: label if is_same else " & ".join(names)}
        first, *others = described = [self._person(name, date) for name in names]
        shared = {
            key: own for key, own in first.items() if all(one.get(key) == own for one in others)
        }
        speakers = " & ".join(one[SPEAKER] for one in described)
        return shared | {SPEAKER: speakers, "speaker_id": " & ".join(names)}

    def _person(self, name: str, date: str) -> dict[str, str]:
        if (name, date) not in self._known:
            person = self.persons.get(name)
            fields = {} if person is None else _traits(person, date) | self._party(person, date)
            known = {
                key: own for key, own in fields.items() if own and own.casefold() not in _NOT_KNOWN
            }
            self._known[name, date] = {SPEAKER: name} | known
        return self._known[name, date]

    def _party(self, person: Any, date: str) -> dict[str, str]:
        """Give the `party`, and as ParlaMint does, whether it is in `coalition` or `opposition`."""
        ties = _at(date, person.iterchildren("affiliation"))
        names = [name for tie in ties for name in _pointed(tie, "ref") if name in self.bodies]
        roles = {name: self.bodies[name].get("role") for name in names}
        parties = [name for role in _PARTIES for name in names if roles[name] == role]
        sides = self._sides(date)
        status = next((sides[name] for name in parties if name in sides), "")
        status = status or ("coalition" if _GOVERNMENT in roles.values() else "")
        return {
            "party": _short_name(self.bodies[parties[0]]) if parties else "",
            "party_status": status,
        }

    def _sides(self, date: str) -> dict[str, str]:
        """A party that governs alone is in no coalition, but is what the opposition opposes."""
        sides: dict[str, str] = {}
        for relation in _at(date, self.relations):
            if relation.get("name") == "coalition":
                sides |= dict.fromkeys(_pointed(relation, "mutual"), "coalition")
            elif relation.get("name") == "opposition":
                sides |= dict.fromkeys(_pointed(relation, "passive"), "coalition")
                sides |= dict.fromkeys(_pointed(relation, "active"), "opposition")
        return sides


class ListsOfPeople:
    """The corpus's files that list people for others."""

    def __init__(self) -> None:
        self._roots: dict[str, Any] = {}
        self._by_folder: dict[str, People] = {}

    def add(self, path: str, root: Any) -> None:
        for work in root.findall("TEI"):
            root.remove(work)
        self._roots[path] = root

    def near(self, path: str) -> People:
        """Give all of them. If two lists have one id, that which lies nearer to the file counts."""
        if (folder := os.path.dirname(path)) not in self._by_folder:
            people, above = People(), {PurePath(folder), *PurePath(folder).parents}
            shared = {other: len(above & {*PurePath(other).parents}) for other in self._roots}
            for other in sorted(self._roots, key=lambda other: (shared[other], other)):
                people = people.with_those_of(self._roots[other])
            self._by_folder[folder] = people
        return self._by_folder[folder]


def _traits(person: Any, date: str) -> dict[str, str]:
    names = list(person.iterchildren("persName", "name"))
    names = [person] if person.tag == "role" else names
    fields = {SPEAKER: name_in([*_at(date, names), *names][0]) if names else ""}
    for trait in _TRAITS:
        values = (own.get("value") or name_in(own) for own in _at(date, person.iterchildren(trait)))
        fields[trait] = person.get(trait) or next(values, "")
    born = re.match(r"\d{4}", person.xpath("string(birth/@when)"))
    return fields | {"born": born[0] if born else ""}


def _at(date: str, elements: Iterable[Any]) -> Iterator[Any]:
    """Keep those that hold at a date, the latest first. One with dates holds at no unknown date."""
    for element in sorted(elements, key=lambda own: own.get("from", ""), reverse=True):
        first = element.get("from") or element.get("notBefore") or element.get("when", "")
        last = element.get("to") or element.get("notAfter") or element.get("when", "")
        if not (first or last) or (
            date and first[: len(date)] <= date and date[: len(last)] <= last
        ):
            yield element


def _pointed(element: Any, attribute: str) -> list[str]:
    return [pointer.rpartition("#")[2] for pointer in element.get(attribute, "").split()]


def _short_name(body: Any) -> str:
    return str(body.xpath("normalize-space(orgName[@full = 'abb' or @full = 'init'])")) or name_in(
        body
    )
