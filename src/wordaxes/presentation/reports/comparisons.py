"""Whether models beat their baselines, by paired intervals, and how well they can be read."""

import math
from collections.abc import Iterator, Sequence

from wordaxes.evaluation.results import OF_TEACHER, Readability, ScoreDifference
from wordaxes.presentation.reports.markdown import MISSING, escape, interval, table
from wordaxes.vectors.kinds.table import parse_axes


def lead_table(differences: Sequence[ScoreDifference]) -> str:
    """What rests on the swarms has its place in the paper's tables."""
    others = [row for row in differences if not parse_axes(row.axes).needs & {"votes", "ballot"}]
    scored = [row for row in others if not math.isnan(row.difference)]
    return difference_table(scored) if scored else ""


def against_teachers(differences: Sequence[ScoreDifference], built: Sequence[str]) -> Iterator[str]:
    """Say where the paired interval tells each model from each teacher."""
    by_pair: dict[tuple[str, str], dict[str, list[str]]] = {}
    for row in differences:
        model, teacher = f"{row.matrix}-{row.axes}", row.baseline.removeprefix(OF_TEACHER)
        if model in built and teacher != row.baseline and not math.isnan(row.difference):
            lead = "ahead" if row.low > 0 else "behind" if row.high < 0 else "within chance of it"
            by_pair.setdefault((model, teacher), {}).setdefault(lead, []).append(row.benchmark)
    for (model, teacher), leads in by_pair.items():
        said = "; ".join(f"{lead} on {' and '.join(names)}" for lead, names in leads.items())
        yield f"Against the teacher {teacher}, whose dimensions have no names, {model} is {said}."


def readability_table(rows: Sequence[Readability]) -> str:
    """A column that no row has a figure for is left out."""
    figures = {
        "DistRatio": [row.dist_ratio for row in rows],
        "In the teacher's space": [row.dist_ratio_teacher for row in rows],
        "Name fit": [row.name_fit for row in rows],
        "Same names": [row.same_names for row in rows],
        "Same members": [row.same_members for row in rows],
    }
    names = [f"{r.matrix}-{r.axes}" if r.matrix else f"teacher ({escape(r.teacher)})" for r in rows]
    columns = {"Vectors": names, "Dimensions": [f"{row.dimensions:,}" for row in rows]}
    for heading, values in figures.items():
        if not all(map(math.isnan, values)):
            columns[heading] = [MISSING if math.isnan(v) else f"{v:.2f}" for v in values]
    return table(list(columns), list(zip(*columns.values(), strict=True)))


def _label(baseline: str) -> str:
    if baseline.startswith(OF_TEACHER):
        return f"teacher ({escape(baseline.removeprefix(OF_TEACHER))})"
    return parse_axes(baseline).kind.name


def difference_table(differences: Sequence[ScoreDifference]) -> str:
    benchmarks = list(dict.fromkeys(row.benchmark for row in differences))
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for row in differences:
        cell = interval(row.difference, row.low, row.high, sign="+")
        if row.low > 0 or row.high < 0:
            cell = f"**{cell}**"
        if row.draws > 1:
            cell += f" {row.draws_beaten}/{row.draws}"
        key = (f"{row.matrix}-{row.axes}", _label(row.baseline))
        rows.setdefault(key, {})[row.benchmark] = cell
    body = [[*key, *(cells.get(name, "") for name in benchmarks)] for key, cells in rows.items()]
    return table(["Vectors", "Compared with", *map(escape, benchmarks)], body, left=2)
