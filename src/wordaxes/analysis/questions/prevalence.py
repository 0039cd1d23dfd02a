"""The frequencies of some queries, side by side, by period, group or document."""

import glob
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures.frequencies import by_document, by_period
from wordaxes.analysis.measures.rates import rate_tests
from wordaxes.analysis.measures.significance import LEVEL, q_of
from wordaxes.analysis.queries.query import Query, read_query
from wordaxes.analysis.queries.shares import Counted, count_query
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.designed import Compared, OverPeriods
from wordaxes.analysis.questions.question import (
    QUERY_HELP,
    QUERY_METHOD,
    WORDS_QUOTED,
    Quotation,
    parameter,
)
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.search.collection import Collection, fields_of
from wordaxes.analysis.search.periods import By, Periods, periods_of, whole_of
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.about import document_name
from wordaxes.analysis.views.blocks import Column, Item, Link, Plot, Row, View
from wordaxes.analysis.views.columns import interval, linked
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import NAMED, called, course_of
from wordaxes.analysis.views.shares import query_lines
from wordaxes.arrays import Array, Floats
from wordaxes.errors import InputError
from wordaxes.progress import log

MOST_QUERIES, MOST_DRAWN, DOCUMENT = 100, 8, "document"
_BY_LOWER_END = "The documents are in the order of their intervals' lower ends."


class Frequencies(NamedTuple):
    counted: list[Counted]
    # None, if the groups are the documents.
    periods: Periods | None
    compared: Compared | None
    # For each query, the rise of its rate with time.
    slopes: Floats
    groups: pd.DataFrame


class Prevalence(OverPeriods[Frequencies]):
    title = "Prevalence"
    purpose = "How often words, phrases or themes occur, by period, group or document."
    needs, rows_are, has_plot = ("corpus",), "groups", True

    queries: str | Sequence[str] = parameter("queries", "Word, phrase or pattern", QUERY_HELP)
    by: By | None = parameter("period", "By", "the whole", None)

    def answer(self, subject: Subject) -> Frequencies:
        collection, queries = subject.collection, self._queries(subject.collection)
        part, no_slopes = collection.part(self.where, self.without), np.full(len(queries), np.nan)
        is_by_document = str(self.by).lower() == DOCUMENT and DOCUMENT not in collection.fields
        if self.controls and (is_by_document or self.by is None):
            raise InputError("A control needs periods or groups to compare.\nGive them as by.")
        if is_by_document:
            counted = [count_query(collection, query, part) for query in queries]
            rates = partial(by_document, collection.fields["id"], part)
            return Frequencies(counted, None, None, no_slopes, _joined(counted, rates, collection))

        periods = whole_of(part) if self.by is None else periods_of(collection, part, self.by)
        counted = [count_query(collection, query, periods.of_documents >= 0) for query in queries]
        compared = None if self.by is None else self.over_groups(collection, periods)
        design = compared.design if compared else self.design_of([collection], part, part)
        groups = _joined(counted, partial(by_period, periods, design.clusters), collection)
        if compared is None:
            return Frequencies(counted, periods, None, no_slopes, groups)
        counts = np.array([one.counts for one in counted])
        slopes, p = _tests(design, periods, counts, collection.tokens)
        if np.isnan(p).all() and not compared.account.shortage and counts.any():
            log.warning("The groups have too few clusters for a test, so there is no p.")
        # One test of a trend, or of two groups, stands in each of its rows.
        for name, values in {"p": p, "q": q_of(p.ravel()).reshape(p.shape)}.items():
            groups[name] = np.broadcast_to(values, (len(counted), len(periods.names))).ravel()
        return Frequencies(counted, periods, compared, 1e6 * slopes, groups)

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
        slopes = zip(result.counted, result.slopes.tolist(), strict=True)
        facts["slopes"] = {one.query.typed: slope for one, slope in slopes if not np.isnan(slope)}
        return facts | (result.compared.facts if result.compared else {})

    def view(self, result: Frequencies, subject: Subject) -> View:
        periods, lines, tables = result.periods, list[list[Item]](), []
        if periods and result.compared and _is_one_test(periods):
            lines += result.compared.lines
        for place, (query, counts, shares) in enumerate(result.counted):
            rows = result.groups[result.groups["query"] == query.typed]
            asked = self._lines_of(result, {"query": query.typed})
            total = Link(figure(counts.sum().item()), "concordance", asked)
            outcome = _outcome(periods, rows, result.slopes[place])
            name = query.name.replace("the theme", "The theme")
            lines.append([f"{name} occurs", total, "times.", *outcome])
            lines += query_lines(subject, query, shares, asked)
            rows, shown = rows.astype({"count": counts.dtype}), self._columns(result)
            details = {"is_whole": True} if periods else {"note": _BY_LOWER_END}
            table = subject.table(f"query-{place + 1}", name, rows, shown, "per_million", **details)
            tables.append(table)
        by = "" if self.by is None else f" by {periods.by if periods else DOCUMENT}"
        title = f"Prevalence{by}{self.within}"
        answer = " ".join(_answer(result, at) for at in range(min(len(result.counted), NAMED)))
        return View(title, lines, tables, self._plot(result, title), answer=answer)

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
        return f"{text} {self.method_of_test(rate, variable)}"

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
        queries = (read_query(collection, one) for one in typed)
        return list({query.typed: query for query in queries}.values())

    def _columns(self, result: Frequencies) -> dict[str, object]:
        periods, group = result.periods, Column("Document", lambda r: [document_name(r["group"])])
        if periods:
            group = Column(periods.by.capitalize(), lambda r: [periods.label(r["group"])])
        shown: dict[str, object] = {"group": group}
        shown |= {"per_million": "Per million", "low": interval("per_million", "low", "high")}
        shown["count"] = linked("Count", "count", "concordance", partial(self._lines_of, result))
        if periods:
            shown |= {"documents": "Documents", "dispersion": "Dispersion"}
        return shown | {"p": "p", "q": "q"} if periods and not _is_one_test(periods) else shown

    def _plot(self, result: Frequencies, title: str) -> Plot:
        names = {one.query.typed: _legend(one.query) for one in result.counted[:MOST_DRAWN]}
        rows = replace(self, top=min(self.top or plots.MOST_BARS, plots.MOST_BARS)).table(result)
        is_ordered = result.periods is not None and result.periods.times is not None
        rows = rows.assign(query=rows["query"].map(names)).dropna(subset="query")
        draw = partial(plots.rates, title, rows, is_ordered)
        cut = f", for the first {MOST_DRAWN} queries" if len(result.counted) > MOST_DRAWN else ""
        return Plot(f"Occurrences per million tokens{cut}", draw)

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


def _joined(
    counted: list[Counted], rates: Callable[[Array, Array], pd.DataFrame], collection: Collection
) -> pd.DataFrame:
    """The `rates` of each query's counts, in one table that has no tests yet."""
    tables = {one.query.typed: rates(one.counts, collection.tokens) for one in counted}
    table = pd.concat(tables, names=["query"]).reset_index(0).reset_index(drop=True)
    return table.assign(p=np.nan, q=np.nan)


def _is_one_test(periods: Periods) -> bool:
    return periods.times is not None or len(periods.names) <= 2


def _tests(
    design: Design, periods: Periods, counts: Floats, tokens: Array
) -> tuple[Floats, Floats]:
    """Each query's slope in time, and its p: one, or one for each group against the others."""
    designs = [design]
    if not _is_one_test(periods):
        groups = range(len(periods.names))
        designs = [
            replace(design, variable=(periods.of_documents == at).astype(float)) for at in groups
        ]
    seen = counts.any(axis=1)
    slopes, p = np.full(len(counts), np.nan), np.full((len(counts), len(designs)), np.nan)
    for place, own in enumerate(designs):
        if seen.any():
            slopes[seen], p[seen, place] = rate_tests(own, csr_array(counts[seen]), tokens)
    return np.full(len(counts), np.nan) if periods.times is None else slopes, p


def _legend(query: Query) -> str:
    """A theme that was named by a member has its label too."""
    labels = [label for label in query.themes if label not in query.typed]
    return f"{query.typed} ({', '.join(labels)})" if labels else query.typed


def _answer(result: Frequencies, place: int) -> str:
    """What was found of one of the queries."""
    (query, counts, _), periods = result.counted[place], result.periods
    rows = result.groups[result.groups["query"] == query.typed]
    name = called(query)
    if not counts.any():
        return f"{name} does not occur."
    if result.compared is None or periods is None:
        times = f"{name} occurs {figure(counts.sum().item())} times"
        if periods is None:
            return f"{times}, most densely in {document_name(rows['group'].iloc[0])}."
        return (
            f"{times}, or {figure(rows['per_million'].iloc[0], 'per_million')} per million tokens."
        )
    peak = rows.loc[rows["per_million"].idxmax()]
    highest = f"is most frequent {periods.place_of(peak['group'])}"
    if periods.times is not None:
        return f"{name} {course_of(result.slopes[place], peak['q'], 'q')}, and {highest}."
    if np.isnan(peak["q"]):
        return f"{name} {highest}, which cannot be tested."
    chance = "beyond chance" if peak["q"] < LEVEL else "but that could be chance"
    return f"{name} {highest}, {chance} (q {figure(peak['q'], 'q')})."


def _outcome(periods: Periods | None, rows: pd.DataFrame, slope: float) -> list[str]:
    if periods is None or not _is_one_test(periods) or not rows["p"].count():
        return []
    p, q = (figure(rows[name].iloc[0], name) for name in ("p", "q"))
    chance = "beyond" if rows["q"].iloc[0] < LEVEL else "within"
    what = "The difference is"
    if periods.times is not None:
        what = f"Its trend, of {slope:+.3g} per million for each {periods.unit}, is"
    return [f"{what} {chance} chance (p {p}, q {q})."]
