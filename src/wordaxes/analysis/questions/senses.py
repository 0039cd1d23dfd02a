"""A word's senses, the small groups of uses that they are made of, and their shares in time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.adjusted import ADJUSTED, as_drawn
from wordaxes.analysis.measures.sense_shares import SenseShares, shares_by_period
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.designed import Compared, OverPeriods
from wordaxes.analysis.questions.question import Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.lookup import find_word
from wordaxes.analysis.reading.periods import By, Periods, periods_of
from wordaxes.analysis.reading.quotations import PLACE, published
from wordaxes.analysis.senses.groups import GROUPS
from wordaxes.analysis.senses.marks import described, marking_scores
from wordaxes.analysis.senses.word_senses import SensesFound, WordUses
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.blocks import CODING, Column, Item, Link, Plot, Row, Table, View
from wordaxes.analysis.views.columns import adjusted_columns, interval, linked
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.groups import group_columns
from wordaxes.analysis.views.sentences import first_named, in_quotes, joined
from wordaxes.analysis.views.shares import what_else
from wordaxes.arrays import Flags
from wordaxes.errors import InputError, counted
from wordaxes.vectors.ranks import strongest, unit_rows

COLUMNS = ["sense", "share", "axes", "example", "words", "document", PLACE, "count"]
SHARE = ["share", "low", "high"]
AXES_SHOWN, WORDS_SHOWN = 3, 5
UNCHECKED = "Nobody has checked this by reading."
_LINES = "A count leads to its sentences."


class WordSenses(NamedTuple):
    entry: str
    senses: pd.DataFrame
    groups: pd.DataFrame
    # How often the word occurs, and how many of those uses were read, if not all.
    occurrences: int
    sampled: int | None
    # The encoder's name, and how a use got its vector.
    encoder: str
    method: str
    # If it has one sense that is nearly two, the words that mark each of those.
    division: list[list[str]]
    periods: Periods | None = None
    compared: Compared | None = None
    shares: SenseShares | None = None


class Senses(OverPeriods[WordSenses]):
    title, purpose = "Senses", "A word's senses, with their sentences, and their shares over time."
    needs, menus, rows_are, has_plot = ("corpus", "model"), ("word",), "senses", True
    uses_window = False
    # A sense may be all or nothing for a whole era, and 16 stretches then find too much.
    fewest_stretches = 12

    word: str = parameter("word", "Word")
    by: By | None = parameter("period", "By", "the whole", None)
    count: int | None = parameter("number", "So many senses", "as they fall", None)

    def answer(self, subject: Subject) -> WordSenses:
        collection = subject.collection
        row, part = find_word(subject.model, self.word), collection.part(self.where, self.without)
        if self.by is None:
            self.refuse_design("periods or groups to compare")
        periods = None if self.by is None else periods_of(collection, part, self.by)
        part = part if periods is None else periods.of_documents >= 0
        uses = WordUses(collection, row, self.count)
        senses, is_inside = uses.senses, part[uses.senses.sample.documents]
        if not is_inside.any():
            lack = "has no sampled use in" if part[uses.all.documents].any() else "is absent from"
            raise InputError(f"{uses.entry} {lack} these documents.\nWiden the part.")
        result = WordSenses(
            uses.entry,
            _senses_table(subject, senses, is_inside, row),
            _groups_table(senses, is_inside),
            int(part[uses.all.documents].sum()),
            int(is_inside.sum()) if uses.is_sampled else None,
            senses.reader.name,
            senses.reader.method,
            [] if self.count else _nearest_division(senses),
        )
        if periods is None:
            return result
        counts = np.zeros((len(part), senses.size), np.int64)
        np.add.at(counts, (senses.sample.documents[is_inside], senses.senses[is_inside] - 1), 1)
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
        facts: dict[str, Any] = {"occurrences": result.occurrences, "sampled": result.sampled}
        groups = published(result.groups).drop(columns=["central", "median"]).astype(object)
        listed = groups.where(groups.notna(), None).to_dict("records")
        facts |= {"encoder": result.encoder or None, "checked": False, "groups": listed}
        if result.periods and result.compared:
            facts |= {"by": result.periods.by} | result.compared.facts
        return facts

    def json(self, result: WordSenses) -> dict[str, Any]:
        return {"word": result.entry} | super().json(result)

    def view(self, result: WordSenses, subject: Subject) -> View:
        line: list[Item] = [f"It has {counted(result.occurrences, 'occurrence')}."]
        if result.sampled:
            line.append(f"The counts are of a random sample of {result.sampled:,}.")
        to_code = Link("Name the groups, and check them.", CODING, {"query": result.entry})
        if len(result.senses) == 1 and len(result.groups) > 1:
            asked = self.arguments() | {"count": 2}
            line.append(Link("Cut it into two senses.", self.name(), asked))
        lines = [[*line, to_code], *what_else(subject, self.word, [result.entry])]
        count = linked("Count", "count", "concordance", partial(self._lines_of, result))
        shown: dict[str, object] = {"sense": "Sense", "share": "Share", "count": count}
        shown |= {"axes": "Axes", "words": "Words nearby", "example": "Example"}
        senses = result.senses.drop(columns=["share"] if len(result.senses) == 1 else [])
        of_groups = {"small_group": "Group", "sense": "Sense", "count": count, **group_columns()}
        groups = result.groups.rename(columns={"group": "small_group"})
        tables = [
            subject.table("senses", "The senses", senses, shown, "share", hint=_LINES),
            subject.table("groups", "The groups of uses", groups, of_groups, is_whole=True),
        ]
        title = f"Senses of {result.entry}{self.within}"
        view = View(title, lines, tables, word=result.entry, answer=self._number(result))
        if result.periods and result.shares and result.compared:
            view = self._over_periods(view, result, subject)
        return replace(
            view, answer=f"{view.answer} {UNCHECKED}", method=f"{result.method} {view.method}"
        )

    def draws(self, subject: Subject) -> bool:
        return self.by is not None

    def method(self) -> str:
        text = (
            f"Spherical k-means cuts a sample of the word's uses into up to {GROUPS} groups, and "
            "those whose centres are alike are joined into senses. So a sense is a kind of use, "
            "and need not be one that a dictionary lists."
        )
        if self.by is None:
            return text
        share = "A sense's share in each document, which weighs the root of up to 20 occurrences,"
        return (
            f"{text} A share's 95% interval is Clopper and Pearson's, widened for how much the "
            "period's documents differ and how few they are (Korn and Graubard, 1998). It does not "
            "allow for uses that are misplaced. "
            + self.method_of_adjusting()
            + self.method_of_test(share, "time, or on which of two groups it is in,")
        )

    def quotations(self, result: WordSenses, subject: Subject) -> Iterator[Quotation]:
        """Quote each sense's first sentence in the period in which it is strongest."""
        if result.shares is None or result.periods is None:
            return
        rows = result.shares.rows.query("count > 0").sort_values("share", kind="stable")
        for row in rows.groupby("sense").tail(1).sort_values("sense").to_dict("records"):
            lines = Concordance(**self._lines_of(result, row), top=1).answer(subject)
            part = f"Sense {row['sense']}, {result.periods.label(row['group'])}"
            yield from (Quotation(result.entry, part, None, one) for one in lines.examples())

    def _number(self, result: WordSenses) -> str:
        word, rows = in_quotes(result.entry), result.senses.to_dict("records")
        if result.division:
            first, second = map(first_named, result.division)
            return (
                f"The uses of {word} divide into those near {first}, and those near {second}, but "
                "not so sharply as to count as two senses."
            )
        if len(rows) == 1:
            groups = counted(len(result.groups), "group")
            return f"No second sense of {word} stands out, but its {groups} may show finer ones."
        number = f"is cut into {len(rows)} senses" if self.count else f"has {len(rows)} senses"
        return f"{word} {number}: {joined(f'sense {_name_of(row)}' for row in rows)}."

    def _over_periods(self, view: View, result: WordSenses, subject: Subject) -> View:
        periods, shares, compared = result.periods, result.shares, result.compared
        assert periods and shares and compared  # noqa: PT018
        names = {row["sense"]: _name_of(row) for row in result.senses.to_dict("records")}
        heading = f"Senses of {in_quotes(result.entry)} by {periods.by}{self.within}{self.holding}"
        rows = periods.with_spans(as_drawn(shares.rows, SHARE), "group")
        title = f"{view.title} by {periods.by}"
        if len(names) == 1:
            plot = Plot("The word's occurrences", partial(plots.occurrences, heading, rows))
            return replace(view, title=title, plot=plot)
        caption = f"Each sense's share of the word's occurrences{self.holding}, unchecked"
        plot = Plot(caption, partial(plots.stacked, f"{heading} (unchecked)", rows, names))
        lines = [*view.lines, *(compared.lines if shares.courses["p"].count() else ())]
        senses, groups = view.tables
        tables = [senses, groups, self._by_period(result, periods, shares, subject)]
        courses = " ".join(_courses(result.senses, shares.courses, compared))
        view = self.under(
            compared.design, View(title, lines, tables, plot, view.word, answer=courses)
        )
        number = f"{in_quotes(result.entry)} {'is cut into' if self.count else 'has'} {len(names)}"
        return replace(view, answer=f"{number} senses. {view.answer}")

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
        """Give the concordance's arguments for a row of any of the tables."""
        where = self.where
        if result.periods and "group" in row:
            where = result.periods.narrowed(where, row["group"])
        elif result.periods:
            where = result.periods.all_of(where)
        asked = {"word": result.entry, "where": where, "without": self.without}
        asked["among"] = "the sample" if result.sampled else None
        if "small_group" in row:
            return asked | {"group": str(row["small_group"])}
        return asked | {"sense": row["sense"], "count": self.count}


def _senses_table(
    subject: Subject, senses: SensesFound, is_inside: Flags, row: int
) -> pd.DataFrame:
    """Describe each sense by its uses in the whole corpus, and count and quote it in the part."""
    sets, model = senses.senses - 1, subject.model
    centres = unit_rows(np.array([senses.vectors[sets == at].sum(0) for at in range(senses.size)]))
    cosines, is_own = senses.vectors @ centres.T, np.eye(senses.size, dtype=bool)[sets]
    # An example is typical of its own sense, and of no other.
    lead = cosines[is_own] - np.where(is_own, 0, cosines).max(axis=1)
    scores = marking_scores(senses.sample, sets)
    table = described(senses.sample.taken(is_inside), sets[is_inside], lead[is_inside], scores)
    table = table.reindex(range(senses.size))
    table = table.fillna({"example": "", "document": "", PLACE: "", "count": 0})
    by_axis = (
        scores / scores.sum(axis=1, keepdims=True).clip(1e-12) @ subject.counter.sharing(row).T
    )
    if senses.size > 1:
        by_axis -= np.sort(by_axis, axis=0)[-2]
    return table.assign(
        sense=np.arange(1, senses.size + 1),
        # That no second sense was found is no measure of the first one's share.
        share=table["count"] / is_inside.sum() if senses.size > 1 else np.nan,
        axes=[model.strongest_axes(own, AXES_SHOWN) for own in by_axis],
        words=[[model.words[at] for at in strongest(own, WORDS_SHOWN)] for own in scores],
    ).astype({"count": int})[COLUMNS]


def _nearest_division(senses: SensesFound) -> list[list[str]]:
    if (halves := senses.nearest_division()) is None:
        return []
    words, scores = senses.sample.collection.lexicon.words, marking_scores(senses.sample, halves)
    marks = [[words[at] for at in strongest(own, WORDS_SHOWN)] for own in scores]
    return marks if len(marks) == 2 and all(marks) else []


def _groups_table(senses: SensesFound, is_inside: Flags) -> pd.DataFrame:
    scores, groups = marking_scores(senses.sample, senses.groups), senses.groups[is_inside]
    table = described(senses.sample.taken(is_inside), groups, senses.centrality[is_inside], scores)
    table.insert(0, "sense", senses.of_groups[table.index])
    return table.reset_index(names="group").sort_values(["sense", "group"], ignore_index=True)


def _name_of(sense: Row) -> str:
    lemmas = dict.fromkeys(word[:-2].replace("_", " ") for word in sense["words"])
    return f"{sense['sense']} ({', '.join([*lemmas][:3])})" if lemmas else str(sense["sense"])


def _courses(senses: pd.DataFrame, courses: pd.DataFrame, compared: Compared) -> Iterator[str]:
    """Give a sentence for each sense that is new, rising or fading, or else one for all."""
    moving = senses.merge(courses[courses["course"] != ""], on="sense")
    for row in moving.to_dict("records"):
        yield f"Sense {_name_of(row)} is {row['course']} (q {figure(row['q'], 'q')})."
    if moving.empty and courses["q"].count():
        too_few = compared.too_few_to_tell("whether a sense's share moves", is_of_one_word=True)
        yield too_few or "No sense's share moves beyond chance."
    elif moving.empty:
        yield "There is no test, which needs periods in order or two groups, and enough clusters."
