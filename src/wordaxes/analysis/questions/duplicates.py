"""The documents that are copies of others."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.quotations import PLACE
from wordaxes.analysis.views.about import document_name
from wordaxes.analysis.views.blocks import Column, Item, Row, View
from wordaxes.analysis.views.columns import document_link
from wordaxes.corpus.repeats import copies
from wordaxes.errors import counted


class Copies(NamedTuple):
    copies: pd.DataFrame


class Duplicates(Question[Copies]):
    title, purpose = "Duplicates", "The documents that are exact or near copies of another."
    needs, rows_are = ("corpus",), "copies"

    def answer(self, subject: Subject) -> Copies:
        collection = subject.collection
        table, is_counted = (
            collection.duplicates.to_pandas(),
            copies.are_counted(collection.duplicates),
        )
        places, inside = np.full(len(table), "", object), np.zeros(len(table), bool)
        places[is_counted], inside[is_counted] = collection.places, collection.inside
        originals = table["copy_of"].to_numpy()
        rows = pd.DataFrame({"document": table["id"], "copy_of": table["id"].to_numpy()[originals]})
        rows = rows.join(table[["similarity", "tokens", "dropped"]])
        rows[PLACE], rows[f"{PLACE}_original"] = places, places[originals]
        # A copy that was dropped belongs where its original does.
        rows = rows[(originals >= 0) & np.where(table["dropped"], inside[originals], inside)]
        return Copies(rows.reset_index(drop=True))

    def view(self, result: Copies, subject: Subject) -> View:
        rows = result.copies
        if rows.empty:
            return View(self.title, answer="No document is a copy of another.")
        number = (
            f"There {'is' if len(rows) == 1 else 'are'} {counted(len(rows), 'copy', 'copies')}."
        )
        if rows["dropped"].any():
            treatment = "Copies are left out of all counts."
        else:
            treatment = "Counts include copies, and tests take each with its original as one voice."
        shown = {
            "document": Column("Document", _name),
            "copy_of": Column("Is a copy of", _original),
            "similarity": "Similarity",
            "tokens": "Tokens",
        }
        tables = [subject.table("copies", "", rows, shown)]
        return View(self.title, tables=tables, answer=f"{number} {treatment}")

    def method(self) -> str:
        return (
            f"Two documents' similarity is the share of their runs of {copies.SHINGLE_WORDS} words "
            "that both have, whatever the letter case and punctuation. It is estimated by MinHash "
            f"(Broder, 1997) with {copies.PERMUTATIONS} permutations, to within about 0.09, and is "
            f"1 only if the sentences are the same. A document of {copies.FEWEST_WORDS} words or "
            f"more is a copy if that is at least {copies.LEAST_SIMILARITY}. The original is the "
            "earliest, or if the dates don't tell, the longest."
        )


def _name(row: Row) -> list[Item]:
    name = row["document"]
    return [document_name(name) if row["dropped"] else document_link(name, row[PLACE])]


def _original(row: Row) -> list[Item]:
    return [document_link(row["copy_of"], row[f"{PLACE}_original"])]
