"""The words that stand near a query's hits, by logDice (Rychlý, 2008)."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from wordaxes.analysis.coding.queries import read_query
from wordaxes.analysis.measures.significance import log_dice
from wordaxes.analysis.queries.absence import explain_absence
from wordaxes.analysis.queries.hits import find_hits
from wordaxes.analysis.queries.partners import neighbours_of
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.shards import PlacedShard, each_shard
from wordaxes.analysis.queries.shares import Shares, as_counts, shares_of, tally_of
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.question import (
    QUERY_HELP,
    WIDEST,
    WORDS_QUOTED,
    OfOnePart,
    Quotation,
    parameter,
)
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.entries import entries_of
from wordaxes.analysis.views.blocks import Row, View
from wordaxes.analysis.views.columns import linked, to_concordance
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import first_named, in_quotes
from wordaxes.analysis.views.shares import make_up, query_lines
from wordaxes.arrays import Floats
from wordaxes.errors import InputError, counted


class Collocation(NamedTuple):
    query: Query
    shares: Shares
    frequency: float
    words: pd.DataFrame


class Collocates(OfOnePart[Collocation]):
    title, purpose = "Collocates", "The words that stand near a word, phrase or theme, by logDice."
    needs, menus, rows_are = ("corpus",), ("word",), "words"

    word: str = parameter("query", "Word, phrase or pattern", QUERY_HELP)
    window: int = parameter("number", "Within tokens", "", 5)

    def answer(self, subject: Subject) -> Collocation:
        if not isinstance(window := self.window, int) or not 0 < window <= WIDEST:
            raise InputError(
                f"The window is {window!r}.\nGive a number of tokens, from 1 to {WIDEST}."
            )
        collection, words = subject.collection, subject.lexicon.words
        query, part = read_query(collection, self.word), collection.part(self.where, self.without)
        # A token that is no word is counted in a last cell.
        cells = np.append(entries_of(collection), len(words))

        def count(shard: PlacedShard) -> tuple[Floats, pa.Table]:
            hits, ids = find_hits(query, shard), cells[shard.columns.entries()]
            sums = np.zeros((2, len(cells)))
            sums[1] = np.bincount(ids[shard.rows_inside()], minlength=len(cells))
            for which, rows in neighbours_of(shard.columns, hits, window):
                sums[0] += np.bincount(ids[rows], hits.weights[which], len(cells))
            return sums, tally_of(shard.columns, hits)

        sums, tallies = zip(*each_shard(collection, part, count), strict=True)
        (together, totals), shares = (
            np.sum(sums, axis=0),
            shares_of(collection, tallies, query.is_weighted),
        )
        if not (frequency := shares.rows["count"].sum().item()):
            explain_absence(collection, query, part)
            name = self.within.removeprefix(" in") or " the corpus"
            raise InputError(f"{query.name} is absent from{name}.\nWiden the part or the query.")
        met = np.flatnonzero(together[:-1])
        dice = log_dice(together[met], frequency, totals[met])
        table = pd.DataFrame({"word": [words[row] for row in met]})
        table = table.assign(count=as_counts(together[met], query.is_weighted), log_dice=dice)
        table["frequency"] = totals[met].astype(np.int64)
        table = table.iloc[np.argsort(-dice, kind="stable")].reset_index(drop=True)
        return Collocation(query, shares, frequency, table)

    def facts(self, result: Collocation) -> dict[str, Any]:
        return result.shares.facts(result.query) | {"frequency": result.frequency}

    def view(self, result: Collocation, subject: Subject) -> View:
        shown: dict[str, object] = {"word": "Word", "log_dice": "logDice"}
        shown["count"] = linked("Together", "count", "concordance", self._together)
        shown["frequency"] = to_concordance("In all", "frequency", self.part)
        times = f"{figure(result.frequency)} occurrence{'' if result.frequency == 1 else 's'}"
        line = [f"These words stand within {counted(self.window, 'token')} of its {times}."]
        shares = query_lines(subject, result.query, result.shares, {"word": self.word, **self.part})
        table = subject.table("words", "", result.words, shown, "log_dice")
        title = f"Collocates of {result.query.name}{self.within}"
        closest = first_named(result.words["word"]) or "none"
        answer = f"The closest companions of {in_quotes(self.word)} are {closest}."
        answer += make_up(result.query, result.shares)
        return View(title, [line, *shares], [table], word=result.query.tab_word, answer=answer)

    def method(self) -> str:
        return (
            f"A collocate stands within {counted(self.window, 'token')} of the word, in the same "
            "sentence, and counts 1 at any distance. logDice is 14 + log₂(2 × their count together "
            "/ the sum of their frequencies) (Rychlý, 2008). A point more is twice as close."
        )

    def quotations(self, result: Collocation, subject: Subject) -> Iterator[Quotation]:
        for row in result.words[:WORDS_QUOTED].to_dict("records"):
            for example in Concordance(**self._together(row), top=1).answer(subject).examples():
                yield Quotation(row["word"], "", None, example)

    def _together(self, row: Row) -> Row:
        return {"word": self.word, "near": row["word"], "window": self.window, **self.part}
