"""How well each set of axes can be read: by intrusion, by its names, and from seed to seed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import load_npz

from wordaxes.evaluation.intrusion import distance_ratio, intrusion_sets
from wordaxes.evaluation.results import Readability, write_rows
from wordaxes.progress import Progress
from wordaxes.selection.axes import AxesChooser
from wordaxes.selection.names import parse_model
from wordaxes.selection.sizes import TRAINING_POOL
from wordaxes.teachers.vectors import read_shape, read_vectors
from wordaxes.vocabulary.lists import read_word_counts

Members = Sequence[Sequence[str]]


def measure_readability(
    ppmi: Sequence[str],
    targets: str,
    contexts: str,
    own: str,
    votes: Sequence[str],
    ballots: Sequence[str],
    learned: Sequence[str],
    vectors: Sequence[str],
    readability: str,
    models: Sequence[Sequence[str]],
    teachers: Sequence[str],
) -> None:
    """`models` lists those of each file of `ppmi`. The last teacher's space is the common one."""
    counts = read_word_counts(targets)
    frequent = {word: row for row, word in enumerate(list(counts)[:TRAINING_POOL])}
    taught = [dict(read_vectors(file, frequent.__contains__)) for file in vectors]
    words = [word for word in frequent if all(word in each for each in taught)]
    spaces = [np.array([each[word] for word in words], ndmin=2) for each in taught]

    def ratios(values: np.ndarray) -> tuple[float, float]:
        sets = intrusion_sets(values)
        return distance_ratio(sets, values), distance_ratio(sets, spaces[-1])

    chooser = AxesChooser(contexts, own, votes, ballots, learned)
    named = [parse_model(model) for listed in models for model in listed]
    draws = {(m, draw.seeded()) for m, name in named for draw in name.draws()[:2]}
    choices = {draw: chooser.choose(*draw) for draw in sorted(draws, key=str)}
    rows: list[Readability] = []
    progress = Progress("Measuring readability", len(named))
    for path, listed in zip(ppmi, models, strict=True):
        weighted = load_npz(path)[[frequent[word] for word in words]].astype(np.float32).tocsc()
        for matrix, name in map(parse_model, listed):
            choice = choices[matrix, name.seeded()]
            values = weighted[:, choice.columns].toarray()
            values *= choice.weights.astype(np.float32)
            others = [
                stability(choice.members, each.members, counts)
                for (m, other), each in choices.items()
                if (m, replace(other, seed=None)) == (matrix, replace(name, seed=None))
                and each is not choice
            ]
            stable = np.mean(others, axis=0) if others else (np.nan, np.nan)
            figures = *ratios(values), choice.name_fit or np.nan, *stable
            rows.append(Readability(matrix, str(name), "", len(choice.columns), *figures))
            progress.update(len(rows))
    for teacher, file, space in zip(teachers, vectors, spaces, strict=True):
        figures = *ratios(space), np.nan, np.nan, np.nan
        rows.append(Readability("", "", teacher, read_shape(file)[1], *figures))
    write_rows(readability, Readability, rows)


def stability(ours: Members, theirs: Members, counts: Mapping[str, int]) -> tuple[float, float]:
    """The share of our names that they have, and our axes' mean overlap with their best match.

    An overlap is the tokens of the members that both axes have, over those that either has.
    """
    if not ours:
        return np.nan, np.nan
    place = {word: at for at, members in enumerate(theirs) for word in members}
    sizes = [sum(counts[word] for word in members) for members in theirs]
    overlaps = []
    for members in ours:
        size, shared = sum(counts[word] for word in members), Counter[int]()
        for word in place.keys() & members:
            shared[place[word]] += counts[word]
        overlaps.append(max((n / (size + sizes[at] - n) for at, n in shared.items()), default=0))
    names = {members[0] for members in ours} & {members[0] for members in theirs}
    return len(names) / len(ours), float(np.mean(overlaps))
