"""How much of the corpus each theme has, and which rose and fell."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.frequencies import dispersion
from wordaxes.analysis.measures.rates import rate_slopes, rate_tests
from wordaxes.analysis.measures.significance import LEVEL, q_of
from wordaxes.analysis.measures.theme_counts import ThemeCounts
from wordaxes.analysis.queries.themes import THEME, THEME_METHOD
from wordaxes.analysis.questions.designed import Compared, OverPeriods
from wordaxes.analysis.questions.question import parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.periods import By, Periods, periods_of
from wordaxes.analysis.views import corpus_plots
from wordaxes.analysis.views.blocks import Column, Link, Plot, Row, Table, View
from wordaxes.analysis.views.columns import linked
from wordaxes.analysis.views.sentences import beyond_chance, first_named
from wordaxes.errors import InputError

THEMES_DRAWN = 10


class ThemeSizes(NamedTuple):
    periods: Periods | None
    compared: Compared | None
    axes: pd.DataFrame


class ThemeRanking(OverPeriods[ThemeSizes]):
    title, purpose = "Themes", "The themes that fill the corpus, and those that rose and fell."
    needs, rows_are, uses_window = ("corpus", "model"), "axes", False

    by: By | None = parameter("period", "Test for a rise or fall by", "nothing", None)

    def answer(self, subject: Subject) -> ThemeSizes:
        collection, periods, compared = subject.collection, None, None
        part = collection.part(self.where, self.without)
        if self.by is not None:
            periods = periods_of(collection, part, self.by)
            if periods.times is None:
                remedy = "To set two parts apart, ask for the keyness of themes."
                raise InputError(f"The values of {periods.by} have no order.\n{remedy}")
            part, compared = periods.of_documents >= 0, self.over_time(collection, periods)
        else:
            self.refuse_design("periods over which to test")
        themes, tokens = ThemeCounts.of_model(subject.model, collection, part), collection.tokens
        counts = themes.by_document
        seen = np.flatnonzero(np.diff(counts.indptr))
        counts = counts[seen]
        axes = pd.DataFrame({"axis": subject.model.axis_names(seen), "count": counts.sum(axis=1)})
        axes["per_million"] = 1e6 * axes["count"] / tokens[part].sum()
        rows = (counts[[row]].toarray()[0] for row in range(len(seen)))
        axes["dispersion"] = [dispersion(row[part], tokens[part]) for row in rows]
        if compared:
            slopes, p = rate_tests(compared.design, counts, tokens)
            # From the first period to the last, along the fitted line, as a share of the mean.
            change = 1e6 * slopes * np.ptp(compared.design.variable[part]) / axes["per_million"]
            axes = axes.assign(slope=1e6 * slopes, change=change, p=p, q=q_of(p))
        if subject.model.has_members:
            figures = {"members": themes.words.sum(axis=1)}
            if compared:
                figures["members_change"] = rate_slopes(compared.design, themes.words, tokens)
            for name, of_words in figures.items():
                axes[name] = pd.Series(themes.made_of(of_words)).iloc[seen].to_numpy()
        order = np.argsort(-axes["count"], kind="stable")
        if compared:
            order = np.lexsort([-axes["change"].abs(), ~(axes["q"] < LEVEL)])
        return ThemeSizes(periods, compared, axes.iloc[order].reset_index(drop=True))

    def facts(self, result: ThemeSizes) -> dict[str, Any]:
        return result.compared.facts if result.compared else {}

    def view(self, result: ThemeSizes, subject: Subject) -> View:
        where = result.periods.all_of(self.where) if result.periods else self.where

        def to_prevalence(row: Row, text: str, **by: Any) -> list[Link]:
            asked = {"queries": [THEME + row["axis"]], **self.part, **by}
            return [Link(text, "prevalence", asked)]

        def lines(row: Row) -> Row:
            return {"word": THEME + row["axis"], "where": where, "without": self.without}

        shown: dict[str, object] = {"axis": "Theme", "per_million": "Per million"}
        shown |= {"count": linked("Count", "count", "concordance", lines)}
        shown |= {"dispersion": "Dispersion", "change": f"Change{self.adjusted}", "q": "q"}
        shown |= {"members": "Count made of", "members_change": "Change made of"}
        axes = result.axes.assign(documents="")
        best = Column("Best shown by", lambda row: to_prevalence(row, "documents", by="document"))
        if result.compared is None or result.periods is None:
            table = subject.table(
                "themes",
                "",
                axes,
                shown | {"documents": best},
                "per_million",
                download=lambda rows: rows.drop(columns="documents"),
            )
            answer = f"The largest are {first_named(axes['axis'], subject.labels)}."
            return View(f"Themes{self.within}", [], [table], answer=answer)
        shown["axis"] = Column(
            "Theme",
            lambda row: to_prevalence(
                row, subject.labels[row["axis"]], by=self.by, **self.designed
            ),
        )
        del shown["dispersion"]
        hint, axes = "A theme leads to its course through time.", result.axes
        tables = [
            subject.table("rose", "Rose", axes[axes["change"] >= 0], shown, hint=hint),
            subject.table("fell", "Fell", axes[axes["change"] < 0], shown, hint=hint),
        ]
        title = f"Themes by {result.periods.by}{self.within}"
        drawn = pd.concat([table.rows[:THEMES_DRAWN] for table in tables]).sort_values("change")
        sizes = dict(zip(drawn["axis"].map(subject.labels), 100 * drawn["change"], strict=True))
        measure = "Change of the fitted line from first to last, in % of the mean"
        sides = "fell", "rose"
        draw = partial(corpus_plots.two_sided, title + self.holding, sizes, sides, measure)
        plot = Plot(f"Those that rose and fell most{self.holding}", draw)
        answer = _answer(result.compared, tables, subject)
        view = View(title, result.compared.lines, tables, plot, answer=answer)
        return self.under(result.compared.design, view)

    def draws(self, subject: Subject) -> bool:
        return self.by is not None

    def method(self) -> str:
        text = f"{THEME_METHOD} Dispersion is Gries's (2008) DP, which is 0 for an even spread."
        if self.by is None:
            return text
        test = self.method_of_test("Its rate in each document, which weighs its tokens,", "time")
        change = "The change is that of the fitted line from first to last, over the mean."
        return f"{text} {change} {test}"


def _answer(compared: Compared, tables: list[Table], subject: Subject) -> str:
    """The tables are of those that rose, and of those that fell."""
    if compared.account.scarce and all(beyond_chance(table.rows).empty for table in tables):
        return compared.too_few_to_tell("which themes rose or fell")
    sentences = []
    for table in tables:
        moved = beyond_chance(table.rows)["axis"]
        most = f", above all {first_named(moved, subject.labels)}" if len(moved) else ""
        sentences.append(f"{len(moved) or 'None'} {table.name} beyond chance{most}.")
    return f"Of the themes, {sentences[0].replace('None', 'none', 1)} {sentences[1]}"
