"""From the corpus's sentences as plain text to themes, with `parser.quick`."""

import csv
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from gensim.test.utils import datapath
from gensim.utils import simple_preprocess

from project import SKIP_GRAM, THEMES, Project, as_raw_text
from timing import row, side_by_side

QUICK = THEMES | {"parser": {"quick": True}}
# The files of these lie in the folder that the variable BENCHMARKS names.
RATED = {
    "MEN test": "MEN_dataset_lemma_form.test",
    "RG-65": "RG-65.txt",
    "SimLex": "SimLex-999.txt",
}


def raw_text(corpus: Path, work: Path) -> Iterator[str]:
    """With the index, the scores, the report and the explorer."""
    text, outputs = as_raw_text(corpus, work / "text"), []
    project = Project(work / "raw", text, **QUICK)

    def peer() -> None:
        with open(sentences := work / "words.txt", "w", encoding="utf-8") as words:
            for document in _documents(text):
                words.writelines(
                    " ".join(simple_preprocess(p)) + "\n" for p in document.split("\n\n")
                )
        Word2Vec(corpus_file=str(sentences), **SKIP_GRAM | {"min_count": 5})

    times = side_by_side(
        lambda: outputs.append(project.run_afresh([])), peer, repeats=1, warm=False
    )
    yield row("Raw text to themes and pages, against skip-gram", *times)
    yield "\n" + project.jobs_table(outputs[-1])


def quick_cost(corpus: Path, work: Path) -> Iterator[str]:
    """The corpus was parsed by the same model, and its lemmas are mended as raw text's are."""
    folder = Path(os.environ["BENCHMARKS"]).resolve()
    rated = [{"name": name, "file": str(folder / file)} for name, file in RATED.items()]
    rated[1]["pos"] = "noun"
    rated.append({"name": "WordSim-353", "file": datapath("wordsim353.tsv")})
    scored = {"evaluation": {"benchmarks": rated}, "vocabulary": {"mend_lemmas": True}}
    projects = {
        "quick": Project(work / "raw", as_raw_text(corpus, work / "text"), **QUICK | scored),
        "parsed": Project(work / "mended", corpus, **THEMES | scored),
    }
    for name, project in projects.items():
        project.run([scores := "results/tables/scores.tsv"])
        with open(project.folder / scores, encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file, delimiter="\t") if row["axes"]]
        figures = [float(row["spearman"]) for row in rows]
        yield f"{name}: {np.round(figures, 1).tolist()}, with a mean of {np.mean(figures):.1f}"


def raw_growth(corpus: Path, work: Path) -> Iterator[str]:
    """The text eight and a half times over, with a number before each document."""
    text, large = as_raw_text(corpus, work / "text"), work / "large-text"
    large.mkdir(exist_ok=True)
    files = sorted(text.iterdir())
    for place in range(len(files) * 17 // 2):
        lines = files[place % len(files)].read_text().replace('{"text": "', f'{{"text": "{place}. ')
        (large / f"{place:03}.jsonl").write_text(lines)
    project, outputs = Project(work / "large-raw", large, **QUICK), []
    (seconds,) = side_by_side(lambda: outputs.append(project.run_afresh([])), repeats=1, warm=False)
    tokens = json.loads((project.results / "corpus/summary.json").read_text())["tokens"]
    yield f"{tokens:,} tokens take {seconds:.0f} s.\n\n{project.jobs_table(outputs[-1])}"
    shutil.rmtree(large)


def _documents(folder: Path) -> Iterator[str]:
    for file in sorted(folder.iterdir()):
        yield from (json.loads(line)["text"] for line in file.read_text().splitlines())
