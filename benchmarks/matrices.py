"""From the corpus's .xz files to both PPMI matrices, through Snakemake."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from project import MATRICES, Project
from timing import row, side_by_side


def matrices(corpus: Path, work: Path) -> Iterator[str]:
    project, outputs = Project(work / "matrices", corpus), []
    unpack = ["xz", "--decompress", "--stdout", "--threads=1", *sorted(corpus.glob("*.xz"))]
    # The first run on a machine compiles the kernels.
    project.run_afresh(MATRICES)
    xz, one, two = side_by_side(
        lambda: subprocess.run(unpack, stdout=subprocess.DEVNULL, check=True),
        lambda: project.run_afresh(MATRICES, cores=1),
        lambda: outputs.append(project.run_afresh(MATRICES, cores=2)),
        repeats=3,
        warm=False,
    )
    yield row("Both matrices on two cores, against `xz -dc`", two, xz)
    yield row("The same, against one core", two, one)
    yield "\n" + project.jobs_table(outputs[-1])
