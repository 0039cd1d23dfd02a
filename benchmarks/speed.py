"""Print the figures of docs/performance.md. Leave the machine idle meanwhile."""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_limits
from turns import turns

from counting import counting
from growth import growth
from parsing import parsing
from project import Project
from raw_text import quick_cost, raw_growth, raw_text
from scale import scale
from search import objectives, swarms
from timing import HEADER
from whole_runs import cluster, matrices, nothing_to_do, one_file, themes

ON_ONE_CORE = {each.__name__: each for each in (objectives, swarms, counting, parsing)}
WHOLE_RUNS = {
    each.__name__: each
    for each in (
        themes,
        raw_text,
        quick_cost,
        raw_growth,
        matrices,
        one_file,
        nothing_to_do,
        cluster,
        turns,
        growth,
        scale,
    )
}

if __name__ == "__main__":
    names = [*ON_ONE_CORE, *WHOLE_RUNS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of .xz files in ukWaC's six columns")
    parser.add_argument("work", type=Path, help="a folder to work in, with 45 GB free")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    given = parser.parse_args()
    corpus, work = given.corpus.resolve(), given.work.resolve()
    # How long the teacher trained makes no difference to the time of a search.
    project = Project(work / "kernels", corpus, teachers={"cbow": {"epochs": 1}})
    # Once a large block is freed, glibc reuses memory, which makes the NumPy baselines faster.
    bytearray(32_000_000)
    print(HEADER)
    for name in given.only:
        with threadpool_limits(1):
            lines = (
                ON_ONE_CORE[name](project)
                if name in ON_ONE_CORE
                else WHOLE_RUNS[name](corpus, work)
            )
            for line in lines:
                print(line, flush=True)
