"""A word's senses: its occurrences in groups by the words around them, and their shares in time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.adjusted import ADJUSTED, as_drawn
from wordaxes.analysis.measures.sense_groups import SenseGroups
from wordaxes.analysis.measures.sense_shares import SenseShares, shares_by_period
from wordaxes.analysis.measures.uses import EXAMPLE_TOKENS, REACH, uses_by_shard
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.designed import Compared, OverPeriods
from wordaxes.analysis.questions.question import Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.lookup import find_word
from wordaxes.analysis.reading.periods import By, Periods, periods_of
from wordaxes.analysis.reading.quotations import PLACE, Example
from wordaxes.analysis.reading.tokens import frequency_of
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.blocks import Column, Item, Plot, Row, Table, View
from wordaxes.analysis.views.columns import adjusted_columns, interval, linked
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import in_quotes, joined
from wordaxes.analysis.views.shares import what_else
from wordaxes.arrays import Array, Flags
from wordaxes.errors import InputError, counted
from wordaxes.vectors.ranks import strongest

COLUMNS = ["sense", "share", "axes", "example", "words", "document", PLACE, "count"]
SHARE = ["share", "low", "high"]
AXES_SHOWN, WORDS_SHOWN = 3, 5
_LINES = "A count leads to all of its sentences."


class WordSenses(NamedTuple):
    entry: str
    senses: pd.DataFrame
    # How often the word occurs, and from how many of its uses the groups were found, if not all.
    occurrences: int
    sampled: int | None
    periods: Periods | None = None
    compared: Compared | None = None
    shares: SenseShares | None = None


class Senses(OverPeriods[WordSenses]):
    title, purpose = "Senses", "A word's senses, with their sentences, and their shares over time."
    needs, menus, rows_are, has_plot = ("corpus", "model"), ("word",), "senses", True
    # A sense may be all or nothing for a whole era, and 16 stretches then find too much.
    fewest_stretches = 12

    word: str = parameter("word", "Word")
    by: By | None = parameter("period", "By", "the whole", None)

    def answer(self, subject: Subject) -> WordSenses:
        model, collection = subject.model, subject.collection
        row, part = find_word(model, self.word), collection.part(self.where, self.without)
        if self.by is None:
            self.refuse_design("periods or groups to compare")
        periods = None if self.by is None else periods_of(collection, part, self.by)
        part = part if periods is None else periods.of_documents >= 0
        if not (occurrences := frequency_of(collection, part, [row])):
            raise InputError(f"{model.words[row]} is absent from these documents.\nWiden the part.")
        groups = SenseGroups(subject.space, collection, row)
        counts, examples = _in_part(subject, groups, part, row)
        described = _described(subject, groups, row, counts.sum(axis=0), examples)
        senses = pd.DataFrame(described, columns=COLUMNS)
        sampled = len(groups.sample.uses.documents) if groups.is_sampled else None
        result = WordSenses(model.words[row], senses, occurrences, sampled)
        if periods is None:
            return result
        compared = self.over_groups(collection, periods)
        shares = shares_by_period(periods, compared.design, counts)
        return result._replace(periods=periods, compared=compared, shares=shares)

    def table(self, result: WordSenses) -> pd.DataFrame:
        senses = result.senses.iloc[: self.top]
        if result.shares is None or result.periods is None:
            return senses
        rows = result.shares.rows.merge(result.shares.courses, on="sense")
        rows = rows.merge(senses[["sense", "axes", "words"]], on="sense")
        return result.periods.with_spans(rows, "group")

    def facts(self, result: WordSenses) -> dict[str, Any]:
        facts: dict[str, Any] = {"occurrences": result.occurrences}
        if result.periods and result.compared:
            facts |= {"by": result.periods.by} | result.compared.facts
        return facts

    def json(self, result: WordSenses) -> dict[str, Any]:
        return {"word": result.entry} | super().json(result)

    def view(self, result: WordSenses, subject: Subject) -> View:
        line: list[Item] = [f"It has {counted(result.occurrences, 'occurrence')}."]
        if result.sampled:
            line.append(f"A sample of {result.sampled:,} was read to find the senses.")
        grouped = int(result.senses["count"].sum())
        line.append(f"The shares are of the {grouped:,} that have telling words nearby.")
        shown: dict[str, object] = {"sense": "Sense", "share": "Share"}
        shown["count"] = linked("Count", "count", "concordance", partial(self._lines_of, result))
        shown |= {"axes": "Axes", "words": "Words nearby", "example": "Example"}
        title = "The senses" if result.periods else ""
        tables = [subject.table("senses", title, result.senses, shown, "share", hint=_LINES)]
        lines = [line, *what_else(subject, self.word, [result.entry])]
        title = f"Senses of {result.entry}{self.within}"
        if not (result.periods and result.shares and result.compared):
            return View(title, lines, tables, word=result.entry, answer=_answer(result))
        courses = list(_courses(result.senses, result.shares.courses, result.compared))
        if result.shares.courses["p"].count():
            lines += result.compared.lines
        tables.append(self._by_period(result, result.periods, result.shares, subject))
        names = {row["sense"]: _name_of(row) for row in result.senses.to_dict("records")}
        heading = f"Senses of “{result.entry[:-2].replace('_', ' ')}” by {result.periods.by}"
        rows = result.periods.with_spans(as_drawn(result.shares.rows, SHARE), "group")
        draw = partial(plots.stacked, heading + self.within + self.holding, rows, names)
        plot = Plot(f"Each sense's share of the word's occurrences{self.holding}", draw)
        title = f"{title} by {result.periods.by}"
        view = View(title, lines, tables, plot, result.entry, answer=" ".join(courses))
        view = self.under(result.compared.design, view)
        return replace(
            view, answer=f"{in_quotes(result.entry)} has {_number(result)}. {view.answer}"
        )

    def draws(self, subject: Subject) -> bool:
        return self.by is not None

    def method(self) -> str:
        text = (
            f"An occurrence is the sum of the vectors of the words within {REACH} tokens of it in "
            "its sentence. Spherical k-means groups a sample of those, from the whole corpus, and "
            "groups that lie far apart are senses. Every occurrence then goes to the nearest. So a "
            "sense is a kind of surroundings, and need not be one that a dictionary lists."
        )
        if self.by is None:
            return text
        share = "A sense's share in each document, which weighs the root of up to 20 occurrences,"
        return (
            f"{text} A share's 95% interval is Clopper and Pearson's, widened for how much the "
            "period's documents differ and how few they are (Korn and Graubard, 1998). "
            + self.method_of_adjusting()
            + self.method_of_test(share, "time, or on which of two groups it is in,")
        )

    def quotations(self, result: WordSenses, subject: Subject) -> Iterator[Quotation]:
        """A sense's first sentence in the period in which it is strongest."""
        if result.shares is None or result.periods is None:
            return
        rows = result.shares.rows.query("count > 0").sort_values("share", kind="stable")
        for row in rows.groupby("sense").tail(1).sort_values("sense").to_dict("records"):
            lines = Concordance(**self._lines_of(result, row), top=1).answer(subject)
            part = f"Sense {row['sense']}, {result.periods.label(row['group'])}"
            yield from (Quotation(result.entry, part, None, one) for one in lines.examples())

    def _by_period(
        self, result: WordSenses, periods: Periods, shares: SenseShares, subject: Subject
    ) -> Table:
        group = Column(periods.by.capitalize(), lambda row: [periods.label(row["group"])])
        shown: dict[str, object] = {"sense": "Sense", "group": group}
        if self.controls:
            shown |= adjusted_columns("Share", "share", ADJUSTED) | {"share": "Unadjusted"}
        else:
            shown |= {"share": "Share", "low": interval(*SHARE)}
        shown["count"] = linked("Count", "count", "concordance", partial(self._lines_of, result))
        note = "A share is empty where the word is absent, and an interval needs three clusters."
        title, bar = f"By {periods.by}", ADJUSTED[0] if self.controls else "share"
        return subject.table("shares", title, shares.rows, shown, bar, note=note, is_whole=True)

    def _lines_of(self, result: WordSenses, row: Row) -> Row:
        """The concordance's arguments for a sense in a group, or if the row has none, in all."""
        where = self.where
        if result.periods and "group" in row:
            where = result.periods.narrowed(where, row["group"])
        elif result.periods:
            where = result.periods.all_of(where)
        return {
            "word": result.entry,
            "sense": row["sense"],
            "where": where,
            "without": self.without,
        }


def _in_part(
    subject: Subject, groups: SenseGroups, part: Flags, row: int
) -> tuple[Array, list[Example]]:
    """Count documents by senses, and quote each sense from the `part`, if it is there."""
    size = len(groups.centres)
    counts, examples = np.zeros((len(part), size + 1), np.int64), [Example()] * size
    best = np.full(size, -np.inf)
    for placed in uses_by_shard(subject.space, subject.collection, part, [row]):
        uses, senses = placed.uses, groups.senses_of(placed.uses)
        np.add.at(counts, (uses.documents, senses), 1)
        cosines = groups.centres @ groups.vectors(uses).T
        for at in np.unique(senses[senses > 0] - 1).tolist():
            # The example is typical of its own sense and of no other, and not long.
            lead = _beyond_others(cosines, at) - np.maximum(uses.lengths - EXAMPLE_TOKENS, 0) / 100
            typical = int(np.where(senses == at + 1, lead, -np.inf).argmax())
            if lead[typical] > best[at]:
                best[at], (examples[at],) = lead[typical], placed.quote([typical])
    if size == 1 and not counts[:, 1].any():
        word, where = subject.model.words[row], part[subject.collection.inside]
        lines = Concordance(word=word, where=where, top=1).answer(subject)
        examples = [next(lines.examples(), Example())]
    return counts[:, 1:], examples


def _beyond_others(figures: Array, sense: int) -> Array:
    return figures[sense] - np.delete(figures, sense, axis=0).max(axis=0, initial=0)


def _described(
    subject: Subject, groups: SenseGroups, row: int, counts: Array, examples: list[Example]
) -> Iterator[list[Any]]:
    """A row of `COLUMNS` for each sense. `counts` are those of its occurrences."""
    model, uses = subject.model, groups.sample.uses
    senses, telling = groups.senses_of(uses), groups.telling(uses)
    by_word = np.array([telling[senses == at + 1].sum(axis=0) for at in range(len(counts))])
    by_word /= np.maximum(by_word.sum(axis=1, keepdims=True), 1e-12)
    by_axis = by_word @ subject.counter.sharing(row).T
    for at, (sentence, document, place) in enumerate(examples):
        axes = model.strongest_axes(_beyond_others(by_axis, at), AXES_SHOWN)
        words = [model.words[own] for own in strongest(_beyond_others(by_word, at), WORDS_SHOWN)]
        share = counts[at] / counts.sum() if counts.any() else len(counts) == 1
        yield [at + 1, float(share), axes, sentence, words, document, place, int(counts[at])]


def _name_of(sense: Row) -> str:
    words = ", ".join(word[:-2].replace("_", " ") for word in sense["words"][:3])
    return f"{sense['sense']} ({words})" if words else str(sense["sense"])


def _number(result: WordSenses) -> str:
    return f"{counted(len(result.senses), 'sense')}, to judge by the words around it"


def _answer(result: WordSenses) -> str:
    senses = joined(f"sense {_name_of(row)}" for row in result.senses.to_dict("records"))
    return f"{in_quotes(result.entry)} has {_number(result)}: {senses}."


def _courses(senses: pd.DataFrame, courses: pd.DataFrame, compared: Compared) -> Iterator[str]:
    """A sentence for each sense that is new, rising or fading, or else one for all."""
    moving = senses.merge(courses[courses["course"] != ""], on="sense")
    for row in moving.to_dict("records"):
        yield f"Sense {_name_of(row)} is {row['course']} (q {figure(row['q'], 'q')})."
    if len(senses) == 1:
        yield "Only one sense can be told."
    elif moving.empty and courses["q"].count():
        too_few = compared.too_few_to_tell("whether a sense's share moves", is_of_one_word=True)
        yield too_few or "No sense's share moves beyond chance."
    elif moving.empty:
        yield "There is no test, which needs periods in order or two groups, and enough clusters."
