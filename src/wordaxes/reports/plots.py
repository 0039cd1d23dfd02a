"""The report's plots, as SVG. They hold none of the user's text, which goes in their captions."""

import io
import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from wordaxes.evaluation.results import Score
from wordaxes.selection.names import LEARNED, parse_axes
from wordaxes.selection.vote import chance_size

# Okabe and Ito's colours, which the colour-blind can tell apart, each with a marker of its own.
SERIES = {
    "vote": ("#0072b2", "o"),
    "frequent": ("#e69f00", "s"),
    "random": ("#808080", "v"),
    "OF1": ("#009e73", "^"),
    "OF2": ("#cc79a7", "D"),
    "OF2n": ("#d55e00", "P"),
    "gradient": ("#56b4e9", "X"),
    "pooled": ("#8c1d40", "h"),
    "full-smoothed": ("#56b4e9", "*"),
    "full": ("#000000", "*"),
}
# Each plot's ids must be its own, as they share a page.
_SALTS = itertools.count()


def accuracy(
    scores: Sequence[Score], teachers: Sequence[Score], limits: tuple[float, float]
) -> str:
    """One matrix on one benchmark."""
    axes = _axes("Dimensions", "100 × Spearman", height=3.5)
    # The learned methods' teacher comes last.
    *others, teacher = teachers
    axes.axhspan(teacher.low, teacher.high, color="black", alpha=0.06, linewidth=0)
    axes.axhline(teacher.spearman, color="black", linestyle="--", linewidth=1, label="teacher")
    for place, other in enumerate(others):
        label = None if place else "other teacher"
        axes.axhline(other.spearman, color="black", linestyle=":", linewidth=1, label=label)
    for name, (colour, marker) in SERIES.items():
        rows = sorted((s for s in scores if _series(s) == name), key=lambda s: s.dimensions)
        if not rows:
            continue
        x, y, low, high = np.array([(s.dimensions, s.spearman, s.low, s.high) for s in rows]).T
        style: dict[str, Any] = {"color": colour, "marker": marker, "markersize": 4, "label": name}
        if name in ("vote", "frequent", "random", *LEARNED) and len(set(x)) > 1:
            axes.fill_between(x, low, high, color=colour, alpha=0.12, linewidth=0)
            axes.plot(x, y, linewidth=1.3, **style)
        else:
            # Searches of one size stand a little apart, so that their intervals can be seen.
            x = x * {"OF1": 0.96, "OF2": 1.04, "OF2n": 1.08}.get(name, 1)
            axes.vlines(x, low, high, color=colour, alpha=0.35, linewidth=1)
            axes.plot(x, y, linestyle="", **style)
    axes.set(xscale="log", ylim=limits)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    return _svg(axes)


def convergence(jobs: Sequence[Mapping[str, Any]]) -> str:
    """The seeds of one matrix, size and objective."""
    axes = _axes("Iteration", jobs[0]["objective"], height=2.7)
    colour = SERIES[jobs[0]["objective"]][0]
    for place, job in enumerate(jobs):
        swarm, frequent = ("swarm's best", "frequent") if not place else (None, None)
        axes.plot(job["history"], color=colour, linewidth=1.3, label=swarm)
        axes.axhline(job["frequent_fitness"], color=SERIES["frequent"][0], ls=":", label=frequent)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    return _svg(axes)


def votes(tally: Sequence[int], sizes: Sequence[int]) -> str:
    axes = _axes("Votes", "Contexts", height=2.9)
    found = np.bincount(tally)
    reaching = [chance_size(sizes, len(tally), each) for each in range(len(found) + 1)]
    axes.bar(range(len(found)), found, color=SERIES["vote"][0], label="this run")
    axes.plot(-np.diff(reaching), "o-", color="black", markersize=3, lw=1, label="random ballots")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _svg(axes)


def boxes(scores: Mapping[str, Sequence[float]], original: float) -> str:
    """Each method's runs on the test pairs, as in Hort and Sarro's figure."""
    axes = _axes("100 × Spearman on the test pairs", "", height=1.3 + 0.35 * len(scores))
    axes.boxplot(
        list(scores.values()),
        tick_labels=list(scores),
        orientation="horizontal",
        widths=0.55,
        medianprops={"color": SERIES["vote"][0], "linewidth": 1.5},
        flierprops={"markersize": 2, "markeredgewidth": 0.5},
    )
    axes.axvline(original, color="#d62728", linestyle="--", linewidth=1, label="original vectors")
    axes.invert_yaxis()
    return _svg(axes)


def limits_of(scores: Sequence[Score]) -> tuple[float, float]:
    """The plots of one benchmark share their scale."""
    ends = [end for s in scores for end in (s.low, s.spearman, s.high) if not math.isnan(end)]
    return min(ends) - 1, max(ends) + 1


def _series(score: Score) -> str:
    name = parse_axes(score.axes)
    return name.objective or ("vote" if name.method == "voted" else name.method)


def _axes(across: str, up: str, height: float) -> Axes:
    axes = Figure((4, height), layout="constrained").subplots()
    axes.set(xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.2)
    return axes


def _svg(axes: Axes) -> str:
    figure, file = axes.get_figure(root=True), io.StringIO()
    assert figure
    figure.legend(
        loc="outside lower center",
        ncols=4 if len(axes.get_legend_handles_labels()[1]) < 8 else 3,
        frameon=False,
        columnspacing=0.9,
        handlelength=1.4,
    )
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": str(next(_SALTS))}):
        bare = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(file, format="svg", metadata=bare)
    return file.getvalue()[file.getvalue().index("<svg") :]
