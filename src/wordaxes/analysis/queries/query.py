"""What a typed query means."""

import re
from collections.abc import Collection as Names
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wordaxes.analysis.measures.vectors import find_axis, find_context
from wordaxes.analysis.queries.faults import fault_at, refuse_foreign_syntax
from wordaxes.analysis.queries.text import Text, read_text
from wordaxes.analysis.queries.themes import alternatives_in, theme_named_by
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.entries import find_entries
from wordaxes.arrays import Array
from wordaxes.axes import id_in
from wordaxes.corpus.vocabulary.lexicon import known_readings, spelled
from wordaxes.corpus.vocabulary.words import LETTERS, OTHER, normalise, split_word
from wordaxes.errors import InputError, excerpt
from wordaxes.vectors.models.naming import find_label
from wordaxes.vectors.models.storage import StoredModel

if TYPE_CHECKING:
    from wordaxes.analysis.queries.cql import Pattern

CASE, LONGEST = "case:", 10_000
# `[Laughter]` is text.
_IN_BRACKETS = r"""\[[\s!(]*\w+\s*[!<>]?[=~]|\[\s*\]|\[\s*\w*\s*["']"""
# A word in quotation marks is a token of CQL if it has a flag, or another token beside it.
_TOKEN = r'(?<!\\)["“][^\s"“”]+["”]'
_BESIDE = rf"\s*%[a-z]|[)?*+\s]*(?:{{[\d,]+}})?\s[(\s]*{_TOKEN}|\s*</s>"
_CQL = re.compile(
    rf"{_IN_BRACKETS}|^[(\s]*(?:<s\s*/?>|{_TOKEN}(?:{_BESIDE}|\s+!?(?:within|containing)\s))"
)
# Most search engines want a phrase in double quotation marks. Those of `"Why?"` are the text's.
_QUOTED = re.compile(r'["“„]([^"“”„]*[\w*])["”“]')


@dataclass
class Query:
    typed: str
    # What a title calls it.
    name: str
    # The rows of the entries that it names, each with its weight.
    entries: dict[int, float] = field(default_factory=dict)
    texts: list[Text] = field(default_factory=list)
    # The words that it names outside the four classes and the vocabulary, such as `she-o`.
    others: list[str] = field(default_factory=list)
    # The words whose other forms it finds too.
    lemmas: list[str] = field(default_factory=list)
    pattern: "Pattern | None" = None
    # The names of its themes.
    themes: list[str] = field(default_factory=list)
    # The members by which they were named.
    members: list[str] = field(default_factory=list)
    # If it is a word of the vocabulary, the entries that a study of one word would take it for.
    likeliest: list[str] = field(default_factory=list)

    # If it is a code: the corpus's tokens at which its lines start and stop.
    spans: tuple[Array, Array] | None = None

    @property
    def tab_word(self) -> str | None:
        """What that word's other pages should be asked."""
        return self.typed if self.likeliest else None

    @property
    def is_weighted(self) -> bool:
        return bool(self.themes)

    @property
    def is_of_entries(self) -> bool:
        """Whether it is nothing but entries of the vocabulary, each counted whole."""
        return bool(self.entries) and not (self.texts or self.themes)


def read_query(collection: Collection, typed: str) -> Query:
    lexicon = collection.lexicon
    if not isinstance(typed, str):
        raise InputError(f"A word is wanted here, not a {type(typed).__name__}.\nGive it as text.")
    if not (typed := typed.strip()):
        raise InputError("'' is no word.\nGive a word, a phrase or a pattern.")
    if len(typed) > LONGEST:
        raise InputError(f"The query has over {LONGEST:,} characters.\nMake a theme of its words.")
    query = Query(typed, unquoted(typed))
    # An entry or a label may have any marks in it.
    is_one = spelled(lexicon, typed) in lexicon.rows or _is_label(collection, typed)
    if not is_one and _CQL.search(typed):
        # Only CQL should wait for its parser to load.
        from wordaxes.analysis.queries.cql import read_pattern
        from wordaxes.analysis.queries.patterns import warn_if_by_relations
        from wordaxes.analysis.queries.tag_sets import refuse_foreign_tags

        query.pattern = read_pattern(typed)
        refuse_foreign_tags(collection, query.pattern)
        warn_if_by_relations(collection, query.pattern)
        return query
    heeds_case = typed.lower().startswith(CASE)
    start, own_names = len(CASE) if heeds_case else 0, _own_names(collection)
    for alternative in [typed] if is_one else _alternatives(typed, start, own_names):
        _add(query, collection, alternative if is_one else unquoted(alternative), heeds_case)
    if not query.themes and lexicon.frequencies[known_readings(lexicon, typed)[:1]].any():
        query.likeliest = [lexicon.words[row] for row in find_entries(collection, typed)]
    if query.is_of_entries:
        query.name = " and ".join(lexicon.words[row] for row in query.entries)
    elif len(query.themes) == 1 and (is_one or "|" not in typed):
        query.name = f"the theme {query.themes[0]}"
    return query


def unquoted(typed: str) -> str:
    """Take a phrase out of its quotation marks."""
    match = _QUOTED.fullmatch(typed)
    return match[1].strip() if match else typed


def _alternatives(typed: str, start: int, own_names: Names[str]) -> list[str]:
    refuse_foreign_syntax(typed, is_absent=False)
    typed = unquoted(typed)
    spans = list(alternatives_in(typed, own_names, start))
    if empty := next((span for span in spans if not typed[span].strip()), None):
        remedy = r"Put a word on each side of |, or write \| for the mark itself."
        raise fault_at(typed, empty.start, "a word is missing", remedy)
    return [typed[span].strip() for span in spans]


def _own_names(collection: Collection) -> Names[str]:
    lexicon = collection.lexicon
    return lexicon.own_names if isinstance(lexicon, StoredModel) else ()


def _is_label(collection: Collection, typed: str) -> bool:
    lexicon, own_names = collection.lexicon, _own_names(collection)
    if not isinstance(lexicon, StoredModel) or (theme := theme_named_by(typed, own_names)) is None:
        return False
    # A reference has no bar, so one that seems to is the last of several alternatives.
    is_several = bool(id_in(theme)) and "|" in theme
    return theme in own_names or (not is_several and find_label(lexicon.axes, theme) is not None)


def _add(query: Query, collection: Collection, typed: str, heeds_case: bool) -> None:
    lexicon = collection.lexicon
    word = spelled(lexicon, typed)
    if (theme := theme_named_by(typed, () if heeds_case else _own_names(collection))) is not None:
        _add_theme(query, collection, theme)
    elif word in lexicon.rows or _is_form_with_class(collection, word):
        query.entries |= dict.fromkeys(find_entries(collection, typed), 1.0)
    elif split_word(word)[1] == OTHER and word not in lexicon.forms:
        # It may also be text, as `heave-o` is.
        query.others.append(normalise(word))
        query.texts += read_text(typed, heeds_case, lexicon.language)
    else:
        query.texts += read_text(typed, heeds_case, lexicon.language)
        if heeds_case:
            return
        if "_" not in word and "*" not in word:
            query.lemmas.append(word)
        elif "_" in word:
            # A phrase of the vocabulary has its forms too.
            phrases = (lexicon.rows.get(f"{word}-{letter}") for letter in LETTERS)
            query.entries |= {row: 1.0 for row in phrases if row is not None}


def _is_form_with_class(collection: Collection, word: str) -> bool:
    """As `taxes-n` is. `anti-v` may be text."""
    is_tagged = split_word(word)[1] is not None and word not in collection.lexicon.forms
    return is_tagged and bool(known_readings(collection.lexicon, word))


def _add_theme(query: Query, collection: Collection, typed: str) -> None:
    model = collection.lexicon
    if not isinstance(model, StoredModel):
        raise InputError(
            f"{excerpt(query.typed)} names a theme, and themes are a model's.\nAsk one of the "
            "project's models. If it has none, name one in its settings, and run again."
        )
    axis = model.axes[find_axis(model, typed)]
    query.themes.append(axis.label)
    if find_label(model.axes, typed) is None:
        query.members.append(model.words[find_context(model, typed)[0]])
    for member, weight in axis.counted.items():
        row = model.rows[member]
        query.entries[row] = max(weight, query.entries.get(row, 0))
