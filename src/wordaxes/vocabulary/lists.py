"""The lists of targets and contexts, in the order of the matrices' rows and columns."""

from collections.abc import Iterable

from wordaxes.textfiles import read_tsv, write_tsv


def write_word_counts(path: str, counts: Iterable[tuple[str, int]]) -> None:
    write_tsv(path, ["word", "count"], counts)


def read_word_counts(path: str) -> dict[str, int]:
    return {row["word"]: int(row["count"]) for row in read_tsv(path)}


def read_word_rows(path: str) -> dict[str, int]:
    return {word: row for row, word in enumerate(read_word_counts(path))}
