"""The commonest runs of words."""

from typing import Any

import pandas as pd

from wordaxes.analysis.measures.ngrams import BETWEEN, Runs, count_runs
from wordaxes.analysis.queries.cql import literal
from wordaxes.analysis.queries.shares import SHORT_PHRASE
from wordaxes.analysis.questions.question import OfOnePart, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.quotations import spaced
from wordaxes.analysis.views.blocks import Column, Row, View
from wordaxes.analysis.views.columns import linked
from wordaxes.analysis.views.sentences import first_named
from wordaxes.errors import InputError

LONGEST = 8
# A long run that so many documents have is a set phrase, and no one text's wording.
SHARED_BY = 5


class Ngrams(OfOnePart[Runs]):
    title, purpose = "N-grams", "The commonest runs of so many words."
    needs, rows_are = ("corpus",), "ngrams"

    n: int = parameter("count", "Words in a run")

    def answer(self, subject: Subject) -> Runs:
        if not isinstance(self.n, int) or not 0 < self.n <= LONGEST:
            raise InputError(
                f"A run can't have {self.n!r} words.\nGive a number of words, from 1 to {LONGEST}."
            )
        collection = subject.collection
        return count_runs(collection, collection.part(self.where, self.without), self.n)

    def table(self, result: Runs) -> pd.DataFrame:
        return _spelled(result.rows.iloc[: self.top])

    def facts(self, result: Runs) -> dict[str, Any]:
        return {"least_count": result.least}

    def unquoted(self, result: Runs) -> Runs:
        """The long runs of a reprinted text would spell it out between them."""
        is_common = result.rows["documents"] >= SHARED_BY
        return result if self.n <= SHORT_PHRASE else result._replace(rows=result.rows[is_common])

    def view(self, result: Runs, subject: Subject) -> View:
        def lines(row: Row) -> Row:
            pattern = " ".join(
                f"[word={literal(token)}%c]" for token in row["tokens"].split(BETWEEN)
            )
            return {"word": pattern, **self.part}

        shown: dict[str, object] = {"tokens": Column("N-gram", lambda row: [_text(row["tokens"])])}
        shown |= {"count": linked("Count", "count", "concordance", lines), "documents": "Documents"}
        table = subject.table("ngrams", "", result.rows, shown, "count", download=_spelled)
        line = [f"These are all that occur {result.least:,} times or more."]
        commonest = first_named(map(_text, result.rows["tokens"][:10])) or "none"
        answer = f"The commonest are {commonest}."
        return View(f"{self.n}-grams{self.within}", [line], [table], answer=answer)

    def method(self) -> str:
        return (
            "An n-gram is a run of tokens within a sentence, in any letter case and with no "
            "punctuation. Tokens are as the parser cut them, so “don't” and “cannot” are two."
        )


def _text(tokens: str) -> str:
    return "".join(spaced(tokens.split(BETWEEN))).strip()


def _spelled(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(tokens=rows["tokens"].map(_text)).rename(columns={"tokens": "ngram"})
