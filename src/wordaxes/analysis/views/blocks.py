"""What a view is made of. The terminal, the server's pages and the mailed file all draw these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, Self

import pandas as pd

from wordaxes.analysis.views.figures import figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Row = Mapping[str, Any]
# A link may lead to this page too, though it is no question.
CODING = "coding"


@dataclass(frozen=True)
class Link:
    """A text that leads to another question. Away from the server, only the text is left."""

    text: str
    question: str
    arguments: Mapping[str, Any]
    # What follows it, such as a member's share.
    after: str = ""
    # The name of the model to ask, if it is another one.
    model: str = ""


@dataclass(frozen=True)
class Quote:
    # Every second piece is marked.
    pieces: Sequence[str]
    source: Link | None = None


Item = str | Link | Quote


@dataclass(frozen=True)
class Column:
    heading: str
    cell: Callable[[Row], Sequence[Item]]
    look: Literal[
        "", "number", "several", "remark", "quotation", "left", "node", "right", "address"
    ] = ""
    # The column of the rows that is drawn as a bar beside the cell.
    bar: str = ""
    # For a list, the column of the rows that says how long it is in full, if that is known.
    length: str = ""

    def shortened(self, row: Row, most: int) -> list[Item]:
        """The first items of a list, and then what is left out. Most lists are themselves only
        the start of longer ones, and then have no number."""
        items = list(self.cell(row))
        left = (int(row[self.length]) if self.length else len(items)) - len(items[:most])
        return [*items[:most], f"+{left:,} more" if self.length else "…"] if left else items


@dataclass(frozen=True)
class Table:
    """Only `first` cuts a table, and the cut table's `omission` then says what is missing."""

    name: str
    title: str
    rows: pd.DataFrame
    columns: Sequence[Column]
    # How many rows there are in all. The answer may have spared itself those past its `top`.
    total: int
    note: str = ""
    # A sentence on where its links lead.
    hint: str = ""
    # What the rows become in a spreadsheet.
    download: Callable[[pd.DataFrame], pd.DataFrame] = lambda rows: rows
    # Whether it is short, and makes sense only with all of its rows.
    is_whole: bool = False
    # If each axis has several rows, how many. `total` and `top` then count axes.
    rows_per_axis: int = 0
    # A column that adds up to a figure of the answer, and that figure.
    sums_to: tuple[str, float] | None = None
    # One that is about this table alone, and stands above it.
    plot: "Plot | None" = None

    @property
    def size(self) -> int:
        return len(self.rows) // (self.rows_per_axis or 1)

    def first(self, top: int | None) -> Self:
        if top is None or self.is_whole:
            return self
        return replace(self, rows=self.rows.iloc[: top * (self.rows_per_axis or 1)])

    @property
    def omission(self) -> str:
        if self.size == self.total:
            return ""
        text = f"The first {self.size:,} of {self.total:,}{' axes' if self.rows_per_axis else ''}."
        if self.sums_to:
            column, whole = self.sums_to
            rest = figure(float(whole - self.rows[column].sum()), column)
            text += f" The other {self.total - self.size:,} add {rest}."
        return text


@dataclass(frozen=True, eq=False)
class Plot:
    caption: str
    draw: Callable[[], "Figure"]


@dataclass(frozen=True)
class View:
    title: str
    # Paragraphs, to stand under the title.
    lines: Sequence[Sequence[Item]] = ()
    tables: Sequence[Table] = ()
    plot: Plot | None = None
    # The entry that it is about, if it is about one.
    word: str | None = None
    # A document's sentences by their places, and the place of the one that was asked for.
    text: Mapping[str, str] = field(default_factory=dict)
    marked: str | None = None
    # By the place of its first sentence, what stands above each turn: its speaker, say.
    headings: Mapping[str, str] = field(default_factory=dict)
    # Links to the stretches of that text before and after.
    turns: Sequence[Link] = ()
    # What it comes to, in a plain sentence or two. A page leads with it.
    answer: str = ""
    # What this answer adds to its question's method, such as the clusters that were chosen.
    method: str = ""

    @property
    def plots(self) -> dict[str, Plot]:
        """Its own under an empty name, and those of its tables under theirs."""
        plots = {"": self.plot} | {table.name: table.plot for table in self.tables}
        return {name: plot for name, plot in plots.items() if plot}
