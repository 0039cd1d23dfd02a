"""SD counts of the whole corpus, on one core."""

import os
import subprocess
from collections.abc import Iterator
from functools import partial

import numpy as np

from wordaxes.corpus.indexing.listed import indexed_in
from wordaxes.corpus.vocabulary.lists import read_counts
from wordaxes.vectors.counting.count import count_block
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.counting.sparse import merge_counts
from wordaxes.workflow.jobs.files import WRITERS

import baselines
from project import DEFAULTS, Project
from timing import row, side_by_side

NEAR = Nearness("SD", DEFAULTS.counting.window, DEFAULTS.counting.decay)


def counting(project: Project) -> Iterator[str]:
    """The variable COOCCUR may name GloVe's program, as its own Makefile builds it."""
    lists = [f"results/vocabulary/{name}.tsv" for name in ("targets", "contexts")]
    project.run([*lists, "results/index/index.json"])
    os.chdir(project.folder)
    targets, contexts = map(read_counts, lists)
    index = indexed_in(str(each) for each in sorted(project.results.glob("index/*/")))
    opened = [each.open() for each in index]
    ids = np.concatenate([each.ids() for each in opened])
    lengths = np.concatenate([np.diff(each.starts) for each in opened])
    given = ids, np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)

    ours = partial(count_block, index, targets, contexts, NEAR)
    shape = len(targets), len(contexts)
    theirs = partial(baselines.simple_distance_counts, *given, shape, NEAR.reach, NEAR.decay)
    found, wanted = ours(), theirs()
    np.testing.assert_array_equal(found.indices, wanted.indices)
    np.testing.assert_allclose(found.data, wanted.data, rtol=1e-9)
    yield row("SD counts, against SciPy", *side_by_side(ours, theirs, repeats=3, warm=False))
    if "COOCCUR" not in os.environ:
        return

    # GloVe passes over other words before it measures its window, so it gets the targets alone.
    words = np.array(list(targets), object)
    with open("sentences.txt", "w", encoding="utf-8") as file:
        sentences = np.split(ids, lengths.cumsum()[:-1])
        file.writelines(" ".join(words[each[each >= 0]]) + "\n" for each in sentences)
    with open("words.txt", "w", encoding="utf-8") as file:
        file.writelines(f"{word} {count}\n" for word, count in targets.items())

    def written(columns: dict[str, int]) -> None:
        WRITERS["counts"]("ours.npz", merge_counts([count_block(index, targets, columns, NEAR)]))

    def glove() -> None:
        flags = ["-vocab-file", "words.txt", "-window-size", str(NEAR.reach), "-verbose", "0"]
        with open("sentences.txt") as text, open("theirs.bin", "wb") as out:
            subprocess.run(
                [os.environ["COOCCUR"], *flags],
                stdin=text,
                stdout=out,
                stderr=subprocess.DEVNULL,
                check=True,
            )

    works = partial(written, contexts), partial(written, targets), glove
    few, every, theirs = side_by_side(*works, repeats=3, warm=False)
    yield row("SD counts, merged and written, against GloVe", few, theirs)
    yield row("The same, with every target a context", every, theirs)
