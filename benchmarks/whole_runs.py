"""Whole runs through Snakemake, each in turn with its peer."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from gensim.models import Word2Vec
from xopen import xopen

from wordaxes.workflow.settings.config import ROOT

from project import DEFAULTS, MATRICES, SKIP_GRAM, THEMES, WORDAXES, Project
from timing import row, side_by_side

FILES = 2_000


def matrices(corpus: Path, work: Path) -> Iterator[str]:
    project, outputs = Project(work / "matrices", corpus), []
    unpack = ["xz", "--decompress", "--stdout", "--threads=1", *sorted(corpus.glob("*.xz"))]
    # The first run on a machine compiles the kernels.
    project.run_afresh(MATRICES)
    xz, ours = side_by_side(
        lambda: subprocess.run(unpack, stdout=subprocess.DEVNULL, check=True),
        lambda: outputs.append(project.run_afresh(MATRICES)),
        repeats=3,
        warm=False,
    )
    yield row("Both matrices on two cores, against `xz -dc`", ours, xz)
    yield "\n" + project.jobs_table(outputs[-1])


def themes(corpus: Path, work: Path) -> Iterator[str]:
    """With the index, the scores, the report and the explorer."""
    project, outputs = Project(work / "themes", corpus, **THEMES), []
    project.run_afresh([sentences := "results/work/temp/sentences/skipgram.txt"])
    ready = shutil.copy(project.folder / sentences, work / "sentences.txt")
    (ours,) = side_by_side(lambda: outputs.append(project.run_afresh([])), repeats=3, warm=False)
    train = partial(Word2Vec, corpus_file=str(ready), **SKIP_GRAM)
    (theirs,) = side_by_side(train, repeats=1, warm=False)
    yield row("Themes with their index and pages, against skip-gram", ours, theirs)
    files = (file for file in project.results.rglob("*") if file.is_file())
    others = [
        f for f in files if f.relative_to(project.results).parts[0] not in ("models", "teachers")
    ]
    size = sum(file.stat().st_size for file in others) / 1e9
    yield f"| Its disk, beside the teacher and the model | {size:.2f} GB | | |"
    yield "\n" + project.jobs_table(outputs[-1])


def cluster(corpus: Path, work: Path) -> Iterator[str]:
    """Every kind of job on tests/slurm.sh. Fewer epochs and iterations take no less memory."""
    parts = {"a": {"id": "*[02468]"}, "b": {"id": "*[13579]"}}
    studies = {"all": {"query": "contrast"}, "one": {"query": "contrast", "word": "bank"}}
    studies |= {"keys": {"query": "keyness"}}
    project = Project(
        work / "cluster",
        corpus,
        corpus={"subsets": {"half": {"ids": ["*[02468]"]}}},
        teachers={name: {"epochs": 1} for name in ("cbow", "skipgram")},
        bpso={"iterations": 3},
        models=["SD-themes300", "SD-vote5", "DD-vote5", "SD-pooled300", "SD-gradient500"],
        studies={name: study | parts for name, study in studies.items()},
    )
    project.clear()
    submit = [ROOT / "tests/slurm.sh", WORDAXES, "run", "--profile", "profiles/slurm", "--verbose"]
    submit += ["--slurm-status-command", "squeue", "--seconds-between-status-checks", "2"]
    # The node claims 16 cores, whatever the machine has, and would run out of its real memory.
    submit += ["--jobs", "2", "--default-resources", "slurm_partition=test"]
    yield "\n" + project.jobs_table(project.finish(submit))


def one_file(corpus: Path, work: Path) -> Iterator[str]:
    """The whole corpus in one file, to both matrices."""
    for name in ("one.vert", "one.vert.gz"):
        with xopen(work / name, "wb") as whole:
            for file in sorted(corpus.iterdir()):
                with xopen(file, "rb") as part:
                    shutil.copyfileobj(part, whole)
        project = Project(work / "one", work / name)
        runs = (partial(project.run_afresh, MATRICES, cores) for cores in (2, 1))
        yield row(
            f"`{name}` on two cores, against one", *side_by_side(*runs, repeats=3, warm=False)
        )


def nothing_to_do(corpus: Path, work: Path) -> Iterator[str]:
    """The files share their jobs, or with small shards have one each. Making that takes long."""
    (files := work / "many").mkdir(parents=True, exist_ok=True)
    texts = (t for file in sorted(corpus.iterdir()) for t in xopen(file).read().split("<text ")[1:])
    for number, text in enumerate(islice(texts, FILES)):
        start = text if len(text) <= 20_000 else text[:20_000].rpartition("<s>")[0]
        (files / f"{number}.vert").write_text(f"<text {start}", encoding="utf-8")
    version = [Path(sys.executable).with_name("snakemake"), "--version"]
    for name, size in {"shared": DEFAULTS.corpus.shard_tokens, "own": 3_000}.items():
        project = Project(work / f"many-{name}", files, corpus={"shard_tokens": size}, **THEMES)
        project.run([])
        run = partial(subprocess.run, cwd=project.folder, capture_output=True, check=True)
        commands = (partial(run, command) for command in ([WORDAXES, "run"], version))
        yield row(
            f"Nothing to do, {FILES:,} files, {name} jobs", *side_by_side(*commands, repeats=3)
        )
