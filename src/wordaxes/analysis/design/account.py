"""What a design compares, in words, and what it can't tell apart."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.design.fields import KNOTS, numbers_in
from wordaxes.analysis.design.regression import FEWEST_CLUSTERS, Design, Regression
from wordaxes.analysis.search.collection import Collection, Part, fields_in
from wordaxes.arrays import Flags
from wordaxes.corpus.metadata.fields import PERIODS
from wordaxes.corpus.metadata.values import in_one_spelling
from wordaxes.errors import InputError, counted, excerpt

DATES = {"date", *PERIODS}
# Two parts' difference in a field runs from 0 to 1. From these on it is named, and warned of.
NOTABLE, APART = 0.25, 0.7
FIELDS_NAMED, LITTLE_LEFT = 3, 0.1


class Account(NamedTuple):
    lines: list[str]
    warnings: list[str]
    # For each part.
    documents: list[int]
    tokens: list[int]
    clusters: list[int]
    # Why there are too few clusters for a test, if there are.
    shortage: str

    @property
    def facts(self) -> dict[str, Any]:
        sizes = {"documents": self.documents, "tokens": self.tokens, "clusters": self.clusters}
        return sizes | {"description": self.lines, "warnings": self.warnings}


class _Difference(NamedTuple):
    size: float
    text: str


def account_of(
    collection: Collection,
    design: Design,
    parts: Sequence[Part],
    controls: Sequence[str],
    cluster: str | None,
) -> Account:
    """`parts` are the two that are compared, or the early and the late half of a trend."""
    documents = [part.size for part in parts]
    tokens = [int(collection.tokens[part.chosen].sum()) for part in parts]
    clusters = [len(np.unique(design.clusters[part.chosen])) for part in parts]
    lines = []
    for part, size, voices in zip(parts, tokens, clusters, strict=True):
        sizes = f"{counted(part.size, 'document')} and {counted(size, 'token')}"
        grouped = f", in {counted(voices, 'cluster')}" if cluster or voices < part.size else ""
        lines.append(f"{part.letter} is {part.name}, with {sizes}{grouped}.")
    defining = {name.casefold() for part in parts for name in _defining(part)}
    fields = dict(_groupings(collection, design.chosen))
    differences = {name: _difference(name, fields[name], parts, collection) for name in fields}
    if defining & DATES:
        defining |= DATES
    others = sorted((differences[name] for name in fields.keys() - defining), reverse=True)
    if notable := [one.text for one in others[:FIELDS_NAMED] if one.size >= NOTABLE]:
        lines.append(f"Otherwise they differ most in {'; and in '.join(notable)}.")
    lines += _treatment(collection, design, controls, cluster)

    shortage = _shortage(design, clusters, cluster, clusters == documents)
    handled = {name.casefold() for name in [*controls, cluster or ""]}
    warnings = [shortage] if shortage else list(_little_left(design, controls))
    if "year" in fields and not DATES & (defining | handled) and differences["year"].size >= APART:
        warnings.append(
            "The parts hardly overlap in time, so a difference may be one of era. Hold the year "
            "constant (--control year)."
        )
    if not shortage:
        # The finest field comes first: one speaker's speeches are also those of one party.
        names = sorted(fields.keys() - handled - DATES, key=lambda n: (-fields[n].nunique(), n))
        shares = {
            n: _shares(fields[n], parts, collection) for n in names if not _is_quantity(fields[n])
        }
        # Whoever asks about one party means it. But one speaker may pass for a whole group.
        finest = max(fields.keys() - DATES, key=lambda name: fields[name].nunique(), default="")
        is_meant = finest not in shares or len(shares[finest]) < FEWEST_CLUSTERS
        meant = defining if is_meant else defining - {finest}
        warnings += _confusions({n: shares[n] for n in shares if n not in meant}, parts, cluster)
    return Account(lines, warnings, documents, tokens, clusters, shortage)


def _called(part: Part) -> str:
    """Its name within a sentence."""
    return part.letter if len(part.letter) == 1 else part.letter.lower()


def _defining(part: Part) -> list[str]:
    return [name for where in part.arguments.values() for name in fields_in(where)]


def _groupings(collection: Collection, chosen: Flags) -> Iterator[tuple[str, pd.Series]]:
    """The fields by which documents fall into groups. A title or an address is none."""
    for name, column in collection.fields.items():
        if name not in ("id", "source", "date", "decade", "month"):
            values = pd.Series(in_one_spelling(column)).where(chosen)
            if values.nunique() > 1 and (name == "year" or values.nunique() < 0.8 * values.count()):
                yield name.casefold(), values


def _shares(values: pd.Series, parts: Sequence[Part], collection: Collection) -> pd.DataFrame:
    """Each value's share of the tokens, with a column for each part."""
    tokens = (pd.Series(collection.tokens)[part.chosen] for part in parts)
    shares = [own.groupby(values[own.index]).sum() / own.sum() for own in tokens]
    return pd.concat(shares, axis=1).fillna(0)


def _is_quantity(values: pd.Series) -> bool:
    return values.nunique() > KNOTS and numbers_in(values) is not None


def _difference(
    name: str, values: pd.Series, parts: Sequence[Part], collection: Collection
) -> _Difference:
    if name == "year" or _is_quantity(values):
        numbers = pd.Series(numbers_in(values))
        a, b = (numbers[part.chosen].dropna() for part in parts)
        if a.empty or b.empty:
            return _Difference(0, "")
        # How much likelier it is that A's document has the higher number than that B's has.
        lead = 2 * (numbers.rank()[a.index].mean() - (len(a) + 1) / 2) / len(b) - 1
        medians = f"{a.median():g} in {_called(parts[0])} and {b.median():g} in {_called(parts[1])}"
        return _Difference(abs(lead), f"{name}, whose median is {medians}")
    shares = _shares(values, parts, collection)
    gaps = (shares[0] - shares[1]).abs()
    a, b = shares.loc[value := gaps.idxmax()]
    has = f"{a:.0%} of the tokens of {_called(parts[0])} and {b:.0%} of {_called(parts[1])}"
    return _Difference(gaps.max(), f"{name}, where {excerpt(value)} has {has}")


def _confusions(
    shares: dict[str, pd.DataFrame], parts: Sequence[Part], cluster: str | None
) -> Iterator[str]:
    """Warn of the first field that dominates each part, and of the first that lies within parts."""
    warned = set()
    for side, part in enumerate(parts):
        for name, table in shares.items():
            value, has_many = table[side].idxmax(), len(table) >= FEWEST_CLUSTERS
            own, other = table[side][value], table[1 - side][value]
            if own > 0.5 and own - other >= 0.4:
                remedy = f"hold it constant (--control {name})"
                if has_many and other < LITTLE_LEFT:
                    remedy = _as_cluster(name)
                if name in warned:
                    break
                yield (
                    f"In {_called(part)}, {own:.0%} of the tokens have the {name} "
                    f"{excerpt(value)}, so a difference may be peculiar to that {name}. To allow "
                    f"for this, {remedy}."
                )
                warned.add(name)
                break
    for name, table in shares.items():
        in_one_part = table[(table == 0).any(axis=1)].sum().mean()
        if len(table) >= FEWEST_CLUSTERS and in_one_part > 0.5:
            if not cluster and name not in warned:
                yield (
                    f"Most of the text has a {name} that is in one part only. If documents with "
                    f"one {name} are alike, chance will pass for a finding. To allow for this, "
                    f"{_as_cluster(name)}."
                )
            return


def _as_cluster(name: str) -> str:
    return f"count each {name} as one voice (--cluster {name})"


def _treatment(
    collection: Collection, design: Design, controls: Sequence[str], cluster: str | None
) -> Iterator[str]:
    said = [f"The test holds {' and '.join(controls)} constant."] if controls else []
    if cluster:
        said.append(f"Each {cluster} counts as one voice.")
    if copies := int(design.chosen.sum()) - len(np.unique(collection.originals[design.chosen])):
        said.append(f"It counts {counted(copies, 'copy', 'copies')} with the originals.")
    if dropped := collection.duplicates["dropped"].to_numpy().sum():
        said.append(f"The corpus is without its {counted(dropped, 'copy', 'copies')}.")
    if said:
        yield " ".join(said)


def _shortage(design: Design, clusters: list[int], cluster: str | None, are_documents: bool) -> str:
    if design.can_test(np.flatnonzero(design.chosen)):
        return ""
    by = f" by {cluster}" if cluster else ""
    unit = "documents" if are_documents else "documents that are no copies"
    if (in_all := len(np.unique(design.clusters[design.chosen]))) < sum(clusters):
        sizes = f"{counted(in_all, 'cluster')}{by} between them"
    else:
        sizes = f"{clusters[0]:,} and {clusters[1]:,} {'clusters' if cluster else unit}{by}"
    return (
        f"The parts have {sizes}, which are too few for a test, so there is no p. It needs five "
        "in each part, or as few as two against many."
    )


def _little_left(design: Design, controls: Sequence[str]) -> Iterator[str]:
    if not controls:
        return
    documents, held = np.flatnonzero(design.chosen), " and ".join(controls)
    regression = Regression(design, documents, np.ones(len(documents)), len(documents))
    if not regression.is_identified:
        raise InputError(
            f"With {held} held constant, nothing is left to compare.\nLeave out a control that "
            "itself tells the parts apart. If its documents are alike, name it as the cluster."
        )
    if regression.share_left < LITTLE_LEFT:
        yield (
            f"With {held} held constant, only {regression.share_left:.0%} of the difference "
            "between the parts is left to test, so little can be found."
        )
