"""What the questions that test something share: the `control`, the `cluster`, and their method."""

from collections.abc import Collection as Names
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from wordaxes.analysis.cautions import Caution, Refusal, Remedy
from wordaxes.analysis.questions.question import OfOnePart, Question, Result, parameter
from wordaxes.analysis.reading.collection import Collection, Part, Where
from wordaxes.analysis.reading.periods import Periods, as_text
from wordaxes.analysis.views.blocks import Item, View
from wordaxes.analysis.views.terms import ADJUSTED
from wordaxes.arrays import Array, Flags, Floats
from wordaxes.errors import InputError, counted

if TYPE_CHECKING:
    from wordaxes.analysis.design.account import Account
    from wordaxes.analysis.design.regression import Design

# The two values of `cluster` that name no field.
AUTO, DOCUMENT = "auto", "document"
# With so many in each part, a test of one word can tell, though a search among many can't.
CLUSTERS_FOR_ONE = 5


class Compared(NamedTuple):
    parts: tuple[Part, Part]
    design: "Design"
    account: "Account"

    @property
    def facts(self) -> dict[str, Any]:
        parts = {"parts": [part.name for part in self.parts]}
        return parts | self.account.facts | voices_facts(self.design)

    @property
    def lines(self) -> list[list[Item]]:
        """A paragraph for each of the parts, and then any others."""
        return [[line] for line in self.account.lines]

    def too_few_to_tell(self, what: str, is_of_one_word: bool = False) -> str:
        """Say that `what` can't be told, if finding nothing would mean nothing."""
        scarce = self.account.scarce
        if not scarce or (is_of_one_word and min(self.account.clusters) >= CLUSTERS_FOR_ONE):
            return ""
        return f"There are too few {scarce} to tell {what}."


def voices_facts(design: "Design") -> dict[str, Any]:
    return {"cluster": design.voices.field or DOCUMENT, "stretches": design.voices.stretches}


class WithClusters(Question[Result]):
    """A question that tests something, and so has to know which documents are independent."""

    # A question that tests only a few things needs no tiny p, and so can afford fewer stretches.
    fewest_stretches: ClassVar[int | None] = None

    cluster: str | None = parameter("field", "One voice for each", "what the texts need", AUTO)

    @property
    def controls(self) -> list[str]:
        return []

    @property
    def chooses_clusters(self) -> bool:
        return self.cluster is None or str(self.cluster).strip().casefold() == AUTO

    def named_design(
        self, collections: Sequence[Collection], chosen: Flags, variable: Array
    ) -> "Design":
        """Make the design with only the clusters that were named. It serves for intervals."""
        # Only an answer that has a test should wait for the compiler to load.
        from wordaxes.analysis.design.fields import design_of

        if not isinstance(self.cluster, str | None):
            raise InputError("The cluster is one field.\nGive its name, such as speaker.")
        is_named = not (self.chooses_clusters or self._is_by_document(collections))
        field = str(self.cluster).strip() if is_named else ""
        return design_of(collections, chosen, variable, self.controls, field)

    def design_for_bands(self, collection: Collection, chosen: Flags) -> "Design":
        """Make the design of an answer that has intervals and no test."""
        from wordaxes.analysis.design.works import by_work_or_speaker

        design = self.named_design([collection], chosen, np.zeros(len(chosen)))
        is_open = self.chooses_clusters and chosen.any()
        return by_work_or_speaker(design, [collection], ("id", "date")) if is_open else design

    def for_a_test(
        self, design: "Design", collections: Sequence[Collection], defining: Names[str] = ()
    ) -> "Design":
        """Join the named design's clusters where they are alike, but by no `defining` field."""
        from wordaxes.analysis.design.fields import allowing_for_likeness
        from wordaxes.analysis.design.regression import FEWEST_STRETCHES

        if self._is_by_document(collections):
            return design
        barred = {name.casefold() for name in [*defining, *self.controls]}
        return allowing_for_likeness(
            design, collections, barred, self.fewest_stretches or FEWEST_STRETCHES
        )

    def under(self, design: "Design", view: View) -> View:
        """Have the view's answer and its method say what was held constant, and what a voice is."""
        from wordaxes.analysis.design.account import voices_sentence

        answer, voices = view.answer, voices_sentence(design.voices)
        if self.controls:
            held = " and ".join(self.controls)
            answer = f"With {held} held constant, {answer[:1].lower()}{answer[1:]}"
        if any(design.voices):
            answer += f" {voices}"
        clusters = counted(design.size, "cluster")
        documents = counted(int(design.chosen.sum()), "document")
        method = f"Here {documents} make {clusters}. {voices}"
        if design.is_levelled:
            method += " In a test of rates, none weighs more than the mean one."
        return replace(view, answer=answer, method=method)

    def method_of_clusters(self) -> str:
        """How the clusters come about. The view's own method says which they were."""
        if str(self.cluster).casefold() == DOCUMENT:
            return "Copies of one text are one cluster, and any other document is its own."
        named = f"Documents that have the same {self.cluster} or are copies of one text are"
        if self.chooses_clusters:
            named = (
                "Copies of one text, the units of a work or a speaker that lies mostly on one "
                "side, and documents that share a field and are alike, are"
            )
        return (
            f"{named} one cluster. Clusters are joined into stretches of time if neighbouring "
            "ones are alike. Likeness is judged on the rates of the corpus's commonest words "
            "together, so the clusters are the same for any word that is tested."
        )

    def _is_by_document(self, collections: Sequence[Collection]) -> bool:
        has_field = any(DOCUMENT in map(str.casefold, own.fields) for own in collections)
        return str(self.cluster).strip().casefold() == DOCUMENT and not has_field


class WithDesign(WithClusters[Result]):
    """A question that compares, and so can be told what else might explain a difference."""

    control: str | Sequence[str] | None = parameter("fields", "Hold constant", "nothing", None)

    @property
    def controls(self) -> list[str]:
        typed = [self.control] if isinstance(self.control, str) else self.control or []
        names = (name.strip() for text in typed for name in str(text).split(","))
        return list(dict.fromkeys(filter(None, names)))

    @property
    def designed(self) -> dict[str, Any]:
        """The arguments with which a link keeps this design."""
        cluster = None if self.chooses_clusters else self.cluster
        return {"control": self.controls or None, "cluster": cluster}

    @property
    def adjusted(self) -> str:
        """The end of the heading of a figure that allows for the controls."""
        return ADJUSTED if self.controls else ""

    @property
    def holding(self) -> str:
        """The end of the title of a plot that allows for the controls."""
        return f", with {' and '.join(self.controls)} held constant" if self.controls else ""

    @property
    def without_design(self) -> dict[str, None]:
        """The change of arguments that drops whichever of a control and a cluster was given."""
        return {name: None for name, value in self.designed.items() if value}

    def refuse_design(self, needed: str) -> None:
        """Refuse a control or a cluster where nothing is tested. `needed` is what is lacking."""
        if named := self.without_design:
            cause = f"A control or a cluster needs {needed}."
            raise Refusal(cause, Remedy("Choose that too, or ask without them", named))

    def compare_parts(
        self, collection: Collection, parts: tuple[Part, Part], variable: Floats | None = None
    ) -> Compared:
        """Make the design, and warn of what it can't tell. With no `variable`, that is 1 in B."""
        from wordaxes.analysis.design.account import account_of
        from wordaxes.analysis.design.soundness import Soundness, defining_fields

        chosen = parts[0].chosen | parts[1].chosen
        design = self.named_design(
            [collection], chosen, parts[1].chosen if variable is None else variable
        )
        Soundness(collection, design, parts, self.controls).require_overlap()
        design = self.for_a_test(design, [collection], defining_fields(parts))
        account = account_of(collection, design, parts, self.controls, self.chooses_clusters)
        for caution in account.cautions:
            caution.warn()
        return Compared(parts, design, account)

    def method_of_adjusting(self) -> str:
        """With controls, a sentence on the adjusted figures, and a space."""
        if not self.controls:
            return ""
        return (
            "An adjusted figure is the plain one times the rate of all groups, over the rate that "
            "the controls alone give its group by Poisson regression (indirect standardisation). "
        )

    def method_of_test(self, outcome: str, variable: str) -> str:
        """The sentences of a methods section, filled in. `outcome` is what is regressed."""
        from wordaxes.analysis.design.fields import KNOTS

        held = ""
        if self.controls:
            held = (
                f", holding {' and '.join(self.controls)} constant (a number as a natural spline "
                f"with {KNOTS} knots, anything else as categories)"
            )
        return (
            f"{outcome} is regressed on {variable} by weighted least squares{held}. "
            "p comes from flipping the sign of each cluster's term of the score (Hemerik, Goeman "
            "and Finos, 2020), scaled for its leverage (Bell and "
            "McCaffrey, 2002). Beyond what the draws can show, it is a saddlepoint approximation. "
            "q is Benjamini and Hochberg's (1995) false discovery rate over all that was tested. "
            f"Trust a row by its q. {self.method_of_clusters()}"
        )


class OfTwoParts(WithDesign[Result]):
    """A question that compares two parts of the corpus."""

    a: Where = parameter("part", "Part A", "such as year=1945..1975 or speaker=Ford,Carter")
    b: Where | None = parameter("part", "Part B", "or else all the rest", None)

    def compared_parts(self, collection: Collection) -> Compared:
        """Find the two parts, and make the design that compares them."""
        a, b = parts = collection.two_parts(self.a, self.b)
        require_documents([a.size, b.size])
        return self.compare_parts(collection, parts)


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
            inside = (first <= own) & (own <= last)
            halves.append(Part(name, span, inside, {"by": {periods.field: span}}))
        times = (periods.times - periods.times[0])[own]
        return self.compare_parts(collection, (halves[0], halves[1]), times)

    def over_groups(self, collection: Collection, periods: Periods) -> Compared:
        """Of groups that have no order, the largest is described against the others."""
        if periods.times is not None:
            return self.over_time(collection, periods)
        own, names = periods.of_documents, periods.names
        first = 0 if len(names) == 2 else int(np.bincount(own[own >= 0]).argmax())
        arguments = {"by": {periods.field: names[first]}}
        a = Part("A", f"{periods.field}={names[first]}", own == first, arguments)
        b = Part("B", f"{periods.field}={names[1]}", (own >= 0) & ~a.chosen, arguments)
        if len(names) > 2:
            a, b = a._replace(letter="The largest group"), b._replace(letter="The rest")
        return self.compare_parts(collection, (a, b))


def warn_of_no_test(lack: str, design: "Design") -> None:
    """`lack` says what there is too little of, as in `tax-n is in too few clusters`."""
    remedy = Remedy("Widen the question, or add documents")
    if any(design.voices):
        advice = "To ask only about these very documents, count each as one voice"
        remedy = Remedy(advice, {"cluster": DOCUMENT})
    Caution("too-few", f"{lack} for a test, so there is no p.", remedy).warn()


def require_documents(sizes: Sequence[int], subject: str = "The parts have") -> None:
    from wordaxes.analysis.design.regression import are_enough

    if not are_enough(np.array(sizes)):
        first, second = (counted(int(size), "document") for size in sizes)
        raise InputError(
            f"{subject} {first} and {second}, which are too few for a test.\nIt needs five in each "
            "part, or as few as two against many. Widen the parts, or make each chapter of a long "
            "text a document, with corpus.unit: chapter."
        )
