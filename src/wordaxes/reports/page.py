"""The whole run on one page that works offline."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markdown_it import MarkdownIt

from wordaxes.errors import counted
from wordaxes.evaluation.results import AGREEMENT, Difference, Readability, Score, read_rows
from wordaxes.exports.style import STYLE
from wordaxes.models.storage import StoredModel
from wordaxes.reports import plots
from wordaxes.reports.learned import lead_table, readability_table
from wordaxes.reports.summary import example_words
from wordaxes.reports.verdict import of_votes, verdict
from wordaxes.selection.vote import read_votes
from wordaxes.textfiles import read_json

# A caption, and the SVG.
Plot = tuple[str, str]


def write_report(
    corpus: str,
    tables: Sequence[str],
    scores: str,
    differences: str,
    readability: str,
    votes: Sequence[str],
    ballots: Sequence[str],
    folders: Sequence[str],
    adaptations: Sequence[str],
    box_plots: Sequence[str],
    report: str,
) -> None:
    """`corpus` and `tables` are the Markdown pages, and `folders` the models to take words from.

    A run without the paper's experiment has no `tables`, `votes` or `ballots`.
    """
    jobs = [read_json(ballot) for ballot in ballots]
    tally = read_votes(votes[0]) if votes else {}
    rows = read_rows(scores, Score)
    leads = read_rows(differences, Difference)
    compared = of_votes(leads)
    write_page(
        adaptations,
        box_plots,
        report,
        corpus=_html(Path(corpus).read_text(encoding="utf-8")),
        tables="".join(_html(Path(each).read_text(encoding="utf-8")) for each in tables),
        leads=_html(lead_table(leads)),
        readability=_html(readability_table(read_rows(readability, Readability))),
        teacher=[row.teacher for row in rows if row.teacher][-1],
        verdict=_html(verdict(compared)) if compared else "",
        by_teacher=any(row.benchmark == AGREEMENT for row in rows),
        accuracy=list(_accuracy(rows)),
        convergence=list(_convergence(jobs)),
        ballots=counted(len(jobs), "ballot"),
        votes=plots.votes(list(tally.values()), [job["size"] for job in jobs]) if jobs else "",
        most_voted=list(tally.items())[:20],
        examples=[(Path(each).name, list(example_words(StoredModel(each)))) for each in folders],
    )


def write_page(
    adaptations: Sequence[str], box_plots: Sequence[str], report: str, **of_corpus: object
) -> None:
    """`adaptations` are Markdown pages. A run with no corpus has nothing else."""
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(
        Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    )
    adapted = [
        (tables.parent.name, _html(tables.read_text("utf-8")), plot.read_text("utf-8"))
        for tables, plot in zip(map(Path, adaptations), map(Path, box_plots), strict=True)
    ]
    page = template.render(style=STYLE, adapted=adapted, **of_corpus)
    Path(report).write_text(page, encoding="utf-8")


def _html(markdown: str) -> str:
    """Without its title, and with its headings one level down."""
    renderer = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = renderer.parse(markdown)
    tokens = tokens[3:] if tokens and tokens[0].tag == "h1" else tokens
    for token in tokens:
        token.tag = "h3" if token.tag == "h2" else token.tag
    rendered = renderer.renderer.render(tokens, renderer.options, {})
    # A wide table scrolls within its box, so that the page doesn't.
    boxed = rendered.replace("<table>", '<div class="wide" tabindex="0"><table>')
    return boxed.replace("</table>", "</table></div>")


def _accuracy(rows: Sequence[Score]) -> Iterator[Plot]:
    scored = [row for row in rows if not math.isnan(row.spearman)]
    for benchmark in dict.fromkeys(row.benchmark for row in scored if row.teacher):
        own = [row for row in scored if row.benchmark == benchmark]
        teachers = [row for row in own if row.teacher]
        for matrix in dict.fromkeys(row.matrix for row in own if row.matrix):
            caption = f"{benchmark}, {matrix} ({counted(own[0].covered, 'pair')})"
            of_matrix = [row for row in own if row.matrix == matrix]
            yield caption, plots.accuracy(of_matrix, teachers, plots.limits_of(own))


def _convergence(jobs: Sequence[Mapping[str, Any]]) -> Iterator[Plot]:
    def title(job: Mapping[str, Any]) -> str:
        return f"{job['matrix']}, {counted(job['size'], 'context')}, {job['objective']}"

    for caption, seeds in groupby(jobs, title):
        yield caption, plots.convergence(list(seeds))
