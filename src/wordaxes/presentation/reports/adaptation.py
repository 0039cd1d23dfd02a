"""An adaptation's tables in Markdown, with the paper's claims checked, and its box plot."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product
from typing import NamedTuple

from wordaxes.errors import counted
from wordaxes.evaluation.adaptation import names
from wordaxes.evaluation.adaptation.rows import (
    TEST,
    TRAINING,
    DimensionScale,
    Mean,
    MethodComparison,
    Run,
    Swept,
)
from wordaxes.presentation.pages.render import render
from wordaxes.presentation.reports import markdown, plots
from wordaxes.presentation.reports.markdown import MISSING, Section, escape, interval, table

SEARCHES = (names.HILL_CLIMBING, names.TABU_SEARCH, names.GENETIC)
BASELINES = {
    names.ORIGINAL: "the original vectors",
    names.SINGLE_DRAWS: "single random draws",
    names.RANDOM_SEARCH: "the best of random search",
}
AXES_SHOWN = 10


class Adaptation(NamedTuple):
    tables: str
    plot: str
    section: Section


def write_adaptation(
    runs: Sequence[Run],
    means: Sequence[Mean],
    tests: Sequence[MethodComparison],
    scales: Sequence[DimensionScale],
    sweeps: Sequence[Swept],
    name: str,
) -> Adaptation:
    parts = [
        f"# Adapting {escape(name)}",
        *_means(means, runs),
        *_claims(tests),
        *_tests(tests),
        *_benchmarks([row for row in means if row.benchmark not in (TRAINING, TEST)]),
        *_axes([row for row in scales if row.axis]),
        *_sweeps(sweeps),
    ]
    original, *rows = (row for row in means if row.benchmark == TEST)
    scores = {row.method: [run.test for run in runs if run.method == row.method] for row in rows}
    tables, plot = "\n\n".join(parts) + "\n", plots.boxes(scores, original.mean)
    heading = f"adapted-{name}"
    template = "presentation/reports/adaptation.html"
    html = render(template, id=heading, name=name, plot=plot, tables=markdown.as_html(tables))
    return Adaptation(tables, plot, Section({heading: f"Adapting {name}"}, html))


def _means(means: Sequence[Mean], runs: Sequence[Run]) -> Iterator[str]:
    training, test = ([row for row in means if row.benchmark == side] for side in (TRAINING, TEST))
    yield "## Means"
    yield (
        f"100 × Spearman. The vectors cover {training[0].covered:,} of {training[0].pairs:,} "
        f"training pairs, and {test[0].covered:,} of {test[0].pairs:,} test pairs. The gain's 95% "
        "interval comes from resampling the test pairs."
    )
    body = []
    for seen, row in zip(training, test, strict=False):
        seconds = [run.seconds for run in runs if run.method == row.method and run.seconds >= 0]
        spread = f"{row.sd:.2f}" if row.runs > 1 else MISSING
        scores = [f"{seen.mean:.1f}", f"{row.mean:.1f}", spread, _gain(row)]
        took = f"{sum(seconds) / len(seconds):.2f}" if seconds else MISSING
        body.append([row.method, f"{row.runs:,}", *scores, took])
    yield table(["Method", "Runs", "Training", "Test", "SD", "Gain", "Seconds a run"], body)


def _gain(row: Mean) -> str:
    return MISSING if row.method == names.ORIGINAL else interval(row.gain, row.low, row.high, "+")


def _claims(compared: Sequence[MethodComparison]) -> Iterator[str]:
    by_pair = {(row.method, row.baseline): row for row in compared}
    lines = []
    for baseline, phrase in BASELINES.items():
        if rows := [by_pair[key] for key in product(SEARCHES, [baseline]) if key in by_pair]:
            failing = [row.method for row in rows if row.p >= 0.001 or row.difference <= 0]
            verdict = f"**fails** for {', '.join(failing)}" if failing else "**holds**"
            lines.append(f"- The searches beat {phrase} at p < 0.001: {verdict}.")
    if rows := [by_pair[b, a] for a, b in combinations(SEARCHES, 2) if (b, a) in by_pair]:
        failing = [f"{row.method} and {row.baseline}" for row in rows if row.p < 0.05]
        verdict = f"**fails** for {'; '.join(failing)}" if failing else "**holds**"
        lines.append(f"- They don't differ from one another at p < 0.05: {verdict}.")
    if lines:
        yield "## The paper's claims"
        few = " With fewer than 11 runs, no p can be below 0.001." if compared[0].runs < 11 else ""
        yield f"Its searches are hill climbing, tabu search and the genetic algorithm.{few}"
        yield "\n".join(lines)


def _tests(compared: Sequence[MethodComparison]) -> Iterator[str]:
    yield "## Wilcoxon signed-rank tests"
    yield (
        f"On the test scores of {counted(compared[0].runs, 'run')}, paired by seed. r is the "
        "rank-biserial correlation, and A12 the chance that a run beats one of the other method."
    )
    body = []
    for row in compared:
        test = f"{row.difference:+z.2f}", f"{row.p:.2g}"
        sizes = f"{row.rank_biserial:+z.2f}", f"{row.a12:.2f}"
        body.append([row.method, row.baseline, *test, *sizes])
    yield table(["Method", "Against", "Difference", "p", "r", "A12"], body, left=2)


def _benchmarks(means: Sequence[Mean]) -> Iterator[str]:
    if not means:
        return
    columns = [list(rows) for _, rows in groupby(means, lambda row: row.benchmark)]
    yield "## Other benchmarks"
    yield "The original score, and each method's gain. Training pairs are left out."
    header = [f"{escape(first.benchmark)} ({first.covered:,})" for first, *_ in columns]
    originals, *others = zip(*columns, strict=True)
    body = [[names.ORIGINAL, *(f"{row.mean:.1f}" for row in originals)]]
    body += [[rows[0].method, *map(_gain, rows)] for rows in others]
    yield table(["Method", *header], body)


def _axes(scales: Sequence[DimensionScale]) -> Iterator[str]:
    if not scales:
        return
    method = scales[-1].method
    ranked = sorted((row for row in scales if row.method == method), key=lambda row: row.scale)
    rose, fell = [r for r in ranked[::-1] if r.scale > 1], [r for r in ranked if r.scale < 1]
    yield "## The axes that moved most"
    yield f"The mean scales of {method}, and the training pairs with both words on each axis."
    for title, rows in [("Rose", rose), ("Fell", fell)]:
        body = [[escape(r.axis), f"{r.scale:.2f}", f"{r.pairs:,}"] for r in rows[:AXES_SHOWN]]
        yield table([title, "Scale", "Pairs"], body)


def _sweeps(swept: Sequence[Swept]) -> Iterator[str]:
    if swept:
        yield "## Sweeps"
        yield "Mean gains over folds of the training pairs. The best on held-out pairs is in bold."
    for (setting, method), group in groupby(swept, lambda row: (row.setting, row.method)):
        rows = list(group)
        best = max(rows, key=lambda row: row.held_out)
        body = [[row.value, f"{row.searched:+z.2f}", f"{row.held_out:+z.2f}"] for row in rows]
        body[rows.index(best)][0] = f"**{best.value}**"
        yield table([f"{setting}, in {method}", "Searched", "Held out"], body)
