"""The axes on which a word rose and fell between two models, and whether chance explains it."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr

from wordaxes.analysis.cautions import Caution, Refusal, Remedy
from wordaxes.analysis.design.account import Account
from wordaxes.analysis.design.regression import Design, are_enough
from wordaxes.analysis.measures.profiles import (
    AxisTests,
    against,
    axis_tests,
    by_size_and_significance,
    change_by_controls,
)
from wordaxes.analysis.measures.significance import LEVEL, log_likelihood
from wordaxes.analysis.questions import ranked
from wordaxes.analysis.questions.designed import WithDesign, voices_facts, warn_of_no_test
from wordaxes.analysis.questions.question import parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Part
from wordaxes.analysis.reading.index import NotAtHand
from wordaxes.analysis.reading.lookup import find_word
from wordaxes.analysis.views.about import name_of
from wordaxes.analysis.views.blocks import Column, View
from wordaxes.analysis.views.columns import to_evidence
from wordaxes.analysis.views.sentences import NO_TEST, first_named, in_quotes
from wordaxes.arrays import Floats
from wordaxes.axes import Axis
from wordaxes.corpus.indexing.arrays import Damaged
from wordaxes.errors import InputError, counted
from wordaxes.vectors.models.storage import StoredModel


class _NoTest(Exception):
    """The message says why there is no test over documents."""


class ModelComparison(NamedTuple):
    entry: str
    frequencies: list[int]
    rose: pd.DataFrame
    fell: pd.DataFrame
    # What the two subsets hold, if they are of one corpus and could be tested.
    account: Account | None
    # None, if there is no test over documents.
    design: Design | None


class Compare(WithDesign[ModelComparison]):
    title = "Compare"
    purpose = "The axes on which a word rose and fell between two subsets' models."
    needs, rows_are = ("corpus", "model"), "axes"

    word: str = parameter("word", "Word")
    other: Subject = parameter("model", "Other model")

    def answer(self, subject: Subject) -> ModelComparison:
        a, b = subject.model, self.other.model
        if not _are_the_same(a.axes, b.axes) or a.counting.matrix != b.counting.matrix:
            raise InputError(
                f"{a.name} and {b.name} differ in their axes or their matrix.\n"
                "Compare two models of one name, built for two of corpus.subsets, or count the "
                "second corpus on the first one's axes, with axes.from."
            )
        row_a = find_word(a, self.word)
        row_b = find_word(b, a.words[row_a])
        value_a, value_b = a.vector_at(row_a), b.vector_at(row_b)
        count_a, count_b = a.counts[[row_a]].toarray()[0], b.counts[[row_b]].toarray()[0]
        z = deviation(count_a, count_b, _expected(a, row_a), _expected(b, row_b))
        effects, account, design = value_b - value_a, None, None
        try:
            tests, sums, account, design = self._test(subject, row_a, row_b)
            effects = effects + change_by_controls(subject.counter, sums, tests)
            p, q = against(tests, effects)
            order = by_size_and_significance(effects, p, marked := q < LEVEL)
        except _NoTest as reason:
            cause = f"{reason}, so there is no test over documents."
            if named := self.without_design:
                raise Refusal(cause, Remedy("Ask with no control or cluster", named)) from None
            doubt = "The marks then take occurrences to be independent, and are too many."
            Caution("dependent", f"{cause} {doubt}", Remedy("Read them as hints")).warn()
            marked = np.abs(z) > NormalDist().inv_cdf(1 - LEVEL / 2 / max(len(a.axes), 1))
            order = by_size_and_significance(effects, 2 * ndtr(-np.abs(z)), marked)
            p = q = np.full(len(z), np.nan)
        figures = {"value_a": value_a, "value_b": value_b, "count_a": count_a, "count_b": count_b}
        figures |= {"z": z, "beyond_chance": marked, "effect": effects, "p": p, "q": q}
        axes = pd.DataFrame({"axis": list(subject.labels)} | figures).iloc[order]
        if a.has_members:
            axes["members_a"] = [a.members_behind(row_a, column) for column in order]
            axes["members_b"] = [b.members_behind(row_b, column) for column in order]
        # With a control, the plain counts may well go the other way.
        counted_way = axes["effect" if self.controls else "z"]
        rose = axes[(counted_way > 0) & (axes["effect"] > 0)]
        fell = axes[(counted_way < 0) & (axes["effect"] < 0)]
        frequencies = [int(a.frequencies[row_a]), int(b.frequencies[row_b])]
        return ModelComparison(a.words[row_a], frequencies, rose, fell, account, design)

    def table(self, result: ModelComparison) -> pd.DataFrame:
        sides = [result.rose.iloc[: self.top], result.fell.iloc[: self.top]]
        return pd.concat(sides, ignore_index=True)

    def facts(self, result: ModelComparison) -> dict[str, Any]:
        facts = {"frequencies": result.frequencies}
        facts |= result.account.facts if result.account else {}
        return facts | (voices_facts(result.design) if result.design else {})

    def json(self, result: ModelComparison) -> dict[str, Any]:
        return {"word": result.entry} | super().json(result)

    def view(self, result: ModelComparison, subject: Subject) -> View:
        shown: dict[str, object] = {"axis": "Axis"}
        shown["effect"] = "B less A, adjusted" if self.controls else "B less A"
        names, lines, tables = [name_of(subject.model), name_of(self.other.model)], [], []
        for side, asked, times in zip("AB", (subject, self.other), result.frequencies, strict=True):
            occurs = f"The word occurs {counted(times, 'time')} there."
            lines.append([f"{side} is {name_of(asked.model)}.", occurs])
            key = f"value_{side.lower()}"
            shown[key] = to_evidence(f"In {side}", key, asked.name, word=result.entry)
        if result.account:
            lines = [
                [text, *line[1:]] for text, line in zip(result.account.lines, lines, strict=False)
            ]
            lines += [[text] for text in result.account.lines[2:]]
        marked = Column("Beyond chance", lambda row: ["yes"] if row["beyond_chance"] else [])
        shown |= {"p": "p", "q": "q", "beyond_chance": marked}
        for side, rows in [("a", result.fell), ("b", result.rose)]:
            own = shown | {f"members_{side}": "Most through"}
            tables.append(subject.table(side, f"Stronger in {side.upper()}", rows, own))
        sides = (table.rows["axis"][table.rows["beyond_chance"]][:2] for table in tables)
        stronger = zip((first_named(axes, subject.labels) for axes in sides), "AB", strict=True)
        answer = f"No axis of {in_quotes(result.entry)} differs beyond chance."
        if differences := [f"{axes} in {side}" for axes, side in stronger if axes]:
            answer = f"{in_quotes(result.entry)} stands more with {', and '.join(differences)}."
        title = f"{result.entry}: {names[0]} against {names[1]}"
        if result.design is None or not result.design.has_test:
            hints = f" To judge by its counts alone, {answer[0].lower()}{answer[1:]}"
            answer = NO_TEST + (hints if differences else "")
        view = View(title, lines, tables, answer=answer)
        return self.under(result.design, view) if result.design else view

    def method(self) -> str:
        test = self.method_of_test("Each axis of it", "the subset")
        return f"Each model gives its own values. {ranked.PROFILES} {test}"

    def _test(
        self, a: Subject, row_a: int, row_b: int
    ) -> tuple[AxisTests, Floats, Account | None, Design]:
        """The axes' tests, the two models' counts, an account of the subsets, and the design."""
        b = self.other
        try:
            is_one_corpus = a.index.stamp == b.index.stamp
            in_a, in_b = a.collection.inside, b.collection.inside
            if is_one_corpus and (in_a & in_b).any():
                raise _NoTest("The two parts overlap")
            own_a, own_b = (
                a.counter.by_document(in_a, [row_a]),
                b.counter.by_document(in_b, [row_b]),
            )
        except (NotAtHand, Damaged):
            raise _NoTest("The corpus's index is not at hand") from None
        if not are_enough(sizes := np.array([len(own_a.documents), len(own_b.documents)])):
            raise _NoTest("The word is in too few documents ({} and {})".format(*sizes))
        if is_one_corpus:
            _, design, account = self.compare_parts(a.collection, (_part("A", a), _part("B", b)))
        else:
            # B's documents are numbered on from A's.
            own_b, account = own_b._replace(documents=own_b.documents + len(in_a)), None
            is_of_b = np.repeat([0.0, 1.0], [len(in_a), len(in_b)])
            both = [a.collection, b.collection]
            design = self.for_a_test(self.named_design(both, np.append(in_a, in_b), is_of_b), both)
        tests = axis_tests(design, own_a.followed_by(own_b))
        if np.isnan(tests.p).all() and (design.has_test or not account):
            warn_of_no_test("The word is in too few clusters", design)
        sums = np.array([own.counts.sum(0, np.float64) for own in (own_a, own_b)])
        return tests, sums, account, design


def _part(letter: str, subject: Subject) -> Part:
    conditions = (subject.subset or {}).get("metadata") or None
    return Part(letter, name_of(subject.model), subject.collection.inside, {"where": conditions})


def deviation(count_a: Floats, count_b: Floats, expected_a: Floats, expected_b: Floats) -> Floats:
    """The signed root of G², for how the two counts split against how their expectations do."""
    z = np.zeros(len(count_a))
    known = (expected_a > 0) & (expected_b > 0) & (count_a + count_b > 0)
    a, b, due_a, due_b = count_a[known], count_b[known], expected_a[known], expected_b[known]
    z[known] = np.sign(b * due_a - a * due_b) * np.sqrt(log_likelihood(a, b, due_a, due_b))
    return z


def _are_the_same(first: Sequence[Axis], second: Sequence[Axis]) -> bool:
    """Tell whether two models have the same axes, but for their labels and for absent members."""
    return len(first) == len(second) and all(
        a.weight == b.weight
        and (a.members.items() <= b.members.items() or b.members.items() <= a.members.items())
        for a, b in zip(first, second, strict=True)
    )


def _expected(model: StoredModel, row: int) -> Floats:
    """The word's counts if it met each axis as often as all words do."""
    return model.totals.words[row] * model.counts.sum(axis=0) / model.totals.words.sum()
