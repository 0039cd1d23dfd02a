"""The paper's Tables 1 to 11, with its figures beside this run's, and the plots of the swarms."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from wordaxes.errors import counted
from wordaxes.evaluation.results import Score, ScoreDifference
from wordaxes.presentation.pages.render import render
from wordaxes.presentation.reports import plots
from wordaxes.presentation.reports.comparisons import difference_table
from wordaxes.presentation.reports.corpus import describe
from wordaxes.presentation.reports.markdown import Section, as_html, escape, table
from wordaxes.presentation.reports.published import BASE_TABLES, VOTE_SIZES, VOTE_TABLES
from wordaxes.presentation.reports.score_table import ScoreTable, with_baselines
from wordaxes.vectors.kinds import random, voted
from wordaxes.vectors.kinds.table import parse_axes, parse_model
from wordaxes.vectors.selection.vote import Ballot, Votes, chance_size, unreached
from wordaxes.vectors.teachers.vectors import Vectors, shape_of

Job = Mapping[str, Any]
BASELINES = {
    "frequent": "the most frequent contexts",
    "random": "random contexts",
    "full": "all contexts",
}

_INTRODUCTION = f"""\
A score is 100 × Spearman's correlation between cosines and ratings, with its 95% bootstrap \
interval. A benchmark's heading gives the pairs covered out of all its pairs, and every row is \
scored on those same pairs. `frequent` is the most frequent contexts, and `random` the mean of \
{random.KIND.draws} random draws, each as many as the row they go with.

The Paper columns are from Pakzad and Analoui (2021). They measured on the first part of ukWaC, \
so on another corpus compare the gaps between rows, not the levels. Their three solutions stand \
beside seeds 1 to 3."""
_NO_BENCHMARK = """\
No benchmark is set, so the ratings are the cosines of the teacher {}, between frequent words \
that no search was judged on."""
_FITNESS = """\
Fitness is on the seed's own training words. OF1 is better when higher, and OF2 and OF2n when \
lower. Frequent's fitness is that of the most frequent contexts on the same words."""
_DIFFERENCES = """\
Each cell is the vote's score less that of what it is compared with, on the same pairs. It has its \
95% interval, and is in bold where that leaves out 0. The \
intervals cover the choice of rated pairs, not of seeds or of random draws, so the `random` rows \
also say how many of the single draws the vote beats."""
_MISPRINT = "The paper prints 63.92 on MEN for thresholds 4 and 7 both, which may be a misprint."
LINKS = {"swarms": "Swarms", "votes": "Votes", "tables": "The paper's tables"}


class Paper(NamedTuple):
    tables: str
    section: Section


def write_tables(
    scores: Sequence[Score],
    differences: Sequence[ScoreDifference],
    summary: Mapping[str, Any],
    votes: Sequence[Votes],
    vectors: Vectors,
    ballots: Sequence[Job],
    teacher: str,
    thresholds: Sequence[int],
    built: Sequence[str],
) -> Paper:
    """`vectors` are those of the `teacher`, and `built` are the rows for the run's models."""
    shown, jobs = ScoreTable(scores), list(ballots)
    matrices = list(dict.fromkeys(job["matrix"] for job in jobs))
    words, dimensions = shape_of(vectors)
    baselines = [f"{j['matrix']}-{of}{j['size']}" for j in jobs for of in ("frequent", "random")]
    blocks = [
        "# The paper's tables",
        f"{describe(summary)}\nThe swarms' teacher, {escape(teacher)}, has {dimensions:,} "
        f"dimensions and covers {words:,} of the targets.",
        _INTRODUCTION,
        *([_NO_BENCHMARK.format(escape(shown.judge))] if shown.judge else []),
        _FITNESS,
        "## Table 1: all contexts",
        shown.show([f"{matrix}-full" for matrix in matrices] + baselines),
        *_base_tables(shown, jobs),
        *_vote_tables(shown, matrices, thresholds, built),
        *_vote_sizes(jobs, [tally.votes for tally in votes], thresholds),
    ]
    if built:
        blocks += ["## The models built", shown.show(with_baselines(built), paper=False)]
    if compared := of_votes(differences):
        blocks += ["## Does the vote beat its baselines?", verdict(compared), _DIFFERENCES]
        blocks.append(difference_table(compared))
    tables = "\n\n".join(blocks) + "\n"
    return Paper(tables, show_swarms(jobs, votes, differences, tables))


def of_votes(differences: Sequence[ScoreDifference]) -> list[ScoreDifference]:
    votes = (row for row in differences if "votes" in parse_axes(row.axes).needs)
    return [tally for tally in votes if not math.isnan(tally.difference)]


def verdict(differences: Sequence[ScoreDifference]) -> str:
    """A line for each baseline. A lead counts only if its interval leaves out 0."""
    lines = []
    for method, phrase in BASELINES.items():
        rows = [row for row in differences if parse_axes(row.baseline).kind.name == method]
        ahead, behind = sum(row.low > 0 for row in rows), sum(row.high < 0 for row in rows)
        lines.append(
            f"- Against {phrase}, the vote is ahead in {ahead} of {len(rows)} comparisons, "
            f"behind in {behind}, and not told apart in {len(rows) - ahead - behind}."
        )
    return "\n".join(lines)


def _base_tables(shown: ScoreTable, jobs: Sequence[Job]) -> Iterator[str]:
    groups: dict[tuple[str, int, str], dict[str, Job]] = {}
    for job in jobs:
        model = "{matrix}-bpso-{size}-{objective}-seed{seed}".format_map(job)
        groups.setdefault((job["matrix"], job["size"], job["objective"]), {})[model] = job
    for key in sorted(groups, key=lambda key: BASE_TABLES.get(key, 99)):
        matrix, size, objective = key
        title = f"Table {BASE_TABLES[key]}" if key in BASE_TABLES else "Not in the paper"
        form = ".4f" if objective == "OF1" else ".4g"
        fitness = {
            heading: {model: format(job[field], form) for model, job in groups[key].items()}
            for heading, field in [("Fitness", "fitness"), ("Frequent's", "frequent_fitness")]
        }
        yield f"## {title}: {matrix}, {counted(size, 'context')}, {objective}"
        yield shown.show([*with_baselines(list(groups[key])), f"{matrix}-full"], fitness)


def _vote_tables(
    shown: ScoreTable, matrices: Sequence[str], thresholds: Sequence[int], models: Sequence[str]
) -> Iterator[str]:
    sized = [model for model in models if parse_model(model).kind is voted.KIND]
    for matrix in sorted(matrices, key=VOTE_TABLES.__getitem__):
        votes = [f"{matrix}-vote{threshold}" for threshold in thresholds]
        votes += [model for model in sized if model.startswith(matrix)]
        rows = [row for tally in votes for row in with_baselines([tally])]
        yield f"## Table {VOTE_TABLES[matrix]}: {matrix}, by vote"
        yield shown.show([*rows, f"{matrix}-full"])
        if matrix == "SD" and {4, 7} & set(thresholds) and shown.has_benchmark("MEN"):
            yield _MISPRINT


def _vote_sizes(
    jobs: Sequence[Job], votes: Sequence[int], thresholds: Sequence[int]
) -> Iterator[str]:
    if not thresholds:
        return
    sizes = [job["size"] for job in jobs]
    rows = []
    for threshold in thresholds:
        kept = sum(tally >= threshold for tally in votes)
        chance = chance_size(sizes, len(votes), threshold)
        paper = f"{VOTE_SIZES[threshold]:,}" if threshold in VOTE_SIZES else ""
        rows.append([f"vote{threshold}", f"{kept:,}", f"{chance:,.0f}", paper])
    yield "## How many words the vote keeps"
    yield f"By chance is what {counted(len(jobs), 'random ballot')} of the same sizes would give."
    yield table(["Axes", "Words", "By chance", "Paper"], rows)
    yield from (unreached(least, max(votes)) for least in thresholds if least > max(votes))


def show_swarms(
    ballots: Sequence[Ballot],
    votes: Sequence[Votes],
    differences: Sequence[ScoreDifference],
    tables: str,
) -> Section:
    """`tables` is Markdown."""
    html = render(
        "presentation/reports/swarms.html",
        convergence=[
            (title, plots.convergence([*jobs])) for title, jobs in groupby(ballots, _title)
        ],
        ballots=counted(len(ballots), "ballot"),
        votes=plots.votes([tally.votes for tally in votes], [job["size"] for job in ballots]),
        most_voted=votes[:20],
        tables=as_html(tables),
    )
    compared = of_votes(differences)
    return Section(LINKS, html, as_html(verdict(compared)) if compared else "")


def _title(job: Ballot) -> str:
    return f"{job['matrix']}, {counted(job['size'], 'context')}, {job['objective']}"
