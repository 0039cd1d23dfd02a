"""An occurrence's address, such as `1933.txt#economy-3f9a2c1b7d`, and the way back from it.

An address rests on the text alone: the work's name, the word, and a digest of the letters
around it in its sentence. No shard, row, tag or typography has a part in it. If the document has
those letters twice, a digest of a wider stretch follows, and if need be a number: `.5e0c1a.2of3`.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from wordaxes.analysis.queries.shards import CorpusTokens
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.views.about import document_name
from wordaxes.arrays import Flags
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.corpus.metadata.fields import works_of
from wordaxes.corpus.units import fields_of_work
from wordaxes.errors import InputError, excerpt

# Stored addresses rest on all of these, so none may ever change.
NEAR, WIDE = 40, 150
# A sentence with fewer other letters than the first of these borrows the second from each side.
FEWEST, BORROWED = 20, 15
_WORD, _NO_LETTER = re.compile(r"\w{1,20}|\S"), re.compile(r"\W+")
_ENDS = ".!?。"
_END = re.compile(f"[{_ENDS}]")
_ADDRESS = re.compile(r"(?s)(.+)#(\w{1,20}|\S)-([0-9a-f]{10})(?:\.([0-9a-f]{6})(?:\.(\d+of\d+))?)?")
# For so few occurrences, searching for each is quicker than listing all of their word's.
FEW = 50


class Found(NamedTuple):
    """Where an address leads: to a token, by its number in the whole corpus, or else nowhere."""

    token: int | None
    why_not: str = ""


class Addresses:
    """The addresses in one corpus. Tokens are numbered through the whole of it."""

    def __init__(self, collection: Collection) -> None:
        self.tokens = CorpusTokens(collection)
        self._ends = collection.tokens.cumsum()
        # A unit goes by its work, so that an address holds however the work is cut.
        works, fields = works_of(collection.documents), collection.fields
        named = zip(works, fields["id"], fields["source"], strict=True)
        name_of = lru_cache(1)(_name_of)
        self._names = [name_of(work or name, source) for work, name, source in named]
        self._opens = np.array(
            [not work or work != last for last, work in pairwise([None, *works])], bool
        )
        self._documents: dict[str, list[int]] = defaultdict(list)
        for document, name in enumerate(self._names):
            self._documents[name].append(document)
        self._text = lru_cache(1)(self._read)

    def of(self, tokens: Sequence[int] | Positions) -> list[str]:
        """Give the address of the occurrence that starts at each token."""
        by_name, addresses = defaultdict[str, list[int]](list), [""] * len(tokens)
        for place, document in enumerate(np.searchsorted(self._ends, tokens, "right").tolist()):
            by_name[self._names[document]].append(place)
        for name, places in by_name.items():
            text = self._text(name)
            for place in places:
                spot = text.spot_of(int(tokens[place]))
                addresses[place] = f"{name}#{text.mark_of(spot, len(places) <= FEW)}"
        return addresses

    def find(self, addresses: Sequence[str]) -> list[Found]:
        """Follow addresses to their occurrences. None is ever guessed."""
        parts = list(map(_parts_of, addresses))
        results = [Found(None, "its document is not in the corpus")] * len(parts)
        for place in sorted(range(len(parts)), key=lambda place: parts[place][0]):
            name, *mark = parts[place]
            if name in self._documents:
                results[place] = self._text(name).find(*mark)
        return results

    def _read(self, name: str) -> "_NamedText":
        return _NamedText(self.tokens, self._ends, self._documents[name], self._opens)


class _NamedText:
    """The plain text of all documents of one name, which is mostly one. A spot is a place in it."""

    def __init__(
        self, tokens: CorpusTokens, ends: Positions, documents: list[int], opens: Flags
    ) -> None:
        """`opens` flags the corpus's documents that are not the further units of a work."""
        starts, self._tokens = np.append(0, ends), tokens
        texts, numbers, spots, length = [], [], [], 0
        for _, run in groupby(enumerate(documents), lambda pair: pair[1] - pair[0]):
            first, *others = (document for _, document in run)
            start, stop = int(starts[first]), int(ends[first + len(others)])
            for text, lengths in tokens.plain_text(start, stop):
                texts.append(text)
                spots.append(length + lengths.cumsum() - lengths)
                length += len(text)
            numbers.append(np.arange(start, stop))
        self._text, self._numbers = "".join(texts), np.concatenate(numbers)
        self._spots = np.append(np.concatenate(spots), length)
        openings = starts[documents][opens[documents]]
        self._edges = np.append(self._spots[self._numbers.searchsorted(openings)], length)
        self._alike: dict[str, dict[str, list[int]]] = {}

    def spot_of(self, token: int) -> int:
        return int(self._spots[self._numbers.searchsorted(token)])

    def mark_of(self, spot: int, is_one_of_few: bool) -> str:
        """Give the part of an address that follows the document's name."""
        match = _WORD.search(self._text, spot)
        word, spot = (match[0], match.start()) if match else (".", spot)
        left, right = self._near(spot, word)
        mark = f"{word}-{(near := _digest(left, word, right)[:10])}"
        if is_one_of_few and word.isalnum() and _is_once_in(self._letters, left + right):
            return mark
        if len(twins := self._spots_by_digest(word).get(near, [])) < 2:
            return mark
        wide = self._wide(spot)
        same = [twin for twin in twins if self._wide(twin) == wide]
        return f"{mark}.{wide}" + (f".{same.index(spot) + 1}of{len(same)}" if len(same) > 1 else "")

    def find(self, word: str, near: str, wide: str, number: str) -> Found:
        spots = self._spots_by_digest(word).get(near, [])
        if wide:
            spots = [spot for spot in spots if self._wide(spot) == wide]
        if not spots:
            return Found(None, "its words are no longer in the document")
        which, _, among = number.partition("of")
        if len(spots) != int(among or 1) or not 0 < int(which or 1) <= len(spots):
            return Found(None, "it can no longer be told from a passage with the same words")
        return Found(self._token_at(spots[int(which or 1) - 1]))

    @cached_property
    def _letters(self) -> str:
        return _letters_of(self._text)

    def _token_at(self, spot: int) -> int:
        return int(self._numbers[self._spots.searchsorted(spot, "right") - 1])

    def _spots_by_digest(self, word: str) -> dict[str, list[int]]:
        if word not in self._alike:
            self._alike[word] = by_digest = defaultdict[str, list[int]](list)
            for spot in self._spots_of(word):
                left, right = self._near(spot, word)
                by_digest[_digest(left, word, right)[:10]].append(spot)
        return self._alike[word]

    def _spots_of(self, word: str) -> Iterator[int]:
        spot = -1
        while (spot := self._text.find(word, spot + 1)) >= 0:
            if (match := _WORD.match(self._text, spot)) and match[0] == word:
                yield spot

    def _around(self, spot: int, characters: int) -> tuple[str, str]:
        """Give the text before a spot, and that from it on, within its document."""
        document = int(self._edges.searchsorted(spot, "right")) - 1
        start, stop = self._edges[document : document + 2].tolist()
        return (
            self._text[max(start, spot - characters) : spot],
            self._text[spot : min(stop, spot + characters)],
        )

    def _near(self, spot: int, word: str) -> tuple[str, str]:
        """Give the letters before a spot and from it on, up to the marks that end a sentence."""
        before, after = self._around(spot, 6 * NEAR)
        end, own = _END.search(after, len(word)), len(_letters_of(word))
        left = _letters_of(before[max(map(before.rfind, _ENDS)) + 1 :])[-NEAR:]
        right = _letters_of(after[: end.start() if end else None])[: own + NEAR]
        if len(left) + len(right) - own < FEWEST:
            return _letters_of(before)[-BORROWED:], _letters_of(after)[: own + BORROWED]
        return left, right

    def _wide(self, spot: int) -> str:
        """Sum up a wide stretch, and the fields that the file itself gives its document."""
        before, after = map(_letters_of, self._around(spot, 4 * WIDE))
        fields = fields_of_work(self._tokens.fields_at(self._token_at(spot)))
        return _digest(before[-WIDE:], fields, after[:WIDE])[:6]


def is_address(text: object) -> bool:
    return isinstance(text, str) and bool(_ADDRESS.fullmatch(text))


def work_and_word(address: str) -> tuple[str, str]:
    return _parts_of(address)[:2]


def _name_of(id: str | None, source: str | None) -> str:
    """Name a document for good. A table's row that has no id may move, and so goes by its file."""
    is_row = re.fullmatch(rf"{re.escape(source or '')}:\d+", id or "")
    return document_name((source if is_row else id) or "")


def _parts_of(address: str) -> tuple[str, str, str, str, str]:
    if not isinstance(address, str) or not (match := _ADDRESS.fullmatch(address.strip())):
        remedy = "Copy one from a concordance, such as 1933.txt#economy-3f9a2c1b7d."
        raise InputError(f"{excerpt(str(address))} is no address of an occurrence.\n{remedy}")
    name, word, near, wide, number = match.groups("")
    return name, word, near, wide, number


def _letters_of(text: str) -> str:
    return _NO_LETTER.sub("", text)


def _is_once_in(text: str, sought: str) -> bool:
    return text.find(sought, text.find(sought) + 1) < 0


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()
