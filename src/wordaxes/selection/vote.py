"""Count the ballots. Each BPSO job's mask is one."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from wordaxes.errors import counted
from wordaxes.progress import log
from wordaxes.selection.names import AxesName
from wordaxes.textfiles import as_cell, from_cell, read_json, read_tsv, write_tsv
from wordaxes.vocabulary.lists import read_word_counts

COLUMNS = ["word", "votes", "count"]


def read_ballots(ballots: Sequence[str]) -> dict[tuple[str, AxesName], dict[str, Any]]:
    """The jobs' results, by their matrix and the name of their axes."""
    return {
        (job["matrix"], AxesName("bpso", job["size"], 0, job["objective"], job["seed"])): job
        for job in map(read_json, ballots)
    }


def count_votes(ballots: Sequence[str], contexts: str, votes: str) -> None:
    """List every context, by falling votes and then by falling frequency."""
    tally = Counter(word for job in read_ballots(ballots).values() for word in job["words"])
    ranked = sorted(read_word_counts(contexts).items(), key=lambda item: -tally[item[0]])
    write_tsv(votes, COLUMNS, [(as_cell(word), tally[word], count) for word, count in ranked])


def read_votes(votes: str) -> dict[str, int]:
    return {from_cell(row["word"]): int(row["votes"]) for row in read_tsv(votes)}


def list_chosen(votes: str, chosen: str, threshold: int) -> None:
    rows = read_tsv(votes)
    reached = [list(row.values()) for row in rows if int(row["votes"]) >= threshold]
    write_tsv(chosen, COLUMNS, reached)
    if not reached:
        log.warning("%s", unreached(threshold, int(rows[0]["votes"])))


def unreached(threshold: int, most: int) -> str:
    return (
        f"No word has {counted(threshold, 'vote')}, so vote{threshold} has no axes. "
        f"The most that any word has is {most}."
    )


def chance_size(sizes: Sequence[int], contexts: int, threshold: int) -> float:
    """How many words would reach the threshold, on average, if the masks were random."""
    chance_of_votes = np.ones(1)
    for size in sizes:
        chance_of_votes = np.convolve(chance_of_votes, [1 - size / contexts, size / contexts])
    return float(contexts * chance_of_votes[threshold:].sum())
