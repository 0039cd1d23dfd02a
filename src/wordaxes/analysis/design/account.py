"""What a design compares, and what its test counts as one voice, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.design.differences import differences_of
from wordaxes.analysis.design.regression import FEWEST_STRETCHES, Design, Voices
from wordaxes.analysis.design.soundness import Soundness, defining_fields
from wordaxes.analysis.reading.collection import Collection, Part
from wordaxes.arrays import count_distinct
from wordaxes.errors import counted

# Two parts' difference in a field runs from 0 to 1. From this on it is named.
NOTABLE, FIELDS_NAMED = 0.25, 3
# With fewer documents or clusters in a part, even a plain difference is lost among thousands of
# tests. So to find none then says nothing.
DOCUMENTS_TO_TELL, CLUSTERS_TO_TELL = 8, 6


class Account(NamedTuple):
    lines: list[str]
    cautions: list[Caution]
    # For each part.
    documents: list[int]
    tokens: list[int]
    clusters: list[int]
    # What there are too few of for a search among many words to tell, if anything.
    scarce: str

    @property
    def facts(self) -> dict[str, Any]:
        sizes = {"documents": self.documents, "tokens": self.tokens, "clusters": self.clusters}
        # Whoever publishes the answer fills in all of its warnings, and not only the design's.
        return sizes | {"description": self.lines, "warnings": [], "cautions": []}


def account_of(
    collection: Collection,
    design: Design,
    parts: Sequence[Part],
    controls: Sequence[str],
    is_chosen: bool,
) -> Account:
    """`parts` are the two that are compared, or the early and the late half of a trend.

    `is_chosen` says whether the clusters were left to wordaxes.
    """
    documents = [part.size for part in parts]
    tokens = [int(collection.tokens[part.chosen].sum()) for part in parts]
    clusters = [count_distinct(design.clusters[part.chosen]) for part in parts]
    lines = []
    for part, size, voices in zip(parts, tokens, clusters, strict=True):
        sizes = f"{counted(part.size, 'document')} and {counted(size, 'token')}"
        is_grouped = design.voices.field or voices < part.size
        grouped = f", in {counted(voices, 'cluster')}" if is_grouped else ""
        lines.append(f"{part.letter} is {part.name}, with {sizes}{grouped}.")
    differences, defining = differences_of(collection, parts), defining_fields(parts)
    others = [own for name, own in differences.items() if name not in defining]
    others.sort(key=lambda own: (own.size, own.text), reverse=True)
    if notable := [one.text for one in others[:FIELDS_NAMED] if one.size >= NOTABLE]:
        lines.append(f"Otherwise they differ most in {'; and in '.join(notable)}.")
    if treatment := " ".join(_treatment(collection, design, controls)):
        lines.append(treatment)
    if design.has_test:
        cautions = [
            *Soundness(collection, design, parts, controls).cautions(differences, is_chosen)
        ]
    else:
        cautions = [_shortage(collection, design, clusters)]
    scarce = _scarce(design, documents, clusters)
    return Account(lines, cautions, documents, tokens, clusters, scarce)


def voices_sentence(voices: Voices) -> str:
    """Say what the test takes to be independent."""
    if not voices.stretches:
        return f"Each {voices.field or 'document'} counts as one voice."
    whole = f", with each {voices.field} in one stretch" if voices.field else ""
    return (
        f"Documents near in time are alike, so each of {voices.stretches:,} stretches of time "
        f"counts as one voice{whole}."
    )


def _treatment(collection: Collection, design: Design, controls: Sequence[str]) -> Iterator[str]:
    if controls:
        yield f"The test holds {' and '.join(controls)} constant."
    if copies := int(design.chosen.sum()) - count_distinct(collection.originals[design.chosen]):
        yield f"It counts {counted(copies, 'copy', 'copies')} with the originals."
    if dropped := collection.duplicates["dropped"].to_numpy().sum():
        yield f"The corpus is without its {counted(dropped, 'copy', 'copies')}."


def _scarce(design: Design, documents: list[int], clusters: list[int]) -> str:
    if min(documents) < DOCUMENTS_TO_TELL or sum(documents) < FEWEST_STRETCHES:
        return "documents"
    field, stretches = design.voices
    is_short = stretches and design.size <= FEWEST_STRETCHES and not design.has_few_even_voices
    if design.has_test and min(clusters) >= CLUSTERS_TO_TELL and design.size >= FEWEST_STRETCHES:
        return "separate stretches of time" if is_short else ""
    if field and (not stretches or min(clusters) < CLUSTERS_TO_TELL):
        return f"voices, with one for each {field},"
    return "separate stretches of time" if stretches else "documents that are no copies"


def _shortage(collection: Collection, design: Design, clusters: list[int]) -> Caution:
    field = design.voices.field
    by = f" by {field}" if field else ""
    has_copies = count_distinct(collection.originals[design.chosen]) < design.chosen.sum()
    unit = "documents that are no copies" if has_copies else "documents"
    if design.size < sum(clusters):
        sizes = f"{counted(design.size, 'cluster')}{by} between them"
    else:
        sizes = f"{clusters[0]:,} and {clusters[1]:,} {'clusters' if field else unit}{by}"
    text = (
        f"The parts have {sizes}, which are too few for a test, so there is no p. It needs five "
        "in each part, or as few as two against many."
    )
    if field and replace(design, clusters=collection.originals).has_test:
        advice = "To ask only whether these very documents differ, count each as one voice"
        return Caution("too-few", text, Remedy(advice, {"cluster": "document"}))
    return Caution("too-few", text, Remedy("Widen the parts, or add documents"))
