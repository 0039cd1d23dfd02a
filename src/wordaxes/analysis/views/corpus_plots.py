"""Plots of a whole corpus: its documents over time, and the courses of its themes."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordaxes.analysis.views.plots import BLUE, COLOURS, either_way, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

ACROSS = 3


def documents_over_time(periods: pd.DataFrame) -> Figure:
    """Each row has a `period`'s label, its `time`, and its `documents` and `tokens`."""
    figure = new_figure(2.1)
    width = 0.85 * np.diff(periods["time"]).min()
    for axes, column in zip(figure.subplots(1, 2), ["documents", "tokens"], strict=True):
        axes.bar(periods["time"], periods[column], width, color=BLUE)
        axes.set_title(column.capitalize(), size=8.5)
        axes.locator_params("y", nbins=4, integer=True)
        axes.yaxis.set_major_formatter("{x:,.0f}")
        _name_periods(axes, periods, 5)
    return figure


def courses(periods: pd.DataFrame, rates: Mapping[str, np.ndarray]) -> Figure:
    """A panel for each theme, by its label, with its rate in each of the `periods`."""
    down = math.ceil(len(rates) / ACROSS)
    figure = new_figure(0.2 + 1.45 * down)
    for place, (label, own) in enumerate(rates.items()):
        axes = figure.add_subplot(down, min(ACROSS, len(rates)), place + 1)
        axes.plot(periods["time"], own, "o-", color=BLUE, ms=1.8, lw=1.1, clip_on=False)
        axes.set_title(textwrap.fill(label, 32, max_lines=2), size=8)
        axes.set(ylim=(0, None), ylabel="" if place % ACROSS else "Per million")
        axes.locator_params("y", nbins=4)
        _name_periods(axes, periods, 3)
    return figure


def turning(
    title: str,
    course: pd.DataFrame,
    times: Sequence[float],
    levels: Sequence[float] | None,
    unit: str,
) -> Figure:
    """A point for each period's `level`, as large as its `size`, and any step between two `levels`.

    The `times` are the first, the step's earliest, its date, its latest, and the last.
    """
    figure = new_figure(3.2)
    axes, areas = figure.add_subplot(), 6 + 50 * course["size"] / course["size"].max()
    axes.scatter(course["time"], course["level"], areas, BLUE, clip_on=False, label="Each period")
    if levels:
        first, earliest, date, latest, last = times
        axes.plot(
            [first, date, date, last], np.repeat(levels, 2), color=COLOURS[1], label="The step"
        )
        interval = "95% interval of its date"
        axes.axvspan(earliest, latest, color=COLOURS[1], alpha=0.15, linewidth=0, label=interval)
    axes.set(ylim=(0, 100 if unit.endswith("%") else None), ylabel=unit)
    axes.ticklabel_format(axis="x", useOffset=False)
    axes.grid(axis="y", alpha=0.2, linewidth=0.5)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=8)
    figure.suptitle(textwrap.fill(title, 80), fontsize=10, weight="bold")
    return figure


def two_sided(
    title: str, sizes: Mapping[str, float], sides: tuple[str, str], measure: str
) -> Figure:
    """A bar for each label, to the left if its size is negative. Both sides count up from 0."""
    figure = new_figure(1.1 + 0.2 * len(sizes))
    axes, places = figure.add_subplot(), np.arange(len(sizes))
    colours = [COLOURS[1] if size > 0 else BLUE for size in sizes.values()]
    axes.barh(places, list(sizes.values()), 0.65, color=colours)
    axes.set_yticks(places, [label[:50] for label in sizes], size=8)
    axes.axvline(0, color="black", linewidth=0.6)
    axes.set(ylim=(len(sizes) - 0.4, -0.6), xlabel=f"{either_way(*sides)}\n{measure}")
    axes.xaxis.set_major_formatter(lambda size, _: f"{abs(round(size, 9)):g}")
    figure.suptitle(textwrap.fill(title, 85), fontsize=9.5, weight="bold")
    return figure


def _name_periods(axes: Axes, periods: pd.DataFrame, most: int) -> None:
    """Periods that have no documents leave gaps, so the ticks are spaced by time."""
    times = periods["time"].to_numpy()
    wanted = np.linspace(times[0], times[-1], most)
    nearest = np.abs(times[:, None] - wanted).argmin(axis=0)
    is_near = np.abs(times[nearest] - wanted) <= np.ptp(times) / most / 3
    named = periods.iloc[np.unique(nearest[is_near])]
    axes.set_xticks(named["time"], [label.partition("–")[0] for label in named["period"]], size=7)
