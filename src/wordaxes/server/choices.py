"""What a form offers: the documents' fields, the periods, the axes and the words."""

import glob
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import compress, islice
from typing import NamedTuple
from unicodedata import normalize
from weakref import WeakKeyDictionary

from wordaxes.analysis.coding.files import codings_in
from wordaxes.analysis.questions.designed import DOCUMENT
from wordaxes.analysis.questions.question import Parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.index import needing_corpus
from wordaxes.corpus.metadata.fields import PERIODS
from wordaxes.corpus.metadata.values import in_one_spelling, items_of
from wordaxes.corpus.vocabulary.lexicon import known_readings, spelled
from wordaxes.errors import InputError
from wordaxes.server.page_request import PageRequest

# A field with more values than these is typed, not picked.
MOST_BOXES, MOST_STEPS, MOST_SEARCHED = 60, 500, 100_000
AXES_OFFERED, WORDS_OFFERED, VALUES_OFFERED = 15, 8, 50
_FIELDS: WeakKeyDictionary[Subject, list["FieldChoice"]] = WeakKeyDictionary()


class FieldChoice(NamedTuple):
    name: str
    # range, boxes or typed.
    kind: str
    # By the pattern that takes it alone, each value, and its number of documents.
    texts: dict[str, str]
    counts: dict[str, int]


def fields_of(subject: Subject) -> list[FieldChoice]:
    """The documents' fields, or none if the corpus is not at hand. The view then says why."""
    with suppress(InputError), needing_corpus():
        if subject not in _FIELDS:
            _FIELDS[subject] = sorted(_fields(subject), key=lambda choice: choice.name == "id")
    return _FIELDS.get(subject, [])


def _fields(subject: Subject) -> Iterator[FieldChoice]:
    fields, inside = subject.collection.fields, subject.collection.inside
    for name, column in fields.items():
        counts = Counter[str | None]()
        for value, times in Counter(compress(in_one_spelling(column), inside)).items():
            counts.update(dict.fromkeys(items_of(value) if value else [None], times))
        is_repeated = name != "year" and column == fields.get("year")
        if len(counts) < 2 or is_repeated or (name == "source" and len(counts) == inside.sum()):
            continue
        values = sorted(filter(None, counts))
        is_number = all(re.fullmatch(r"-?\d+(\.\d+)?", value) for value in values)
        values.sort(key=float if is_number else str.casefold)
        is_ordered = name in ("date", *PERIODS) or (is_number and len(values) > 2)
        kind = "range" if is_ordered else "boxes"
        if len(values) > (MOST_STEPS if is_ordered else MOST_BOXES) or name == "id":
            kind, values = "typed", values[:MOST_SEARCHED]
        texts = {glob.escape(value): value for value in values}
        yield FieldChoice(name, kind, texts, {pattern: counts[texts[pattern]] for pattern in texts})


def values_with(subject: Subject, field: str, typed: str) -> list[str]:
    """Offer a field's values that hold what was typed, whatever the case and the accents."""
    sought, texts = _bare(typed), (own.texts for own in fields_of(subject) if own.name == field)
    patterns = (pattern for pattern, value in next(texts, {}).items() if sought in _bare(value))
    return list(islice(patterns, VALUES_OFFERED))


def _bare(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", normalize("NFD", text)).casefold()


def options_of(page: PageRequest, field: Parameter) -> dict[str, dict[str, str]]:
    """List the texts of the values that a field's menu offers, by the title of each group."""
    subject, menu = page.subject, field.type.menu
    if menu == "axes":
        return axes_of(subject, page.arguments.get("word"))
    if menu == "periods":
        return {
            "": periods_offered(subject)
            | ({DOCUMENT: DOCUMENT} if page.name == "prevalence" else {})
        }
    menus: dict[str, Callable[[], Sequence[str]]] = {
        "choices": lambda: field.choices,
        "opposite": lambda: [field.type.for_address(not field.default)],
        "fields": lambda: [one.name for one in fields_of(subject) if one.name != "id"],
        "clusters": lambda: [DOCUMENT, *menus["fields"]()],
        "codings": lambda: codings_in(page.project.folder),
        "models": lambda: [model for model in page.models if model != page.model],
    }
    return {"": {value: value for value in menus[menu]()}}


def periods_offered(subject: Subject) -> dict[str, str]:
    names = [c.name for c in fields_of(subject) if c.kind != "typed" or c.name in PERIODS]
    spans = {str(years): f"{years} years" for years in (5, 25, 50) if "year" in names}
    names += ["quarter"] if "month" in names else []
    return {name: name for name in names} | spans


def axes_of(subject: Subject, word: str | None) -> dict[str, dict[str, str]]:
    model, labels, groups = subject.model, subject.labels, {}
    for row in known_readings(model, word or "")[:1]:
        names = model.strongest_axes(model.vector_at(row), AXES_OFFERED)
        groups[f"Strongest in {model.words[row]}"] = {name: labels[name] for name in names}
    rest = labels.keys() - {name for group in groups.values() for name in group}
    title = "The other axes" if groups else ""
    return groups | {title: {name: labels[name] for name in sorted(rest, key=labels.__getitem__)}}


def themes_of(subject: Subject) -> dict[str, dict[str, str]]:
    """List the themes' labels by their references, so that a form left open means no other."""
    axes = sorted(subject.model.axes, key=lambda axis: axis.label)
    return {"": {axis.reference: axis.label for axis in axes}}


def words_from(subject: Subject, start: str) -> list[str]:
    lexicon, start = subject.lexicon, spelled(subject.lexicon, start)
    seen = compress(lexicon.words, lexicon.frequencies)
    return list(islice((word for word in seen if start and word.startswith(start)), WORDS_OFFERED))
