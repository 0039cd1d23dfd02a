"""Cut running text into chapters, at their headings. No word is lost."""

import re
from collections.abc import Collection, Iterable, Iterator

from wordaxes.corpus.text.prose import lines_in
from wordaxes.corpus.text.records import Unit
from wordaxes.errors import InputError, excerpt

UNIT = "chapter"
# With fewer characters under it, a heading is of a table of contents, or stands above another.
SHORTEST_CHAPTER, LONGEST_HEADING = 200, 150
_WORD = (
    "chapter|chap\\.|stave|canto|letter|kapitel|capitel|kapittel|chapitre|capítulo|capitulo|capitolo"
    "|capítol|capitolul|hoofdstuk|rozdział|глава|розділ|kapitola|poglavlje|poglavje|luku|κεφάλαιο"
)
_ROMAN = "(?-i:[IVXLC]+)"
_NUMBER = (
    rf"\d+|{_ROMAN}|(?:the )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|first|second|third|last|\w+(?:th|teen|ty)(?:[- ]\w+)?|premier|primero|primo|primeiro)"
)
# As `Chapter 3. The Flood`, `Drittes Kapitel.`, `第三章` and `III.` are. `Chapter 3 shows` is none.
_HEADING = re.compile(
    rf"(?=(?-i:[^a-z]))(?:(?:{_WORD})\s*(?:{_NUMBER})\b(?!,?\s+(?-i:[a-z])).*"
    rf"|[\w-]+\.? (?:kapitel|capitel|hoofdstuk|luku|fejezet)\b[.:]?"
    rf"|第\w{{1,6}}[章回].*|{_ROMAN}\.?)",
    re.IGNORECASE,
)


def chapters_in(
    blocks: Iterable[str], headings: Collection[str] = (), pattern: str | None = None
) -> Iterator[Unit]:
    """`headings` are those that the format marks, and `pattern` is the user's, which overrules."""
    named = compiled(pattern) if pattern else None
    lines, fields, size, follows_gap = list[str](), dict[str, str](), 0, True
    for line in lines_in(blocks):
        text = " ".join(line.split())
        if named:
            match = named.match(text[:LONGEST_HEADING])
            is_heading = bool(text and match)
        else:
            match, may_be = None, follows_gap and len(text) <= LONGEST_HEADING
            is_heading = may_be and (text in headings or bool(_HEADING.fullmatch(text)))
        if is_heading:
            if size >= (1 if named else SHORTEST_CHAPTER):
                yield Unit(lines, fields)
                lines = []
            fields, size = {"heading": text[:LONGEST_HEADING]}, 0
            fields |= {
                name: own or "" for name, own in (match.groupdict() if match else {}).items()
            }
        else:
            size += len(text)
        lines.append(line)
        # Text that is not wrapped has no empty lines.
        follows_gap = not text or len(text) > LONGEST_HEADING or text[-1] in '.!?"”»。'
    yield Unit(lines, fields)


def compiled(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, OverflowError):
        raise InputError(
            f"The chapters' pattern {excerpt(pattern)} can't be read.\nGive the words that start "
            "each heading, as in Sermon, or a regular expression, as in No\\. \\d+."
        ) from None
