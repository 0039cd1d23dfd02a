"""How one word's change of meaning is shown: as a sentence, and as its parts on each side."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.decomposition import WORDS_SHOWN, Decomposition
from wordaxes.analysis.measures.significance import LEVEL
from wordaxes.analysis.reading.collection import Part
from wordaxes.analysis.reading.quotations import PLACE
from wordaxes.analysis.views.blocks import Item, Table
from wordaxes.analysis.views.columns import word_link
from wordaxes.analysis.views.figures import between, figure
from wordaxes.analysis.views.sentences import NO_TEST, first_named, in_quotes

if TYPE_CHECKING:
    from wordaxes.analysis.questions.designed import Compared
    from wordaxes.analysis.questions.subject import Subject

NEIGHBOURS_SHOWN = 6


def change_facts(decomposition: Decomposition | None) -> dict[str, Any]:
    if decomposition is None:
        return {}
    change = decomposition.change
    figures = {"effect": change.effect, "low": change.low, "high": change.high, "p": change.p}
    words = {
        f"words_{s}": decomposition.words(n, NEIGHBOURS_SHOWN) for s, n in [("a", -1), ("b", 1)]
    }
    return {"change": figures | {"other_words": decomposition.rest} | words}


def change_answer(
    word: str,
    decomposition: Decomposition | None,
    compared: "Compared",
    sides: Sequence[str],
    verb: str = "differs",
) -> str:
    """`sides` say where each one is, as `in A` does."""
    too_few = compared.too_few_to_tell(
        f"whether the use of {in_quotes(word)} {verb}", is_of_one_word=True
    )
    if decomposition is None:
        return (
            f"{in_quotes(word)} is in too few documents or voices to tell whether its use changed."
        )
    change = decomposition.change
    if not change.effect or change.p >= LEVEL:
        return too_few or f"The use of {in_quotes(word)} {verb} no more than chance could make it."
    marks = (first_named(decomposition.words(sign, NEIGHBOURS_SHOWN)) for sign in (-1, 1))
    near = [f"{words} {side}" for words, side in zip(marks, sides, strict=True) if words]
    how = f" It stands more with {', and with '.join(near)}." if near else ""
    if np.isnan(change.p):
        return f"The use of {in_quotes(word)} may differ.{how} {NO_TEST}"
    return f"The use of {in_quotes(word)} {verb} beyond chance (p {figure(change.p, 'p')}).{how}"


def change_lines(decomposition: Decomposition | None, sides: Sequence[str]) -> list[list[Item]]:
    """`sides` say where each one is, as `in A` does."""
    if decomposition is None:
        return [
            ["It is in too few documents or clusters for its change of meaning to be measured."]
        ]
    change = decomposition.change
    p = f", and p {figure(change.p, 'p')}" if figure(change.p, "p") else ""
    said = (
        f"Its change of meaning is {figure(change.effect, 'effect')}, with the 95% interval "
        f"{between(change.low, change.high, 'effect')}{p}. 0 is no change, and 1 or more is "
        "surroundings with nothing in common. What the axes add sums to it."
    )
    if not change.effect:
        return [
            ["Its neighbours differ no more than chance makes them, so its change of meaning is 0."]
        ]
    if figure(abs(decomposition.rest), "effect") != figure(0.0, "effect"):
        said = f"{said[:-1]}, with {figure(decomposition.rest, 'effect')} from words on no axis."
    lines: list[list[Item]] = [[said]]
    for sign, side in zip((-1, 1), sides, strict=True):
        if words := decomposition.words(sign, NEIGHBOURS_SHOWN):
            lines.append([f"The neighbours that mark it {side}:", *map(word_link, words)])
    return lines


def parts_by_half(
    subject: "Subject", decomposition: Decomposition, halves: Sequence[Part], top: int | None
) -> Iterator[tuple[pd.DataFrame, int]]:
    """The `top` axes that a change through time consists of, and how many there are in all: first
    of those that fade, and then of those that grow."""
    order = decomposition.order
    for sign, half in zip((-1, 1), halves, strict=True):
        own = order[np.where(decomposition.leanings[order] < 0, -1, 1) == sign]
        examples = decomposition.examples(half.chosen, sign, axes := own[:top])
        rows = pd.DataFrame(examples, columns=["example", "document", PLACE])
        rows.insert(0, "words", [decomposition.words(sign, WORDS_SHOWN, axis) for axis in axes])
        rows.insert(0, "contribution", decomposition.parts[axes])
        rows.insert(0, "axis", subject.model.axis_names(axes))
        yield rows, len(own)


def parts_tables(subject: "Subject", parts: Sequence[tuple[pd.DataFrame, int]]) -> Iterator[Table]:
    shown = {"axis": "Axis", "contribution": "Adds", "words": "Most through", "example": "Example"}
    for name, (rows, total) in zip(("early", "late"), parts, strict=False):
        yield subject.table(name, f"Stronger {name}", rows, shown, "contribution", total=total)
