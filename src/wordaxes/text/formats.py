"""Tell from a file's first lines what it holds. A parsed file must never pass for raw text."""

import csv
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from wordaxes.corpus.columns import Unclear, find_columns
from wordaxes.corpus.files import COMPRESSED
from wordaxes.corpus.opening import TextFile, cut_short, open_text
from wordaxes.errors import InputError, at_line, excerpt
from wordaxes.text.binary import binary_format, why_unreadable
from wordaxes.text.header import find_header, fits_rows
from wordaxes.text.languages import UNSPACED
from wordaxes.text.records import key_of
from wordaxes.text.wrapped import wrapping_of

HEAD_CHARACTERS = 50_000
PARSED_FORMATS = ("vertical", "conllu")
_ARCHIVES = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|7z|rar)")
_DOCUMENTS = re.compile(r"\.(pdf|docx?|odt|rtf|epub|xlsx?|ods|pptx?|jpe?g|png|gif|svg|tiff?)")
_TEXT = re.compile(r"\.(txt|te?xt|md|csv|tsv|tab|jsonl?|ndjson|xml|vert|vrt|conllu?)")
_PROLOGUE = r"\s*+(?:<(?:\?|!--|!DOCTYPE\s+TEI)[^<>\[]*+(?:\[[^\]]*+\]\s*)?>\s*+)*+"
_TEI = re.compile(_PROLOGUE + r"<(TEI|teiCorpus)\b")
_HTML = re.compile(_PROLOGUE + r"<(!doctype\s+)?html\b", re.IGNORECASE)
_CONTROL = re.compile(r"[\0-\x08]")
_MARKUP = re.compile(r"#.*|<[^>]*>[\s,;]*")
_PARSE_MARKUP = re.compile(r"\"?(</?s( [^>]*)?>[\s,;\"]*$|#\s*(sent_id|newdoc id)\s*=)", re.I)
_TOKEN_LINE = re.compile(r"[^\t ]+( [^\t ]+){0,2}\t[^\t ]+(\t[^\t ]*)*")
_TAG = r"[A-Z]{2,5}\$?"
_TAGGED_WORD = re.compile(r"[^\s/]+[/_|][A-Za-z$.,:+*-]{1,8}(?:(?<=[A-Z])\d\w?)?(?:[/_|]\S+)?")
_TREE_NODE = re.compile(rf"\({_TAG}")
_LONE_WORD = re.compile(rf"[^\s{UNSPACED}]{{1,25}}")


@dataclass(frozen=True)
class Kind:
    # `parsed`, one of the raw formats, `empty`, or `other`, which is left out.
    format: str
    has_heads: bool = True
    warning: str = ""
    # Why a file is left out.
    cause: str = "neither plain text nor a corpus format"


def recognise(
    path: str, format: str, encoding: str, text_fields: Sequence[str], columns: Sequence[str] = ()
) -> Kind:
    """`format` is the user's. It settles what is in doubt, but doesn't make parsed text raw."""
    suffix = _suffix(path)
    if binary := binary_format(path):
        cause = why_unreadable(path, binary, text_fields)
        return Kind("other", cause=f"unreadable as {binary} ({cause})") if cause else Kind(binary)
    if _DOCUMENTS.fullmatch(suffix):
        return Kind("other")
    with open_text(path, encoding) as file:
        head = file.read_unchecked(HEAD_CHARACTERS)
        # A stray one may be in any crawled text. Random bytes have 3.5% of them.
        if 50 * len(_CONTROL.findall(head)) > len(head):
            return _binary(file, head, suffix)
    whole = len(head) < HEAD_CHARACTERS
    head = head.replace("\ufeff", "")
    if head.startswith(("%PDF-", "{\\rtf")):
        return Kind("other")
    if whole and not head.strip():
        return Kind("empty")
    if _TEI.match(head):
        return Kind("tei")
    if _HTML.match(head) or suffix in (".html", ".htm", ".xhtml"):
        return Kind("html")
    lines = head.splitlines(keepends=True)
    lines = lines if whole else lines[:-1] or lines
    body = [line.strip() for line in lines if line.strip() and not _MARKUP.fullmatch(line.strip())]
    tokens = [line for line in body if _TOKEN_LINE.fullmatch(line)]
    mostly_tokens = 2 * len(tokens) > len(body) and not _is_header(body[0], text_fields)
    if format in PARSED_FORMATS or mostly_tokens or _marked_as_parsed(lines, body):
        if format not in ("auto", *PARSED_FORMATS):
            raise InputError(
                f"{path} is parsed already, with a token on each line, but corpus.format is "
                f"{format}.\nSet corpus.format: auto, or keep the file out of corpus.files."
            )
        return Kind("parsed", _has_heads(lines, tokens, columns))
    found = _raw_format(path, suffix, lines, text_fields) if format == "auto" else format
    if found == "text" and (doubt := _doubt(path, lines, body)):
        if format == "auto":
            raise InputError(
                f"{doubt}\nIf it is running text, set corpus.format: text. If not, keep it out of "
                "corpus.files, or save it in a format that docs/corpora.md lists."
            )
        return Kind(found, warning=f"{doubt} It is read as raw text, as corpus.format asks.")
    return Kind(found)


def refuse_tokens(path: str, texts: Sequence[str]) -> None:
    """A parser's output, saved as a table, may well call its column of tokens `text`."""
    if _lone_words(texts):
        raise InputError(
            f"{path}: its documents are single words, such as {excerpt(texts[0])}, so it looks "
            "like a list of tokens.\nIf another column holds running text, set "
            "corpus.text_fields. If it is parsed text, save it as CoNLL-U."
        )


def _suffix(path: str) -> str:
    stem, suffix = os.path.splitext(path.lower())
    if suffix in COMPRESSED:
        # With less than its signature left, an archive would pass for a plain file.
        if os.path.getsize(path) < 8:
            raise cut_short(path, "it is too small to be an archive")
        suffix = os.path.splitext(stem)[1]
    if _ARCHIVES.fullmatch(suffix):
        raise InputError(
            f"{path} is an archive of several files.\n"
            "Unpack it, and keep the archive itself out of corpus.files."
        )
    return suffix


def _binary(file: TextFile, head: str, suffix: str) -> Kind:
    # In UTF-16, every other byte of Latin text is 0.
    if _TEXT.fullmatch(suffix) or re.search(r"(?:[ -~]\0){8}", head[:200]):
        raise file.wrong_encoding()
    return Kind("other")


def _is_header(line: str, text_fields: Sequence[str]) -> bool:
    """Where `text` is a token, it is there twice: as the form and as the lemma."""
    cells = list(map(key_of, line.split("\t")))
    return len(cells) > 1 and any(cells.count(key_of(field)) == 1 for field in text_fields)


def _marked_as_parsed(lines: Sequence[str], body: Sequence[str]) -> bool:
    """Whether sentences are marked as a parser does, around lines too short to be prose."""
    short = sum(len(line.split()) <= 12 for line in body)
    return any(map(_PARSE_MARKUP.match, lines)) and 10 * short >= 9 * len(body)


def _has_heads(lines: Sequence[str], tokens: Sequence[str], named: Sequence[str]) -> bool:
    """Columns that are unclear are the reader's to refuse."""
    rows = [line.split("\t") for line in tokens]
    if not rows:
        return True
    width = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [row for row in rows if len(row) == width]
    try:
        head = find_columns(lines, rows, named).places.get("head")
    except Unclear:
        return False
    return head is not None and any(row[head].isdecimal() for row in rows)


def _raw_format(path: str, suffix: str, lines: Sequence[str], text_fields: Sequence[str]) -> str:
    start = "".join(lines).lstrip()
    if re.match(r"(<\?xml[^>]*>\s*)?<mediawiki\b", start):
        return "mediawiki"
    if re.match(r"<(\?xml|!doctype|html)\b", start, re.IGNORECASE) or suffix == ".xml":
        return "other"
    if wrapping := wrapping_of(start):
        return wrapping
    if re.match(r"\[\s*\{\s*\"", start):
        return "json"
    if re.match(r"\{[ \t]*\n\s*\"", start):
        raise InputError(
            f"{path} is one JSON value, but neither a list of objects nor JSON Lines.\n"
            "Keep it out of corpus.files, or take its list out, as jq '.items' does."
        )
    if re.match(r'\{\s*"', start) or suffix in (".jsonl", ".ndjson"):
        return "jsonl"
    if suffix == ".json":
        return "json"
    if suffix in (".csv", ".tsv", ".tab"):
        return "csv"
    # A spreadsheet saves tab-separated cells as .txt.
    header = find_header(lines, text_fields)
    # Prose has a space after its commas, and its phrases are longer than headings.
    longest = max(len(name.split()) for name in header.names) if header else 0
    is_prose = (
        header and ", " in lines[header.row] and (longest > 2 or header.names[-1][-1] in ".!?")
    )
    if header and not is_prose and len(header.names) > 1 and fits_rows(header, lines):
        return "csv"
    return "text"


def _doubt(path: str, lines: Sequence[str], body: Sequence[str]) -> str:
    """Why a file in none of the formats doesn't look like running text either."""
    words = " ".join(body).split()
    tagged_lines = list(filter(_is_tagged, body))
    tagged_words = [word for word in words if len(word) < 100 and _TAGGED_WORD.fullmatch(word)]
    signs = {
        "tagged tokens in columns that no tabs separate": 5 * len(tagged_lines) > 3 * len(body) > 6,
        "words with tags": 2 * len(tagged_words) > len(words) > 4,
        "bracketed parse trees": 4 * sum(map(bool, map(_TREE_NODE.fullmatch, words))) > len(words),
        "a token on each line": _lone_words(body),
        "a table with no column that corpus.text_fields names": _is_table(body),
    }
    for sign, holds in signs.items():
        if holds:
            number = next(n for n, line in enumerate(lines, start=1) if line.strip() == body[0])
            return f"{at_line(path, number)}: {excerpt(body[0])} looks like {sign}."
    return ""


def _is_tagged(line: str) -> bool:
    """Whether it is a few cells, with a tag soon after the first."""
    cells = re.split("[ ,;]+", line, maxsplit=12)
    tagged = any(re.fullmatch(_TAG, cell) for cell in cells[1:4])
    return tagged and len(cells) <= 12 and not line.isupper()


def _lone_words(texts: Sequence[str]) -> bool:
    return 10 * sum(map(bool, map(_LONE_WORD.fullmatch, texts))) > 9 * len(texts) > 90


def _is_table(body: Sequence[str]) -> bool:
    widths = Counter(len(cells) for cells in csv.reader(body, delimiter="\t"))
    width, rows = next(iter(widths.most_common(1)), (0, 0))
    return width > 1 and rows > 2 and 10 * rows >= 9 * widths.total()
