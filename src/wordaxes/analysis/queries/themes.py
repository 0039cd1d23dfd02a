"""Which parts of a query name themes. This can be told before any corpus or model is opened."""

import re
from collections.abc import Callable, Collection, Iterator

THEME = "theme:"
THEME_METHOD = (
    "A theme's count is that of its members, each times the cube of its weight, so a word that "
    "barely belongs adds next to nothing."
)


def alternatives_in(typed: str, own_names: Collection[str], start: int = 0) -> Iterator[slice]:
    """Find the stretches between the bars of a query. A theme's name may have bars of its own."""
    barred = sorted((name for name in own_names if "|" in name), key=len, reverse=True)
    names = "|".join(map(re.escape, barred)) or "(?!)"
    alternative = re.compile(
        rf"\s*(?:(?i:{THEME}\s*(?:{names}))|{names})\s*(?=\||$)|(?:\\.|[^|\\]|\\$)*", re.DOTALL
    )
    while start <= len(typed) and (match := alternative.match(typed, start)):
        yield slice(*match.span())
        start = match.end() + 1


def theme_named_by(alternative: str, own_names: Collection[str]) -> str | None:
    """Give the theme that one alternative names, by `theme:` or by a name that the user gave it."""
    if (typed := alternative.strip()) in own_names:
        return typed
    return typed[len(THEME) :].strip() if typed.lower().startswith(THEME) else None


def with_themes_replaced(
    typed: str, replace: Callable[[str], str], own_names: Collection[str]
) -> str:
    """Give the query with another name for each of its themes."""

    def replaced(alternative: str) -> str:
        theme = theme_named_by(alternative, own_names)
        return alternative if theme is None or (new := replace(theme)) == theme else THEME + new

    return "|".join(replaced(typed[span]) for span in alternatives_in(typed, own_names))
