"""Find words as people type them: `Insulin`, `insulin-n`, or a form such as `insulins`."""

import difflib
from collections import Counter
from itertools import chain, dropwhile, islice

import numpy as np

from wordaxes.axes import BETWEEN
from wordaxes.errors import InputError, excerpt
from wordaxes.models.naming import find_label, find_member
from wordaxes.models.storage import StoredModel
from wordaxes.vocabulary.words import LETTERS, normalise, split_word

SUGGESTIONS = 4
# An entry is taken for a parser's slip if its spelling is this many times as often something else.
STRAY = 20


def readings(model: StoredModel, typed: str) -> list[int]:
    if rows := known_readings(model, typed):
        return rows
    raise _unknown(model, typed)


def known_readings(model: StoredModel, typed: str) -> list[int]:
    """The rows that this may mean, the likeliest first. A lemma outranks a form, unless stray."""
    if not isinstance(typed, str):
        raise InputError(f"A word is wanted here, not a {type(typed).__name__}.\nGive it as text.")
    word = normalise(typed)
    if word in model.rows:
        return [model.rows[word]]
    tagged = (f"{word}-{letter}" for letter in LETTERS)
    if rows := sorted(model.rows[each] for each in tagged if each in model.rows):
        usual = model.forms.get(word, rows)[0]
        if usual in rows or _least_count(model, word) < STRAY * model.frequencies[rows].sum():
            return rows
        if usual < 0:
            return []
    form, letter = split_word(word)
    for spelling in (word, word.replace("’", "'"), word.replace("'", "’"), form):
        rows = [row for row in model.forms.get(spelling, []) if row >= 0]
        if spelling == form and letter:
            rows = [row for row in rows if model.words[row][-1] == letter]
        if rows:
            return rows
    return []


def _least_count(model: StoredModel, form: str) -> int:
    """Forms are listed by the counts of their usual readings, which are not stored. So one is at
    least as frequent as the next that is the only form of its word."""
    spellings = Counter(chain(*model.forms.values()))
    later = (model.forms[each][0] for each in dropwhile(form.__ne__, model.forms))
    return next((model.frequencies[row] for row in later if row >= 0 and spellings[row] == 1), 0)


def find_word(model: StoredModel, typed: str) -> int:
    row = readings(model, typed)[0]
    if not model.frequencies[row]:
        raise InputError(
            f"{model.words[row]} never occurs in the part of the corpus that {model.name} counts, "
            "so it has no vector there."
        )
    return row


def find_context(model: StoredModel, typed: str) -> tuple[int, int | None]:
    """The word's row, and the column of its axis. A label stands for its axis's first member.

    Of a word's readings, one that names or labels an axis wins, and then one that is a member.
    """
    if (column := find_label(model.axes, typed)) is not None:
        return model.rows[next(iter(model.axes[column].members))], column
    rows, claims = readings(model, typed), {}
    for row in rows:
        if (column := find_member(model.axes, word := model.words[row])) is None:
            continue
        axis = model.axes[column]
        is_shown = word in islice(axis.members, len(axis.label.split(BETWEEN)))
        if is_shown or STRAY * model.frequencies[row] >= model.frequencies[rows[0]]:
            claims[row, column] = axis.name == word, is_shown
    return max(claims, key=claims.__getitem__, default=(rows[0], None))


def require_top(top: int | None) -> None:
    if top is not None and top < 0:
        raise InputError(f"top is {top}, but must be 0 or more, or None for all.")


def strongest(values: np.ndarray, top: int | None) -> np.ndarray:
    """The places of the largest values above 0. Ties go to the more frequent, which comes first."""
    require_top(top)
    order = np.argsort(-values, kind="stable")
    return order[values[order] > 0][:top]


def _unknown(model: StoredModel, typed: str) -> InputError:
    lemma = split_word(normalise(typed))[0]
    words: dict[str, str] = {}
    for word in model.words:
        words.setdefault(word[:-2], word)
    if lemma in words and lemma == normalise(typed):
        return InputError(
            f"{excerpt(typed)} is nearly always outside the model's words: it is no noun, verb, "
            "adjective or adverb, or is excluded.\nAdd it to vocabulary.include, and run again. "
            f"For the few times that it was tagged as one, type {words[lemma]}."
        )
    near = (
        difflib.get_close_matches(lemma, words, SUGGESTIONS, cutoff=0.7) if len(lemma) < 99 else []
    )
    advice = "It holds the corpus's nouns, verbs, adjectives and adverbs, less the rarest."
    if near and model.forms.get(lemma) != [-1]:
        advice = f"Did you mean {', '.join(words[each] for each in near)}?"
    return InputError(
        f"The model has no word {excerpt(typed)}. {advice}\n"
        "Add a pronoun or a rare word to vocabulary.include, and a term to vocabulary.phrases."
    )
