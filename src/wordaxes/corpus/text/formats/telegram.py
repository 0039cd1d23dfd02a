"""Chats as Telegram exports them, in JSON or HTML. A chat is a work, and each message a unit."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from wordaxes.corpus.text.formats import html
from wordaxes.corpus.text.formats.whatsapp import UNIT
from wordaxes.corpus.text.markup import filled
from wordaxes.corpus.text.records import (
    BrokenRecord,
    Fields,
    Format,
    Omitted,
    Record,
    Records,
    Unit,
    whole_of,
)
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.corpus.units import SPEAKER

_NO_WORDS = ("link", "mention", "email", "phone", "code", "pre", "bot_command", "blockquote")
_HAS_CLASS = "contains(concat(' ', @class, ' '), ' {} ')"


def read_json(file: TextFile, fields: Fields) -> Records:
    text = whole_of(file)
    try:
        export = json.loads(text, strict=False)
        chats = [export] if "messages" in export else export["chats"]["list"]
        works = [(chat, [*_messages_of(chat)]) for chat in chats]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        yield BrokenRecord(
            getattr(error, "lineno", 1), "this export of Telegram is damaged or cut short"
        )
        return
    for number, (chat, messages) in enumerate(works, start=1):
        name = file.path if chat is export else f"{file.path}:chat-{chat.get('id', number)}"
        about = filled({"title": _whole(chat.get("name") or "")})
        yield Record(1, name, [], about, {UNIT: messages.__iter__}, UNIT)


def _messages_of(chat: dict[str, Any]) -> Iterator[Unit | Omitted]:
    """A message that was forwarded is the words of whoever wrote it."""
    notices = 0
    for message in chat["messages"]:
        pieces = text if isinstance(text := message.get("text") or "", list) else [text]
        words = "".join(
            piece if isinstance(piece, str) else piece["text"]
            for piece in pieces
            if isinstance(piece, str) or piece.get("type") not in _NO_WORDS
        )
        if message.get("type") == "service" or not words.strip():
            notices += 1
        else:
            sender = message.get("forwarded_from") or message.get("from") or message.get("from_id")
            fields = {SPEAKER: _whole(sender or ""), "date": _whole(message.get("date", ""))[:10]}
            yield Unit([_whole(words)], fields)
    yield Omitted(1, "notice or attachment in a chat", notices, "notices and attachments in chats")


def _whole(value: object) -> str:
    """JSON can spell half of a character."""
    return str(value).encode(errors="replace").decode()


def read_html(file: TextFile, fields: Fields) -> Records:
    page = html.page_of(whole_of(file))
    title = page.xpath(f"string(.//div[{_HAS_CLASS.format('page_header')}])")
    yield Record(1, file.path, [], filled({"title": title}), {UNIT: partial(_shown_in, page)}, UNIT)


def _shown_in(page: Any) -> Iterator[Unit]:
    """A message names no sender if it follows one of the same."""
    sender = ""
    for body in page.xpath(f".//div[{_HAS_CLASS.format('message')}]/div[@class = 'body']"):
        sender = body.xpath("normalize-space(div[@class = 'from_name']/text())") or sender
        writer = body.xpath("normalize-space(div/div[@class = 'from_name']/text())") or sender
        stamp = body.xpath(f"string(div[{_HAS_CLASS.format('date')}]/@title)")
        date = re.sub(r"(\d\d)\.(\d\d)\.(\d{4}).*", r"\3-\2-\1", stamp)
        for text in body.xpath(".//div[@class = 'text']"):
            yield Unit([html.text_of(text, Counter())], {SPEAKER: writer, "date": date})


_CHAT = r'"type"\s*:\s*"(?:\w+_(?:chat|group|supergroup|channel|messages)|replies)"'
_ALL_CHATS = r'\s*"about"\s*:\s*"[^"]*(?:Telegram|you requested)'
_SORTED = (
    r'.{0,200}?"messages"\s*:\s*\[\s*\{[^{}]{0,2000}?"(?:from|actor)"\s*:.*?"type"\s*:\s*"message"'
)
JSON = Format(
    "telegram",
    read_json,
    start=rf'(?s)\{{(?:.{{0,500}}?{_CHAT}.{{0,200}}?"messages"\s*:|{_ALL_CHATS}|{_SORTED})',
    is_markup=True,
)
HTML = Format(
    "telegram html",
    read_html,
    start=r'(?s)<.{0,2000}?class="page_wrap".{0,2000}?class="history"',
    is_markup=True,
)
