"""What the readers of raw text give, and how a record's fields become a document."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wordaxes.corpus.text.people import ListsOfPeople
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.corpus.units import FILE
from wordaxes.errors import InputError, at_line, excerpt

# Of a JSON line, a CSV row or a wiki page, each of which is held whole. A text file has no limit.
MAX_RECORD_CHARACTERS = 100_000_000
BLOCK_CHARACTERS = 1_000_000
# The field that says what a document's date is that of, where its file has several.
DATE_OF = "dated_by"


class TablesSeen:
    """The columns of the corpus's tables, which need not all have the same text fields."""

    def __init__(self) -> None:
        self._names: dict[frozenset[str], tuple[str, list[str]]] = {}

    def note(self, place: str, names: list[str]) -> None:
        self._names.setdefault(frozenset(map(key_of, names)), (place, names))

    def check(self, text_fields: Sequence[str]) -> list[str]:
        """Refuse a text field that no table has, and warn of a table that lacks some of them."""
        for name in text_fields if self._names else ():
            if not any(key_of(name) in keys for keys in self._names):
                raise _no_such_field(name, "text_fields", *next(iter(self._names.values())))
        wanted = set(map(key_of, text_fields))
        texts = {keys & wanted: place for keys, (place, _) in self._names.items()}
        return [
            f"{place}: there is no field {excerpt(min(more - keys))}, so only "
            f"{', '.join(sorted(keys))} "
            "is read as text. If it has another name here, add that to corpus.text_fields."
            for keys, place in texts.items()
            if (more := max((other for other in texts if other > keys), key=len, default=None))
        ]


@dataclass(frozen=True)
class Fields:
    """Which fields of a table or of JSON hold the text, and which one names a document."""

    text: Sequence[str]
    # With none, a field called `id` serves where there is one.
    id: str | None
    # Whether the start of a document is enough, where the rest is slow to read.
    start_only: bool = False
    seen: TablesSeen = field(default_factory=TablesSeen)
    people: ListsOfPeople = field(default_factory=ListsOfPeople)


class Unit(NamedTuple):
    """One of the parts that a work can be cut into. With no id, it goes by its number."""

    blocks: Iterable[str]
    fields: Mapping[str, str] = {}
    id: str = ""


# For each name of a unit, what lists a work's units of that kind, and what they leave out.
Units = Mapping[str, Callable[[], Iterable["Unit | Omitted"]]]


@dataclass(frozen=True)
class Record:
    """A document, or a work that has units."""

    line: int
    id: str
    # The text, in stretches that may end anywhere.
    blocks: Iterable[str]
    metadata: dict[str, str] = field(default_factory=dict)
    units: Units = field(default_factory=dict)
    # The unit to take unasked. If there is one, those units are all of the work's text.
    usual: str = FILE
    # The paragraphs that the format marks as headings.
    headings: Collection[str] = ()


@dataclass(frozen=True)
class BrokenRecord:
    """A record that can't be used."""

    line: int
    reason: str


@dataclass(frozen=True)
class Omitted:
    """So many parts of a document, such as footnotes, that are not read. There may be none."""

    line: int
    name: str
    count: int = 1
    plural: str = ""


Records = Iterator[Record | BrokenRecord | Omitted]


@dataclass(frozen=True)
class Format:
    name: str
    read: Callable[[TextFile, Fields], Records]
    # A file is known by how it starts, which is a pattern, or else by its suffix.
    suffixes: tuple[str, ...] = ()
    start: str = ""
    # Whether it is so plainly itself that `corpus.format` doesn't overrule it.
    is_markup: bool = False
    # Whether a file is running text, which may have speakers' turns or chapters, or a scanned page.
    is_prose: bool = False
    is_scanned: bool = False
    # For a format that is no text: its first bytes, and why a file of it won't open, if it won't.
    signature: bytes = b""
    why_unreadable: Callable[[TextFile, Fields], str] | None = None


class NoSuchField(InputError):
    """`names` are the fields that the table does have."""

    def __init__(self, message: str, names: list[str]) -> None:
        super().__init__(message)
        self.names = names


def key_of(name: str) -> str:
    """Names of fields are compared without their letter case and the space around them."""
    return name.strip().casefold()


def whole_number(name: str) -> str:
    """pandas writes the id 7 as 7.0, if any row has none."""
    return name[:-2] if name.endswith(".0") and name[:-2].isdecimal() else name


def as_list(items: Iterable[str]) -> str:
    """Give a field's value: its one item, or a list of its distinct ones."""
    distinct = list(dict.fromkeys(items))
    return json.dumps(distinct, ensure_ascii=False) if len(distinct) > 1 else "".join(distinct)


def as_month(year: str, month: str) -> str:
    """1810-03. But 1810-11 would pass for two years, and is given as 11/1810."""
    return f"{month}/{year}" if (int(year) + 1) % 100 == int(month) else f"{year}-{month:0>2}"


def record_of(values: Mapping[str, str], fields: Fields, path: str, line: int) -> Record:
    """Several text fields are joined as paragraphs. The other fields are metadata."""
    rest = dict(values)

    def take(wanted: str) -> str:
        names = [wanted] if wanted in rest else [n for n in rest if key_of(n) == key_of(wanted)]
        return rest.pop(names[0]) if names else ""

    text = "\n\n".join([text for name in fields.text if (text := take(name))])
    identifier = whole_number(take(fields.id or "id").strip()) or f"{path}:{line}"
    blocks = [text[at : at + BLOCK_CHARACTERS] for at in range(0, len(text), BLOCK_CHARACTERS)]
    metadata = {name.strip(): value for name, value in rest.items() if name.strip() and value}
    return Record(line, identifier, blocks, metadata)


def require_fields(names: Iterable[str], fields: Fields, place: str) -> None:
    """Refuse a table that has none of the text fields, or lacks the one that names a document."""
    names = [name for name in names if name.strip()]
    keys = set(map(key_of, names))
    if keys.isdisjoint(map(key_of, fields.text)):
        raise _no_such_field(fields.text[0], "text_fields", place, names)
    if fields.id and key_of(fields.id) not in keys:
        raise _no_such_field(fields.id, "id_field", place, names)
    fields.seen.note(place, names)


def _no_such_field(name: str, setting: str, place: str, names: list[str]) -> NoSuchField:
    shown = ", ".join(excerpt(known, 30) for known in names[:12]) or "none"
    return NoSuchField(
        f"{place}: there is no field {excerpt(name)}. The fields are {shown}.\n"
        f"Set corpus.{setting}, or keep this file out of corpus.files with a pattern such as "
        "corpus/*.txt.",
        names,
    )


def refuse_repeats(names: list[str], fields: Fields, place: str) -> None:
    times = Counter(map(key_of, names))
    for name in fields.text:
        if times[key_of(name)] > 1:
            raise InputError(f"{place}: two columns are called {excerpt(name)}.\nRename one.")


def lines_of(file: TextFile) -> Iterator[tuple[int, str]]:
    """Each line with its number."""
    while True:
        number, line = file.line, file.read_line(MAX_RECORD_CHARACTERS + 2)
        if len(line) > MAX_RECORD_CHARACTERS + 1:
            raise too_long(file.path, number)
        if not line:
            return
        yield number, line


def whole_of(file: TextFile) -> str:
    """Read a file that is one record."""
    if len(text := file.read(MAX_RECORD_CHARACTERS + 1)) > MAX_RECORD_CHARACTERS:
        raise too_long(file.path, 1)
    return text.lstrip()


def too_long(path: str, line: int) -> InputError:
    return InputError(
        f"{at_line(path, line)}: the record that starts here is past the limit of "
        f"{MAX_RECORD_CHARACTERS:,} characters.\n"
        "If it really is one document, save it as a text file, which has no limit."
    )
