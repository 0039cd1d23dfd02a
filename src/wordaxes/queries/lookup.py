"""Find words as people type them: `Insulin`, `insulin-n`, or a form such as `insulins`."""

import difflib

import numpy as np

from wordaxes.errors import InputError, excerpt
from wordaxes.models.naming import find_label, find_member
from wordaxes.models.storage import StoredModel
from wordaxes.vocabulary.words import CLASSES, normalise, split_word

SUGGESTIONS = 4


def readings(model: StoredModel, typed: str) -> list[int]:
    """The rows that this may mean, the likeliest first. A lemma outranks an inflected form."""
    word = normalise(typed)
    if word in model.rows:
        return [model.rows[word]]
    tagged = (f"{word}-{letter}" for letter in CLASSES.values())
    if rows := sorted(model.rows[each] for each in tagged if each in model.rows):
        return rows
    form, letter = split_word(word)
    for spelling in (word, word.replace("’", "'"), word.replace("'", "’"), form):
        rows = [row for row in model.forms.get(spelling, []) if row >= 0]
        if spelling == form and letter:
            rows = [row for row in rows if model.words[row][-1] == letter]
        if rows:
            return rows
    raise _unknown(model, typed)


def find_word(model: StoredModel, typed: str) -> int:
    row = readings(model, typed)[0]
    if not model.frequencies[row]:
        raise InputError(
            f"{model.words[row]} never occurs in the part of the corpus that {model.name} counts, "
            "so it has no vector there."
        )
    return row


def find_context(model: StoredModel, typed: str) -> tuple[int, int | None]:
    """The word's row, and the column of its axis. A reading with one wins.

    A label stands for its axis's first member.
    """
    if (column := find_label(model.axes, typed)) is not None:
        return model.rows[next(iter(model.axes[column].members))], column
    rows = readings(model, typed)
    for row in rows:
        if (column := find_member(model.axes, model.words[row])) is not None:
            return row, column
    return rows[0], None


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
    near = (
        difflib.get_close_matches(lemma, words, SUGGESTIONS, cutoff=0.7) if len(lemma) < 99 else []
    )
    advice = "It holds the corpus's nouns, verbs, adjectives and adverbs, less the rarest."
    if near:
        advice = f"Did you mean {', '.join(words[each] for each in near)}?"
    return InputError(
        f"The model has no word {excerpt(typed)}. {advice}\n"
        "To keep a rare word or a term, add it to vocabulary.include or vocabulary.phrases."
    )
