"""Fail early for what would otherwise fail after the counting and the teacher."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from wordaxes.corpus.tokens.shards import require_parses
from wordaxes.corpus.vocabulary.contexts import KeepAndDrop
from wordaxes.progress import log
from wordaxes.vectors.kinds.kind import ModelName
from wordaxes.vectors.selection.sizes import require_sizes


def check_corpus(
    summary: Mapping[str, Any],
    keep_and_drop: KeepAndDrop,
    matrices: Sequence[str],
    sizes: Sequence[int],
    training_words: int,
    names: Sequence[ModelName],
) -> None:
    """`sizes` and `training_words` are the swarms', and `names` are the models to build."""
    if "DD" in matrices:
        if quick := next((own["quick"] for own in summary["origins"] if "quick" in own), None):
            log.warning(
                "DD counts along grammatical relations, which only the %s tokens of the sample "
                "have, of %s. For all of them, set parser.quick: false.",
                *(f"{quick['sample_tokens']:,}", f"{summary['tokens']:,}"),
            )
        else:
            require_parses(summary["sources"])
    limits = {name: summary["targets" if name.kind.pools else "contexts"] for name in names}
    large = {name: limit for name, limit in limits.items() if name.size >= limit}
    large = {name: limit for name, limit in large.items() if not name.kind.shrinks}
    fitting = dict.fromkeys(_shrunk(name, large[name]) if name in large else name for name in names)
    least = min(large.values(), default=0)
    smaller = f"models: [{', '.join(map(str, fitting))}] (each size below {least})"
    corpus = summary["targets"], summary["contexts"]
    require_sizes(*corpus, sizes, training_words, too_large=[*map(str, large)], smaller=smaller)
    for size in [*sizes, *(name.size for name in names)]:
        keep_and_drop.kept_within(size)
    if keep_and_drop.define and not any(name.kind.pools for name in names):
        log.warning("axes.define has no effect, since each axis of these models is one word.")


def _shrunk(name: ModelName, limit: int) -> ModelName:
    return replace(name, size=max(int(name.kind.fitting_size * limit), 1))
