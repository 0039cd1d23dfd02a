"""The figures of docs/themes.md that need runs of their own: `python benchmarks/themes.py WORK`.

Run it in the folder of a finished run of learned-axes.yaml, with MEN's dev split beside the other
benchmarks. WORK is a folder for the further runs.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import wordaxes
from wordaxes.axes import Axes
from wordaxes.evaluation.readability import stability
from wordaxes.presentation.reports.markdown import table
from wordaxes.vectors.models.storage import StoredModel

from learned_axes import print_comparison, resampled
from project import Project, rewrite_corpus

CORPUS, DEV = Path("wikipedia").resolve(), "MEN_dataset_lemma_form.dev"
THEMES = "results/models/SD-themes300"
# The share of the documents, and the epochs that skip-gram may choose among.
SMALL = {0.084: (10, 20, 40), 0.017: (20, 40, 80)}


def sample(folder: Path, share: float, **settings: dict) -> Project:
    """A project on documents drawn at random."""
    random = np.random.default_rng(1)

    def draw(lines: Iterator[str]) -> Iterator[str]:
        kept = False
        for line in lines:
            kept = random.random() < share if line.startswith("<text") else kept
            yield line * kept

    return Project(folder, rewrite_corpus(CORPUS, folder / "corpus", draw), **settings)


def small(work: Path) -> None:
    for share, epochs in SMALL.items():
        skipgram = {"architecture": "skipgram", "deterministic": True}
        teachers = {f"epochs{each}": skipgram | {"epochs": each} for each in epochs}
        project = sample(work / f"small-{share}", share, teachers=teachers)
        models = ["SD-themes", "SD-themes100", "SD-themes300"]
        vectors = {name: [project.results / "models" / name] for name in models}
        trained = [f"results/teachers/{name}.bin" for name in teachers]
        project.run([*(f"results/models/{name}" for name in models), *trained])
        for label, folder in {"skip-gram": "teachers", "word plus context": "work/centred"}.items():
            files = [project.results / folder / f"{name}.bin" for name in teachers]
            scores = wordaxes.evaluate(files, DEV).scores.spearman
            print(label, "on MEN dev, by epochs:", dict(zip(epochs, scores.round(1), strict=True)))
            vectors[label] = [files[scores.argmax()]]
        model = wordaxes.load(vectors["SD-themes"][0])
        print(f"{model.provenance['corpus']['tokens']:,} tokens: {model}")
        pairs = [("SD-themes", baseline) for baseline in ("skip-gram", "word plus context")]
        print_comparison(resampled(model.words, vectors), pairs)


def steadiness(work: Path) -> None:
    project = sample(work / "nine-tenths", 0.9)
    project.run([THEMES])
    whole, part = StoredModel(THEMES), StoredModel(str(project.folder / THEMES))
    counts = dict.fromkeys(part.words, 0) | dict(zip(whole.words, whole.frequencies, strict=True))
    names, members = stability(Axes(whole.axes), Axes(part.axes), counts)
    print(f"90% against the whole: same_names {names:.2f}, same_members {members:.2f}")


def again(work: Path) -> None:
    project = Project(work / "again", CORPUS)
    project.run_afresh([THEMES])
    first, second = StoredModel(THEMES), StoredModel(str(project.folder / THEMES))
    print("The same axes again:", first.axes == second.axes)


def sums(work: Path) -> None:
    model, random, errors = wordaxes.load(THEMES), np.random.default_rng(1), []
    cells, words, axes = StoredModel(THEMES).values.tocoo(), model.words, model.axes.axis
    for cell in random.choice(cells.nnz, 100):
        found = model.evidence(words[cells.row[cell]], axes[cells.col[cell]], top=None)
        weights, parts = found.sentences.weight.sum(), found.parts.part.sum()
        errors.append([abs(weights / found.count - 1), abs(parts - found.value)])
    print("On 100 cells, the largest errors of the count and the value:", np.max(errors, axis=0))


def labels(work: Path) -> None:
    model = wordaxes.load(THEMES)
    rows = []
    for axis in model.axes.sample(60, random_state=1).itertuples():
        lists = axis.members[3:11], model.axis(axis.axis, top=5).word
        rows.append([axis.label, *(", ".join(word[:-2] for word in each) for each in lists)])
    print(table(["Label", "Its next members", "Its strongest words"], rows, 3))


if __name__ == "__main__":
    parts = {each.__name__: each for each in (labels, sums, steadiness, small, again)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    given = parser.parse_args()
    for name in given.only:
        parts[name](given.work.resolve())
