"""Say what a query found, and what else a word was, so that no share of it goes unseen."""

import re
from collections.abc import Sequence
from contextlib import suppress

from wordaxes.analysis.queries.query import Query, read_query
from wordaxes.analysis.queries.shares import MANY, NO_ENTRY, Shares, count_query
from wordaxes.analysis.queries.themes import THEME, THEME_METHOD
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.index import NotAtHand
from wordaxes.analysis.reading.lookup import other_readings, own_theme
from wordaxes.analysis.reading.quotations import spaced
from wordaxes.analysis.views.blocks import Column, Item, Link, Row, Table
from wordaxes.analysis.views.columns import linked
from wordaxes.analysis.views.figures import figure, percent
from wordaxes.analysis.views.sentences import NAMED, in_quotes, joined
from wordaxes.corpus.indexing.arrays import Damaged
from wordaxes.corpus.vocabulary.lexicon import spelled

ENTRIES_NAMED, OUTSIDE = 6, "outside the vocabulary"


def query_lines(subject: Subject, query: Query, shares: Shares, asked: Row) -> list[list[Item]]:
    """`asked` are the arguments of the concordance that has all of these hits."""
    lines: list[list[Item]] = []
    by_entry, lexicon = shares.by("entry"), subject.lexicon
    if len(by_entry) > 1:
        line: list[Item] = ["By entry:"]
        for entry, count in list(by_entry.items())[:ENTRIES_NAMED]:
            name = "no single entry" if entry == NO_ENTRY else entry
            line.append(Link(name, "concordance", {**asked, "entry": entry}, f"({figure(count)})"))
        if len(by_entry) > ENTRIES_NAMED:
            line.append(f"and {len(by_entry) - ENTRIES_NAMED:,} more entries.")
        lines.append(line)
    if query.themes:
        lines.append([THEME_METHOD])
    if query.themes and own_theme(lexicon, query.typed) is not None:
        word = Link("the word", "concordance", {**asked, "word": f"case:{query.typed}"})
        lines.append(["This is your theme of that name, and not", word])
    elif not query.themes and (place := own_theme(lexicon, query.typed, any_case=True)) is not None:
        name = THEME + subject.model.axes[place].label
        lines.append(
            ["This is the word. Your theme is", Link(name, "concordance", {**asked, "word": name})]
        )
    if query.texts and query.typed.endswith("?"):
        lines.append(["A ? at the end is a question mark. For any ending, write *."])
    if len(query.texts) == 1 and not re.search(r"[*?|:]", query.typed):
        lines += _other_forms(subject, query, shares, asked)
    return lines


def make_up(query: Query, shares: Shares) -> str:
    """For a theme, a space and the sentences that say which words were counted. Else nothing."""
    by_entry = shares.by("entry")
    if not query.themes or len(by_entry) < 2:
        return ""
    total = sum(by_entry.values())
    by_word: dict[str, float] = {}
    for entry, count in by_entry.items():
        word = "other text" if entry == NO_ENTRY else in_quotes(entry)
        by_word[word] = by_word.get(word, 0) + count / total
    heaviest = sorted(by_word, key=by_word.__getitem__, reverse=True)[:NAMED]
    text = f" It counts above all {joined(f'{w} ({percent(by_word[w])})' for w in heaviest)}."
    for word in map(in_quotes, query.members):
        if word not in heaviest:
            text += f" {word} itself is {percent(by_word.get(word, 0))} of what it counts."
    return text


def _other_forms(subject: Subject, query: Query, shares: Shares, asked: Row) -> list[list[Item]]:
    """A form such as `taxes` finds only itself, and so does a phrase."""
    lexicon, whole = subject.lexicon, {name: asked.get(name) for name in ("where", "without")}
    *others, last = query.typed.split()
    if (
        others
        and not shares.entries
        and others[-1].isalpha()
        and f"{spelled(lexicon, last)}-n" in lexicon.rows
    ):
        wider = Link(f"{query.typed}*", "concordance", whole | {"word": f"{query.typed}*"})
        return [["A phrase is found as it is typed. For its other endings too, ask for", wider]]
    if (
        not others
        and shares.entries
        and (entry := shares.entries[0])[:-2] != spelled(lexicon, last)
    ):
        return [
            ["For all of its forms, ask for", Link(entry, "concordance", whole | {"word": entry})]
        ]
    return []


def forms_table(subject: Subject, shares: Shares, asked: Row) -> list[Table]:
    """There is none if all hits are alike."""
    if len(shares.rows) < 2:
        return []

    def narrowed(row: Row) -> Row:
        return {
            **asked,
            "entry": row["entry"],
            "form": None if row["form"] == MANY else row["form"],
        }

    shown = {
        "form": Column("Form", lambda row: ["".join(spaced(row["form"].split(" "))).strip()]),
        "entry": Column("Entry", lambda row: [] if row["entry"] == NO_ENTRY else [row["entry"]]),
        "count": linked("Count", "count", "concordance", narrowed),
    }
    return [subject.table("forms", "Forms", shares.rows, shown, "count")]


def what_else(subject: Subject, typed: object, entries: Sequence[str]) -> list[list[Item]]:
    """For an answer about these `entries` alone, a paragraph on what else was `typed` can be."""
    if not isinstance(typed, str):
        return []
    lexicon, links = subject.lexicon, list[Item]()
    for row in other_readings(lexicon, typed):
        if (entry := lexicon.words[row]) not in entries:
            # With its class, an adjective would bring in the noun that a study joins to it.
            asked = {"word": entry, "entry": entry}
            count = figure(int(lexicon.frequencies[row]))
            links.append(Link(entry, "concordance", asked, f"({count})"))
    word = spelled(lexicon, typed)
    lemma = word[:-2] if word in lexicon.rows else word
    readings = lexicon.forms.get(lemma, [])
    outside = {"word": lemma, "entry": NO_ENTRY}
    if readings[:1] == [-1]:
        # Counting these takes a search, which is worth its time where they are most of the word.
        with suppress(NotAtHand, Damaged):
            collection = subject.collection
            shares = count_query(
                collection, read_query(collection, lemma), collection.inside
            ).shares
            count = figure(shares.by("entry").get(NO_ENTRY, 0))
            links.insert(0, Link(OUTSIDE, "concordance", outside, f"({count})"))
    elif -1 in readings:
        links.append(Link(OUTSIDE, "concordance", outside, "(a few)"))
    return [[f"This is {' and '.join(entries)} alone. The word is also", *links]] if links else []
