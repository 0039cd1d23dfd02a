"""The plots of answers, drawn for print. matplotlib loads slowly, so only drawing imports it."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.significance import LEVEL
from wordaxes.analysis.views.about import document_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# The text width of most journals, in inches.
WIDTH, MOST_NAMED = 6.8, 12
BLUE, GREY = "#0b62a4", "#444444"
# After Okabe and Ito, so that colour-blind readers can tell them apart. Markers do that in print.
COLOURS = [BLUE, "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"]
MARKERS, MOST_BARS = "os^Dv<>p", 15


def new_figure(height: float, layout: Any = "constrained") -> Figure:
    from matplotlib.figure import Figure

    return Figure((WIDTH, height), layout=layout)


def either_way(left: str, right: str) -> str:
    """A browser would run plain spaces together."""
    return f"← {left}\u2003\u2003{right} →"


def over_periods(
    title: str, frequency: pd.DataFrame, values: pd.DataFrame, labels: Mapping[str, str]
) -> Figure:
    """A panel for a word's `frequency` by period, and one for its `values` on each axis."""
    names = values["axis"].unique()
    across = 2 if len(names) == 3 else min(len(names) + 1, 3)
    down = math.ceil((len(names) + 1) / across)
    figure = new_figure(0.6 + 1.75 * down)
    first, *others = (figure.add_subplot(down, across, at + 1) for at in range(len(names) + 1))
    _draw(first, frequency, ["per_million", "per_million_low", "per_million_high"], GREY)
    first.set(title="Frequency", ylabel="Per million tokens")
    for place, (axes, name) in enumerate(zip(others, names, strict=True), start=1):
        _draw(axes, values[values["axis"] == name], ["value", "low", "high"], BLUE)
        axes.set_title(textwrap.fill(labels[name], 96 // across))
        axes.set_ylabel("Value" if place == 1 or not place % across else "")
    highest = max((axes.get_ylim()[1] for axes in others), default=1)
    for axes in [first, *others]:
        axes.title.set_fontsize(8.5)
        axes.set_ylim(0, None if axes is first else highest)
    figure.suptitle(textwrap.fill(title, 80), fontsize=10, weight="bold")
    if frequency["per_million_low"].notna().any():
        figure.supxlabel(
            "With 95% intervals, which allow for differences among the documents",
            size=7,
            color=GREY,
        )
    return figure


def _draw(axes: Axes, table: pd.DataFrame, columns: list[str], colour: str) -> None:
    """`columns` are those of the figure and of the two ends of its interval."""
    periods, (value, low, high) = table["period"], table[columns].to_numpy(np.float64).T
    dates = pd.to_datetime(periods.astype(str), format="ISO8601", errors="coerce")
    is_number, is_dated = periods.dtype.kind in "if", not dates.hasnans
    x = periods.to_numpy() if is_number else np.arange(len(periods))
    if "span" in table:
        x = np.array([np.mean([*map(int, span.split("–"))]) for span in table["span"]])
    elif is_dated and not is_number:
        x = (dates - dates.min()).dt.days.to_numpy()
    # Quarters are in order, but are no dates.
    is_ordered = is_number or is_dated or periods.astype(str).str.fullmatch(r"\d{4}-Q\d").all()
    if is_ordered:
        axes.fill_between(x, low, high, color=colour, alpha=0.15, linewidth=0)
    if not is_ordered or len(x) <= MOST_NAMED:
        axes.vlines(x, low, high, color=colour, alpha=0.4, linewidth=0.8)
    size = 3 if len(x) < 30 else 1.5
    axes.plot(x, value, "o-" if is_ordered else "o", color=colour, ms=size, lw=1.1, clip_on=False)
    if is_number and len(x) > MOST_NAMED:
        axes.locator_params("x", nbins=4, integer=True, steps=[1, 2, 5, 10])
        axes.ticklabel_format(axis="x", useOffset=False)
    else:
        step = math.ceil(len(x) / (4 if is_ordered else 2 * MOST_NAMED))
        slant: Any = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
        slant = {} if is_number and "span" not in table else slant
        names = [str(name)[:20] for name in table.get("span", periods)]
        axes.set_xticks(x[::step], names[::step], size=7, **slant)
    axes.grid(axis="y", alpha=0.2, linewidth=0.5)


def ranked(title: str, rows: pd.DataFrame, labels: Mapping[str, str]) -> Figure:
    """A bar and an interval for each of a `Ranking`'s words, with the first axis of each side."""
    figure = new_figure(1.1 + 0.2 * len(rows))
    axes, places = figure.add_subplot(), np.arange(len(rows))
    axes.hlines(places, rows["low"], rows["high"], color="black", linewidth=0.7, zorder=3)
    colours = [COLOURS[5] if q < LEVEL else "white" for q in rows["q"]]
    axes.barh(places, rows["effect"], 0.6, color=colours, edgecolor=BLUE, linewidth=0.8)
    axes.set_yticks(places, rows["word"])
    axes.set(
        ylim=(len(rows) - 0.4, -0.6),
        xlabel=f"Change of meaning, with its 95% interval\n(filled where q < {LEVEL})",
    )
    axes.locator_params("x", nbins=4)
    sides = ([labels[own[0]] if own else "" for own in rows[key]] for key in ("axes_a", "axes_b"))
    right = axes.secondary_yaxis("right")
    right.set_yticks(places, [f"{a}  →  {b}" for a, b in zip(*sides, strict=True)], size=7)
    right.tick_params(length=0)
    right.spines["right"].set_visible(False)
    figure.suptitle(textwrap.fill(title, 85), fontsize=9.5, weight="bold")
    return figure


def stacked(title: str, rows: pd.DataFrame, names: Mapping[Any, str]) -> Figure:
    """The senses' shares in each group, stacked, and below that each one's own, with intervals."""
    sizes = rows.groupby("group", sort=False)["count"].sum().round().astype(int)
    places = np.arange(len(sizes))
    figure = new_figure(5.2)
    above, below = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    bottom = np.zeros(len(sizes))
    for number, (sense, own) in enumerate(rows.groupby("sense", sort=False)):
        colour, marker = COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)]
        look: dict[str, Any] = {"color": colour, "label": f" {names[sense][:60]}"}
        look["hatch"] = "///" if number >= len(COLOURS) else None
        heights = 100 * own["share"].fillna(0).to_numpy()
        above.bar(places, heights, 0.85, bottom=bottom, edgecolor="white", linewidth=0.3, **look)
        bottom += heights
        beside = places + 0.5 * ((number + 0.5) / len(names) - 0.5)
        below.vlines(beside, 100 * own["low"], 100 * own["high"], colour, lw=0.9, alpha=0.6)
        below.plot(beside, 100 * own["share"], marker, color=colour, ms=3, clip_on=False)
    if len(places) <= 3 * MOST_NAMED:
        for place, size in zip(places, sizes, strict=True):
            above.text(place, 101, f"{size:,}", ha="center", va="bottom", size=6, color=GREY)
        above.set_title(
            "The number of occurrences stands above each bar.", size=7, color=GREY, pad=11
        )
    step = math.ceil(len(places) / (2 * MOST_NAMED))
    labels = [str(name)[:20] for name in rows.get("span", rows["group"]).unique()][::step]
    below.set_xticks(
        places[::step], labels, size=7, rotation=45, ha="right", rotation_mode="anchor"
    )
    above.set(ylim=(0, 100), ylabel="Share of the word, %")
    below.set(ylim=(0, 100), ylabel="With 95% intervals")
    below.grid(axis="y", alpha=0.2, linewidth=0.5)
    figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=8)
    figure.suptitle(textwrap.fill(title, 80), fontsize=10, weight="bold")
    return figure


def occurrences(title: str, rows: pd.DataFrame) -> Figure:
    """A bar for the `count` of each `group`."""
    figure = new_figure(2.8)
    axes, labels = (
        figure.add_subplot(),
        [str(name)[:20] for name in rows.get("span", rows["group"])],
    )
    axes.bar(range(len(rows)), rows["count"], 0.85, color=BLUE)
    step = math.ceil(len(rows) / (2 * MOST_NAMED))
    slant: Any = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(0, len(rows), step), labels[::step], size=7, **slant)
    axes.set_ylabel("Occurrences")
    axes.set_title("No second sense stands out, so there are no shares.", size=7, color=GREY)
    figure.suptitle(textwrap.fill(title, 80), fontsize=10, weight="bold")
    return figure


def rates(title: str, rows: pd.DataFrame, is_ordered: bool) -> Figure:
    """Each query's rate in each group, with its interval: a line through time, or else points."""
    groups, queries = rows["group"].unique(), rows["query"].unique()
    height = 3.4 if is_ordered else min(1.3 + len(groups) * (0.12 + 0.09 * len(queries)), 20)
    figure = new_figure(height)
    axes = figure.add_subplot()
    for number, query in enumerate(queries):
        own, colour = rows[rows["query"] == query], COLOURS[number]
        label = f" {query[:50]}{'…' if len(query) > 50 else ''}"
        if is_ordered:
            _draw(
                axes,
                own.rename(columns={"group": "period"}),
                ["per_million", "low", "high"],
                colour,
            )
            axes.lines[-1].set(marker=MARKERS[number], label=label)
            continue
        places = pd.Index(groups).get_indexer(own["group"]) + 0.7 * (
            (number + 0.5) / len(queries) - 0.5
        )
        axes.hlines(places, own["low"], own["high"], color=colour, alpha=0.6, linewidth=1)
        axes.plot(
            own["per_million"],
            places,
            MARKERS[number],
            color=colour,
            ms=4,
            label=label,
            clip_on=False,
        )
    if is_ordered:
        axes.set(ylim=(0, None), ylabel="Per million tokens")
    else:
        axes.set_yticks(
            range(len(groups)), [document_name(str(group))[-40:] for group in groups], size=8
        )
        axes.set(
            ylim=(max(len(groups), 1) - 0.5, -0.5), xlim=(0, None), xlabel="Per million tokens"
        )
        axes.grid(axis="x", alpha=0.2, linewidth=0.5)
    if rows["low"].hasnans:
        axes.set_title("A point with no interval rests on under three texts or voices.", size=7)
    if len(queries):
        figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=8)
    figure.suptitle(textwrap.fill(f"{title}, with 95% intervals", 80), fontsize=10, weight="bold")
    return figure


def key_words(
    title: str,
    of_a: pd.DataFrame,
    of_b: pd.DataFrame,
    sides: tuple[str, str],
    top: int | None,
    labels: Mapping[str, str],
) -> Figure:
    """A bar for the log ratio of each side's first words or themes."""
    most = min(top or MOST_BARS, MOST_BARS)
    rows = pd.concat([of_a[:most], of_b[:most]]).sort_values("log_ratio", ascending=False)
    figure = new_figure(1.2 + 0.17 * len(rows))
    axes, places = figure.add_subplot(), np.arange(len(rows))
    edges = np.where(rows["log_ratio"] >= 0, COLOURS[0], COLOURS[1])
    fills = np.where(rows["q"] < LEVEL, edges, "white")
    axes.barh(
        places, rows["log_ratio"], 0.65, color=list(fills), edgecolor=list(edges), linewidth=0.8
    )
    axes.set_yticks(places, rows["word"] if "word" in rows else rows["axis"].map(labels), size=8)
    axes.axvline(0, color=GREY, linewidth=0.6)
    directions = either_way(f"more {sides[1]}", f"more {sides[0]}")
    axes.set(
        ylim=(len(rows) - 0.4, -0.6), xlabel=f"{directions}\nLog ratio (filled where q < {LEVEL})"
    )
    figure.suptitle(textwrap.fill(title, 85), fontsize=9.5, weight="bold")
    return figure
