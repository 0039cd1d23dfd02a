"""A list of words and their frequencies, as AntConc, Sketch Engine or a spreadsheet saves it."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from wordaxes.corpus.text.delimited import SEPARATORS, Row, read_rows
from wordaxes.corpus.vocabulary.spelling import folded
from wordaxes.corpus.vocabulary.words import split_word
from wordaxes.errors import InputError, excerpt

_WORDS = ("word", "words", "form", "type", "token", "item", "term", "entry", "lemma", "headword")
_COUNTS = ("count", "counts", "freq", "frequency", "freqcount", "tokens", "occurrences", "n", "f")
_TOTALS = ("total", "totals", "sum", "grand total")
_NUMBER = re.compile(r"\d[\d.,' \xa0\u202f]*")
_WHOLE = re.compile(r"\d+|\d{1,3}([.,' \xa0\u202f])\d{3}(\1\d{3})*|\d+[.,]00?")
_REMEDY = "Give a column of words and one of whole counts, headed word and count."
ROWS_SAMPLED = 200


class FrequencyList(NamedTuple):
    of: Literal["form", "lemma", "entry"]
    # By the word as the vocabulary spells it.
    counts: dict[str, int]


def read_frequencies(text: str) -> FrequencyList:
    lines = [line + "\n" for line in re.split(r"\r\n|\r|\n", text)]
    # AntConc puts its totals above the list.
    lines = ["\n" if re.match(r"#\w.*: ", line) else line for line in lines]
    mark = max([*SEPARATORS, " "], key=lambda mark: _fit(_rows(lines[:ROWS_SAMPLED], mark)))
    rows = _rows(lines, mark)
    if not _fit(rows[:ROWS_SAMPLED]):
        raise InputError(f"The list has no column of words beside one of counts.\n{_REMEDY}")
    header, word, count = _columns(rows[:ROWS_SAMPLED])
    # With no header, whatever stands above the first count is a title.
    first = header.line or next(row.line for row in rows if _NUMBER.fullmatch(row.cell(count)))
    rows = [row for row in rows if row.line >= first and row.cells != header.cells]
    counts: Counter[str] = Counter()
    for row in rows:
        if not _WHOLE.fullmatch(number := row.cell(count)) or not row.cell(word):
            cause = f"Line {row.line:,} of the list has {excerpt(mark.join(row.cells))}"
            raise InputError(f"{cause}, which is no word with a whole count.\n{_REMEDY}")
        counts[folded(row.cell(word))] += int(re.sub(r"[.,]00?$|\D", "", number))
    if all(re.fullmatch(r"\d+[.,]\d{3}", row.cell(count)) for row in rows):
        raise InputError(
            f"The list's counts, such as {number}, may be rates or thousands.\n{_REMEDY}"
        )
    counts = +counts
    if (last := rows[-1].cell(word).lower()) in _TOTALS and 2 * counts[last] >= counts.total():
        del counts[last]
    if 10 * sum(split_word(own)[1] is not None for own in counts) >= 9 * len(counts):
        return FrequencyList("entry", counts)
    return FrequencyList(
        "lemma" if header.cell(word).lower() in ("lemma", "headword") else "form", counts
    )


def _rows(lines: list[str], mark: str) -> list[Row]:
    if mark in "\t ":
        # A quotation mark is a word in many such lists.
        cells = (line.split(None if mark == " " else mark) for line in lines)
        rows = [
            Row(at, [re.sub(r'^"(.+)"$', r"\1", c.strip()) for c in own])
            for at, own in enumerate(cells, 1)
        ]
    else:
        rows = list(read_rows(lines, mark))
    return [row for row in rows if any(row.cells)]


def _fit(rows: list[Row]) -> int:
    """How many of the rows have both a number and something else."""
    return sum(len({bool(_NUMBER.fullmatch(c)) for c in row.cells if c}) == 2 for row in rows)


def _columns(rows: list[Row]) -> tuple[Row, int, int]:
    """The header, which is empty if there is none, and the columns of the words and the counts."""
    for row in rows:
        names = [cell.lower() for cell in row.cells]
        words, counts = (
            [names.index(n) for n in usual if n in names] for usual in (_WORDS, _COUNTS)
        )
        if words and counts and not any(map(_NUMBER.fullmatch, names)):
            return row, words[0], counts[0]
    rows = [row for row in rows if _fit([row])]
    columns = [[row.cell(at) for row in rows] for at in range(max(len(row.cells) for row in rows))]
    are_numbers = [2 * sum(bool(_NUMBER.fullmatch(c)) for c in own) > len(own) for own in columns]
    ranks = [str(rank) for rank in range(1, len(rows) + 1)]
    numeric = [at for at, own in enumerate(columns) if are_numbers[at] and own != ranks]
    worded = [at for at, own in enumerate(columns) if not are_numbers[at] and any(own)]
    if len(numeric) != 1 or not worded:
        raise InputError(f"It is not clear which column of the list has the counts.\n{_REMEDY}")
    return Row(0, []), worded[0], numeric[0]
