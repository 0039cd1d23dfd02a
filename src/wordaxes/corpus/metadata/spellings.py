"""The ways to spell one date. Each function gives `1995`, `1995-03`, `1995-03-01` or None."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from dateutil.parser import parse

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:(?!\.0$)[-/._](\d\d?)(?:[-/._](\d\d?))?)?(?:\.0|[T ]\d\d?:.*)?"
)
_PACKED = re.compile(r"(\d{4})(\d\d)(\d\d)(?:T?\d{6}Z?|T\d{4}Z?|\.0)?")
_PACKED_WITH_TIME = re.compile(r"(1[5-9]\d\d|20\d\d)(\d\d)(\d\d)(?:[01]\d|2[0-3])(?:[0-5]\d)?")
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)")
_COMMON_ERA = re.compile(r"(?i)A\.? ?D\.? ?(\d{1,4})|(\d{1,4}) ?(?:A\.? ?D|C\.? ?E|n\. ?Chr)\.?")
BEFORE_COMMON_ERA = r"(?:B\.? ?C\.?(?: ?E\.?)?|v\.? ?Chr\.?|av\.? ?J\.?-?C\.?|a\. ?C\.)"
_OTHER_ERA = re.compile(rf"(?i)^[-−]\d{{1,4}}(\D|$)|(?<![a-z])({BEFORE_COMMON_ERA}|A\.?H\.?)(?!\w)")
# Each month in English, and then in the other languages of the docs' table of lemmas.
_MONTH_NAMES = """
    January januar jänner janvier janv enero januari gennaio janeiro stycznia января
    February februar février févr febrero februari febbraio fevereiro lutego февраля
    March märz mär mrz mars marzo maart março marca марта
    April avril avr abril aprile kwietnia апреля
    May mai mayo mei maggio maio maja мая
    June juni juin junio giugno junho czerwca июня
    July juli juillet juil julio luglio julho lipca июля
    August août agosto augustus sierpnia августа
    September septembre septiembre settembre setembro września сентября
    October oktober okt octobre octubre ottobre outubro października октября
    November novembre noviembre novembro listopada ноября
    December dezember dez décembre déc diciembre dicembre dezembro desember grudnia декабря
"""
_IN_ENGLISH = {name: line.split()[0] for line in _MONTH_NAMES.splitlines() for name in line.split()}
_IN_ENGLISH |= dict.fromkeys(["de", "er", "den", "le", "r", "г"], "")
_WEEKDAY = re.compile(r"^[^\W\d][\w-]+(, | (?=(?:le |den )?\d\d?\D+\d{4}))")
# A part that a date lacks is filled in differently from these two, even if it names a weekday.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 15)
# The most years between the ends of a range, if its start is to date a document.
WIDEST_RANGE = 10


def plain(text: str) -> str | None:
    """A spelling that can be read in one way only."""
    if match := _YEAR_FIRST.fullmatch(text) or _PACKED.fullmatch(text):
        return iso(match[1], *(int(part) for part in match.groups()[1:] if part))
    if re.fullmatch(r"\d{3}(\.0)?", text):
        return iso(text[:3])
    if match := _COMMON_ERA.fullmatch(text):
        return iso(match[1] or match[2])
    # dateutil would guess a century, and the order of bare numbers.
    if len(text) < 80 and _YEAR.search(text) and re.search(r"[^\W\d]{3}|^\d\d?[-/.]\d{4}$", text):
        text = re.sub(r"[^\W\d]+", lambda word: _IN_ENGLISH.get(word[0].lower(), word[0]), text)
        # A first word that dateutil doesn't know may be a weekday, or a letter's place.
        return _in_words(text) or _in_words(_WEEKDAY.sub("", text), least_known=2)
    return None


def _in_words(text: str, least_known: int = 1) -> str | None:
    with suppress(ValueError, OverflowError):
        a, b = (parse(text, default=day, ignoretz=True).timetuple()[:3] for day in _DEFAULTS)
        known = 3 if a[1:] == b[1:] else 2 if a[1] == b[1] else 1
        if str(a[0]) in text and a[0] == b[0] and known >= least_known:
            return iso(str(a[0]), *a[1:known])
    return None


def by_format(text: str, format: str) -> str | None:
    """`strptime`'s codes, with `19%y` for a year of that century, and `%s` for a Unix time."""
    if format == "%s":
        return unix_time(text) if re.fullmatch(r"\d{9,13}", text) else None
    century = re.search(r"(\d\d)%y", format)
    known = 3 if re.search("%[dj]", format) else 2 if re.search("%[mbB]", format) else 1
    for codes in [format, format.replace(century[0], "%y")] if century else [format]:
        with suppress(ValueError, re.error):
            year, *rest = datetime.strptime(text, codes).timetuple()[:known]
            if century:
                year = 100 * int(century[1]) + year % 100
            elif "%y" in format and year > datetime.now(UTC).year:
                year -= 100
            return iso(str(year), *rest)
    return None


def packed(digits: str) -> str | None:
    """A day with its hour, and perhaps its minute."""
    match = _PACKED_WITH_TIME.fullmatch(digits)
    return iso(match[1], int(match[2]), int(match[3])) if match else None


def unix_time(digits: str) -> str | None:
    """Seconds or milliseconds. A number that would lie in the future is something else."""
    time = datetime.fromtimestamp(int(digits[:-3] if len(digits) > 11 else digits), UTC)
    return time.date().isoformat() if time.year <= datetime.now(UTC).year else None


def lone_year(text: str) -> str | None:
    """The one year that a text names, unless it stands for a decade."""
    years = set(_YEAR.findall(text))
    return years.pop() if len(years) == 1 and not re.search(r"\d{4}'?s", text) else None


def start_of_range(text: str) -> str | None:
    """The first of the two years that a text names, if they are close."""
    years = sorted(set(_YEAR.findall(text)))
    return years[0] if len(years) == 2 and int(years[1]) - int(years[0]) <= WIDEST_RANGE else None


def is_of_other_era(text: str) -> bool:
    return bool(_OTHER_ERA.search(text))


def iso(year: str, *rest: int) -> str | None:
    with suppress(ValueError):
        month, day, *_ = (*rest, 1, 1)
        return datetime(int(year), month, day).date().isoformat()[: 4 + 3 * len(rest)]
    return None
