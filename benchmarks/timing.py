"""Time two ways of doing one thing in turn, and put the result as a row of a table."""

import statistics
import time
from collections.abc import Callable

HEADER = "| Work | wordaxes | Baseline | Ratio |\n|---|--:|--:|--:|"


def side_by_side(*works: Callable[[], object], repeats: int = 7, warm: bool = True) -> list[float]:
    """The median seconds of each. With `warm`, a first round compiles, and is not counted."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats + warm):
        for own, work in zip(times, works, strict=True):
            started = time.perf_counter()
            work()
            own.append(time.perf_counter() - started)
    return [statistics.median(own[warm:]) for own in times]


def row(work: str, ours: float, theirs: float) -> str:
    ratio = f"{theirs / ours:.1f}× faster" if ours < theirs else f"{ours / theirs:.1f}× as long"
    return f"| {work} | {_shown(ours)} | {_shown(theirs)} | {ratio} |"


def _shown(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"
