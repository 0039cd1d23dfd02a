"""A screenful on the run: its corpus, its scores, and a few words with their strongest axes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wordaxes.analysis.views.about import describe_background
from wordaxes.analysis.views.figures import figure
from wordaxes.evaluation.results import Score
from wordaxes.presentation.reports.corpus import describe
from wordaxes.presentation.reports.markdown import printable
from wordaxes.presentation.reports.score_table import ScoreTable
from wordaxes.vectors.kinds.table import REFERENCE
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import strongest

# The examples are the nouns at these ranks of frequency, so none is picked for looking good.
EXAMPLE_RANKS = (25, 50, 100, 150, 200, 300, 400, 500)
AXES_SHOWN, LABELS_SHOWN = 6, 3
_ASK = "To score other axes beside these, set evaluation: {baselines: true} and run again."


def write_summary(
    scores: Sequence[Score],
    summary: Mapping[str, Any],
    examples: Sequence[StoredModel],
    built: Sequence[str],
) -> str:
    """`summary` is the corpus's, and `built` are the rows of `scores` for the run's models."""
    shown = ScoreTable(scores, printable)
    judge = "human ratings"
    if shown.judge:
        judge = f"the teacher {shown.judge}, on words that no search saw"
    blocks = [
        describe(summary),
        f"Agreement with {judge}: 100 × Spearman [95% interval], on (covered/all) pairs",
        shown.of_run(built),
        *map(printable, shown.unscored()),
        *([] if any(score.axes == REFERENCE.name for score in scores) else [_ASK]),
    ]
    for model in examples:
        blocks += _examples(model)
    return "\n\n".join(blocks) + "\n"


def example_words(model: StoredModel) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    """Some words, each with its strongest axes and their values."""
    nouns = [word for word in model.words if word.endswith("-n")] or model.words
    for word in [nouns[rank - 1] for rank in EXAMPLE_RANKS if rank <= len(nouns)] or nouns[:5]:
        values = model.vector_at(model.rows[word])
        yield word, [(model.axes[at].label, values[at]) for at in strongest(values, AXES_SHOWN)]


def _examples(model: StoredModel) -> Iterator[str]:
    name = model.provenance["name"]
    if not model.axes:
        yield f"{name} has no axes."
        return
    if background := describe_background(model):
        yield f"{name}: {background}"
    words = dict(example_words(model))
    lines = []
    for word, values in words.items():
        shown = values[: LABELS_SHOWN if model.has_members else None]
        axes = ", ".join(f"{axis} {figure(value)}" for axis, value in shown)
        lines.append(f"  {word:{max(map(len, words))}}  {axes or 'none'}")
    yield f"Some words of {name}, with their strongest axes"
    yield "\n".join(lines)
