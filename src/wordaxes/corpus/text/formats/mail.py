"""E-mail, as one message or an mbox of many. Only what its sender wrote counts."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from functools import partial
from io import BytesIO

from wordaxes.corpus.text import records
from wordaxes.corpus.text.formats import html
from wordaxes.corpus.text.markup import filled
from wordaxes.corpus.text.records import Fields, Format, Omitted, Record, Records, Unit
from wordaxes.corpus.text.typeset import WRAP
from wordaxes.corpus.tokens.encodings import AUTO
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.corpus.units import EMAIL, SPEAKER

_FROM_LINE = r"From \S+ [^\n]*\d\d:\d\d[^\n]*\n"
_OPENING = re.compile(_FROM_LINE.encode())
_HEADER = r"[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*+"
_ANSWER = re.compile(r"(\[[^\]]*\]\s*)?(re|aw|fwd?|wg|sv|tr|odp|antw)(\[\d+\])?\s*:", re.IGNORECASE)
# From one of these on, the rest is an earlier message or a signature.
_EARLIER = re.compile(
    r"^(?:[ \t]*-{3,}[^\n]{0,40}?(?:original|forwarded|ursprüngliche|weitergeleitete|d'origine"
    r"|next part)[^\n]*|Begin forwarded message:"
    r"|(?:[_-]{3,}+[^\n]{0,40}\n+)?[ *]*"
    r"(?:From|Von|De|Da|Van|Od|Från|Fra|От|发件人|差出人) ?[:：][^\n]*\n+"
    r"(?:[^\n:]{1,20}[:：][^\n]*\n+){2})",
    re.MULTILINE | re.IGNORECASE,
)
_SIGNATURE = re.compile(r"^(?:-- ?|_{30,}|Sent from my \w+[^\n]{0,40})$", re.MULTILINE)
# `On Monday, Ann <ann@example.org> wrote:`, in any language, and perhaps on two lines.
_ATTRIBUTION = re.compile(
    r"^(?:(?:On|Am|Le|El|Il|Op|Den|Em|Dnia|Dne) (?=[^\n]*\d\d)[^\n]{0,200}\n?[^\n]{0,100}"
    r"|(?=[^\n]*(?:@|\d:\d\d|wrote|writes|schrieb|écrit))[^\n]{0,200})[:：] *$(?=\s*^>)"
    r"|^On (?=[^\n]*\d\d)[^\n]{0,200}\n?[^\n]{0,100}wrote: *$",
    re.MULTILINE,
)
_QUOTED = re.compile(r"(?:^[ \t]*>(?!From )[^\n]*(?:\n|$))+", re.MULTILINE)
_QUOTED_IN_HTML = ".//blockquote | .//*[contains(@class, '_quote') or contains(@class, 'moz-cite')]"


def read_message(file: TextFile, fields: Fields) -> Records:
    omitted = Counter[str]()
    unit = _read(b"".join(_lines(file)), omitted)
    yield Record(1, file.path, unit.blocks, filled(dict(unit.fields)))
    yield from _told(omitted)


def read_mailbox(file: TextFile, fields: Fields) -> Records:
    yield Record(1, file.path, [], units={EMAIL: partial(_messages_in, file)}, usual=EMAIL)


def _messages_in(file: TextFile) -> Iterator[Unit | Omitted]:
    omitted, held = Counter[str](), list[bytes]()
    for line in _lines(file):
        if _OPENING.match(line) and b"".join(held[:50]).strip():
            yield _read(b"".join(held), omitted)
            held = []
        held.append(line)
    yield _read(b"".join(held), omitted)
    yield from _told(omitted)


def _lines(file: TextFile) -> Iterator[bytes]:
    """Each part of a message names its own encoding, so the file is taken as bytes."""
    size = 0
    pieces = file.rewound().byte_lines(records.MAX_RECORD_CHARACTERS + 1)
    # A space at a line's end would hide where the headers stop.
    for line in (own.rstrip(b" \t") + b"\n" for piece in pieces for own in piece.splitlines()):
        size = 0 if _OPENING.match(line) else size + len(line)
        if size > records.MAX_RECORD_CHARACTERS:
            raise records.too_long(file.path, 1)
        yield line


def _read(data: bytes, omitted: Counter[str]) -> Unit:
    message = message_from_bytes(data.lstrip(), policy=policy.compat32)
    subject, sender, date = (_header(message, name) for name in ("Subject", "From", "Date"))
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(date).date().isoformat()
    # Mailman's archives have `ann at example.org (Ann)`.
    name, address = parseaddr(re.sub(r"^(\S+) at (\S+)", r"\1@\2", sender))
    body = _own_words(_body_of(message, omitted), omitted)
    # The subject of an answer is the words of someone else.
    heading = "" if _ANSWER.match(subject) else re.sub(r"^\[[^\]]*\]", "", subject)
    fields = {SPEAKER: name or address or sender, "date": date, "subject": subject}
    return Unit([f"{heading}\n\n{body}"], fields)


def _header(message: Message, name: str) -> str:
    raw = next(
        (str(value) for key, value in message.raw_items() if key.lower() == name.lower()), ""
    )
    text = _decoded(raw.encode("utf-8", "surrogateescape"), message.get_content_charset())
    with suppress(HeaderParseError, LookupError, ValueError):
        text = str(make_header(decode_header(text))) if "=?" in text else text
    return " ".join(text.split())


def _body_of(part: Message, omitted: Counter[str]) -> str:
    """Of the same text in two forms the plain one is read. An attachment or a forward is not."""
    kind, content = part.get_content_type(), part.get_payload()
    if part.get_content_maintype() == "multipart" and isinstance(content, list):
        texts = (_body_of(own, omitted) for own in content if isinstance(own, Message))
        if kind == "multipart/alternative":
            return next(filter(str.strip, texts), "")
        return "\n\n".join(texts)
    if kind not in ("text/plain", "text/html") or part.get_content_disposition() == "attachment":
        omitted["attachment"] += "signature" not in kind
        return ""
    data = part.get_payload(decode=True)
    text = _decoded(data if isinstance(data, bytes) else b"", part.get_content_charset())
    if kind == "text/plain" or not text.strip():
        return text
    page = html.page_of(text)
    for quotation in page.xpath(_QUOTED_IN_HTML):
        quotation.clear(keep_tail=True)
        quotation.text = ">"
    lines = html.text_of(page, Counter()).replace(WRAP, "\n")
    return "\n".join(map(str.strip, lines.split("\n")))


def _decoded(data: bytes, charset: str | None) -> str:
    """Mail that says it is in Latin-1 is mostly in Windows' wider encoding."""
    with suppress(LookupError, ValueError):
        named = "cp1252" if charset in ("iso-8859-1", "latin-1") else charset
        return data.decode(named or "utf-8").replace("\r\n", "\n")
    return (
        TextFile(BytesIO(data), "", AUTO)
        .read_unchecked(len(data))
        .encode(errors="replace")
        .decode()
    )


def _own_words(body: str, omitted: Counter[str]) -> str:
    """An answer may stand above, below or among the lines that it quotes."""
    own, *earlier = _EARLIER.split(body, maxsplit=1)
    if (said := _ATTRIBUTION.search(own)) and not own[said.end() :].lstrip().startswith(">"):
        own, earlier = own[: said.start()], [own]
    own, quotations = _QUOTED.subn("\n", _ATTRIBUTION.sub("", own))
    own, *signature = _SIGNATURE.split(own, maxsplit=1)
    omitted.update({"quoted passage": quotations + len(earlier), "signature": len(signature)})
    return own.replace("\n>From ", "\nFrom ")


def _told(omitted: Counter[str]) -> Iterator[Omitted]:
    return (Omitted(1, name, count) for name, count in omitted.items())


_OF_MAIL = "(?i:Message-ID|Received|MIME-Version|Return-Path|Newsgroups|Content-Type):"
MESSAGE = Format(
    "eml", read_message, (".eml",), f"(?=(?:{_HEADER})*?{_OF_MAIL})(?:{_HEADER})*?(?i:From):"
)
MAILBOX = Format("mbox", read_mailbox, (".mbox", ".mbx"), _FROM_LINE + _HEADER)
