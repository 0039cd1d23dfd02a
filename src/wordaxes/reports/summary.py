"""A screenful on the run: its corpus, its scores, and a few words with their strongest axes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from wordaxes.evaluation.results import AGREEMENT
from wordaxes.models.storage import StoredModel
from wordaxes.queries.vectors import explain
from wordaxes.reports.corpus import describe
from wordaxes.reports.score_table import ScoreTable, with_baselines
from wordaxes.textfiles import read_json

# The examples are the nouns at these ranks of frequency, so none is picked for looking good.
EXAMPLE_RANKS = (25, 50, 100, 150, 200, 300, 400, 500)
AXES_SHOWN = 6


def write_summary(
    scores: str,
    corpus: str,
    folders: Sequence[str],
    summary: str,
    matrices: Sequence[str],
    models: Sequence[str],
) -> None:
    rows = [row for model in models for row in with_baselines([model])]
    shown = ScoreTable(scores)
    judge = "human ratings"
    if shown.has_benchmark(AGREEMENT):
        judge = "the teacher, on words that no search saw"
    blocks = [
        describe(read_json(corpus)),
        f"Agreement with {judge}: 100 × Spearman [95% interval], on (covered/all) pairs",
        shown.show([*rows, *(f"{matrix}-full" for matrix in matrices)], paper=False),
    ]
    if folders:
        blocks += _examples(folders[0], models[0])
    Path(summary).write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


def example_words(model: StoredModel) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    """Some words, each with its strongest axes and their values."""
    nouns = [word for word in model.words if word.endswith("-n")] or model.words
    for word in [nouns[rank - 1] for rank in EXAMPLE_RANKS if rank <= len(nouns)] or nouns[:5]:
        found = explain(model, word, None, AXES_SHOWN)
        yield word, list(zip(found["axis"], found["value"], strict=True))


def _examples(folder: str, name: str) -> Iterator[str]:
    model = StoredModel(folder)
    if not model.axes:
        yield f"{name} has no axes."
        return
    words = dict(example_words(model))
    lines = []
    for word, strongest in words.items():
        axes = ", ".join(f"{axis} {value:.1f}" for axis, value in strongest)
        lines.append(f"  {word:{max(map(len, words))}}  {axes or 'none'}")
    yield f"Some words of {name}, with their strongest axes"
    yield "\n".join(lines)
