"""What the questions that test something share: the `control`, the `cluster`, and their method."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordaxes.analysis.questions.question import OfOnePart, Question, Result, parameter
from wordaxes.analysis.search.collection import Collection, Part, Where
from wordaxes.analysis.search.periods import Periods, as_text
from wordaxes.analysis.views.blocks import Item
from wordaxes.arrays import Array, Flags, Floats
from wordaxes.errors import InputError, counted
from wordaxes.progress import log

if TYPE_CHECKING:
    from wordaxes.analysis.design.account import Account
    from wordaxes.analysis.design.regression import Design


class Compared(NamedTuple):
    parts: tuple[Part, Part]
    design: "Design"
    account: "Account"

    @property
    def facts(self) -> dict[str, Any]:
        return {"parts": [part.name for part in self.parts]} | self.account.facts

    @property
    def lines(self) -> list[list[Item]]:
        """A paragraph for each of the parts, and then any others."""
        return [[line] for line in self.account.lines]


class WithDesign(Question[Result]):
    """A question that tests something, and so can be told what else might explain it."""

    control: str | Sequence[str] | None = parameter("fields", "Hold constant", "nothing", None)
    cluster: str | None = parameter("field", "One voice for each", "document", None)

    @property
    def controls(self) -> list[str]:
        typed = [self.control] if isinstance(self.control, str) else self.control or []
        names = (name.strip() for text in typed for name in str(text).split(","))
        return list(dict.fromkeys(filter(None, names)))

    @property
    def designed(self) -> dict[str, Any]:
        """The arguments with which a link keeps this design."""
        return {"control": self.controls or None, "cluster": self.cluster}

    def design_of(
        self, collections: Sequence[Collection], chosen: Flags, variable: Array
    ) -> "Design":
        # Only an answer that has a test should wait for the compiler to load.
        from wordaxes.analysis.design.fields import design_of

        if not isinstance(self.cluster, str | None):
            raise InputError("The cluster is one field.\nGive its name, such as speaker.")
        return design_of(collections, chosen, variable, self.controls, self.cluster)

    def compare_parts(
        self, collection: Collection, parts: tuple[Part, Part], variable: Floats | None = None
    ) -> Compared:
        """Make the design, and warn of what it can't tell. With no `variable`, that is 1 in B."""
        from wordaxes.analysis.design.account import account_of

        chosen = parts[0].chosen | parts[1].chosen
        design = self.design_of(
            [collection], chosen, parts[1].chosen if variable is None else variable
        )
        account = account_of(collection, design, parts, self.controls, self.cluster)
        for warning in account.warnings:
            log.warning("%s", warning)
        return Compared(parts, design, account)

    def method_of_test(self, outcome: str, variable: str) -> str:
        """The sentences of a methods section, filled in. `outcome` is what is regressed."""
        from wordaxes.analysis.design.fields import KNOTS

        held, alike = "", "Copies of one text"
        if self.controls:
            held = (
                f", holding {' and '.join(self.controls)} constant (a number as a natural spline "
                f"with {KNOTS} knots, anything else as categories)"
            )
        if self.cluster:
            alike = f"Documents that have the same {self.cluster} or are copies of one text"
        return (
            f"{outcome} is regressed on {variable} by weighted least squares{held}. {alike} are "
            "one cluster, and any other document is its own. Clusters are taken to be independent. "
            "p comes from flipping the sign of each cluster's term of the score (Hemerik, Goeman "
            "and Finos, 2020), scaled for its leverage (Bell and "
            "McCaffrey, 2002). Beyond what the draws can show, it is a saddlepoint approximation. "
            "q is Benjamini and Hochberg's (1995) false discovery rate over all that was tested. "
            "Trust a row by its q."
        )


class OfTwoParts(WithDesign[Result]):
    """A question that compares two parts of the corpus."""

    a: Where = parameter("part", "Part A", "such as year=1945..1975 or speaker=Ford,Carter")
    b: Where | None = parameter("part", "Part B", "or else all the rest", None)


class OverPeriods(OfOnePart[Result], WithDesign[Result]):
    """A question that follows something through the periods of one part."""

    def __post_init__(self) -> None:
        # A list of years goes into links and titles as a command spells it.
        if not isinstance(by := getattr(self, "by", None), str | int | None):
            object.__setattr__(self, "by", as_text(by))

    def over_time(self, collection: Collection, periods: Periods) -> Compared:
        """Time is the variable. To describe the documents, they are cut into two halves."""
        assert periods.times is not None
        own, names, middle = periods.of_documents, periods.names, len(periods.names) // 2
        halves = []
        for name, first, last in [
            ("The earlier half", 0, middle - 1),
            ("The later half", middle, len(names) - 1),
        ]:
            start, end = periods.ends_of(names[first])[0], periods.ends_of(names[last])[1]
            span = str(end) if end == start else f"{start} to {end}"
            arguments = {"where": self.where, "by": {periods.field: span}}
            halves.append(Part(name, span, (first <= own) & (own <= last), arguments))
        times = (periods.times - periods.times[0])[own]
        return self.compare_parts(collection, (halves[0], halves[1]), times)

    def over_groups(self, collection: Collection, periods: Periods) -> Compared:
        """Of groups that have no order, the largest is described against the others."""
        if periods.times is not None:
            return self.over_time(collection, periods)
        own, names = periods.of_documents, periods.names
        first = 0 if len(names) == 2 else int(np.bincount(own[own >= 0]).argmax())
        arguments = {"where": self.where, "by": {periods.field: names[first]}}
        a = Part("A", f"{periods.field}={names[first]}", own == first, arguments)
        b = Part("B", f"{periods.field}={names[1]}", (own >= 0) & ~a.chosen, arguments)
        if len(names) > 2:
            a, b = a._replace(letter="The largest group"), b._replace(letter="The rest")
        return self.compare_parts(collection, (a, b))


def require_documents(sizes: Sequence[int], subject: str = "The parts have") -> None:
    from wordaxes.analysis.design.regression import are_enough

    if not are_enough(np.array(sizes)):
        first, second = (counted(int(size), "document") for size in sizes)
        raise InputError(
            f"{subject} {first} and {second}, which are too few for a test.\nIt needs five in each "
            "part, or as few as two against many. Widen the parts, or split long texts into a file "
            "or row for each chapter."
        )
