"""The whole run on one page that works offline."""

import math
from collections.abc import Iterator, Sequence

from wordaxes.errors import counted
from wordaxes.evaluation.results import AGREEMENT, Difference, Readability, Score
from wordaxes.exports.style import STYLE
from wordaxes.kinds.table import KINDS, parse_axes
from wordaxes.models.storage import StoredModel
from wordaxes.reports import plots
from wordaxes.reports.comparisons import lead_table, readability_table
from wordaxes.reports.html import Section, as_html, render
from wordaxes.reports.summary import example_words


def write_report(
    corpus: str,
    scores: Sequence[Score],
    differences: Sequence[Difference],
    readability: Sequence[Readability],
    examples: Sequence[StoredModel],
    sections: Sequence[Section],
) -> str:
    """`corpus` is Markdown, and `examples` are the models to take words from."""
    scored = {parse_axes(row.axes).kind for row in scores if row.axes}
    return write_page(
        sections,
        corpus=as_html(corpus),
        kinds=[kind for kind in KINDS if kind in scored],
        leads=as_html(lead_table(differences)),
        readability=as_html(readability_table(readability)),
        teacher=[row.teacher for row in scores if row.teacher][-1],
        by_teacher=any(row.benchmark == AGREEMENT for row in scores),
        accuracy=list(_accuracy(scores)),
        examples=[(each.provenance["name"], list(example_words(each))) for each in examples],
    )


def write_page(sections: Sequence[Section], **of_corpus: object) -> str:
    """A run with no corpus has nothing but `sections`."""
    return render("page.html", style=STYLE, sections=sections, **of_corpus)


def _accuracy(rows: Sequence[Score]) -> Iterator[tuple[str, str]]:
    """Each plot's caption and SVG."""
    scored = [row for row in rows if not math.isnan(row.spearman)]
    for benchmark in dict.fromkeys(row.benchmark for row in scored if row.teacher):
        rated = [row for row in scored if row.benchmark == benchmark]
        teachers = [row for row in rated if row.teacher]
        for matrix in dict.fromkeys(row.matrix for row in rated if row.matrix):
            caption = f"{benchmark}, {matrix} ({counted(rated[0].covered, 'pair')})"
            of_matrix = [row for row in rated if row.matrix == matrix]
            yield caption, plots.accuracy(of_matrix, teachers, plots.limits_of(rated))
