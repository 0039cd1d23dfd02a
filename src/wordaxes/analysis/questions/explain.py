"""A word's strongest axes, or the similarity of two words, split into axes."""

from typing import Any, NamedTuple

import pandas as pd

from wordaxes.analysis.measures.vectors import Asked, contributions, parts_of, resolve
from wordaxes.analysis.questions.question import Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.blocks import Column, Item, View
from wordaxes.analysis.views.columns import TRACED, to_evidence, word_link
from wordaxes.analysis.views.figures import account, figure
from wordaxes.analysis.views.sentences import first_named, in_quotes
from wordaxes.analysis.views.shares import what_else
from wordaxes.vectors.ranks import strongest


class Explanation(NamedTuple):
    entries: list[str]
    axes: pd.DataFrame
    # How many axes the word has a value on, or the two words share.
    total: int
    # For two words: their cosine, and each `axis` with its `value_a` and `value_b`.
    similarity: float | None = None
    values: pd.DataFrame | None = None


class Explain(Question[Explanation]):
    title, purpose = "Strongest axes", "A word's strongest axes, or why two words are alike."
    menus, rows_are = (), "axes"

    word: Asked = parameter("word", "Word")
    other: Asked | None = parameter("word", "Compare with", "optional", None)

    def answer(self, subject: Subject) -> Explanation:
        model = subject.model
        asked = [resolve(model, word) for word in (self.word, self.other) if word is not None]
        vectors, rows = zip(*asked, strict=True)
        entries = [model.entries_named(own) for own in rows]
        is_pair = self.other is not None
        figures = contributions(*vectors) if is_pair else vectors[0]
        order, total = strongest(figures, self.top), int((figures > 0).sum())
        axes: dict[str, Any] = {"axis": model.axis_names(order)}
        axes["contribution" if is_pair else "value"] = figures[order]
        for name, own in zip(("members", "other_members"), rows, strict=False):
            if model.has_members and len(own) == 1:
                axes[name] = [model.members_behind(own[0], column) for column in order]
        if is_pair:
            values = {"axis": list(subject.labels), "value_a": vectors[0], "value_b": vectors[1]}
            similarity = float(figures.sum())
            return Explanation(entries, pd.DataFrame(axes), total, similarity, pd.DataFrame(values))
        if model.has_overlaps and len(rows[0]) == 1:
            parts = parts_of(model, rows[0][0], order)
            axes |= {"own": [p.own for p in parts], "overlaps": [p.overlaps for p in parts]}
        return Explanation(entries, pd.DataFrame(axes), total)

    def json(self, result: Explanation) -> dict[str, Any]:
        words = dict(zip(("word", "other"), result.entries, strict=False))
        cosine = {} if result.similarity is None else {"similarity": result.similarity}
        return words | cosine | {"axes": self.table(result)}

    def view(self, result: Explanation, subject: Subject) -> View:
        if result.similarity is not None:
            return _of_pair(result, result.similarity, result.values, subject)
        (entry,) = result.entries
        shown = {"axis": "Axis", "value": to_evidence("Value", "value", word=entry)}
        shown["members"] = "Most through"
        shown["own"] = Column("Made of", lambda r: [account(r["own"], r["overlaps"])], "remark")
        details = {"hint": TRACED, "total": result.total}
        table = subject.table("axes", "Strongest axes", result.axes, shown, "value", **details)
        leading = first_named(result.axes["axis"][:2], subject.labels) or "none"
        answer = f"{in_quotes(entry)} has as its strongest axes {leading}."
        lines = what_else(subject, self.word, [entry])
        return View(entry, lines, [table], word=entry, answer=answer)


def _of_pair(
    result: Explanation, similarity: float, values: pd.DataFrame, subject: Subject
) -> View:
    first, second = result.entries
    both = {"value_a": to_evidence(first, "value_a", word=first)}
    both["value_b"] = to_evidence(second, "value_b", word=second)
    shown = {"axis": "Axis", "contribution": "Adds", **both}
    shown |= {"members": f"{first} through", "other_members": f"{second} through"}
    shared = result.axes.merge(values, "left", "axis") if len(result.axes) else result.axes
    details = {"hint": TRACED, "total": result.total, "sums_to": ("contribution", similarity)}
    tables = [subject.table("shared", "Shared axes", shared, shown, "contribution", **details)]
    lead = (values["value_a"] - values["value_b"]).to_numpy()
    for name, entry, difference in [("first", first, lead), ("second", second, -lead)]:
        rows = values.assign(difference=difference).iloc[strongest(difference)]
        shown = {"axis": "Axis", "difference": "Difference", **both}
        tables.append(subject.table(name, f"More in {entry}", rows, shown, "difference"))
    line: list[Item] = [word_link(first), "and", word_link(second)]
    line.append(f"have a similarity of {figure(similarity, 'similarity')}.")
    common = first_named(result.axes["axis"][:2], subject.labels) or "no axis"
    answer = f"What {in_quotes(first)} and {in_quotes(second)} most have in common is {common}."
    return View(f"{first} and {second}", [line], tables, answer=answer)
