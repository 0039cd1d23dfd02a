"""Fields from the names of files and folders."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Sequence
from unicodedata import normalize

from wordaxes.errors import InputError, excerpt

_FIELD = re.compile(r"\{(\w+)\}")
_SHAPES = {"year": r"\d{4}", "day": r"\d\d?", "date": r"\d+(?:[-_.]\d+){0,2}"}
_DATED = re.compile(
    r"(?<!\d)(1[5-9]\d\d|20\d\d)"
    r"(?:([-_./]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])|[-_./](0[1-9]|1[0-2])(?![-_.]\d))?(?!\d)"
)
# Among numbered files some look dated, so the names count only if nearly all do.
LEAST_DATED = 0.8


def fields_in_names(paths: Collection[str], patterns: Sequence[str]) -> dict[str, dict[str, str]]:
    """The fields of each path, by the first of the patterns that fits it."""
    compiled = list(map(_compile, patterns))
    # A Mac stores an accent apart from its letter.
    searches = {path: [p.search(normalize("NFC", path)) for p in compiled] for path in paths}
    fits = {path: next(filter(None, matches), None) for path, matches in searches.items()}
    return {path: {k: v for k, v in m.groupdict().items() if v} for path, m in fits.items() if m}


def dates_in_names(paths: Collection[str]) -> dict[str, str]:
    """The date of each path, if the part that tells it from the others holds just one."""
    by_path = {}
    for path, matches in _dated(paths).items():
        dates = {"-".join(filter(None, (m[1], *m.groups()[2:]))) for m in matches}
        by_path[path] = max(sorted(dates), key=len)
    is_dated = len(by_path) >= LEAST_DATED * len(paths) and len(set(by_path.values())) > 1
    return by_path if is_dated else {}


def date_pattern(paths: Collection[str]) -> tuple[str, int]:
    """The pattern that would take the year or the date from most paths, and from how many."""
    patterns: Counter[str] = Counter()
    for match, *_ in _dated(paths).values():
        is_whole = len(match[0]) > 4 and "/" not in match[0]
        before = match.string[: match.start()].rpartition("/")[2]
        after, *below = match.string[match.end() if is_whole else match.end(1) :].split("/")
        name = "{date}" if is_whole else "{year}"
        name = (before and f"*{before[-1]}") + name + (after and f"{after[0]}*")
        patterns[name + "/*" * len(below)] += 1
    return next(iter(patterns.most_common(1)), ("", 0))


def _dated(paths: Collection[str]) -> dict[str, list[re.Match[str]]]:
    if len(paths) < 2:
        return {}
    shared = len(posixpath.commonpath([path.lstrip("/") for path in paths]))
    by_path = {path: list(_DATED.finditer(path.lstrip("/"), shared)) for path in paths}
    return {path: dates for path, dates in by_path.items() if len({m[1] for m in dates}) == 1}


def _compile(pattern: str) -> re.Pattern[str]:
    """It is matched against the end of a path, and may leave out the suffixes."""
    expression = pattern = normalize("NFC", pattern)
    if "(?P<" not in pattern:
        pieces = _FIELD.split(pattern.removeprefix("./"))
        pieces[::2] = (re.escape(text).replace(r"\*", "[^/]*") for text in pieces[::2])
        pieces[1::2] = (f"(?P<{n}>{_SHAPES.get(n.lower(), '[^/]+?')})" for n in pieces[1::2])
        expression = rf"(?:^|/){''.join(pieces)}(?:\.[a-z]\w{{0,5}}){{0,2}}$"
    try:
        compiled = re.compile(expression, re.IGNORECASE)
        problem = "" if compiled.groupindex else "names no field"
    except re.error as error:
        problem = f"can't be read ({error.msg})"
    if problem:
        raise InputError(
            f"The pattern {excerpt(pattern)} {problem}.\n"
            'Put each field in braces once, as in "{year}-{speaker}.txt" or "{genre}/*".'
        )
    return compiled
