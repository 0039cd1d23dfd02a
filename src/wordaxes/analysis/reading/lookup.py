"""Find the words that a question names, and say what may be meant by one that is unknown."""

from collections.abc import Sequence
from itertools import compress

from wordaxes.corpus.vocabulary.lexicon import Lexicon, known_readings, spelled
from wordaxes.corpus.vocabulary.words import LETTERS, split_word
from wordaxes.errors import InputError, excerpt
from wordaxes.vectors.models.storage import StoredModel

SUGGESTIONS = 4


class UnknownWord(InputError):
    """`words` are those typed that have no vector. `near` are the entries that may have been
    meant, if there is just one."""

    def __init__(self, message: str, words: list[str], near: list[str]) -> None:
        super().__init__(message)
        self.words, self.near = words, near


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


def other_readings(lexicon: Lexicon, typed: str) -> list[int]:
    """The other entries that this spelling is, as a lemma or a form, in the counted documents."""
    word, used = spelled(lexicon, typed), known_readings(lexicon, typed)[:1]
    lemma = word[:-2] if word in lexicon.rows else word
    rows = {*lexicon.forms.get(word, ()), *(lexicon.rows.get(f"{lemma}-{c}", -1) for c in LETTERS)}
    return sorted(row for row in rows if row >= 0 and row not in used and lexicon.frequencies[row])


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
