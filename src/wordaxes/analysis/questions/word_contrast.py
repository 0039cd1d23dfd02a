"""How two parts of a corpus differ in their use of one word."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.decomposition import WORDS_SHOWN, Decomposer, Decomposition
from wordaxes.analysis.measures.examples import examples_of
from wordaxes.analysis.measures.profiles import (
    against,
    axis_tests,
    by_size_and_significance,
    change_by_controls,
)
from wordaxes.analysis.measures.significance import LEVEL
from wordaxes.analysis.questions import ranked
from wordaxes.analysis.questions.designed import (
    Compared,
    OfTwoParts,
    require_documents,
    warn_of_no_test,
)
from wordaxes.analysis.questions.question import parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.entries import find_entries
from wordaxes.analysis.reading.quotations import PLACE
from wordaxes.analysis.senses.word_senses import sense_change
from wordaxes.analysis.views import corpus_plots
from wordaxes.analysis.views.blocks import Link, Plot, Table, View
from wordaxes.analysis.views.change import change_answer, change_facts, change_lines
from wordaxes.analysis.views.columns import TRACED, to_evidence
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import in_part, in_quotes
from wordaxes.analysis.views.shares import what_else
from wordaxes.analysis.views.terms import SENSE_CHANGE
from wordaxes.errors import InputError, counted

AXES_DRAWN = 6
# A sense that goes from a fifth of the uses to half gives this change of senses.
CLEAR_CHANGE = 0.27


class AxesContrasted(NamedTuple):
    compared: Compared
    entries: list[str]
    # For each part, how often it has the word, and how many axes are stronger there.
    frequencies: list[int]
    totals: list[int]
    # At least the `top` axes of each part, in one order.
    axes: pd.DataFrame
    decomposition: Decomposition | None
    sense_change: float = np.nan

    @property
    def is_split(self) -> bool:
        """Whether there is a change to split among the axes."""
        return bool(self.decomposition and self.decomposition.change.effect)


class WordContrast(OfTwoParts[AxesContrasted]):
    """What `contrast` asks when it is given a word."""

    title, variant_of, rows_are = "Contrast", "contrast", "axes"
    needs, has_plot = ("corpus", "model"), True

    word: str = parameter("word", "Word")

    def answer(self, subject: Subject) -> AxesContrasted:
        collection = subject.collection
        result = contrast_word(subject, self.compared_parts(collection), self.word, self.top)
        rows, (a, b) = find_entries(collection, self.word), result.compared.parts
        return result._replace(sense_change=sense_change(collection, rows, a.chosen, b.chosen))

    def facts(self, result: AxesContrasted) -> dict[str, Any]:
        of_word: dict[str, Any] = {"entries": result.entries, "frequencies": result.frequencies}
        of_word["sense_change"] = result.sense_change
        return of_word | result.compared.facts | change_facts(result.decomposition)

    def view(self, result: AxesContrasted, subject: Subject) -> View:
        compared, entry = result.compared, result.entries[0]
        (a, b), lines = compared.parts, compared.lines
        for line, times in zip(lines[:2], result.frequencies, strict=True):
            line.append(f"It occurs {counted(times, 'time')} there.")
        lines += change_lines(result.decomposition, ["in A", "in B"])
        change = f"Its change of senses is {figure(result.sense_change)}: {SENSE_CHANGE}"
        lines.append([change, Link("See its senses.", "senses", {"word": entry})])
        lines += what_else(subject, self.word, result.entries)
        title = f"{' and '.join(result.entries)}: {a.name} against {b.name}"
        tables = [*_sides(result, subject, bool(self.controls))]
        plot = _axes_plot(result, subject, title + self.holding)
        answer = change_answer(entry, result.decomposition, compared, [in_part(a), in_part(b)])
        view = View(title, lines, tables, plot, word=entry, answer=answer)
        senses = _what_senses_say(result)
        return self.under(compared.design, replace(view, answer=answer + senses))

    def method(self) -> str:
        return (
            f"{ranked.CHANGE} An axis's p and q are of its own share of the neighbours. "
            f"{ranked.PROFILES} {self.method_of_test('Each axis of it', 'the part')} An example "
            "is the sentence whose words on the axis pull furthest to that side, unless it is "
            f"long. {ranked.CHANGE_OF_SENSES}"
        )


def contrast_word(
    subject: Subject, compared: Compared, word: str, top: int | None
) -> AxesContrasted:
    """Find the axes on which one word differs between two parts, with an example of each."""
    parts = compared.parts
    model, collection, counter = subject.model, subject.collection, subject.counter
    rows = find_entries(collection, word)
    by_document = counter.by_document(parts[0].chosen | parts[1].chosen, rows)
    in_b = parts[1].chosen[by_document.documents]
    sizes, entries = np.bincount(in_b, minlength=2), [model.words[row] for row in rows]
    if not sizes.all():
        where = f"part {parts[sizes.argmin()].letter}" if sizes.any() else "either part"
        cause = f"{entries[0]} is absent from {where}, so its use can't be compared."
        raise InputError(f"{cause}\nKeyness compares how often words occur.")
    require_documents(sizes.tolist(), f"In the two parts, {entries[0]} occurs in")
    sums = np.array([by_document.counts[side].sum(0, np.float64) for side in (~in_b, in_b)])
    value_a, value_b = counter.values(sums)
    tests = axis_tests(compared.design, by_document)
    if np.isnan(tests.p).all() and compared.design.has_test:
        warn_of_no_test(f"{entries[0]} is in too few clusters", compared.design)
    effects = value_b - value_a + change_by_controls(counter, sums, tests)
    decomposition = Decomposer(counter, subject.space, compared.design).of(rows)
    signs = np.sign(effects)
    if decomposition and decomposition.change.effect:
        signs = np.where(decomposition.leanings != 0, np.sign(decomposition.leanings), signs)
    p, q = against(tests, signs)
    order = by_size_and_significance(effects, p, q < LEVEL)
    if decomposition:
        order = np.append(decomposition.order, order[decomposition.parts[order] == 0])
    sides = order[signs[order] < 0], order[signs[order] >= 0]
    order = order[np.isin(order, np.concatenate([side[:top] for side in sides]))]
    figures = {"value_a": value_a, "value_b": value_b, "effect": effects, "p": p, "q": q}
    axes = {"axis": model.axis_names(order)} | {name: figures[name][order] for name in figures}
    for side, part in zip("ab", parts, strict=True):
        axes[f"members_{side}"] = counter.members(part.chosen, rows, order)
    axes |= {"count_a": sums[0, order], "count_b": sums[1, order]}
    for side, sign, part in zip("ab", (-1, 1), parts, strict=True):
        if decomposition and decomposition.change.effect:
            examples = decomposition.examples(part.chosen, sign, order)
        else:
            examples = examples_of(counter, part.chosen, rows, order)
        axes[f"example_{side}"] = [example.sentence for example in examples]
        axes[f"document_{side}"] = [example.document for example in examples]
        axes[f"{PLACE}_{side}"] = [example.place for example in examples]
    axes |= {"slope": tests.slopes[order], "side": np.where(signs[order] < 0, "a", "b")}
    if decomposition:
        axes["contribution"] = decomposition.parts[order]
        for side, part in zip("ab", parts, strict=True):
            axes[f"share_{side}"] = decomposition.shares_in(part.chosen)[order]
        axes["words"] = [decomposition.words(signs[axis], WORDS_SHOWN, axis) for axis in order]
    frequencies = [int(by_document.occurrences[side].sum()) for side in (~in_b, in_b)]
    totals, table = [*map(len, sides)], pd.DataFrame(axes)
    return AxesContrasted(compared, entries, frequencies, totals, table, decomposition)


def _what_senses_say(result: AxesContrasted) -> str:
    if not (result.decomposition and result.is_split and result.decomposition.change.p < LEVEL):
        return ""
    change = f"(change of senses {figure(result.sense_change)})"
    if result.sense_change < CLEAR_CHANGE:
        return (
            f" No sense's share moves much {change}, so its subjects or a fine sense have changed."
        )
    return f" The shares of its senses move too {change}."


def _axes_plot(result: AxesContrasted, subject: Subject, title: str) -> Plot:
    sizes = {}
    for side, sign in [("a", -1), ("b", 1)]:
        for row in result.axes[result.axes["side"] == side][:AXES_DRAWN].to_dict("records"):
            size = max(row["contribution"], 0) if result.is_split else abs(row["effect"])
            sizes[subject.labels[row["axis"]]] = sign * size
    measure = (
        "What the axis adds to the change" if result.is_split else "The difference of its values"
    )
    ordered = dict(sorted(sizes.items(), key=lambda entry: entry[1]))
    sides = "stronger in A", "stronger in B"
    caption = f"The axes that set {in_quotes(result.entries[0])} apart in each part"
    return Plot(caption, partial(corpus_plots.two_sided, title, ordered, sides, measure))


def _sides(result: AxesContrasted, subject: Subject, is_adjusted: bool) -> Iterable[Table]:
    """With no change to split, the axes are shown by their values."""
    parts, entry = result.compared.parts, result.entries[0]
    shown: dict[str, object] = {"axis": "Axis"}
    if result.is_split:
        shown |= {"contribution": "Adds", "share_a": "Share in A", "share_b": "Share in B"}
        traced, heading, hint = "count", "Count in", "A count leads to its sentences."
    else:
        shown["effect"] = "B less A, adjusted" if is_adjusted else "B less A"
        traced, heading, hint = "value", "In", TRACED
    for side, part in zip("ab", parts, strict=True):
        key = f"{traced}_{side}"
        shown[key] = to_evidence(f"{heading} {part.letter}", key, word=entry, **part.arguments)
    for side, part, total in zip("ab", parts, result.totals, strict=True):
        through = "words" if result.is_split else f"members_{side}"
        own = {"p": "p", "q": "q", through: "Most through", f"example_{side}": "Example"}
        rows, title = (
            result.axes[result.axes["side"] == side],
            f"Stronger in {part.letter}: {part.name}",
        )
        yield subject.table(side, title, rows, shown | own, "contribution", hint=hint, total=total)
