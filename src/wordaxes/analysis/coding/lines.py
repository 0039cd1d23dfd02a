"""A coding's lines in the present corpus, with their addresses, vectors and groups."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from threading import Lock

import numpy as np

from wordaxes.analysis.coding.files import CodingFiles, ListedLine
from wordaxes.analysis.coding.lots import lots_of
from wordaxes.analysis.queries.addresses import Addresses, is_address, work_and_word
from wordaxes.analysis.queries.matches import Matches
from wordaxes.analysis.queries.query import read_query
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.senses.groups import Grouping
from wordaxes.analysis.senses.readers import UseReader, reader_for
from wordaxes.analysis.senses.word_senses import MOST_LINES, SAMPLED
from wordaxes.corpus.metadata.fields import works_of
from wordaxes.errors import InputError, excerpt

CODINGS_HELD = 4
_HELD: "OrderedDict[object, CodingLines]" = OrderedDict()
_TURN = Lock()


def matches_to_code(collection: Collection, query: str) -> Matches:
    """Find a query's lines in the whole corpus, or refuse it if it has none or too many."""
    everywhere = np.ones(len(collection.tokens), bool)
    matches = Matches.of(collection, read_query(collection, query), everywhere)
    if not 0 < len(matches) <= MOST_LINES:
        remedy = f"A coding needs a query with from 1 to {MOST_LINES:,}."
        raise InputError(f"{excerpt(query)} has {len(matches):,} lines.\n{remedy}")
    # One token may hold two hits, which would have one address.
    return matches.taken(np.diff(matches.starts, prepend=-1) > 0)


class CodingLines:
    """What takes long to make, and changes only with the corpus. Arrays have an item for a line."""

    def __init__(self, collection: Collection, files: CodingFiles, reader: UseReader) -> None:
        about = files.about()
        self.matches, self.method = matches_to_code(collection, about.query), reader.method
        self._finder, self._turn = Addresses(collection), Lock()
        self.addresses = self._finder.of(self.matches.starts)
        self._places: dict[str, int | None] = {a: at for at, a in enumerate(self.addresses)}
        self.vectors = reader.vectors(self.matches)
        with files.lock():
            if not (listed := files.lines()):
                grouping = Grouping.found_in(self.vectors[self.matches.sampled(SAMPLED)])
                pairs = zip(self.addresses, grouping.nearest(self.vectors).tolist(), strict=True)
                files.write_lines(listed := {at: ListedLine(group, 0) for at, group in pairs})
        if about.format_version == 1:
            self._follow_into_units(list(filter(is_address, listed)), collection)
        # A line keeps the address under which it was listed, and with that its lot and its group.
        groups = np.full(len(self.addresses), -1)
        for address, place in zip(listed, self.places_of(listed), strict=True):
            if place is not None:
                self.addresses[place], groups[place] = address, listed[address].group
        if not (is_listed := groups >= 0).any():
            raise InputError(
                f"None of the lines of the coding {files.name} is in the corpus.\nA line goes by "
                f"its document's name, as in {next(iter(listed))}, so give the texts their earlier "
                "names."
            )
        grouping = Grouping(self.vectors[is_listed], groups[is_listed])
        self.groups = np.where(is_listed, groups, grouping.nearest(self.vectors))
        self.centrality = grouping.centrality(self.vectors, self.groups)
        self.lots, self.folds = (lots_of(self.addresses, (use, about.seed)) for use in (0, 1))

    def _follow_into_units(self, listed: Sequence[str], collection: Collection) -> None:
        """Find the lines whose addresses rest on a speaker's name or a stage direction beside them.

        They were listed in the corpus's order. So if, between two lines that are found, as many
        are lost as are new, with the same works and words, those are the same lines.
        """
        works, places = works_of(collection.documents), self.places_of(listed)
        taken, lost, last = set(places), list[str](), -1
        for address, place in [*zip(listed, places, strict=True), ("", len(self.addresses))]:
            if place is None:
                lost.append(address)
                continue
            new = [
                at
                for at in range(last + 1, place)
                if at not in taken and works[self.matches.documents[at]]
            ]
            for work in {work_and_word(address)[0] for address in lost}:
                before = [own for own in lost if work_and_word(own)[0] == work]
                now = [at for at in new if work_and_word(self.addresses[at])[0] == work]
                if [*map(work_and_word, before)] == [
                    work_and_word(self.addresses[at]) for at in now
                ]:
                    self._places.update(zip(before, now, strict=True))
            lost, last = [], place

    def places_of(self, addresses: Iterable[str]) -> list[int | None]:
        """Find the line at each address. It is None if that is lost, or is none of the query's."""
        wanted, starts = list(addresses), self.matches.starts
        with self._turn:
            new = [one for one in wanted if one not in self._places and is_address(one)]
            for address, (token, _) in zip(new, self._finder.find(new), strict=True):
                place = min(int(starts.searchsorted(token or 0)), len(starts) - 1)
                self._places[address] = place if starts[place] == token else None
        return list(map(self._places.get, wanted))


def lines_of_coding(collection: Collection, files: CodingFiles) -> CodingLines:
    """Make a coding's lines, unless this process has them for the same corpus."""
    reader = reader_for(collection)
    key = collection.index.stamp, files.folder, files.about(), reader.name
    with _TURN:
        held = _HELD.get(key)
    held = held or CodingLines(collection, files, reader)
    with _TURN:
        _HELD[key] = held
        _HELD.move_to_end(key)
        if len(_HELD) > CODINGS_HELD:
            _HELD.popitem(last=False)
    return held
