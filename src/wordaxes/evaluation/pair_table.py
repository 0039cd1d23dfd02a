"""The rows of a file of rated pairs, whatever separates its cells and stands above them."""

import re
from collections import Counter
from dataclasses import dataclass

from wordaxes.corpus.text.delimited import SEPARATORS, Row, cells_of, read_lines
from wordaxes.errors import InputError, at_line, excerpt

MAX_CHARACTERS = 50_000_000
# What a keyboard for Chinese or Japanese types for letters and digits.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Stricter than float(), to which `nan` and `infinity` are not words.
_NUMBER = re.compile(r"[-+−]?([0-9]++[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]+)?", re.IGNORECASE)
_NO_RATING = re.compile(r"#.*|n/?a|nan|-?inf(inity)?|null|none|missing|[\W_]*", re.IGNORECASE)
_WORD_HEADING = re.compile(r"(word|w|term|lemma|item|concept)[\s_.-]*[12ab]", re.IGNORECASE)


@dataclass(frozen=True)
class PairTable:
    header: Row | None
    rows: list[Row]
    separator: str
    # Each line as it was typed, by its number.
    lines: dict[int, str]
    # The columns that hold numbers, and those that hold text, in most rows.
    numeric: list[int]
    textual: list[int]


def number_of(cell: str) -> float | None:
    return float(cell.replace(",", ".").replace("−", "-")) if _NUMBER.fullmatch(cell) else None


def word_headings(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if _WORD_HEADING.fullmatch(cell)]


def find_pair_table(path: str, encoding: str) -> PairTable:
    texts = read_lines(path, encoding, MAX_CHARACTERS, "this benchmark's encoding")
    numbered = enumerate((text[:-1].translate(_FULL_WIDTH) for text in texts), start=1)
    lines = {line: text for line, text in numbered if not text.lstrip(' "').startswith("#")}
    top = list(lines.values())[:200]
    # A space comes last, as cells that other marks separate may hold spaces.
    marks = SEPARATORS + " "
    separator = max(marks, key=lambda mark: sum(_is_pair(_split(text, mark)) for text in top))
    rows = [Row(line, cells) for line in lines if (cells := _split(lines[line], separator))]
    pairs = [row for row in rows if _is_pair(row.cells)]
    if not pairs:
        last = f"{at_line(path, rows[-1].line)} is {excerpt(lines[rows[-1].line])}" if rows else ""
        remedy = "Put two words and a rating on each line, separated by tabs, commas or spaces."
        raise InputError(f"{path} holds no rated pair. {last}".rstrip() + f"\n{remedy}")
    placed = (cell for row in pairs for cell in enumerate(row.cells))
    kinds = Counter((column, number_of(cell) is not None) for column, cell in placed if cell)
    numeric: list[int] = []
    textual: list[int] = []
    for column in sorted({column for column, _ in kinds}):
        if 2 * (kinds[column, True] + kinds[column, False]) >= len(pairs):
            (numeric if kinds[column, True] > kinds[column, False] else textual).append(column)
    header, start = _find_header(rows, numeric)
    while start and _is_unrated(rows[start - 1], pairs, numeric, textual, separator):
        start -= 1
        header = rows[start - 1] if start and len(rows[start - 1].cells) > 2 else None
    # Files that were joined repeat their header.
    body = [row for row in rows[start:] if header is None or row.cells != header.cells]
    return PairTable(header, body, separator, lines, numeric, textual)


def _split(text: str, separator: str) -> list[str]:
    return cells_of(" ".join(text.split()) if separator == " " else text, separator)


def _is_pair(cells: list[str]) -> bool:
    numbers = sum(number_of(cell) is not None for cell in cells)
    return numbers >= 1 and sum(map(bool, cells)) - numbers >= 2


def _is_unrated(
    row: Row, pairs: list[Row], numeric: list[int], textual: list[int], separator: str
) -> bool:
    """Whether what stands above the pairs is one that lacks its rating, and no title or header.

    Between spaces a title has two cells too, so one of them must be a word of another pair. If the
    rating could be a heading, both must.
    """
    words = [row.cell(column) for column in textual[:2]]
    if not all(words) or word_headings(row):
        return False
    known = {cell.casefold() for pair in pairs if pair is not row for cell in pair.cells}
    recurring = sum(word.casefold() in known for word in words)
    is_blank = all(_NO_RATING.fullmatch(row.cell(column)) for column in numeric)
    if not is_blank or len(row.cells) > len(pairs[-1].cells):
        return recurring == 2
    return bool(recurring) or (separator != " " and not any(" " in word for word in words))


def _find_header(rows: list[Row], numeric: list[int]) -> tuple[Row | None, int]:
    """The header, if there is one, and where the pairs start. What stands above is a title."""

    def is_data(row: Row) -> bool:
        # A rating such as `7.5?` makes a broken pair, not a heading.
        starts = [row.cell(column).lstrip("+-−.,")[:1] for column in numeric]
        return all(not start.isalpha() for start in starts) and any(map(str.isdigit, starts))

    for place, row in enumerate(rows[:50]):
        if len(word_headings(row)) == 2 and not is_data(row):
            return row, place + 1
    first = next(at for at, row in enumerate(rows) if _is_pair(row.cells))
    start = next((at for at, row in enumerate(rows) if is_data(row) and len(row.cells) > 2), first)
    above = rows[start - 1] if start else None
    return (above if above and len(above.cells) >= len(rows[start].cells) else None), start
