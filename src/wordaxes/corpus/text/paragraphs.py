"""A document's text as paragraphs, and those as passages, the units in which parses are reused.

The result depends on the text alone: not on how it was wrapped, nor on where its blocks end. Cuts
are placed by hashes of the text near them, so that an edit moves no cut far from it.
"""

import html
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from html.entities import html5
from itertools import chain

from wordaxes.corpus.text.languages import UNSPACED
from wordaxes.corpus.text.typeset import WRAP, rejoined
from wordaxes.corpus.vocabulary.spelling import plain_letters

# A parser's memory grows with the longest paragraph that it is given.
MAX_PARAGRAPH_CHARACTERS = 10_000
MAX_PASSAGE_CHARACTERS = 100_000

# Marks that take no room. Those that join or part letters are spelling in Arabic and Indic scripts.
_UNSEEN = r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]|(?<![^\0-\u052f])[\u200c\u200d]"
_WORD_BROKEN = re.compile(rf"\xad[ \t]*[\n{WRAP}][ \t{WRAP}]*|{_UNSEEN}")
_LINE_BREAK = re.compile(r"[\r\v\x85\u2028]\n?")
# Any run of white space and control characters, but for the usual lone space.
_GAP = re.compile(r"[\s\x00-\x1f\x7f-\x9f]{2,}|[^\S ]|[\x00-\x1f\x7f-\x9f]")
_WIDE_GAPS, _LINE_ENDS = ("  ", " \n", "\n "), re.compile("\n\n*")
_WRAPPED_TIGHT = re.compile(rf"[^\W_][-\u2010]\n\w|.?[{UNSPACED}]\n[{UNSPACED}]", re.DOTALL)
_INSIDE_WORD = re.compile(r".*\w(?=\w)", re.DOTALL)
_SENTENCE_END = re.compile(r"""(?<=\w{4})[.!?।؟]["'”’)]* |[。！？]""")
_ENTITY = re.compile(r"&(?:amp;)*([a-zA-Z][a-zA-Z0-9]{1,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_TAG = r"""</?(?:{})(?: +[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^ "'<>]+))* */?>"""
_BLOCK_TAG = re.compile(_TAG.format("p|div|h[1-6r]|[ou]l|li|blockquote|pre|table|t[rdh]"), re.I)
_BREAK_TAG = re.compile(_TAG.format("br"), re.I)
_INLINE_TAG = re.compile(_TAG.format("[abiu]|em|strong|span|font|code|su[bp]|img"), re.I)
_LINK = re.compile(r" ?(?<![a-zA-Z0-9])(?:https?://|www\.)[!#-;=?-~]*[a-zA-Z0-9/=]")
_OTHER_END = re.compile(r"[.!?;।؟]\W? ")


def paragraphs_of(blocks: Iterable[str], newline: str, language: str = "en") -> Iterator[str]:
    """An empty line ends a paragraph. A lone line break is a `space`, or ends a `paragraph` too."""
    unfinished = ""
    for stretch in _stretches(rejoined(blocks, newline, language)):
        *finished, unfinished = (unfinished + _tidy(stretch, newline)).split("\n")
        for paragraph in finished:
            yield from _clean(_cut(paragraph))
        *finished, unfinished = _cut(unfinished)
        yield from _clean(finished)
    yield from _clean([unfinished])


def passages_of(paragraphs: Iterable[str]) -> Iterator[str]:
    """Paragraphs, one to a line. Most documents are a single passage."""
    held: list[str] = []
    size = 0
    for paragraph in paragraphs:
        held.append(paragraph)
        size += len(paragraph)
        drawn = _hash(paragraph) % (MAX_PASSAGE_CHARACTERS // 2) < len(paragraph)
        if drawn or size > MAX_PASSAGE_CHARACTERS - MAX_PARAGRAPH_CHARACTERS:
            yield "\n".join(held)
            held, size = [], 0
    if held:
        yield "\n".join(held)


def _stretches(blocks: Iterable[str]) -> Iterator[str]:
    """The blocks with their ends moved inside a word, where no rule of `_tidy` looks across."""
    held = ""
    for block in blocks:
        held, searched = held + block, max(len(held) - 1, 0)
        match = _INSIDE_WORD.match(held, searched)
        end = match.end() if match else len(held) if len(held) > MAX_PASSAGE_CHARACTERS else 0
        yield held[:end]
        held = held[end:]
    yield held


def _tidy(text: str, newline: str) -> str:
    """Put one space between words, and one line break between paragraphs."""
    # Most text has no gap to close but its line breaks, and those are far quicker to find.
    is_tidy = text.replace("\n", "").isprintable() and not any(gap in text for gap in _WIDE_GAPS)
    text = text if is_tidy else _WORD_BROKEN.sub("", _LINE_BREAK.sub("\n", text))

    def close(gap: re.Match[str]) -> str:
        breaks = gap[0].count("\n") + 2 * gap[0].count("\u2029")
        if breaks != 1 or newline == "paragraph":
            return "\n" if breaks else " "
        around = f"{text[max(gap.start() - 2, 0) : gap.start()]}\n{text[gap.end() : gap.end() + 1]}"
        return "" if _WRAPPED_TIGHT.fullmatch(around) else " "

    return (_LINE_ENDS if is_tidy else _GAP).sub(close, text)


def _cut(text: str) -> list[str]:
    """Cut a long paragraph at the end of a sentence, or else at a space, or else anywhere."""
    parts, start = [], int(text.startswith(" "))
    while len(text) - start > MAX_PARAGRAPH_CHARACTERS:
        low, high = start + MAX_PARAGRAPH_CHARACTERS // 2, start + MAX_PARAGRAPH_CHARACTERS
        ends: list[int] = []
        for pattern in (_SENTENCE_END, _OTHER_END, re.compile(" ")):
            ends = ends or [match.end() for match in pattern.finditer(text, low, high)]
        end = min(ends, key=lambda end: _hash(text[end - 30 : end]), default=high)
        parts.append(text[start:end])
        start = end + 1 if text[end] == " " else end
    return [*parts, text[start:]]


def _clean(parts: Iterable[str]) -> Iterator[str]:
    """Exported posts hold HTML's tags and entities, at times escaped twice, and links."""
    for part in chain.from_iterable(map(_BLOCK_TAG.split, parts)):
        if "&" in part or "<" in part or "://" in part or "www." in part:
            untagged = _INLINE_TAG.sub("", _BREAK_TAG.sub(" ", part))
            unescaped = _WORD_BROKEN.sub("", _ENTITY.sub(_character, untagged))
            part = " ".join(_LINK.sub("", unescaped).split())
        if part.strip():
            yield unicodedata.normalize("NFC", plain_letters(part.strip()))


def _character(entity: re.Match[str]) -> str:
    """`html.unescape` alone would find `&not` in `&notes;`."""
    name = entity[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", entity[0])


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())
