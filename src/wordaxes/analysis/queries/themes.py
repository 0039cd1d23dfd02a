"""Whether a query names a theme. This is told before any corpus or model is opened."""

from collections.abc import Iterable

THEME = "theme:"
THEME_METHOD = (
    "A theme's count is that of its members, each times the cube of its weight, so a word that "
    "barely belongs adds next to nothing."
)


def may_name_theme(typed: Iterable[str], own_names: Iterable[str]) -> bool:
    """Whether any of these queries needs a model, if that has themes with these `own_names`."""
    alternatives = {part.strip() for text in typed for part in text.split("|")}
    is_own = not alternatives.isdisjoint(own_names)
    return is_own or any(part.lower().startswith(THEME) for part in alternatives)
