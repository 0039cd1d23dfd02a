"""The front page of a run, which works offline."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from wordaxes.analysis.views.about import (
    MATRICES,
    TERMS,
    describe_background,
    describe_corpus,
    name_of,
)
from wordaxes.errors import counted
from wordaxes.evaluation.results import OF_TEACHER, Readability, Score, ScoreDifference
from wordaxes.presentation.pages.render import render
from wordaxes.presentation.reports import comparisons, plots
from wordaxes.presentation.reports.markdown import Section, as_html
from wordaxes.presentation.reports.score_table import ScoreTable
from wordaxes.presentation.reports.summary import example_words
from wordaxes.vectors.kinds.table import KINDS, REFERENCE, parse_axes
from wordaxes.vectors.models.storage import StoredModel

_TEACHERS = {
    "skipgram": "word2vec's skip-gram, trained on this corpus",
    "cbow": "word2vec's CBOW, trained on this corpus",
    "svd": "this corpus's counts, compressed by an SVD. Such vectors are about as accurate as "
    "word2vec's, and far quicker to make",
    "file": "vectors from a file",
}
_TERMS = {
    "word2vec": "The usual way to make word vectors. They are accurate, but their dimensions have "
    "no names, so they can't say why two words are alike.",
    "Teacher": "Vectors with no names, like word2vec's, which guide the choice of axes and are the "
    "mark to reach.",
    "A model's name": "Its counts, SD or DD, then its kind of axes, and often how many it has.",
}


def write_report(
    corpus: str,
    repeats: str,
    summary: Mapping[str, Any],
    scores: Sequence[Score],
    differences: Sequence[ScoreDifference],
    readability: Sequence[Readability],
    examples: Iterable[StoredModel],
    sections: Sequence[Section],
    built: Sequence[str],
    architectures: Mapping[str, str],
    explorers: Sequence[str],
    studies: Mapping[str, Mapping[str, Any]],
) -> str:
    """`corpus` and `repeats` are Markdown. `examples` are all the models, `explorers` their
    addresses, and `built` their rows of `scores`. Each of the `studies` has an `address` too."""
    shown = ScoreTable(scores)
    # The judge agrees with itself, and has taught the models to, so no lead over a teacher is fair.
    scores = [row for row in scores if not shown.judge or row.teacher != shown.judge]
    if shown.judge:
        differences = [row for row in differences if not row.baseline.startswith(OF_TEACHER)]
    kinds = {parse_axes(row.axes).kind for row in scores if row.axes}
    terms = {name: TERMS[name] for name in ("Word", "Axis", "Value", "Similarity")} | _TERMS
    terms |= MATRICES
    terms |= {kind.name: f"Axes that are {kind.description}." for kind in KINDS if kind in kinds}
    terms |= {f"teacher ({n})": f"These are {_TEACHERS[of]}." for n, of in architectures.items()}
    return write_page(
        sections,
        terms,
        about=describe_corpus(summary),
        targets=summary["targets"],
        corpus=as_html(corpus) + as_html(repeats),
        explorers=[_facts(*pair) for pair in zip(examples, explorers, strict=True)],
        studies=[{"name": name, **study} for name, study in studies.items()],
        judge=shown.judge,
        verdicts=list(comparisons.against_teachers(differences, built)),
        unscored=list(shown.unscored()),
        scores=as_html(shown.of_run(built)),
        leads=as_html(comparisons.lead_table(differences)),
        readability=as_html(comparisons.readability_table(readability)),
        accuracy=list(_accuracy(scores)),
    )


def write_page(
    sections: Sequence[Section], terms: Mapping[str, str] | None = None, **of_corpus: Any
) -> str:
    """A run with no corpus has nothing but `sections`."""
    return render("presentation/reports/page.html", sections=sections, terms=terms, **of_corpus)


def _facts(model: StoredModel, address: str) -> dict[str, Any]:
    subset = model.counting.subset
    return {
        "name": name_of(model),
        "address": address,
        "part": f"the subset {subset['name']}" if subset else "the whole corpus",
        "tokens": (subset or model.provenance["corpus"])["tokens"],
        "words": int((model.frequencies > 0).sum()),
        "axes": len(model.axes),
        "background": describe_background(model),
        "examples": [] if subset else list(example_words(model)),
    }


def _accuracy(rows: Sequence[Score]) -> Iterator[tuple[str, str]]:
    """Each plot's caption and SVG."""
    scored = [row for row in rows if not math.isnan(row.spearman)]
    for benchmark in dict.fromkeys(row.benchmark for row in scored):
        rated = [row for row in scored if row.benchmark == benchmark]
        teachers = [row for row in rated if row.teacher]
        # A matrix with nothing but all of its contexts would be one point.
        chosen = (row for row in rated if row.matrix and row.axes != REFERENCE.name)
        for matrix in dict.fromkeys(row.matrix for row in chosen):
            caption = f"{benchmark}, {matrix} ({counted(rated[0].covered, 'pair')})"
            of_matrix = [row for row in rated if row.matrix == matrix]
            yield caption, plots.accuracy(of_matrix, teachers, plots.limits_of(rated))
