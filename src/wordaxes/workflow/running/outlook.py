"""How far a run has come, and how long it has to go, for a page to show."""

from collections.abc import Sequence
from typing import Any

from wordaxes.corpus.parsing.choice import TAGGING
from wordaxes.workflow.running.stages import STAGE_OF, Standing

# What a run of themes takes besides its parsing: seconds in any case, and for each million tokens.
SECONDS_OF_REST, SECONDS_PER_MILLION = 25, 3
_PARSING, _TAGGING = STAGE_OF["parse_text"], STAGE_OF["tag_text"]
# Until these are done, it is not known how much there is to parse, or when that can begin.
_FIRST = [STAGE_OF[rule] for rule in ("split_text", "fetch_parser", "fetch_background")]


def outlook_of(
    stages: Sequence[Standing], tokens: int, cores: int, is_of_themes: bool
) -> dict[str, Any]:
    """`seconds_left` is None while it can't be told. Other kinds of axes have no such estimate."""
    seconds = _seconds_left(stages, tokens, cores) if is_of_themes else None
    return {"stages": [stage._asdict() for stage in stages], "seconds_left": seconds}


def _seconds_left(stages: Sequence[Standing], tokens: int, cores: int) -> float | None:
    seconds, others = 0.0, []
    for stage in stages:
        if stage.name not in (_PARSING, _TAGGING, *_FIRST):
            others.append(stage.fraction)
        elif stage.fraction == 1:
            continue
        elif stage.seconds_left is not None and stage.name not in _FIRST:
            seconds += stage.seconds_left
        elif stage.name == _TAGGING:
            seconds += tokens / TAGGING["spacy"] / cores
        else:
            return None
    share_left = 1 - sum(others) / len(others) if others else 0
    return seconds + share_left * (SECONDS_OF_REST + SECONDS_PER_MILLION * tokens / 1e6)
