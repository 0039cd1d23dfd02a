"""How a number is shown, by the name of its column. Commands and pages both ask here."""

import math
from collections.abc import Mapping

from wordaxes.errors import counted

USUAL_DECIMALS = 2
DECIMALS = {
    **dict.fromkeys(["similarity", "contribution", "score", "association", "effect", "weight"], 3),
    **dict.fromkeys(["per_million", "per_million_low", "per_million_high"], 0),
    "keyness": 1,
}
LEAST_CHANCE = 0.0001


def figure(number: float, column: str = "value") -> str:
    """A whole number stays whole, and NaN is left empty."""
    if isinstance(number, int):
        return f"{number:,}"
    if math.isnan(number):
        return ""
    if column in ("p", "q"):
        return f"<{LEAST_CHANCE}" if number < LEAST_CHANCE else f"{number:.4f}"
    if column in ("share_a", "share_b"):
        return f"{number:.1%}"
    if column in ("share", "change"):
        return f"{number:{'+' if column == 'change' else ''}.0%}"
    if column.startswith("per_million") and 0 < number < 9.995:
        return f"{number:.2f}"
    # A sum of weights may end in exactly 5, and should not round by the order of its terms.
    return f"{round(number, 9):,.{DECIMALS.get(column, USUAL_DECIMALS)}f}"


def percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.005 else f"{share:.0%}"


def between(low: float, high: float, column: str = "value") -> str:
    return "" if math.isnan(low) else f"[{figure(low, column)}, {figure(high, column)}]"


def account(own: float, overlaps: Mapping[str, float]) -> str:
    """A value as what its sentences give, less what the overlapping themes take."""
    text, taken = f"Its sentences give {figure(own)}.", sum(overlaps.values())
    if not overlaps:
        return text
    themes, left = counted(len(overlaps), "related theme"), figure(abs(own - taken))
    return f"{text} Overlap with {themes} takes off {figure(taken)}, which leaves {left}."
