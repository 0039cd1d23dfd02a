"""The frequencies of some queries, side by side, by period, group or document."""

import glob
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from wordaxes.analysis.coding.queries import read_query
from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures.adjusted import ADJUSTED, as_drawn, with_adjusted_rates
from wordaxes.analysis.measures.frequencies import by_document, by_period
from wordaxes.analysis.measures.rates import rate_slopes, rate_tests
from wordaxes.analysis.measures.significance import LEVEL, q_of
from wordaxes.analysis.measures.theme_counts import ThemeCounts
from wordaxes.analysis.queries.absence import warn_of_unknown
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.shares import Counted, count_query
from wordaxes.analysis.queries.themes import THEME
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.designed import DOCUMENT, Compared, OverPeriods, warn_of_no_test
from wordaxes.analysis.questions.question import (
    QUERY_HELP,
    QUERY_METHOD,
    WORDS_QUOTED,
    Quotation,
    parameter,
)
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection, fields_of
from wordaxes.analysis.reading.lookup import UnknownWord
from wordaxes.analysis.reading.periods import By, Periods, periods_of, whole_of
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.about import document_name
from wordaxes.analysis.views.blocks import Column, Item, Link, Plot, Row, View
from wordaxes.analysis.views.columns import adjusted_columns, interval, linked, share_links
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import NAMED, called, course_of
from wordaxes.analysis.views.shares import make_up, query_lines
from wordaxes.arrays import Array, Floats
from wordaxes.errors import InputError

MOST_QUERIES, MOST_DRAWN = 100, 8
# Of more groups than these, all are tested with the clusters that were chosen for the largest.
MOST_DESIGNS = 60
RATE = ["per_million", "low", "high"]
_BY_LOWER_END = "The documents are in the order of their intervals' lower ends."


class Frequencies(NamedTuple):
    counted: list[Counted]
    # None, if the groups are the documents.
    periods: Periods | None
    compared: Compared | None
    # Queries by tests: the rise of the rate with time, or with being in a group.
    slopes: Floats
    groups: pd.DataFrame
    # For each theme that is followed through time, the words that give most of its slope.
    movers: dict[str, dict[str, float]]

    @property
    def is_over_time(self) -> bool:
        return self.periods is not None and self.periods.times is not None


class Prevalence(OverPeriods[Frequencies]):
    title = "Prevalence"
    purpose = "How often words, phrases or themes occur, by period, group or document."
    needs, rows_are, has_plot = ("corpus",), "groups", True

    queries: str | Sequence[str] = parameter("queries", "Word, phrase or pattern", QUERY_HELP)
    by: By | None = parameter("period", "By", "the whole", None)

    def answer(self, subject: Subject) -> Frequencies:
        collection, queries = subject.collection, self._queries(subject.collection)
        part, tokens = collection.part(self.where, self.without), collection.tokens
        no_slopes = np.full((len(queries), 1), np.nan)
        is_by_document = str(self.by).lower() == DOCUMENT and DOCUMENT not in collection.fields
        if self.controls and (is_by_document or self.by is None):
            self.refuse_design("periods or groups to compare")
        if is_by_document:
            counted = [count_query(collection, query, part, takes_zero=True) for query in queries]
            groups = _joined(counted, partial(by_document, collection.fields["id"], part), tokens)
            return Frequencies(counted, None, None, no_slopes, groups, {})

        periods = whole_of(part) if self.by is None else periods_of(collection, part, self.by)
        chosen = periods.of_documents >= 0
        counted = [count_query(collection, query, chosen, takes_zero=True) for query in queries]
        compared = None if self.by is None else self.over_groups(collection, periods)
        design = compared.design if compared else self.design_for_bands(collection, part)

        def rates(counts: Array, tokens: Array) -> pd.DataFrame:
            plain = by_period(periods, design.band_clusters, counts, tokens)
            return with_adjusted_rates(plain, periods, design, counts, tokens)

        groups = _joined(counted, rates, tokens)
        if compared is None:
            return Frequencies(counted, periods, None, no_slopes, groups, {})
        counts = np.array([one.counts for one in counted])
        slopes, p = _tests(list(self._designs(collection, design, periods)), counts, tokens)
        if np.isnan(p).all() and design.has_test and counts.any():
            warn_of_no_test("The groups have too few clusters", design)
        # One test of a trend, or of two groups, stands in each of its rows.
        for name, values in {"p": p, "q": q_of(p.ravel()).reshape(p.shape)}.items():
            groups[name] = np.broadcast_to(values, (len(counted), len(periods.names))).ravel()
        movers = {} if periods.times is None else _movers(collection, design, queries)
        return Frequencies(counted, periods, compared, 1e6 * slopes, groups, movers)

    def _designs(
        self, collection: Collection, design: Design, periods: Periods
    ) -> Iterator[Design]:
        """The one design, or else one for each group against the others."""
        if _is_one_test(periods):
            yield design
            return
        for place in range(len(periods.names)):
            variable = (periods.of_documents == place).astype(float)
            if len(periods.names) > MOST_DESIGNS:
                yield replace(design, variable=variable)
            else:
                named = replace(design.as_named, variable=variable)
                yield self.for_a_test(named, [collection], [periods.field])

    def table(self, result: Frequencies) -> pd.DataFrame:
        if result.periods:
            return result.periods.with_spans(result.groups, "group")
        if self.top is None:
            return result.groups
        return result.groups.groupby("query").head(self.top).reset_index(drop=True)

    def facts(self, result: Frequencies) -> dict[str, Any]:
        facts: dict[str, Any] = {"by": result.periods.by if result.periods else DOCUMENT}
        for column in ("entry", "form"):
            facts[f"by_{column}"] = {
                one.query.typed: one.shares.by(column) for one in result.counted
            }
        slopes = zip(result.counted, result.slopes[:, 0].tolist(), strict=True)
        facts["slopes"] = {
            one.query.typed: slope
            for one, slope in slopes
            if result.is_over_time and not np.isnan(slope)
        }
        facts |= {"change_by_entry": result.movers} if result.movers else {}
        return facts | (result.compared.facts if result.compared else {})

    def view(self, result: Frequencies, subject: Subject) -> View:
        periods, lines, tables = result.periods, list[list[Item]](), []
        if periods and result.compared and _is_one_test(periods):
            lines += result.compared.lines
        bar = ADJUSTED[0] if self.controls else RATE[0]
        for place, (query, counts, shares) in enumerate(result.counted):
            rows = result.groups[result.groups["query"] == query.typed]
            asked = self._lines_of(result, {"query": query.typed})
            total = Link(figure(counts.sum().item()), "concordance", asked)
            outcome = _outcome(periods, rows, result.slopes[place, 0])
            name = query.name.replace("the theme", "The theme")
            lines.append([f"{name} occurs", total, "times.", *outcome])
            lines += query_lines(subject, query, shares, asked)
            if movers := result.movers.get(query.typed):
                lines.append(["The words that give most of that trend:", *share_links(movers)])
            rows, shown = rows.astype({"count": counts.dtype}), self._columns(result)
            details = {"is_whole": True} if periods else {"note": _BY_LOWER_END}
            table = subject.table(f"query-{place + 1}", name, rows, shown, bar, **details)
            tables.append(table)
        by = "" if self.by is None else f" by {periods.by if periods else DOCUMENT}"
        title = f"Prevalence{by}{self.within}"
        answer = " ".join(_answer(result, at) for at in range(min(len(result.counted), NAMED)))
        view = View(title, lines, tables, self._plot(result, title), answer=answer)
        if result.compared is None:
            return view
        view = self.under(result.compared.design, view)
        if 1 < result.slopes.shape[1] <= MOST_DESIGNS:
            others = "Those are for the largest group. Each other's were chosen for its own test."
            view = replace(view, method=f"{view.method} {others}")
        return view

    def method(self) -> str:
        text = (
            f"{QUERY_METHOD} A rate is per million tokens, punctuation included. Its 95% interval "
            "is a Poisson one, widened for how much the clusters differ and how few they are (Korn "
            "and Graubard, 1998). Dispersion is Gries's (2008) DP: 0 if the hits are spread over "
            "the documents as the tokens are, and near 1 if they are all in a small part."
        )
        if self.by is None or str(self.by).lower() == DOCUMENT:
            return text
        variable = "time, or if the groups have no order, on being in each group,"
        rate = "The rate in each document, which weighs its tokens,"
        return f"{text} {self.method_of_adjusting()}{self.method_of_test(rate, variable)}"

    def quotations(self, result: Frequencies, subject: Subject) -> Iterator[Quotation]:
        peaks = result.groups.sort_values("per_million").groupby("query").tail(1).sort_index()
        for row in peaks[:WORDS_QUOTED].to_dict("records"):
            lines = Concordance(**self._lines_of(result, row), top=1).answer(subject)
            for example in lines.examples():
                group = result.periods.label(row["group"]) if result.periods else row["group"]
                yield Quotation(row["query"], group, None, example)

    def _queries(self, collection: Collection) -> list[Query]:
        typed = [self.queries] if isinstance(self.queries, str) else list(self.queries)
        if not 0 < len(typed) <= MOST_QUERIES:
            raise InputError(
                f"There are {len(typed)} queries.\nGive from 1 to {MOST_QUERIES}, and join those "
                "that belong together by |."
            )
        queries = (_read(collection, one) for one in typed)
        return list({query.typed: query for query in queries}.values())

    def _columns(self, result: Frequencies) -> dict[str, object]:
        periods, group = result.periods, Column("Document", lambda r: [document_name(r["group"])])
        if periods:
            group = Column(periods.by.capitalize(), lambda r: [periods.label(r["group"])])
        shown: dict[str, object] = {"group": group}
        if self.controls:
            shown |= adjusted_columns("Per million", RATE[0], ADJUSTED) | {RATE[0]: "Unadjusted"}
        else:
            shown |= {RATE[0]: "Per million", RATE[1]: interval(*RATE)}
        shown["count"] = linked("Count", "count", "concordance", partial(self._lines_of, result))
        if periods:
            shown |= {"documents": "Documents", "dispersion": "Dispersion"}
        return shown | {"p": "p", "q": "q"} if periods and not _is_one_test(periods) else shown

    def _plot(self, result: Frequencies, title: str) -> Plot:
        names = {one.query.typed: _legend(one.query) for one in result.counted[:MOST_DRAWN]}
        rows = replace(self, top=min(self.top or plots.MOST_BARS, plots.MOST_BARS)).table(result)
        rows = rows.assign(query=rows["query"].map(names)).dropna(subset="query")
        draw = partial(plots.rates, title + self.holding, as_drawn(rows, RATE), result.is_over_time)
        cut = f", for the first {MOST_DRAWN} queries" if len(result.counted) > MOST_DRAWN else ""
        return Plot(f"Occurrences per million tokens{self.holding}{cut}", draw)

    def _lines_of(self, result: Frequencies, row: Row) -> Row:
        """The concordance's arguments for a query in a group, or if the row has none, in all."""
        periods, where = result.periods, self.where
        if periods is None and "group" in row:
            where = fields_of(where) | {"id": [glob.escape(row["group"])]}
        elif periods and self.by is not None and "group" in row:
            where = periods.narrowed(where, row["group"])
        elif periods and self.by is not None:
            where = periods.all_of(where)
        return {"word": row["query"], "where": where, "without": self.without}


def _read(collection: Collection, typed: str) -> Query:
    """An entry that a subset never saw is counted as 0, as any absent word is."""
    try:
        return read_query(collection, typed)
    except UnknownWord as error:
        if THEME in typed.lower():
            raise
        warn_of_unknown(typed, error)
        return Query(typed, typed)


def _joined(
    counted: list[Counted], rates: Callable[[Array, Array], pd.DataFrame], tokens: Array
) -> pd.DataFrame:
    """The `rates` of each query's counts, in one table that has no tests yet."""
    tables = {one.query.typed: rates(one.counts, tokens) for one in counted}
    table = pd.concat(tables, names=["query"]).reset_index(0).reset_index(drop=True)
    return table.assign(p=np.nan, q=np.nan)


def _is_one_test(periods: Periods) -> bool:
    return periods.times is not None or len(periods.names) <= 2


def _tests(designs: list[Design], counts: Floats, tokens: Array) -> tuple[Floats, Floats]:
    """The slopes and the p, as queries by designs."""
    seen, (slopes, p) = counts.any(axis=1), np.full((2, len(counts), len(designs)), np.nan)
    for place, design in enumerate(designs if seen.any() else []):
        slopes[seen, place], p[seen, place] = rate_tests(design, csr_array(counts[seen]), tokens)
    return slopes, p


def _movers(
    collection: Collection, design: Design, queries: list[Query]
) -> dict[str, dict[str, float]]:
    themes = {one.typed: one.entries for one in queries if one.themes and len(one.entries) > 1}
    if not themes:
        return {}
    counts = ThemeCounts(collection, design.chosen, list(themes.values()))
    movers = counts.made_of(rate_slopes(design, counts.words, collection.tokens))
    return dict(zip(themes, movers, strict=True))


def _legend(query: Query) -> str:
    """A theme that was named by a member has its label too."""
    labels = [label for label in query.themes if label not in query.typed]
    return f"{query.typed} ({', '.join(labels)})" if labels else query.typed


def _answer(result: Frequencies, place: int) -> str:
    """What was found of one of the queries."""
    query, counts, shares = result.counted[place]
    if not counts.any():
        return f"{called(query)} does not occur."
    rows = as_drawn(result.groups[result.groups["query"] == query.typed], RATE)
    return f"{called(query)} {_finding(result, place, rows)}.{make_up(query, shares)}"


def _finding(result: Frequencies, place: int, rows: pd.DataFrame) -> str:
    periods, slopes = result.periods, result.slopes[place]
    if result.compared is None or periods is None:
        times = f"occurs {figure(result.counted[place].counts.sum().item())} times"
        if periods is None:
            return f"{times}, most densely in {document_name(rows['group'].iloc[0])}"
        return f"{times}, or {figure(rows[RATE[0]].iloc[0], RATE[0])} per million tokens"
    peak = rows.iloc[top := int(rows[RATE[0]].argmax())]
    highest = f"is most frequent {periods.place_of(peak['group'])}"
    if result.is_over_time:
        return f"{course_of(slopes[0], peak['q'], 'q')}, and {highest}"
    if np.isnan(peak["q"]):
        return f"{highest}, which cannot be tested"
    # Of two groups, the second is tested against the first.
    lead = slopes[top] if len(slopes) > 1 else slopes[0] * (1 if top else -1)
    if lead <= 0:
        return f"{highest}, but the test does not bear that out"
    chance = "beyond chance" if peak["q"] < LEVEL else "but that could be chance"
    return f"{highest}, {chance} (q {figure(peak['q'], 'q')})"


def _outcome(periods: Periods | None, rows: pd.DataFrame, slope: float) -> list[str]:
    if periods is None or not _is_one_test(periods) or not rows["p"].count():
        return []
    p, q = (figure(rows[name].iloc[0], name) for name in ("p", "q"))
    chance = "beyond" if rows["q"].iloc[0] < LEVEL else "within"
    what = "The difference is"
    if periods.times is not None:
        what = f"Its trend, of {slope:+.3g} per million for each {periods.unit}, is"
    return [f"{what} {chance} chance (p {p}, q {q})."]
