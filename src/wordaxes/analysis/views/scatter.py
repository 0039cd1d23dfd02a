"""Words as points, each with a label that covers no other label and no point."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from wordaxes.analysis.views.plots import BLUE, GREY, new_figure
from wordaxes.arrays import Floats

if TYPE_CHECKING:
    from matplotlib.figure import Figure

RED = "#b3301b"
# In points. A reader's font may be a little wider than the one that is measured.
SIZE, LINE, GAP, DOT, STEP, WIDER = 7.5, 9.0, 3.0, 2.5, 3.0, 1.05


def scatter(words: Sequence[str], values: Floats, across: str, up: str) -> Figure:
    """The first word is the one that the others are neighbours of."""
    figure = new_figure(4.6, layout=None)
    axes = figure.add_axes((0.08, 0.11, 0.9, 0.87))
    axes.scatter(values[:, 0], values[:, 1], 14, [RED] + [BLUE] * (len(words) - 1), zorder=3)
    right, top = np.maximum(values.max(axis=0), 0.1)
    axes.set(xlabel=across, ylabel=up, xlim=(-right / 30, right * 1.15))
    axes.set(ylim=(-top / 25, top * 1.08))
    axes.grid(alpha=0.2, linewidth=0.5)
    scale = 72 / figure.dpi
    points, frame = axes.transData.transform(values) * scale, axes.bbox.get_points() * scale
    labels = [
        axes.text(0, 0, word, size=SIZE, ha="center", va="center", zorder=4) for word in words
    ]
    labels[0].set(color=RED, weight="bold")
    widths = [WIDER * scale * label.get_window_extent().width for label in labels]
    to_values = axes.transData.inverted()
    placed = zip(labels, points, widths, _places(points, widths, frame), strict=True)
    for label, point, width, centre in placed:
        label.set_position(tuple(to_values.transform(centre / scale)))
        half = np.array([width, LINE]) / 2
        edge = np.clip(point, centre - half, centre + half)
        if np.linalg.norm(edge - point) > DOT + STEP:
            ends = to_values.transform(np.array([point, edge]) / scale)
            axes.plot(*ends.T, color=GREY, linewidth=0.3, alpha=0.6)
    return figure


def _places(points: Floats, widths: Sequence[float], frame: Floats) -> Iterator[Floats]:
    """The centre of each label: the free place in the frame that is nearest to its point."""
    steps = (np.arange(low, high, STEP) for low, high in frame.T)
    grid = np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2)
    taken = [(point, np.array([DOT, DOT])) for point in np.unique(points.round(), axis=0)]
    for point, width in zip(points, widths, strict=True):
        half = np.array([width + GAP, LINE]) / 2
        clashes = ((grid - half < frame[0]) | (grid + half > frame[1])).any(axis=1) * 100
        for centre, reach in taken:
            near = np.abs(grid[:, 0] - centre[0]) < half[0] + reach[0]
            clashes += near & (np.abs(grid[:, 1] - centre[1]) < half[1] + reach[1])
        offsets = np.abs(grid - point)
        # Of the places that are equally near, one beside the point reads best.
        distances = np.linalg.norm(np.maximum(offsets - half, 0), axis=1) + offsets[:, 1] / 4
        best = grid[np.lexsort([distances, clashes])[0]]
        taken.append((best, half))
        yield best
