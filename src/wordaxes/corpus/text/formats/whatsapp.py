"""A chat as WhatsApp exports it, from Android or an iPhone. Each message is a unit."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from itertools import pairwise

from wordaxes.corpus.text.records import Fields, Format, Omitted, Record, Records, Unit, whole_of
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.corpus.units import SPEAKER

UNIT = "message"
_UNSEEN = "\u200e\u200f"
_DAY = r"(?:\d{1,4}[-/.] ?){2}\d{1,4}\.?"
_NOON = r"(?:[^\W\d]{1,12}\.?(?:[^\S\n]?[mM]\.)?)"
_CLOCK = rf"(?:{_NOON}[^\S\n]?)?\d\d?[:.]\d\d(?:[:.]\d\d)?(?:[^\S\n]?{_NOON})?"
_STAMP = rf"({_DAY}),? {_CLOCK}"
_OPENING = rf"[{_UNSEEN}]?(?:\[{_STAMP}\] |{_STAMP}(?: [-–] |: ))"
_SENT = re.compile(r"[\u200e\u202a~\s]*([^:\n]{1,60}?)\u202c?:(?: |$)(.*)", re.DOTALL)
# What WhatsApp itself writes. An iPhone puts an unseen mark before all of that, in any language.
_NOT_WRITTEN = re.compile(
    rf"[{_UNSEEN}].*|^\S+\.\w{{3,4}} \([^()\n]*\)$|<[^<>\n]{{1,60}}>[^\S\n]*$"
    r"|^(?:null|This message was deleted|You deleted this message|Missed (?:voice|video) call"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Se eliminó este mensaje"
    r"|Eliminaste este mensaje|Ce message a été supprimé|Mensagem apagada|Dit bericht is verwijderd"
    r"|Questo messaggio è stato eliminato|Messages and calls are end-to-end encrypted.*)\.?$"
    r"|@\u2068[^\u2069\n]*\u2069|@\d{6,}",
    re.MULTILINE,
)


def read_whatsapp(file: TextFile, fields: Fields) -> Records:
    units = {UNIT: partial(_messages_in, whole_of(file))}
    yield Record(1, file.path, [], units=units, usual=UNIT)


def _messages_in(text: str) -> Iterator[Unit | Omitted]:
    _, *pieces = re.split(f"(?m)^{_OPENING}", text.replace("\xa0", " "))
    days = [of_iphone or other for of_iphone, other in zip(pieces[::3], pieces[1::3], strict=True)]
    dates, notices = _dates_of(list(dict.fromkeys(days))), 0
    for day, message in zip(days, pieces[2::3], strict=True):
        sent = _SENT.fullmatch(message.rstrip())
        if sent and (words := _NOT_WRITTEN.sub("", sent[2])).strip():
            yield Unit([words], {SPEAKER: sent[1], "date": dates[day]})
        else:
            notices += 1
    yield Omitted(1, "notice or attachment in a chat", notices, "notices and attachments in chats")


def _dates_of(days: Sequence[str]) -> dict[str, str]:
    """Take the order of day, month and year under which all are dates, and follow one another.

    If two orders do, the dates stay in doubt, and whoever reads them asks the user.
    """
    numbers = [list(map(int, re.findall(r"\d+", day))) for day in days]
    is_year_first = any(first > 31 for first, *_ in numbers)
    orders = [(0, 1, 2)] if is_year_first else [(2, 1, 0), (2, 0, 1)]
    readings = [own for order in orders if (own := _as_dates(numbers, order))]
    steps_back = [sum(a > b for a, b in pairwise(reading)) for reading in readings]
    fitting = [
        own for own, back in zip(readings, steps_back, strict=True) if back == min(steps_back)
    ]
    if not fitting:
        return {day: day for day in days}
    if fitting[0] == fitting[-1] or "." in days[0]:
        return {day: own.isoformat() for day, own in zip(days, fitting[0], strict=True)}
    return {
        day: f"{own.day}/{own.month}/{own.year}" for day, own in zip(days, fitting[0], strict=True)
    }


def _as_dates(numbers: Sequence[Sequence[int]], order: Sequence[int]) -> list[date]:
    """`order` has the places of the year, the month and the day. It is empty if one is no date."""
    try:
        parts = ([own[place] for place in order] for own in numbers)
        return [date(year if year > 99 else 2000 + year, month, day) for year, month, day in parts]
    except ValueError:
        return []


# Notices may come first. A program's log has such times too, but no names after them.
_FIRST_MESSAGE = rf"{_OPENING}(?!INFO|DEBUG|ERROR|WARN)[^:\n]{{1,60}}: "
_START = rf"(?:[^\n]*\n){{0,3}}?(?:{_OPENING}[^\n]*\n){{0,20}}?{_FIRST_MESSAGE}"
FORMAT = Format("whatsapp", read_whatsapp, start=_START.replace(" ", "[ \xa0]"))
