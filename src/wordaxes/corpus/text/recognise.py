"""Tell from a file's first lines what it holds. A parsed file must never pass for raw text."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from wordaxes.corpus.text.archives import UNPACK
from wordaxes.corpus.text.formats.table import FORMATS
from wordaxes.corpus.text.header import find_header, fits_rows
from wordaxes.corpus.text.languages import UNSPACED
from wordaxes.corpus.text.records import Fields, Format, key_of
from wordaxes.corpus.text.turns import transcript_of
from wordaxes.corpus.tokens.columns import ROWS_LOOKED_AT, Unclear, find_columns, share
from wordaxes.corpus.tokens.files import COMPRESSED
from wordaxes.corpus.tokens.opening import TextFile, cut_short
from wordaxes.errors import InputError, at_line, excerpt

HEAD_CHARACTERS = 50_000
PARSED_FORMATS = ("vertical", "conllu")
_ARCHIVES = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|7z|rar)")
_DOCUMENTS = re.compile(r"\.(pdf|docx?|odt|epub|xlsx?|ods|pptx?|jpe?g|png|gif|svg|tiff?)")
_TEXT = re.compile(r"\.(txt|te?xt|md|csv|tsv|tab|jsonl?|ndjson|xml|vert|vrt|conllu?)")
_OTHER_XML = re.compile(r"(?i)<(\?xml|!doctype)\b")
# So many lines of prose don't have the same number of commas.
ROWS_OF_A_TABLE = 6
_CONTROL = re.compile(r"[\0-\x08]")
_MARKUP = re.compile(r"#.*|<[^>]*>[\s,;]*")
_PARSE_MARKUP = re.compile(r"\"?(</?s( [^>]*)?>[\s,;\"]*$|#\s*(sent_id|newdoc id)\s*=)", re.I)
_TOKEN_LINE = re.compile(r"[^\t ]+( [^\t ]+){0,2}\t[^\t ]+(\t[^\t ]*)*")
_TAG = r"[A-Z]{2,5}\$?"
_TAGGED_WORD = re.compile(
    r"[^\s/]{1,99}[/_|][A-Za-z$.,:+*-]{1,8}((?<=[A-Z])\d\w?)?([/_|]\S{1,99})?"
)
_TREE_NODE = re.compile(rf"\({_TAG}")
_HEADING = re.compile(r"([A-Za-z_][\w .-]*)?")
_LONE_WORD = re.compile(rf"[^\s{UNSPACED}]{{1,25}}")


@dataclass(frozen=True)
class FileKind:
    # `parsed`, one of the raw formats, `empty`, or `other`, which is left out.
    format: str
    has_heads: bool = True
    warning: str = ""
    # Why a file is left out.
    cause: str = "neither plain text nor a corpus format"


def kind_of(
    file: TextFile, format: str, text_fields: Sequence[str], columns: Sequence[str]
) -> FileKind:
    """`format` is the user's. It settles what is in doubt, but doesn't make parsed text raw."""
    path, suffix = file.path, _suffix(file)
    if binary := _binary_format(file):
        assert binary.why_unreadable
        cause = binary.why_unreadable(file, Fields(list(text_fields), None))
        return (
            FileKind("other", cause=f"unreadable as {binary.name} ({cause})")
            if cause
            else FileKind(binary.name)
        )
    if _DOCUMENTS.fullmatch(suffix) and file.first_bytes(5) != b"{\\rtf":
        return FileKind("other")
    head = file.read_unchecked(HEAD_CHARACTERS)
    # A stray one may be in any crawled text. Random bytes have 3.5% of them.
    if 50 * len(_CONTROL.findall(head)) > len(head):
        return _binary(file, head, suffix)
    whole = len(head) < HEAD_CHARACTERS
    start = head.lstrip()
    if start.startswith("%PDF-"):
        return FileKind("other")
    if whole and not start:
        return FileKind("empty")
    shown = next(
        (n for n, own in FORMATS.items() if own.start and re.match(own.start, start)), None
    )
    shown = shown or ("other" if _OTHER_XML.match(start) else None)
    named = next((name for name, own in FORMATS.items() if suffix in own.suffixes), None)
    named = "other" if suffix == ".xml" else named
    if markup := [name for name in (shown, named) if name in FORMATS and FORMATS[name].is_markup]:
        return FileKind(markup[0])
    lines = head.splitlines(keepends=True)
    lines = lines if whole else lines[:-1] or lines
    body = [line.strip() for line in lines if line.strip() and not _MARKUP.fullmatch(line.strip())]
    mostly_tokens = share(body, _TOKEN_LINE) > 0.5 and not _is_header(body[0], text_fields)
    if format in PARSED_FORMATS or mostly_tokens or _marked_as_parsed(lines, body):
        if format not in ("auto", *PARSED_FORMATS):
            raise InputError(
                f"{path} is parsed already, with a token on each line, but corpus.format is "
                f"{format}.\nSet corpus.format: auto, or keep the file out of corpus.files."
            )
        if file.archive:
            raise InputError(f"{path} is parsed text, which is not read from an archive.\n{UNPACK}")
        return FileKind("parsed", _has_heads(lines, columns))
    # Any XML may have a <doc> for its root, and a table may hold a book or an article.
    told = (
        named
        if named and shown in ("wikiextractor", "gutenberg", "nexis", "whatsapp")
        else shown or named
    )
    told = told if format == "auto" else format
    kind = FileKind(told) if told else _unnamed(path, lines, text_fields)
    is_talk = (transcript := transcript_of(head)) and transcript.is_sure if "\t" in head else False
    if kind.format == "text" and not is_talk and (doubt := _doubt(path, lines, body)):
        if format == "auto":
            raise InputError(
                f"{doubt}\nIf it is running text, set corpus.format: text. If not, keep it out of "
                "corpus.files, or save it in a format that docs/corpora.md lists."
            )
        return FileKind("text", warning=f"{doubt} It is read as raw text, as corpus.format asks.")
    return kind


def refuse_tokens(path: str, texts: Sequence[str]) -> None:
    """A parser's output, saved as a table, may well call its column of tokens `text`."""
    if _lone_words(texts):
        raise InputError(
            f"{path}: its documents are single words, such as {excerpt(texts[0])}, so it looks "
            "like a list of tokens.\nIf another column holds running text, set "
            "corpus.text_fields. If it is parsed text, save it as CoNLL-U."
        )


def _binary_format(file: TextFile) -> Format | None:
    formats = [format for format in FORMATS.values() if format.why_unreadable]
    signed = (f for f in formats if f.signature and file.first_bytes(8).startswith(f.signature))
    return next(signed, None) or next(
        (f for f in formats if file.path.lower().endswith(f.suffixes)), None
    )


def _suffix(file: TextFile) -> str:
    stem, suffix = os.path.splitext(file.path.lower())
    if suffix in COMPRESSED:
        # With less than its signature left, an archive would pass for a plain file.
        if len(file.first_bytes(8)) < 8:
            raise cut_short(file.path, "it is too small to be an archive")
        suffix = os.path.splitext(stem)[1]
    if _ARCHIVES.fullmatch(suffix):
        cause = "within an archive" if file.archive else "of a kind that is not read"
        raise InputError(f"{file.path} is an archive {cause}.\n{UNPACK}")
    return suffix


def _binary(file: TextFile, head: str, suffix: str) -> FileKind:
    # In UTF-16, every other byte of Latin text is 0. It comes here if another encoding was named.
    if _TEXT.fullmatch(suffix) or re.search(r"(?:[ -~]\0){8}", head[:200]):
        raise file.wrong_encoding()
    return FileKind("other")


def _is_header(line: str, text_fields: Sequence[str]) -> bool:
    """Where `text` is a token, it is there twice: as the form and as the lemma."""
    cells = list(map(key_of, line.split("\t")))
    return len(cells) > 1 and any(cells.count(key_of(field)) == 1 for field in text_fields)


def _marked_as_parsed(lines: Sequence[str], body: Sequence[str]) -> bool:
    """Whether sentences are marked as a parser does, around lines too short to be prose."""
    short = sum(len(line.split()) <= 12 for line in body)
    return any(map(_PARSE_MARKUP.match, lines)) and 10 * short >= 9 * len(body)


def _has_heads(lines: Sequence[str], named: Sequence[str]) -> bool:
    """Columns that are unclear are the reader's to refuse."""
    rows = [line.split("\t") for line in lines if "\t" in line.strip()][:ROWS_LOOKED_AT]
    if not rows:
        return True
    width = mode(map(len, rows))
    cells = [[row[at].strip() for row in rows if len(row) == width] for at in range(width)]
    try:
        head = find_columns(map(str.strip, lines), cells, named).places.get("head")
    except Unclear:
        return False
    return head is not None and any(map(str.isdecimal, cells[head]))


def _unnamed(path: str, lines: Sequence[str], text_fields: Sequence[str]) -> FileKind:
    """A table saved as .txt, or plain text."""
    header = find_header(lines, text_fields)
    if header is None or len(header.names) < 2:
        return FileKind("text")
    is_first = not "".join(lines[: header.row]).strip()
    if not fits_rows(header, lines):
        return FileKind("csv" if is_first and not header.is_spaced else "text")
    rows = [line for line in lines[header.row + 1 :] if line.strip()]
    has_data = all(re.search(r'\d|"', row) for row in rows)
    if not header.is_spaced or len(rows) >= ROWS_OF_A_TABLE or has_data:
        return FileKind("csv")
    place, line = at_line(path, header.row + 1), excerpt(lines[header.row].strip())
    doubt = f"{place}: {line} is read as running text. If it heads a table, name the file .csv."
    return FileKind("text", warning=doubt)


def _doubt(path: str, lines: Sequence[str], body: Sequence[str]) -> str:
    """Why a file in none of the formats doesn't look like running text either."""
    words = " ".join(body).split()
    tagged = sum(map(_is_tagged, body))
    signs = {
        "tagged tokens in columns that no tabs separate": 5 * tagged > 3 * len(body) > 6,
        "words with tags": len(words) > 4 and share(words, _TAGGED_WORD) > 0.5,
        "bracketed parse trees": share(words, _TREE_NODE) > 0.25,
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
    return len(texts) > 9 and share(texts, _LONE_WORD) > 0.9


def _is_table(body: Sequence[str]) -> bool:
    header = find_header(body[:1]) if len(body) > 2 else None
    if header is None or header.is_spaced or not fits_rows(header, body):
        return False
    return header.separator == "\t" or share(header.names, _HEADING) == 1
