"""The sentences behind one value."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.answers import Evidence
from wordaxes.analysis.measures.vectors import find_context, parts_of
from wordaxes.analysis.questions.question import OfOnePart, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.entries import find_entries
from wordaxes.analysis.reading.index import NotAtHand, why_not
from wordaxes.analysis.reading.lookup import find_word
from wordaxes.analysis.reading.meetings import Meetings, MeetingSearch
from wordaxes.analysis.reading.quotations import PLACE
from wordaxes.analysis.views.blocks import Column, Item, View
from wordaxes.analysis.views.columns import axis_link
from wordaxes.analysis.views.figures import account, figure
from wordaxes.analysis.views.sentences import in_quotes
from wordaxes.analysis.views.shares import what_else
from wordaxes.arrays import Flags, Floats
from wordaxes.axes import Axis
from wordaxes.corpus.indexing.arrays import Damaged
from wordaxes.corpus.indexing.postings import MANIFEST
from wordaxes.errors import counted
from wordaxes.vectors.counting.memberships import shares_of
from wordaxes.vectors.models.naming import find_label
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import strongest
from wordaxes.vectors.weighting.ppmi import pmi_of

COLUMNS = ["weight", "sentence", "document", "source", "metadata", "tokens", "word_at", "axis_at"]
COLUMNS += ["quotation", PLACE]


class _Cell(NamedTuple):
    """The word's entries, and an axis or else a lone context, which has no `column`."""

    rows: list[int]
    axis: Axis
    column: int | None
    # The member that was asked about for its own sake, or else the axis's name.
    member: str
    part: Flags | None


class FindEvidence(OfOnePart[Evidence]):
    title, purpose = "Sentences", "A value, its count, and the sentences behind it."
    needs, menus, rows_are = ("corpus", "model"), (), "sentences"

    word: str = parameter("word", "Word")
    axis: str = parameter("axis or word", "Axis", "or any other word")

    def answer(self, subject: Subject) -> Evidence:
        model, (rows, axis, column, member, part) = subject.model, (cell := self._cell(subject))
        count = value = None
        if column is not None and part is None:
            count, value = (float(m[rows[0], column]) for m in (model.counts, model.values))
        try:
            counts, total, sentences = _search(subject, cell, self.top)
            by_member = {list(axis.members)[at]: float(counts[at]) for at in strongest(counts)}
            count = float(sum(by_member.values())) if count is None else count
            if not math.isclose(sum(by_member.values()), count, rel_tol=1e-6):
                raise Damaged(f"something that {subject.index.folder / MANIFEST} lists")
            note = _note(model, cell, f", and gives {by_member.get(member, 0):,.2f} of this count")
        except (NotAtHand, Damaged) as error:
            sentences, total, by_member = [], None, {}
            if count and column is not None:
                behind = model.members_behind(rows[0], column) if model.has_members else {}
                by_member = {m: share * count for m, share in (behind or {axis.name: 1}).items()}
            note = f"{_note(model, cell)} {why_not(error, 'there are no sentences')}".strip()
        sums = None
        if column is not None and part is not None:
            sums = subject.counter.by_document(part, rows).counts.sum(0, np.float64)
        value = _value_afresh(subject, cell, count, sums) if value is None else value
        parts = {} if value is None else {axis.name: value}
        if column is not None and part is None and model.has_overlaps:
            ((own, overlaps),) = parts_of(model, rows[0], np.array([column]))
            parts = {axis.name: own} | {other: -taken for other, taken in overlaps.items()}
        word = " and ".join(model.words[row] for row in rows)
        quoted = pd.DataFrame(sentences, columns=COLUMNS)
        members = pd.DataFrame(by_member.items(), columns=["member", "count"])
        figures = axis.name, column is not None, value, count, total
        made_of = pd.DataFrame(parts.items(), columns=["axis", "part"])
        return Evidence(
            word, *figures, quoted, members, note, made_of, _times_chance(model, cell, sums)
        )

    def _cell(self, subject: Subject) -> _Cell:
        model, part = subject.model, None
        if self.where is None and self.without is None:
            rows = [find_word(model, self.word)]
        else:
            # A part's value is a study's, so the word is counted as studies count it.
            part = subject.collection.part(self.where, self.without)
            rows = find_entries(subject.collection, self.word)
        context, column = find_context(model, self.axis)
        axis = Axis.of_words([model.words[context]]) if column is None else model.axes[column]
        is_label = find_label(model.axes, self.axis) is not None
        return _Cell(rows, axis, column, axis.name if is_label else model.words[context], part)

    def json(self, result: Evidence) -> dict[str, Any]:
        fields = vars(replace(result, sentences=self.table(result)))
        return {name: fields[name] for name in fields if name != "parts" or len(result.parts) > 1}

    def spreadsheet(self, result: Evidence) -> pd.DataFrame:
        return _with_fields(self.table(result))

    def view(self, result: Evidence, subject: Subject) -> View:
        known = {"value": result.value, "count": result.count}
        facts = [f"{name} {figure(number)}" for name, number in known.items() if number is not None]
        if result.total is not None:
            facts.append(f"from {counted(result.total, 'sentence')}")
        figures = f"{', '.join(facts) or 'unknown'}.".capitalize()
        lines: list[list[Item]] = [[figures], [result.note]]
        if result.times_chance:
            lines[0].append(
                f"That count is {result.times_chance:,.1f} times what chance would give."
            )
        if result.is_axis:
            lines[0] += ["The axis is", axis_link(subject.labels, result.axis)]
        order = "weightiest" if subject.model.shares else "closest"
        note = f"What they all add is the count. The {order} meetings come first"
        if subject.model.has_members and find_label(subject.model.axes, self.axis) is None:
            note += ", after those with the member that was asked about"
        adds = Column("Adds", lambda row: [figure(row["weight"], "count")], "number")
        details: dict[str, Any] = {"download": _with_fields, "total": result.total or 0}
        details |= {"note": f"{note}.", "hint": "A document's name leads to the sentence in it."}
        shown = {"quotation": "Sentence", "weight": adds}
        tables = [subject.table("sentences", "Sentences", result.sentences, shown, **details)]
        if subject.model.has_members and result.is_axis:
            shown = {"member": "Member", "count": "Count"}
            tables.append(subject.table("members", "By member", result.members, shown, "count"))
        if len(result.parts) > 1:
            taken = result.parts[1:].assign(part=-result.parts["part"])
            overlaps = dict(zip(taken["axis"], taken["part"], strict=True))
            lines.append([account(result.parts["part"][0], overlaps)])
            shown = {"axis": "Theme", "part": "Takes off"}
            tables.append(subject.table("overlaps", "Overlapping themes", taken, shown))
        lines += what_else(subject, self.word, result.word.split(" and "))
        title = f"{result.word} with {subject.labels.get(result.axis, result.axis)}{self.within}"
        word, axis = result.word.partition(" ")[0], subject.labels.get(result.axis, result.axis)
        answer = "The sentences are not at hand."
        if result.total is not None:
            sentences = counted(result.total, "sentence")
            answer = f"{in_quotes(word)} stands near {in_quotes(axis)} in {sentences}."
        return View(title, lines, tables, word=word, answer=answer)


def _search(subject: Subject, cell: _Cell, top: int | None) -> Meetings:
    model, members, part = subject.model, list(cell.axis.members), cell.part
    shares = [np.array(list(cell.axis.members.values())) for _ in cell.rows]
    if model.shares and cell.column is not None:
        shares = [shares_of(model.memberships, model.liking[r], cell.column) for r in cell.rows]
    index = subject.index
    chosen = index.selection(subject.subset) if part is None else subject.collection.selection(part)
    asked = None if cell.member == cell.axis.name else members.index(cell.member)
    search = MeetingSearch(model, cell.rows, members, np.array(shares))
    return search.run(index.shards, chosen, asked, top)


def _note(model: StoredModel, cell: _Cell, gives: str = "") -> str:
    """What to say if the word that was asked about is no axis itself."""
    name, member = cell.axis.name, cell.member
    if cell.column is not None:
        return f"{member} is a member of the axis {name}{gives}." if member != name else ""
    if model.totals.contexts[model.rows[name] :][:1].any():
        return f"{name} is a context that was not chosen as an axis."
    why = "in no pool" if model.has_members else "not among the contexts"
    return f"{name} is {why}, so it has no value."


def _times_chance(model: StoredModel, cell: _Cell, sums: Floats | None) -> float | None:
    """The count, over what it would be if the word met the axis as often as all words do.

    `sums` are the word's counts in the cell's part, if it has one.
    """
    if cell.column is None:
        return None
    if sums is None:
        count, meetings = model.counts[cell.rows[0], cell.column], model.totals.words[cell.rows[0]]
    else:
        count, meetings = sums[cell.column], sums[-1]
    expected = meetings * model.counts[:, [cell.column]].sum() / model.totals.words.sum()
    return float(count / expected) if expected else None


def _value_afresh(
    subject: Subject, cell: _Cell, count: float | None, sums: Floats | None
) -> float | None:
    """A value that the model doesn't store: one in a part, or on a context that is no axis."""
    if sums is not None:
        return float(subject.counter.values(sums[None])[0, cell.column])
    totals, how, row = subject.model.totals, subject.model.counting, subject.model.rows[cell.member]
    if count is None or cell.part is not None or not totals.contexts[row:][:1].any():
        return None
    counts, total = np.full(len(totals.contexts), count), totals.words[cell.rows[0]]
    return float(pmi_of(counts, total, totals.contexts, how.smoothing, how.prior)[row])


def _with_fields(sentences: pd.DataFrame) -> pd.DataFrame:
    """The sentences for a spreadsheet, with a column for each field of their documents."""
    columns = sentences[["weight", "quotation", "document", "source"]]
    fields = pd.DataFrame(sentences["metadata"].tolist())
    return pd.concat([columns.rename(columns={"quotation": "sentence"}), fields], axis=1)
