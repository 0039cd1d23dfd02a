"""A Markdown table of scores, with a row for each set of vectors."""

from collections.abc import Mapping, Sequence

from wordaxes.evaluation.results import Score
from wordaxes.kinds.table import parse_model
from wordaxes.reports.markdown import escape, interval, table
from wordaxes.reports.published import published_score


class ScoreTable:
    def __init__(self, scores: Sequence[Score]) -> None:
        self._scores: dict[str, list[Score]] = {}
        for score in scores:
            model = f"{score.matrix}-{score.axes}" if score.matrix else _of_teacher(score.teacher)
            self._scores.setdefault(model, []).append(score)
        self._teachers = [model for model, (score, *_) in self._scores.items() if score.teacher]
        self._benchmarks = next(iter(self._scores.values()))

    def has_benchmark(self, name: str) -> bool:
        return any(each.benchmark.lower() == name.lower() for each in self._benchmarks)

    def show(
        self,
        models: Sequence[str],
        extra: Mapping[str, Mapping[str, str]] | None = None,
        paper: bool = True,
    ) -> str:
        """The scored models, then the teachers. `extra` has further columns, as cells by model."""
        rows = [each for each in dict.fromkeys(models) if each in self._scores] + self._teachers
        columns = {
            "Vectors": rows,
            "Dimensions": [f"{self._scores[model][0].dimensions:,}" for model in rows],
        }
        for heading, cells in (extra or {}).items():
            columns[heading] = [cells.get(model, "") for model in rows]
        header, body = list(columns), list(columns.values())
        for place, about in enumerate(self._benchmarks):
            ours = [self._scores[model][place] for model in rows]
            header.append(f"{escape(about.benchmark)} ({about.covered:,}/{about.pairs:,})")
            body.append([interval(score.spearman, score.low, score.high) for score in ours])
            published = [published_score(model, about.benchmark) for model in rows]
            if paper and any(published):
                header.append("Paper")
                body.append([f"{figure:.2f}" if figure else "" for figure in published])
        return table(header, list(zip(*body, strict=True)))


def _of_teacher(name: str) -> str:
    return f"teacher ({escape(name)})"


def with_baselines(models: Sequence[str]) -> list[str]:
    return [*models, *(str(each) for model in models for each in parse_model(model).baselines())]
