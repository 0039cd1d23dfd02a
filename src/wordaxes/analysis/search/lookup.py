"""Find words as people type them: `Insulin`, `insulin-n`, or a form such as `insulins`."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress
from weakref import WeakKeyDictionary

import numpy as np

from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.corpus.vocabulary.spelling import as_in
from wordaxes.corpus.vocabulary.words import LETTERS, marks_kept, normalise, split_word
from wordaxes.errors import InputError, excerpt
from wordaxes.vectors.models.storage import StoredModel

SUGGESTIONS = 4
# An entry is taken for a parser's slip if its spelling is this many times as often something else.
STRAY = 20


class Vocabulary:
    """The words of a corpus's index, with what a model would know of them."""

    def __init__(
        self, name: str, counts: WordCounts, forms: dict[str, list[int]], language: str
    ) -> None:
        self.name, self.words, self.rows = name, list(counts), rows_of(counts)
        self.frequencies = np.array(list(counts.values()), np.int64)
        self.forms, self.language = forms, language


# Either has words that can be looked up.
Lexicon = StoredModel | Vocabulary
_LEAST_COUNTS: WeakKeyDictionary[Lexicon, dict[str, int]] = WeakKeyDictionary()


class UnknownWord(InputError):
    """`words` are those typed that have no vector. `near` are the entries that may have been
    meant, if there is just one."""

    def __init__(self, message: str, words: list[str], near: list[str]) -> None:
        super().__init__(message)
        self.words, self.near = words, near


def spelled(lexicon: Lexicon, typed: str) -> str:
    """What was typed, as this vocabulary spells its words and forms."""
    if typed.isascii() and "I" not in typed:
        return normalise(typed)
    kept = marks_kept(as_in(lexicon.language, typed))
    entries = (kept, *(f"{kept}-{letter}" for letter in LETTERS))
    is_known = any(entry in lexicon.rows for entry in entries) or kept in lexicon.forms
    return kept if is_known else normalise(kept)


def readings(lexicon: Lexicon, typed: str) -> list[int]:
    if own_theme(lexicon, typed) is not None:
        raise InputError(
            f"{excerpt(typed)} is a theme of yours, and a word is wanted here.\nSee the theme with "
            "axis, prevalence or trend. For a word of that spelling, add its class, such as -n."
        )
    if rows := known_readings(lexicon, typed):
        return rows
    raise _unknown(lexicon, typed)


def own_theme(lexicon: Lexicon, typed: str, any_case: bool = False) -> int | None:
    """The place of the axis to which the user gave this name."""
    if not isinstance(lexicon, StoredModel) or not isinstance(typed, str):
        return None
    spell = str.casefold if any_case else str
    return next(
        (at for name, at in lexicon.own_labels.items() if spell(name) == spell(typed)), None
    )


def known_readings(lexicon: Lexicon, typed: str) -> list[int]:
    """The rows that this may mean, the likeliest first. A lemma outranks a form, unless stray."""
    if not isinstance(typed, str):
        raise InputError(f"A word is wanted here, not a {type(typed).__name__}.\nGive it as text.")
    word = spelled(lexicon, typed)
    if word in lexicon.rows:
        return [lexicon.rows[word]]
    tagged = (f"{word}-{letter}" for letter in LETTERS)
    if rows := sorted(lexicon.rows[entry] for entry in tagged if entry in lexicon.rows):
        if typed.islower() and (singular := _singular_of(lexicon, word, rows[0])) is not None:
            return [singular, *rows]
        usual = lexicon.forms.get(word, rows)[0]
        if usual in rows or not _is_stray(lexicon, word, rows, usual):
            return rows
        if usual < 0:
            return []
    form, letter = split_word(word)
    for spelling in (word, word.replace("’", "'"), word.replace("'", "’"), form):
        rows = [row for row in lexicon.forms.get(spelling, []) if row >= 0]
        if spelling == form and letter:
            rows = [row for row in rows if lexicon.words[row][-1] == letter]
        if rows:
            return rows
    return []


def _singular_of(lexicon: Lexicon, spelling: str, row: int) -> int | None:
    """Whoever types `states` means the commoner noun, and not the `States` of a name."""
    if lexicon.words[row][-1] != "n":
        return None
    nouns = (own for own in lexicon.forms.get(spelling, ()) if lexicon.words[own][-1] == "n")
    return next((own for own in nouns if 0 <= own < row), None)


def _is_stray(lexicon: Lexicon, spelling: str, rows: list[int], usual: int) -> bool:
    """Parsers leave the plural in `Olympic Games`, which makes a noun `games` beside `game`."""
    if usual >= 0 and lexicon.words[usual][-1] == lexicon.words[rows[0]][-1] == "n":
        return True
    return _least_counts(lexicon)[spelling] >= STRAY * lexicon.frequencies[rows].sum()


def other_readings(lexicon: Lexicon, typed: str) -> list[int]:
    """The other entries that this spelling is, as a lemma or a form, in the counted documents."""
    word, used = spelled(lexicon, typed), known_readings(lexicon, typed)[:1]
    lemma = word[:-2] if word in lexicon.rows else word
    rows = {*lexicon.forms.get(word, ()), *(lexicon.rows.get(f"{lemma}-{c}", -1) for c in LETTERS)}
    return sorted(row for row in rows if row >= 0 and row not in used and lexicon.frequencies[row])


def _least_counts(lexicon: Lexicon) -> dict[str, int]:
    """Forms are listed by the counts of their usual readings, which are not stored. So one is at
    least as frequent as the next that is the only form of its word."""
    if lexicon not in _LEAST_COUNTS:
        spellings, least, counts = Counter(chain(*lexicon.forms.values())), 0, {}
        for form, (row, *_) in reversed(lexicon.forms.items()):
            least = lexicon.frequencies[row] if row >= 0 and spellings[row] == 1 else least
            counts[form] = least
        _LEAST_COUNTS[lexicon] = counts
    return _LEAST_COUNTS[lexicon]


def find_word(lexicon: Lexicon, typed: str) -> int:
    return require_seen(lexicon, readings(lexicon, typed)[:1], typed)[0]


def require_seen(lexicon: Lexicon, rows: list[int], typed: str) -> list[int]:
    """Only a subset's model has words that it never saw."""
    if lexicon.frequencies[rows].any():
        return rows
    subset = lexicon.counting.subset if isinstance(lexicon, StoredModel) else None
    place = f"the subset {subset['name']}" if subset else "this corpus"
    others = [*known_readings(lexicon, typed), *other_readings(lexicon, typed)]
    near = [lexicon.words[row] for row in dict.fromkeys(others) if lexicon.frequencies[row]]
    advice = "Ask the model of the whole corpus, or of another subset."
    if near := near or suggestions(lexicon, typed):
        advice = f"It does have {', '.join(near)}."
    cause = f"{lexicon.words[rows[0]]} never occurs in {place}, so it has no vector there."
    raise UnknownWord(f"{cause}\n{advice}", [typed], near)


def require_known(lexicon: Lexicon, typed: Sequence[str]) -> list[int]:
    """Their rows. An error names all that have no vector, so that a list need not be mended word
    by word."""
    rows: list[int] = []
    unknown: dict[str, UnknownWord] = {}
    for word in typed:
        try:
            rows.append(find_word(lexicon, word))
        except UnknownWord as error:
            unknown[word] = error
    if len(unknown) == 1:
        raise unknown.popitem()[1]
    if unknown:
        named = (
            excerpt(word) + (f" (perhaps {error.near[0]})" if error.near else "")
            for word, error in unknown.items()
        )
        raise UnknownWord(
            f"The vocabulary lacks {len(unknown):,} of the words: {', '.join(named)}.\n"
            "Correct them or leave them out. A rare word can be added to vocabulary.include.",
            list(unknown),
            near=[],
        )
    return rows


def suggestions(lexicon: Lexicon, typed: str) -> list[str]:
    """The lemmas that the fewest slips of a key lead from, the frequent first. A slip is allowed
    for every three letters. The explorer's script does the same."""
    from rapidfuzz import distance, process

    lemma, words = split_word(spelled(lexicon, typed))[0], dict[str, str]()
    if lexicon.forms.get(lemma) == [-1]:
        return []
    for word in compress(lexicon.words, lexicon.frequencies):
        words.setdefault(word[:-2], word)
    most = (len(lemma) + 1) // 3
    slips = distance.OSA.distance
    near = process.extract(lemma, list(words), scorer=slips, score_cutoff=most, limit=SUGGESTIONS)
    return [words[spelling] for spelling, _, _ in near]


def _unknown(lexicon: Lexicon, typed: str) -> UnknownWord:
    lemma = spelled(lexicon, typed)
    if strays := [word for word in lexicon.words if word[:-2] == lemma]:
        return UnknownWord(
            f"{excerpt(typed)} is nearly always outside the vocabulary: it is no noun, verb, "
            "adjective or adverb, or is excluded.\nAdd it to vocabulary.include, and run again. "
            f"For the few times that it was tagged as one, type {strays[0]}.",
            [typed],
            strays[:1],
        )
    advice = "It holds the corpus's nouns, verbs, adjectives and adverbs, less the rarest."
    if near := suggestions(lexicon, typed):
        advice = f"Did you mean {', '.join(near)}?"
    remedy = "Add a pronoun or a rare word to vocabulary.include, and a term to vocabulary.phrases."
    message = f"The vocabulary has no word {excerpt(typed)}. {advice}\n{remedy}"
    return UnknownWord(message, [typed], near)
