"""The table of documents."""

from typing import Any, NamedTuple

import pandas as pd

from wordaxes.analysis.questions.question import OfOnePart
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.quotations import PLACE
from wordaxes.analysis.views.blocks import Column, View
from wordaxes.analysis.views.columns import document_link, plain
from wordaxes.corpus.metadata.fields import PERIODS
from wordaxes.errors import counted

FIELDS_SHOWN = 8


class DocumentList(NamedTuple):
    documents: pd.DataFrame
    # What could not be made of the dates.
    doubts: list[str]


class Documents(OfOnePart[DocumentList]):
    title, purpose = "Documents", "The corpus's texts, with what is known of each."
    needs, rows_are = ("corpus",), "documents"

    def answer(self, subject: Subject) -> DocumentList:
        collection = subject.collection
        table = pd.DataFrame(collection.fields)
        table.insert(3, "tokens", collection.tokens)
        if any(collection.fields["date"]):
            for name in ("year", "decade"):
                table[name] = pd.to_numeric(table[name]).astype("Int64")
        table[PLACE] = collection.places
        chosen = table[collection.part(self.where, self.without)]
        return DocumentList(chosen.reset_index(drop=True), collection.doubts)

    def table(self, result: DocumentList) -> pd.DataFrame:
        return result.documents

    def facts(self, result: DocumentList) -> dict[str, Any]:
        return {"doubts": result.doubts}

    def view(self, result: DocumentList, subject: Subject) -> View:
        rows, hidden = result.documents, {"id", "tokens", "source", PLACE, *PERIODS}
        fields = [name for name in rows if name not in hidden and rows[name].notna().any()]
        name = Column("Document", lambda row: [document_link(row["id"], row[PLACE])])
        shown = {"id": name, "tokens": "Tokens"} | {f: plain(f, f) for f in fields[:FIELDS_SHOWN]}
        tokens = counted(int(rows["tokens"].sum()), "token")
        size = f"{counted(len(rows), 'document')}, of {tokens}."
        lines = [[doubt] for doubt in result.doubts]
        if further := fields[FIELDS_SHOWN:]:
            lines.append([f"The CSV file also has the fields {', '.join(further)}."])
        tables = [subject.table("documents", "", rows, shown)]
        answer = f"There {'is' if len(rows) == 1 else 'are'} {size}"
        return View(f"Documents{self.within}", lines, tables, answer=answer)

    def unquoted(self, result: DocumentList) -> DocumentList:
        """A field may hold any text, such as an abstract."""
        return DocumentList(result.documents[["id", "date", "tokens", PLACE]], [])
