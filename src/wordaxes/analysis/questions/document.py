"""A document's text, a stretch of sentences at a time. A unit is shown within its work."""

from itertools import groupby
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from wordaxes.analysis.questions.question import NO_COMMAND, Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.quotations import PLACE, read_sentences
from wordaxes.analysis.views.about import document_name
from wordaxes.analysis.views.blocks import Link, View
from wordaxes.corpus.metadata.fields import PERIODS, WORK
from wordaxes.corpus.tokens.shards import shard_name
from wordaxes.corpus.units import SPEAKER
from wordaxes.errors import InputError, excerpt

# A unit is opened with so many of the sentences before it.
SENTENCES_AT_ONCE, SENTENCES_ABOVE = 200, 40


class Stretch(NamedTuple):
    fields: dict[str, str | None]
    # How many sentences the document has, and how many of them stand before these.
    total: int
    before: int
    # Each sentence's text, by its place.
    sentences: dict[str, str]
    # By the place of its first sentence here, the speaker or heading of each of a work's units.
    headings: dict[str, str]
    # The place of the sentence that was asked for.
    marked: str | None


class DocumentText(Question[Stretch]):
    title, purpose = "Document", "A document's text."
    needs, offered, menus = ("corpus",), NO_COMMAND, ()

    id: str = parameter("line", "")
    # The place of a sentence to show, which also tells documents of one name apart.
    at: str | None = parameter("line", "", "", None)
    # The number of the first sentence, from 1. Without it, the stretch is the one that has `at`.
    first: int | None = parameter("number", "", "", None)

    def answer(self, subject: Subject) -> Stretch:
        collection, shards = subject.collection, subject.index.shards
        ends, names = collection.tokens.cumsum(), collection.fields["id"]
        bounds = np.cumsum([0, *(pq.read_metadata(shard.path).num_rows for shard in shards)])
        starts = {shard_name(shard.path): at for shard, at in zip(shards, bounds, strict=False)}
        if self.at is None and self.id in names:
            token = (ends - collection.tokens)[names.index(self.id)]
        else:
            name, _, row = (self.at or "").rpartition(":")
            is_known = name in starts and row.isdecimal() and len(row) < 12
            token = starts[name] + int(row) if is_known else bounds[-1]
        document = int(np.searchsorted(ends, token, side="right"))
        if token >= bounds[-1] or names[document] != self.id:
            raise InputError(
                f"The corpus has no document {excerpt(self.id)} at this address.\n"
                "If the corpus has changed since the address was made, search again."
            )
        first, last = _ends_of_work(collection, document)
        low, high = ends[first] - collection.tokens[first], ends[last]
        # Where each of its sentences starts in the whole corpus, and where the last one ends.
        edges = np.array([high])
        for number in np.flatnonzero((bounds[:-1] < high) & (bounds[1:] > low)):
            postings = shards[number].open()
            own = bounds[number] + postings.shard_rows(postings.starts.astype(np.int64))
            edges = np.union1d(edges, own[(low <= own) & (own < high)])
        asked = int(np.searchsorted(edges, token))
        start = (
            asked - asked % SENTENCES_AT_ONCE if first == last else max(asked - SENTENCES_ABOVE, 0)
        )
        before = min(self.first - 1 if self.first else start, len(edges) - 2)
        spans = np.column_stack([edges[:-1], edges[1:]])[before : before + SENTENCES_AT_ONCE]
        sentences = {}
        for number, run in groupby(spans, lambda span: bounds[1:].searchsorted(span[0], "right")):
            rows = [(int(start), int(stop)) for start, stop in list(run) - bounds[number]]
            for sentence in read_sentences(shards[number].checked(), rows):
                sentences[sentence[PLACE]] = "".join(sentence["written"])
        fields = {name: column[document] for name, column in collection.fields.items()}
        owners = ends.searchsorted(spans[:, 0], side="right").tolist()
        openings = dict(zip(reversed(owners), reversed(sentences), strict=True))
        headings = {
            place: _heading_of(collection, unit)
            for unit, place in sorted(openings.items())
            if first < last
        }
        marked = self.at or (openings.get(document) if first < last else None)
        return Stretch(fields, len(edges) - 1, before, sentences, headings, marked)

    def view(self, result: Stretch, subject: Subject) -> View:
        fields = ((name, value) for name, value in result.fields.items() if name not in PERIODS)
        known = [f"{name}: {value}." for name, value in fields if value and value != self.id]
        stop = result.before + len(result.sentences)
        here, turns = {"id": self.id, "at": self.at}, []
        if result.before:
            first = max(result.before - SENTENCES_AT_ONCE, 0) + 1
            turns.append(Link("Earlier sentences", "document", here | {"first": first}))
        if stop < result.total:
            turns.append(Link("Later sentences", "document", here | {"first": stop + 1}))
        lines = [known, [f"Sentences {result.before + 1:,} to {stop:,}, of {result.total:,}."]]
        title = result.fields.get("title") or document_name(result.fields.get(WORK) or self.id)
        return View(
            title,
            lines,
            text=result.sentences,
            headings=result.headings,
            marked=result.marked,
            turns=turns,
        )

    def table(self, result: Stretch) -> pd.DataFrame:
        return pd.DataFrame({"sentence": [text.strip() for text in result.sentences.values()]})

    def unquoted(self, result: Stretch) -> Stretch:
        return result._replace(
            fields={}, headings={}, sentences=dict.fromkeys(result.sentences, "")
        )


def _ends_of_work(collection: Collection, document: int) -> tuple[int, int]:
    """Give the first and the last of the units that are one work with this document."""
    if not collection.has_units or not collection.documents[WORK][document].is_valid:
        return document, document
    works = collection.grouping(WORK).codes
    others = np.flatnonzero(np.concatenate([[True], works != works[document], [True]])) - 1
    place = others.searchsorted(document)
    return int(others[place - 1]) + 1, int(others[place]) - 1


def _heading_of(collection: Collection, unit: int) -> str:
    """Name a unit by its speaker or heading, with its time, and its date if that is a new one."""
    own = {name: column[unit] for name, column in collection.fields.items()}
    is_new_day = not unit or own["date"] != collection.fields["date"][unit - 1]
    name = own.get(SPEAKER) or own.get("heading") or document_name(own["id"] or "")
    return " · ".join(filter(None, [name, own.get("start"), own["date"] if is_new_day else None]))
