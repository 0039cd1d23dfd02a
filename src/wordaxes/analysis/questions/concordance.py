"""Any query in its sentences."""

import re
from collections.abc import Callable, Iterator
from collections.abc import Collection as Names
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.analysis.coding.queries import read_query
from wordaxes.analysis.measures.vectors import find_axis
from wordaxes.analysis.queries import shares
from wordaxes.analysis.queries.absence import explain_absence
from wordaxes.analysis.queries.columns import flags
from wordaxes.analysis.queries.hits import Hits, find_hits
from wordaxes.analysis.queries.lines import COLUMNS, Line, example_of, lines_of, table_of_lines
from wordaxes.analysis.queries.partners import Partners, neighbours_of, related_to, relations_in
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.relations import RELATIONS
from wordaxes.analysis.queries.shards import PlacedShard, ShardColumns, each_shard
from wordaxes.analysis.queries.shares import NO_ENTRY, Shares
from wordaxes.analysis.questions.question import (
    NO_COMMAND,
    QUERY_HELP,
    QUERY_METHOD,
    WIDEST,
    OfOnePart,
    parameter,
)
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.entries import find_entries
from wordaxes.analysis.reading.lookup import find_word
from wordaxes.analysis.reading.quotations import Example
from wordaxes.analysis.views.blocks import View
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.lines import line_columns
from wordaxes.analysis.views.sentences import called
from wordaxes.analysis.views.shares import forms_table, make_up, query_lines
from wordaxes.arrays import Flags
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.errors import InputError, counted

SORTS = ("left", "node", "right")


class ConcordanceLines(NamedTuple):
    query: Query
    shares: Shares
    # If the lines count for other than 1 each, they have a `weight`.
    lines: pd.DataFrame
    total: int
    # Where the lines are those that add to an axis, the value that they give.
    value: float | None

    def examples(self) -> Iterator[Example]:
        return map(example_of, self.lines.to_dict("records"))


def _link_only(type: str, narrowing: str) -> Any:
    return parameter(type, "", narrowing, None, offered=NO_COMMAND)


class Concordance(OfOnePart[ConcordanceLines]):
    title, purpose = "Concordance", "A word, phrase, pattern or theme in its sentences."
    needs, menus, rows_are = ("corpus",), ("main", "word"), "lines"

    word: str = parameter("query", "Word, phrase or pattern", QUERY_HELP)
    sort: str | None = parameter("choice", "Sort by", "place in the corpus", None, choices=SORTS)
    sense: int | None = parameter(
        "number", "Only this sense", "all, or as senses numbers them", None
    )
    count: int | None = parameter("number", "Of so many senses", "as they fall", None)
    sample: int | None = parameter("number", "Draw so many at random", "all lines", None)
    seed: int = parameter("number", "Seed of that draw", "", 1)
    context: int | None = parameter("number", "Words on each side", "its sentence", None)
    # These let another answer's count open just its lines: the hits of one form or entry, a line
    # for each time that an entry is near or in a relation, or those that add to an axis.
    form: str | None = _link_only("line", "Only in the form")
    entry: str | None = _link_only("line", "Only as the entry")
    near: str | None = _link_only("line", "Only with the word")
    window: int | None = _link_only("number", "Only within so many tokens:")
    relation: str | None = _link_only("line", "Only in the relation")
    group: str | None = _link_only("line", "Only in the group of uses")
    among: str | None = _link_only("line", "Only among")
    axis: str | None = _link_only("axis", "Only on the axis")

    def answer(self, subject: Subject) -> ConcordanceLines:
        sort, collection = self.sort, subject.collection
        part, query = collection.part(self.where, self.without), read_query(collection, self.word)
        of_sense = self._of_sense(subject, part)
        is_weighted = query.is_weighted or bool(self.axis)

        def search(shard: PlacedShard) -> tuple[PlacedShard, Hits, pa.Table]:
            hits = find_hits(query, shard)
            if of_sense is not None:
                hits = hits.taken(np.isin(shard.offset + hits.starts.astype(np.int64), of_sense))
            hits = self._narrowed(subject, shard.columns, hits)
            return shard, hits, shares.tally_of(shard.columns, hits)

        lines, tallies, total = list[Line](), [], 0
        drawn, most = self._drawn(collection, part, search), self.most_lines
        for shard, hits, tally in each_shard(collection, part, search):
            before, total = total, total + len(hits.starts)
            tallies.append(tally)
            if drawn is not None:
                hits = hits.taken(drawn[(before <= drawn) & (drawn < total)] - before)
            elif self.axis and not sort:
                hits = hits.taken(np.sort(np.argsort(-hits.weights, kind="stable")[:most]))
            elif not sort and most is not None:
                hits = hits.taken(slice(max(most - len(lines), 0)))
            lines += lines_of(shard, hits, self.context)
        if not total and not self._narrowing:
            explain_absence(collection, query, part)
        if sort:
            step = -1 if sort == "left" else 1
            lines.sort(key=lambda line: re.findall(r"\w+", line[sort].casefold())[::step])
        elif self.axis:
            lines.sort(key=lambda line: -line["weight"])
        table = table_of_lines(lines[:most], collection, subject.addresses, is_weighted)
        divided = shares.shares_of(collection, tallies, is_weighted)
        return ConcordanceLines(
            query, divided, table, total, self._value(subject, query, part) if total else None
        )

    @property
    def most_lines(self) -> int | None:
        """A sample is given whole, since its first lines would be those of the first documents."""
        return self.top if self.sample is None else self.sample

    def _drawn(
        self,
        collection: Collection,
        part: Flags,
        search: Callable[[PlacedShard], tuple[PlacedShard, Hits, pa.Table]],
    ) -> Positions | None:
        """Draw the numbers of the sample's hits. A larger sample has those of a smaller."""
        if self.sample is None:
            return None
        if not all(type(number) is int and number >= 0 for number in (self.sample, self.seed)):
            raise InputError("sample and seed are whole numbers.\nGive such ones, as in sample=50.")
        total = sum(len(hits.starts) for _, hits, _ in each_shard(collection, part, search))
        return np.sort(np.random.default_rng(self.seed).permutation(total)[: self.sample])

    def table(self, result: ConcordanceLines) -> pd.DataFrame:
        return result.lines.iloc[: self.most_lines]

    def usual_top(self, medium: Literal["page", "study"]) -> int | None:
        return self.sample or super().usual_top(medium)

    def facts(self, result: ConcordanceLines) -> dict[str, Any]:
        facts = result.shares.facts(result.query) | {"total": result.total}
        if "weight" in result.lines:
            facts["count"] = float(result.shares.rows["count"].sum())
        return facts

    def view(self, result: ConcordanceLines, subject: Subject) -> View:
        shown = line_columns(result.lines, is_whole=self.context is not None)
        line = f"{counted(result.total, 'occurrence')}."
        if "weight" in result.lines:
            count = "Count" if result.value is None else f"Value {figure(result.value)}, count"
            line = f"{count} {figure(self.facts(result)['count'])}, from {line}"
        asked = {one.name: getattr(self, one.name) for one in self.parameters()}
        answer = f"{called(result.query)} occurs {counted(result.total, 'time')}"
        if "weight" in result.lines:
            answer = f"{called(result.query)} has {counted(result.total, 'line')}"
        is_drawn = self.sample is not None and self.sample < result.total
        total = len(result.lines) if is_drawn else result.total
        drawn = f" These are {len(result.lines):,} of them, drawn at random." if is_drawn else ""
        tables = [subject.table("lines", "", result.lines, shown, total=total)]
        answer += f"{self._narrowing}{self.within}.{drawn}{make_up(result.query, result.shares)}"
        return View(
            f"Concordance of {result.query.name}{self._narrowing}{self.within}",
            [[line], *query_lines(subject, result.query, result.shares, asked)],
            tables + forms_table(subject, result.shares, asked),
            word=result.query.tab_word,
            answer=answer,
        )

    def method(self) -> str:
        drawn = f" The lines are a simple random sample of all, by the seed {self.seed}."
        return QUERY_METHOD + ("" if self.sample is None else drawn)

    def unquoted(self, result: ConcordanceLines) -> ConcordanceLines:
        """Leave out the fields, the addresses, and the forms of a pattern that matches passages."""
        lines = result.lines[[name for name in result.lines if name in (*COLUMNS, "weight")]]
        return result._replace(shares=result.shares.without_passages(), lines=lines)

    def wants_model(self, own_names: Names[str]) -> bool:
        return self.sense is not None or self.group is not None or super().wants_model(own_names)

    def _of_sense(self, subject: Subject, part: Flags) -> Positions | None:
        """Find the tokens at which the word has the sense, or the group, that is asked for."""
        if self.sense is None and self.group is None:
            return None
        # Only this should wait for all that reads uses to load.
        from wordaxes.analysis.senses.word_senses import WordUses

        uses = WordUses(subject.collection, find_word(subject.model, self.word), self.count)
        if self.sense is not None and self.sense not in range(1, uses.senses.size + 1):
            has = f"{uses.entry} has {counted(uses.senses.size, 'sense')}"
            raise InputError(f"{has}, and none is number {self.sense}.\nAsk for its senses first.")
        matches, groups = uses.with_groups(part, is_of_sample=bool(self.among))
        if self.group is not None:
            return matches.starts[groups.astype(str) == self.group]
        return matches.starts[uses.senses.of_groups[groups] == self.sense]

    @property
    def _narrowing(self) -> str:
        """The end of a title, which says what the hits were narrowed to."""
        texts = [f"as “{self.form}”"] if self.form else []
        if self.entry and self.entry != self.word:
            texts.append("as no single entry" if self.entry == NO_ENTRY else f"as {self.entry}")
        if self.sense is not None:
            texts.append(f"in sense {self.sense}")
        if self.group is not None:
            texts.append(f"in group {self.group}")
        if self.among:
            texts.append("of the sample")
        if self.near:
            within = f"within {counted(self.window or 5, 'token')}"
            texts.append(f"with {self.near} ({self.relation or within})")
        if self.axis:
            texts.append(f"on the axis {self.axis}")
        return "".join(f" {text}" for text in texts)

    def _value(self, subject: Subject, query: Query, part: Flags) -> float | None:
        if not self.axis or self.form or self.entry or self.near:
            return None
        from wordaxes.analysis.measures.hit_counts import counts_by_document

        sums = counts_by_document(subject.counter, query, part).counts.sum(0, np.float64)
        return float(subject.counter.values(sums[None])[0, find_axis(subject.model, self.axis)])

    def _narrowed(self, subject: Subject, columns: ShardColumns, hits: Hits) -> Hits:
        if self.form:
            hits = hits.taken(flags(pc.equal(shares.forms_of(columns, hits), self.form)))
        if self.entry:
            row = -1 if self.entry == NO_ENTRY else find_word(subject.lexicon, self.entry)
            hits = hits.taken(shares.entry_rows_of(columns, hits) == row)
        if self.near:
            hits = hits.taken(np.sort(self._paired(subject, columns, hits, self.near)))
        if self.axis:
            # Only this should wait for the compiler to load.
            from wordaxes.analysis.measures.hit_counts import added_to_axis

            axis = find_axis(subject.model, self.axis)
            added = added_to_axis(subject.counter, columns, hits, axis)
            hits = hits._replace(weights=added).taken(added > 0)
        return hits

    def _paired(self, subject: Subject, columns: ShardColumns, hits: Hits, near: str) -> Positions:
        """The place of a hit for each time that it has the other word."""
        if self.relation:
            if self.relation not in (marked := relations_in(columns) or RELATIONS):
                raise InputError(f"The corpus has no such relation.\nIt has {', '.join(marked)}.")
            (which, rows), relations = related_to(columns, hits)
            is_asked = relations == RELATIONS.index(self.relation)
            pairs, wanted = (
                [Partners(which[is_asked], rows[is_asked])],
                [find_word(subject.lexicon, near)],
            )
        else:
            pairs = list(neighbours_of(columns, hits, min(self.window or 5, WIDEST)))
            wanted = find_entries(subject.collection, near)
        return np.concatenate(
            [own[np.isin(columns.entries()[rows], wanted)] for own, rows in pairs]
        )
