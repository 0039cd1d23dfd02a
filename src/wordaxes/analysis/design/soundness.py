"""What a design can't tell apart: the controls that are refused, and the causes that are left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from wordaxes.analysis.cautions import Caution, Refusal, Remedy
from wordaxes.analysis.design.differences import Difference
from wordaxes.analysis.design.fields import (
    KNOTS,
    MOST_VALUES,
    control_columns,
    field_values,
    numbers_in,
)
from wordaxes.analysis.design.regression import FEWEST_CLUSTERS, Design, Regression
from wordaxes.analysis.design.voices import joined_by
from wordaxes.analysis.reading.collection import Collection, Part, fields_in
from wordaxes.corpus.metadata.fields import PERIODS
from wordaxes.errors import excerpt

DATES = {"date", *PERIODS}
# From this difference in their years on, two parts hardly overlap in time.
APART = 0.7
LITTLE_LEFT = 0.1


def defining_fields(parts: Sequence[Part]) -> set[str]:
    """The fields that tell the parts apart. If one is of the date, all that are."""
    names = {
        name.casefold()
        for part in parts
        for where in part.arguments.values()
        for name in fields_in(where)
    }
    return names | DATES if names & DATES else names


@dataclass(frozen=True)
class Soundness:
    """The checks of one design. `parts` are those that are compared, or the halves of a trend."""

    collection: Collection
    design: Design
    parts: Sequence[Part]
    controls: Sequence[str]

    def require_overlap(self) -> None:
        """Refuse controls that leave no like to be compared with like."""
        for name in self.controls:
            if self._tells_apart(name):
                raise self._nothing_left([name], f"The {name} is what tells the parts apart. ")
        if self.controls and self._share_left(self.design) == 0:
            raise self._nothing_left(self.controls)

    def cautions(self, differences: Mapping[str, Difference], is_chosen: bool) -> Iterator[Caution]:
        """Warn of what else may explain a finding. A remedy is offered only if it leaves a test.

        If the clusters were chosen, no field that they could have been needs a warning.
        """
        defining = defining_fields(self.parts)
        handled = {name.casefold() for name in [*self.controls, self.design.voices.field]}
        if self.controls and (left := self._share_left(self.design)) < LITTLE_LEFT:
            yield Caution(
                "no-overlap",
                f"With {' and '.join(self.controls)} held constant, only {left:.0%} of the "
                "difference between the parts is left to test, so little can be found.",
                Remedy("Hold nothing constant", {"control": None}),
            )
        years = differences.get("year")
        if years and years.size >= APART and not DATES & (defining | handled):
            text = "The parts hardly overlap in time, so a difference may be one of era."
            yield Caution("confounded", text, self._as_control("year"))
        # The finest field comes first: one speaker's speeches are also those of one party.
        tables = {name: own.shares for name, own in differences.items() if own.shares is not None}
        names = sorted(tables, key=lambda name: (-len(tables[name]), name))
        # Whoever asks about one party means it. But one speaker may pass for a whole group.
        voices = {name for name in names[:1] if len(tables[name]) >= FEWEST_CLUSTERS}
        shares = {name: tables[name] for name in names if name not in handled | (defining - voices)}
        dominant = self._dominant(shares)
        yield from dominant.values()
        for name, table in shares.items():
            if len(table) >= FEWEST_CLUSTERS and table[(table == 0).any(axis=1)].sum().mean() > 0.5:
                is_seen_to = self.design.voices.field or (is_chosen and name not in defining)
                if not is_seen_to and name not in dominant and (remedy := self._as_cluster(name)):
                    text = (
                        f"Most of the text has a {name} that is in one part only. If documents "
                        f"with one {name} are alike, chance will pass for a finding."
                    )
                    yield Caution("dependent", text, remedy)
                return

    def _dominant(self, shares: Mapping[str, pd.DataFrame]) -> dict[str, Caution]:
        """For each part, the first field of which one value has most of it."""
        cautions: dict[str, Caution] = {}
        for side, part in enumerate(self.parts):
            for name, table in shares.items():
                value = table[side].idxmax()
                own, other = table[side][value], table[1 - side][value]
                if own > 0.5 and own - other >= 0.4:
                    is_voice = len(table) >= FEWEST_CLUSTERS and other < LITTLE_LEFT
                    text = (
                        f"In {part.called}, {own:.0%} of the tokens have the {name} "
                        f"{excerpt(value)}, so a difference may be peculiar to that {name}."
                    )
                    remedy = self._as_cluster(name) if is_voice else self._as_control(name)
                    cautions.setdefault(name, Caution("confounded", text, remedy))
                    break
        return cautions

    def _as_cluster(self, name: str) -> Remedy | None:
        clusters = joined_by(self.design.band_clusters, pd.factorize(self._values(name))[0])
        if not replace(self.design, clusters=clusters).has_test:
            return None
        return Remedy(f"Count each {name} as one voice", {"cluster": name})

    def _as_control(self, name: str) -> Remedy | None:
        values = self._values(name)
        if self._tells_apart(name) or (name != "year" and values.nunique() > MOST_VALUES):
            return None
        columns = np.hstack([self.design.controls, control_columns(values)])
        if self._share_left(replace(self.design, controls=columns)) < LITTLE_LEFT:
            return None
        return Remedy(f"Hold the {name} constant", {"control": [*self.controls, name]})

    def _tells_apart(self, name: str) -> bool:
        """Whether a control says which part a document is in.

        A curve can't follow a step, and would leave a sliver of it to be tested. So a number is
        refused if the parts are named by it alone, or lie on either side of one value.
        """
        own = DATES if name.casefold() in DATES else {name.casefold()}
        if set() < defining_fields(self.parts) <= own:
            return True
        values = self._values(name)
        if values.nunique() <= KNOTS or (numbers := numbers_in(values)) is None:
            return False
        a, b = (pd.Series(numbers[part.chosen]) for part in self.parts)
        return bool(a.max() <= b.min() or b.max() <= a.min())

    def _nothing_left(self, names: Sequence[str], cause: str = "") -> Refusal:
        held, others = " and ".join(names), [name for name in self.controls if name not in names]
        return Refusal(
            f"{cause}With {held} held constant, nothing is left to compare.",
            Remedy(f"Ask without holding {held} constant", {"control": others or None}),
        )

    def _values(self, name: str) -> pd.Series:
        return field_values([self.collection], name, self.design.chosen)

    @staticmethod
    def _share_left(design: Design) -> float:
        documents = np.flatnonzero(design.chosen)
        regression = Regression(
            design.unclustered, documents, np.ones(len(documents)), len(documents)
        )
        return regression.share_left if regression.is_identified else 0
