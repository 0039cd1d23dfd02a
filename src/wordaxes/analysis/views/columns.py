"""How the columns of an answer are shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from wordaxes.analysis.reading.quotations import PLACE, clipped, pieces_of
from wordaxes.analysis.views import terms
from wordaxes.analysis.views.about import document_name
from wordaxes.analysis.views.blocks import Column, Item, Link, Quote, Row, Table
from wordaxes.analysis.views.figures import between, figure

# A sentence of more words than this is clipped.
LONGEST_SENTENCE = 60
TRACED = "A value leads to its sentences."


def table_of(
    labels: Mapping[str, str],
    name: str,
    title: str,
    rows: pd.DataFrame,
    shown: Mapping[str, object],
    bar: str = "",
    **details: Any,
) -> Table:
    """`shown` has a heading, or a whole `Column`, for each column of `rows` that is to be shown.

    `labels` are those of the axes, `bar` is the column to draw, and `details` go to `Table`.
    """
    columns = []
    for key, column in shown.items():
        if key in rows:
            if not isinstance(column, Column):
                column = _by_name(labels, key, str(column), rows[key].dtype.kind in "iuf")
            columns.append(replace(column, bar=bar) if key == bar else column)
    return Table(name, title, rows, columns, details.pop("total", len(rows)), **details)


def _by_name(labels: Mapping[str, str], key: str, heading: str, is_number: bool) -> Column:
    """A column's name says what it holds, as it does in the tables of all questions."""
    holds, _, side = key.removeprefix("other_").partition("_")
    if key in ("word", "member"):
        return Column(heading, lambda row: [word_link(row[key])])
    if key == "axis":
        return Column(heading, lambda row: [axis_link(labels, row[key])])
    if is_number:
        return Column(heading, lambda row: [figure(row[key], key)], "number")
    if holds == "axes":
        return Column(heading, lambda row: [axis_link(labels, a) for a in row[key]], "several")
    if holds == "words":
        return Column(heading, lambda row: [*map(word_link, row[key])], "several")
    if holds == "members":
        return Column(heading, lambda row: share_links(row[key]), "several")
    if holds in ("example", "quotation"):
        return Column(heading, lambda row: quotation_in(row, key, side and f"_{side}"), "quotation")
    return plain(heading, key)


def word_link(word: str, after: str = "") -> Link:
    return Link(word, "word", {"word": word}, after)


def axis_link(labels: Mapping[str, str], name: str) -> Link:
    return Link(labels[name], "axis", {"axis": name})


def document_link(name: str, place: str) -> Link:
    return Link(document_name(name), "document", {"id": name, "at": place})


def plain(heading: str, key: str) -> Column:
    return Column(heading, lambda row: [] if pd.isna(row[key]) else [str(row[key])])


def interval(key: str, low: str, high: str) -> Column:
    return Column("95% interval", lambda row: [between(row[low], row[high], key)], "number")


def adjusted_columns(heading: str, key: str, names: Sequence[str]) -> dict[str, object]:
    """An adjusted figure and its interval, shown as the plain one of that `key` would be."""
    column = Column(heading + terms.ADJUSTED, lambda row: [figure(row[names[0]], key)], "number")
    return {names[0]: column, names[1]: interval(key, *names[1:])}


def linked(
    heading: str, key: str, question: str, arguments: Callable[[Row], Row], model: str = ""
) -> Column:
    """Figures that each lead to the question that shows what is behind them."""

    def cell(row: Row) -> list[Item]:
        text = figure(row[key], key)
        return [text] if text in ("", "0") else [Link(text, question, arguments(row), model=model)]

    return Column(heading, cell, "number")


def to_evidence(heading: str, key: str, model: str = "", **fixed: Any) -> Column:
    """Values or counts that lead to their sentences. A row gives what is not `fixed`."""

    def arguments(row: Row) -> Row:
        return {name: row[name] for name in ("word", "axis") if name in row} | fixed

    return linked(heading, key, "evidence", arguments, model)


def to_concordance(heading: str, key: str, part: Row) -> Column:
    """Counts of the rows' words in a part, which lead to just those lines."""
    return linked(heading, key, "concordance", lambda row: {"word": row["word"], **part})


def share_links(members: Mapping[str, float]) -> list[Link]:
    return [word_link(word, figure(float(share), "share")) for word, share in members.items()]


def quotation_in(row: Row, key: str, side: str) -> list[Quote]:
    if not (text := row[key]):
        return []
    text = clipped(text) if text.count(" ") > LONGEST_SENTENCE else text
    return [Quote(pieces_of(text), document_link(row[f"document{side}"], row[PLACE + side]))]
