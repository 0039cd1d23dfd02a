"""How the groups of a query's uses are shown."""

from wordaxes.analysis.senses.marks import CENTRAL
from wordaxes.analysis.views.blocks import Column, Item, Row
from wordaxes.analysis.views.columns import quotation_in


def group_columns() -> dict[str, object]:
    """Lay out the columns of `described`, but for the count."""
    return {
        "median": Column("Dates", _dates, "remark"),
        "words": "Words nearby",
        "example": Column("Central lines", _central_lines, "quotation"),
    }


def _dates(row: Row) -> list[Item]:
    if not isinstance(row["median"], str):
        return []
    dates = [row[name] for name in ("first", "median", "last")]
    first, median, last = dates if dates[0][:4] == dates[2][:4] else (day[:4] for day in dates)
    return [first if first == last else f"{first} to {last}, half by {median}"]


def _central_lines(row: Row) -> list[Item]:
    return [quote for end in CENTRAL for quote in quotation_in(row, f"example{end}", end)]
