"""Whether `senses` tells apart two nouns that were merged into one."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import wordaxes
from wordaxes.analysis.measures.sense_groups import ROUNDS, SenseGroups, spread_centres
from wordaxes.analysis.measures.uses import Placed
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.quotations import read_sentences
from wordaxes.vectors.clustering import k_means
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import unit_rows

from project import Project, rewrite_corpus

PAIRS, CONTROLS = 40, 100


def senses(corpus: Path, model: str, work: Path) -> None:
    """`model` is one of the corpus as it is."""
    nouns = [word[:-2] for word in wordaxes.load(model).words if word.endswith("-n")]
    drawn = np.random.default_rng(1).choice(nouns[200:2000], 2 * PAIRS + CONTROLS, replace=False)
    donors, hosts, controls = np.split(drawn, [PAIRS, 2 * PAIRS])
    host_of = dict(zip(donors, hosts, strict=True))

    def merge(lines: Iterator[str]) -> Iterator[str]:
        """Only the lemma is counted. The form keeps the truth."""
        for line in lines:
            cells = line.split("\t")
            if len(cells) == 6 and cells[2][:1] == "N" and cells[1].lower() in host_of:
                cells[:2] = "DONOR", host_of[cells[1].lower()]
            yield "\t".join(cells)

    project = Project(work / "merged", rewrite_corpus(corpus, work / "merged/corpus", merge))
    project.run([model])
    merged = StoredModel(str(project.folder / model))
    found = pd.DataFrame(_purities(Subject(merged), f"{host}-n") for host in hosts)
    print(found.mean().round(3).to_string())
    print("Merged nouns by their senses:", found.senses.value_counts().to_dict())
    counts = pd.Series([len(wordaxes.load(merged.folder).senses(f"{word}-n")) for word in controls])
    print("Untouched nouns:", counts.value_counts().to_dict())


def _purities(subject: Subject, word: str) -> dict[str, float]:
    space = subject.space
    groups = SenseGroups(space, subject.collection, subject.model.rows[word])
    uses, truth = groups.sample.uses, np.array(list(_from_donor(groups.sample)))
    neighbours = uses.matrix(space.weights[uses.words], len(space.weights))
    ways = {
        "one group": np.zeros(len(truth), int),
        "k-means on the words, told of two": _in_two(
            unit_rows(neighbours[:, np.unique(uses.words)].toarray())
        ),
        "k-means on their summed vectors": _in_two(unit_rows(neighbours @ space.vectors)),
        "ours": groups.senses_of(uses),
    }
    purities = {
        way: pd.crosstab(labels, truth).max(axis=1).sum() / len(truth)
        for way, labels in ways.items()
    }
    return purities | {"senses": len(groups.centres)}


def _in_two(vectors: np.ndarray) -> np.ndarray:
    return k_means(vectors, spread_centres(vectors, 2, seed=1), ROUNDS)[1]


def _from_donor(sample: Placed) -> Iterator[bool]:
    for path, shard in {each.path: each for each in sample.shards}.items():
        rows = shard.open().shard_rows(
            sample.uses.positions[[each is shard for each in sample.shards]]
        )
        read = read_sentences(path, [(row, row + 1) for row in rows.tolist()])
        yield from (each["tokens"] == ["DONOR"] for each in read)
