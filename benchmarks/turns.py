"""Many short turns against the same text in long documents, in a run and in `keyness`."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from project import THEMES, WORDAXES, Project, rewrite_corpus

TURNS, TURNS_IN_WORK, SPEAKERS = 1_000_000, 1_000, 500


def turns(corpus: Path, work: Path) -> Iterator[str]:
    """Each sentence of the corpus is a turn. A tenth as many show how the cost grows."""
    shapes = {"Long documents": (TURNS, False), "Turns": (TURNS, True)}
    shapes["A tenth of the turns"] = (TURNS // 10, True)
    for name, (size, has_turns) in shapes.items():
        random.seed(0)
        folder, numbers = work / name.lower().replace(" ", "-"), count()
        if not (text := folder / "text").exists():
            rewrite_corpus(corpus, text, lambda lines: _dealt(lines, numbers, size, has_turns))  # noqa: B023
        (project := Project(folder, text, **THEMES)).clear()
        commands = {"run": ["run", "--cores", "2"], "keyness": ["keyness", "--a", "side=0"]}
        for what, arguments in commands.items():
            seconds, megabytes = _cost([WORDAXES, *arguments], project.folder)
            yield f"| {name}, {what} | {seconds:.1f} s | {megabytes:,.0f} MB | |"


def _dealt(
    lines: Iterator[str], numbers: Iterator[int], size: int, has_turns: bool
) -> Iterator[str]:
    """Deal sentences to dated works, and with turns, to the speakers of two sides."""
    for line in lines:
        if line == "<s>\n":
            if (number := next(numbers)) >= size:
                return
            work = number // TURNS_IN_WORK
            speaker = random.randrange(SPEAKERS)
            if number % TURNS_IN_WORK == 0:
                side = "" if has_turns else f' side="{work % 2}"'
                yield f'<text id="w{work}" date="{1900 + work // 10}"{side}>\n'
            if has_turns:
                yield f'<speech id="u{number}" speaker="s{speaker}" side="{speaker % 2}">\n'
        if not line.startswith(("<text", "</text")):
            yield line + "</speech>\n" * (has_turns and line == "</s>\n")


def _cost(command: Sequence[str], folder: Path) -> tuple[float, float]:
    """Give a command's seconds, and the megabytes of the largest of its processes."""
    start = time.perf_counter()
    with open(folder / f"{command[1]}.txt", "w") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(Path(output.name).read_text())
    return time.perf_counter() - start, usage.ru_maxrss / 1000
