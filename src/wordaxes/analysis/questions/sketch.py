"""A word's objects, subjects, modifiers and partners, and how two parts or words differ in them."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.coding.queries import read_query
from wordaxes.analysis.measures.sketches import (
    FEWEST_TESTED,
    Pairs,
    count_pairs,
    differing_pairs,
    ranked_pairs,
)
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.designed import WithDesign, voices_facts
from wordaxes.analysis.questions.question import OfOnePart, Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection, Part, Where, fields_of, name_of
from wordaxes.analysis.reading.lookup import own_theme
from wordaxes.analysis.views.blocks import Item, Link, Row, Table, View
from wordaxes.analysis.views.columns import linked
from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.sentences import NAMED, NO_TEST, beyond_chance, in_quotes, joined
from wordaxes.analysis.views.shares import what_else
from wordaxes.arrays import Flags
from wordaxes.corpus.vocabulary.lexicon import known_readings
from wordaxes.errors import InputError

if TYPE_CHECKING:
    from wordaxes.analysis.design.regression import Design


class Side(NamedTuple):
    pairs: Pairs
    # The arguments of the concordance that has its hits.
    asked: Row

    def lines_of(self, row: Row) -> Row:
        return {**self.asked, "near": row["word"], "relation": row["relation"]}


class Sketched(NamedTuple):
    sides: list[Side]
    # What is said of two parts that are compared.
    lines: list[list[Item]]
    words: pd.DataFrame
    # Of a comparison. `too_few` says so if finding no difference would mean nothing.
    design: "Design | None" = None
    too_few: str = ""


class Sketch(OfOnePart[Sketched], WithDesign[Sketched]):
    title = "Word sketch"
    purpose = (
        "A word's objects, subjects, modifiers and partners, or how two words or parts differ."
    )
    needs, menus, rows_are = ("corpus",), ("main", "word"), "words"

    word: str = parameter("query", "Word or phrase")
    other: str | None = parameter("query", "Compare with the word", "optional", None)
    against: Where | None = parameter("part", "Compare with this part", "", None)

    def answer(self, subject: Subject) -> Sketched:
        collection, words = subject.collection, subject.lexicon.words
        if self.against is not None:
            compared = self.compare_parts(collection, self._parts(collection, self.against))
            a, b = (_side(collection, self.word, p.chosen, p.arguments) for p in compared.parts)
            table = differing_pairs(words, a.pairs, b.pairs, compared.design)
            too_few = compared.too_few_to_tell("whether the two differ")
            return Sketched([a, b], compared.lines, table, compared.design, too_few)
        if self.other is None:
            self.refuse_design("a word or a part to compare with")
        part = collection.part(self.where, self.without)
        a = _side(collection, self.word, part, self.part)
        if self.other is None:
            return Sketched([a], [], ranked_pairs(words, a.pairs))
        b = _side(collection, self.other, part, self.part)
        design = self.named_design([collection], part, np.zeros(len(part)))
        design = self.for_a_test(design, [collection], fields_of(self.where))
        return Sketched([a, b], [], differing_pairs(words, a.pairs, b.pairs, design), design)

    def table(self, result: Sketched) -> pd.DataFrame:
        if self.top is None:
            return result.words
        return result.words.groupby("relation").head(self.top).reset_index(drop=True)

    def facts(self, result: Sketched) -> dict[str, Any]:
        names = [side.pairs.query.name for side in result.sides]
        facts = {"queries": names, "frequencies": [side.pairs.frequency for side in result.sides]}
        return facts | (voices_facts(result.design) if result.design else {})

    def view(self, result: Sketched, subject: Subject) -> View:
        lines, queries = list(result.lines), [side.pairs.query for side in result.sides]
        for letter, side in zip("AB", result.sides, strict=False):
            start = f"{letter} has {side.pairs.query.name}" if len(queries) > 1 else "It occurs"
            lines.append(
                [start, Link(figure(side.pairs.frequency), "concordance", side.asked), "times."]
            )
        for typed, query in zip([self.word, self.other], queries, strict=False):
            if query.is_of_entries:
                entries = [subject.lexicon.words[row] for row in query.entries]
                lines += what_else(subject, typed, entries)
        if lacking := result.sides[0].pairs.lacking:
            lines.append([f"The parser of this corpus does not mark {joined(lacking)}."])
        names = " against ".join(dict.fromkeys(query.name for query in queries))
        against = "" if self.against is None else f", against {name_of(self.against)}"
        title = f"Sketch of {names}{self.within}{against}"
        tables, word = list(_tables(result, subject, self.adjusted)), queries[0].tab_word
        view = View(title, lines, tables, word=word, answer=_answer(result))
        return self.under(result.design, view) if result.design else view

    def method(self) -> str:
        text = (
            "Two words are related where an arc of the parse joins them, so a parser's slips are "
            "counted too. A passive's subject is an object, and its agent a subject. Auxiliaries "
            "and copulas are passed over, and all the words of a list are partners. logDice "
            "(Rychlý, 2008) is 14 + log₂(2 × the pair's count / (this word's count in the relation "
            "+ the other's frequency))."
        )
        if self.other is None and self.against is None:
            return text
        share = "A pair's count for each occurrence of the word in a document"
        return f"{text} {self.method_of_test(share, 'the side')}"

    def quotations(self, result: Sketched, subject: Subject) -> Iterator[Quotation]:
        for row in result.words.groupby("relation").head(2).to_dict("records"):
            side = result.sides[1 if row.get("difference", 0) > 0 else 0]
            for example in Concordance(**side.lines_of(row), top=1).answer(subject).examples():
                yield Quotation(row["word"], row["relation"], None, example)

    def usual_top(self, medium: Literal["page", "study"]) -> int | None:
        return 10 if medium == "page" else None

    def _parts(self, collection: Collection, against: Where) -> tuple[Part, Part]:
        """With no `where`, A is all the rest."""
        if self.other is not None or self.without is not None:
            raise InputError("A sketch compares two words or two parts.\nLeave out one of the two.")
        if self.where is not None:
            return collection.two_parts(self.where, against)
        named, rest = collection.two_parts(against, None)
        return rest._replace(letter="A"), named._replace(letter="B")


def _side(collection: Collection, typed: str, part: Flags, of_part: Row) -> Side:
    """A bare word is its likeliest entry, since a noun and a verb have different relations."""
    lexicon = collection.lexicon
    if own_theme(lexicon, typed) is None and (rows := known_readings(lexicon, typed)):
        typed = lexicon.words[rows[0]]
    pairs = count_pairs(collection, read_query(collection, typed), part)
    return Side(pairs, {"word": typed, **of_part})


def _answer(result: Sketched) -> str:
    def named(rows: pd.DataFrame) -> str:
        pairs = rows[:NAMED].to_dict("records")
        return joined(f"{in_quotes(pair['word'])} ({pair['relation']})" for pair in pairs)

    if result.words.empty:
        return "The parser found it in no relation to another word."
    if len(result.sides) == 1:
        # In a rare relation, even a pair that was seen once has a high logDice.
        words = result.words.assign(is_common=result.words["count"] >= FEWEST_TESTED)
        closest = named(words.sort_values(["is_common", "log_dice"], ascending=False))
        return (
            f"The closest partners of {in_quotes(result.sides[0].pairs.query.typed)} are {closest}."
        )
    if not result.words["q"].count():
        return NO_TEST
    if differing := named(beyond_chance(result.words).sort_values("q", kind="stable")):
        return f"The two differ beyond chance, above all in {differing}."
    return result.too_few or "The two differ in no partner beyond chance."


def _tables(result: Sketched, subject: Subject, adjusted: str) -> Iterator[Table]:
    """One for each relation."""
    counts = partial(linked, question="concordance")
    shown: dict[str, object] = {"word": "Word", "log_dice": "logDice"}
    shown["count"] = counts("Count", "count", arguments=result.sides[0].lines_of)
    shown["difference"] = f"B less A, per 1,000{adjusted}"
    for letter, side in zip("ab", result.sides, strict=False):
        shown[f"log_dice_{letter}"] = f"logDice in {letter.upper()}"
        heading = f"Count in {letter.upper()}"
        shown[f"count_{letter}"] = counts(heading, f"count_{letter}", arguments=side.lines_of)
    shown |= {"p": "p", "q": "q"}
    for relation, rows in result.words.groupby("relation", sort=False):
        name, title = re.sub(r"\W", "-", str(relation)), str(relation).capitalize()
        yield subject.table(name, title, rows, shown, "log_dice")
