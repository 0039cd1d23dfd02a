"""The first uses of a query or a code, in the whole corpus or by each author."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.coding.queries import SomeCodes, codes_in, read_query
from wordaxes.analysis.queries.absence import explain_absence
from wordaxes.analysis.queries.lines import COLUMNS, table_of_lines
from wordaxes.analysis.queries.matches import Matches
from wordaxes.analysis.questions.question import QUERY_HELP, OfOnePart, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.periods import times_of
from wordaxes.analysis.views.about import document_name
from wordaxes.analysis.views.blocks import CODING, Column, Item, Link, View
from wordaxes.analysis.views.columns import plain
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.lines import line_columns
from wordaxes.analysis.views.sentences import in_quotes, joined
from wordaxes.arrays import Array, Flags
from wordaxes.corpus.metadata.values import in_one_spelling
from wordaxes.errors import counted

# An unread line is doubtful if the machine gives it the code with at least this chance.
LEAST_CHANCE, MOST_LISTED = 0.1, 20_000


class FirstUses(NamedTuple):
    lines: pd.DataFrame
    total: int
    # For a code: the unread lines that would be earlier firsts, and the coding's name.
    doubtful: pd.DataFrame
    coding: str = ""
    account: str = ""


class Earliest(OfOnePart[FirstUses]):
    title, purpose = "First uses", "The earliest uses of a query or a code, or each author's first."
    needs, rows_are = ("corpus",), "lines"

    word: str = parameter("query", "Word, phrase, pattern or code", QUERY_HELP)
    by: str | None = parameter("grouping", "The first of each", "all in their order", None)

    def answer(self, subject: Subject) -> FirstUses:
        collection = subject.collection
        fields = ["date", *([self.by] if self.by else [])]
        part = collection.having(fields, collection.part(self.where, self.without))
        if (codes := codes_in(collection, self.word)) is None:
            matches = Matches.of(collection, query := read_query(collection, self.word), part)
            if not matches:
                explain_absence(collection, query, part)
            firsts = self._firsts(matches, np.ones(len(matches), bool))
            lines = self._lines(subject, matches, firsts[: self.top][:MOST_LISTED])
            return FirstUses(lines, len(firsts), lines.iloc[:0].assign(probability=0.0))
        matches, coding = codes.coding.matches, codes.coding
        firsts = self._firsts(matches, part[matches.documents] & _are_confirmed(codes))
        places = doubtful_firsts(codes, part, self.by)
        chances = coding.chances[places][:, codes.columns].sum(axis=1)
        doubtful = self._lines(subject, matches, places).assign(probability=chances)
        lines = self._lines(subject, matches, firsts[: self.top])
        return FirstUses(lines, len(firsts), doubtful, coding.name, coding.account())

    def facts(self, result: FirstUses) -> dict[str, Any]:
        return {"total": result.total, "doubtful": result.doubtful["address"].tolist()}

    def usual_top(self, medium: Any) -> int | None:
        return None if self.by and medium == "study" else 25

    def view(self, result: FirstUses, subject: Subject) -> View:
        shown = {"group": plain(str(self.by).capitalize(), "group"), **line_columns(result.lines)}
        tables = [subject.table("lines", "First uses", result.lines, shown, total=result.total)]
        lines: list[list[Item]] = []
        if len(result.doubtful):
            chance = Column("Chance", lambda row: [figure(row["probability"], "share")], "number")
            title, with_chances = (
                "Earlier lines that nobody has read",
                shown | {"probability": chance},
            )
            tables.append(subject.table("doubtful", title, result.doubtful, with_chances))
            asked = {"name": result.coding, "step": "earlier", "word": self.word, "by": self.by}
            lines.append([Link("Read the doubtful earlier lines.", CODING, asked)])
        title = f"First uses of {self.word}{f' by {self.by}' if self.by else ''}{self.within}"
        return View(title, lines, tables, answer=self._answer(result), method=result.account)

    def method(self) -> str:
        return (
            "The lines are in the order of their documents' dates, and a date with no month or day "
            "counts as the first. A code's line counts only if all who have read it gave it that "
            f"code. An unread one is doubtful if its chance of the code is {LEAST_CHANCE:.0%} or "
            "more."
        )

    def unquoted(self, result: FirstUses) -> FirstUses:
        lines, doubtful = (
            own[own.columns.intersection(["group", *COLUMNS, "probability"])]
            for own in (result.lines, result.doubtful)
        )
        return result._replace(lines=lines, doubtful=doubtful)

    def _firsts(self, matches: Matches, counts: Flags) -> Array:
        uses = _dated(matches, self.by)[counts].sort_values("time", kind="stable")
        return (uses.drop_duplicates("group") if self.by else uses).index.to_numpy()

    def _lines(self, subject: Subject, matches: Matches, places: Array) -> pd.DataFrame:
        table = table_of_lines(matches.lines_at(places), subject.collection, subject.addresses)
        if self.by:
            groups = _groups(subject.collection, self.by)[matches.documents[places]]
            table = table.rename(columns={"group": "metadata_group"})
            table.insert(0, "group", groups)
        return table

    def _answer(self, result: FirstUses) -> str:
        use = f"use of {in_quotes(self.word)}"
        use += " that someone has read" if result.coding else " in these texts"
        rows, answer = result.lines[:3].to_dict("records"), f"There is no {use}."
        if rows and self.by:
            named = joined(f"{row['group']} ({row['date']})" for row in rows)
            answer = f"By {self.by}, the first with a {use} {'are' if rows[1:] else 'is'} {named}."
        elif rows:
            answer = (
                f"The first {use} is of {rows[0]['date']}, in {document_name(rows[0]['document'])}."
            )
        if len(result.doubtful):
            unread = counted(len(result.doubtful), "unread line")
            first = f" than the first of that {self.by}" if self.by else ""
            answer += f" {unread} may be earlier{first}, from {result.doubtful['date'].iloc[0]} on."
        return answer


def doubtful_firsts(codes: SomeCodes, part: Flags, by: str | None) -> Array:
    """List by date the unread lines that may have the codes, before any that surely has."""
    coding, uses = codes.coding, _dated(codes.coding.matches, by)
    is_inside = part[coding.matches.documents] & uses["time"].notna()
    firsts = uses["time"].where(is_inside & _are_confirmed(codes)).groupby(uses["group"]).min()
    is_earlier = ~(uses["time"] >= uses["group"].map(firsts))
    is_likely = coding.chances[:, codes.columns].sum(axis=1) >= LEAST_CHANCE
    doubtful = uses[is_inside & is_earlier & is_likely & ~coding.is_read]
    return doubtful.sort_values("time", kind="stable").index.to_numpy()


def _are_confirmed(codes: SomeCodes) -> Flags:
    return np.isclose(codes.coding.said[:, codes.columns].sum(axis=1), 1)


def _dated(matches: Matches, by: str | None) -> pd.DataFrame:
    collection, documents = matches.collection, matches.documents
    groups = _groups(collection, by)[documents] if by else ""
    return pd.DataFrame({"time": times_of(collection.fields["date"])[documents], "group": groups})


def _groups(collection: Collection, by: str) -> Array:
    return np.array(in_one_spelling(collection.column(by)), object)
