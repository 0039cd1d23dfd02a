"""Undo what type did to words: old letters, ligatures, and hyphens at the ends of lines."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from wordaxes.corpus.text.languages import UNSPACED
from wordaxes.corpus.vocabulary.spelling import plain_letters

# What a reader of markup gives for a line's end, which is a space whatever `corpus.newline` says.
WRAP = "\x1e"
# The languages that the word list has. German and Dutch make any compound with no hyphen.
LISTED_LANGUAGES = ("en", "es", "fr", "it", "pt", "ru", "lv", "eu")
# A hyphen before one of these stands for a part that is left out, as in `pre- and post-war`.
CONJUNCTIONS = ("and", "or", "und", "oder")
LONGEST_WORD, MOST_HELD = 60, 100_000
_LETTER = r"[^\W\d_]"
_LAST_LETTERS = re.compile(rf"(-?){_LETTER}+$")
_BETWEEN_WORDS = re.compile(r".*\w (?=\w)", re.DOTALL)
_UNSPACED_GAP = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


def rejoined(blocks: Iterable[str], newline: str, language: str) -> Iterator[str]:
    """The text with each word that a line's end broke made whole."""
    ends = f"[{WRAP}]" if newline == "paragraph" else f"(?:\r\n|[\n\r{WRAP}])"
    broken = re.compile(rf"[-‐¬⸗](?<={_LETTER}.)[ \t]*{ends}[ \t{WRAP}]*({_LETTER}+)(?=(-?))")
    held = ""
    for block in blocks:
        held += block
        between = _BETWEEN_WORDS.match(held, max(len(held) - len(block) - 2, 0))
        end = between.end() if between else len(held) if len(held) > MOST_HELD else 0
        yield broken.sub(lambda match: _mended(match, language), held[:end])
        held = held[end:]
    yield broken.sub(lambda match: _mended(match, language), held)


def _mended(match: re.Match[str], language: str) -> str:
    """The hyphen stays if the word is written with one. Most are not."""
    before = _LAST_LETTERS.search(
        match.string[max(match.start() - LONGEST_WORD, 0) : match.start()]
    )
    first, second = before[0].lstrip("-") if before else "", match[1]
    words, (left, right) = (
        word_frequencies(language),
        (plain_letters(half).lower() for half in (first, second)),
    )
    if second[0].isupper() and not first.isupper():
        return f"-{second}"
    is_in_compound = bool(before and before[1]) or bool(match[2])
    if left + right in words and not (is_in_compound and len(left) < 4 and left in words):
        return second
    if right in CONJUNCTIONS and len(left) > 2:
        return f"- {second}"
    return (
        f"-{second}"
        if left in words and right in words and min(len(left), len(right)) > 1
        else second
    )


@cache
def word_frequencies(language: str) -> Mapping[str, int]:
    """Give how common each of the language's words is, if a list of them is at hand."""
    if language not in LISTED_LANGUAGES:
        return {}
    from spellchecker import SpellChecker

    return SpellChecker(language).word_frequency.dictionary


def as_block(lines: Sequence[str]) -> str:
    """Join a scanned block's lines. A word that runs on into the next takes its paragraph along."""
    text = WRAP.join(lines).rstrip()
    return text + (WRAP if text.endswith(("-", "¬", "⸗")) else "\n\n")


def spaced(words: Iterable[str]) -> str:
    """The words with a space between any two, unless their script has none."""
    return _UNSPACED_GAP.sub("", " ".join(words))
