"""Rated word pairs: which columns of a table hold the words, their class and the rating."""

import re
from dataclasses import dataclass, field

from wordaxes.corpus.text.delimited import Row
from wordaxes.corpus.vocabulary.words import CLASSES, normalise, split_word
from wordaxes.errors import InputError, at_line, counted, excerpt
from wordaxes.evaluation.pair_table import PairTable, find_pair_table, number_of, word_headings

_CLASS_NAMES = CLASSES | {letter: letter for letter in CLASSES.values()}
_CLASS_NAMES |= {"a": "j", "adj": "j", "adv": "r"}
_CLASS_HEADING = re.compile(r"(u?pos|tag|class|word.class|part.of.speech)", re.IGNORECASE)
_RATINGS = "human|mean|average|avg|gold|score|rating|sim|similarity|relatedness|simlex.?999"
_RATING_HEADING = re.compile(rf"(({_RATINGS})[\W_]*)+", re.IGNORECASE)
_MARKUP = re.compile(r'<.+>|^[*"]|[*"]$|[\0-\x1f]')


@dataclass(frozen=True)
class Pair:
    # Each is `lemma-pos` where the benchmark gives a class, and otherwise a bare lemma.
    first: str
    second: str
    rating: float
    line: int = field(default=0, compare=False)


def read_pairs(path: str, pos: str | None = None, encoding: str = "auto") -> list[Pair]:
    """A word's own suffix, as in `sun-n`, outranks a column of classes, which outranks `pos`."""
    table = find_pair_table(path, encoding)
    rating = _rating_column(table, path)
    word_class = _class_column(table)
    words = _word_columns(table, word_class, rating, path)
    pairs = []
    for row in table.rows:
        first, second = (_word(row, column, path) for column in words)
        value = number_of(row.cell(rating))
        if not (first and second) or value is None or _overflows(row, table, rating):
            raise InputError(
                f"{at_line(path, row.line)}: {excerpt(table.lines[row.line])} is not two words "
                "and a rating, in the columns that the other lines use.\n"
                "Fix the line, remove it, or start it with # to leave it out."
            )
        letter = CLASSES.get(pos or "")
        if word_class is not None and row.cell(word_class):
            letter = _class_letter(row, word_class, path)
        pairs.append(Pair(_tagged(first, letter), _tagged(second, letter), value, row.line))
    _refuse_title_as_pair(pairs, table, path)
    return pairs


def _word(row: Row, column: int, path: str) -> str:
    """A lone full stop at its end is a slip. One of several, as in `u.s.`, is not."""
    word = normalise(row.cell(column))
    if _MARKUP.search(word):
        raise InputError(
            f"{at_line(path, row.line)}: the word {excerpt(row.cell(column))} holds markup or a "
            "stray quote.\nWrite it bare, with its pair on one line."
        )
    return word.removesuffix(".") if word.count(".") == 1 else word


def _tagged(word: str, letter: str | None) -> str:
    return f"{word}-{letter}" if letter and split_word(word)[1] is None else word


def _class_letter(row: Row, column: int, path: str) -> str:
    if letter := _CLASS_NAMES.get(row.cell(column).lower()):
        return letter
    raise InputError(
        f"{at_line(path, row.line)}: {excerpt(row.cell(column))} is no word class.\n"
        "Use N, V, A or R, or noun, verb, adjective or adverb, or leave the cell empty."
    )


def _overflows(row: Row, table: PairTable, rating: int) -> bool:
    """Whether a separator inside a cell, such as a decimal comma, has shifted the row."""
    columns = len(table.header.cells) if table.header else max(table.numeric + table.textual) + 1
    shifted = rating + 1 >= columns or table.separator in ", "
    return shifted and len(row.cells) > columns and number_of(row.cells[columns]) is not None


def _rating_column(table: PairTable, path: str) -> int:
    header, columns = table.header, table.numeric
    if header:
        named = [column for column in columns if _RATING_HEADING.fullmatch(header.cell(column))]
        columns = named or columns
    if len(columns) > 1 and table.textual:
        # Numbers before the words count the rows.
        columns = [column for column in columns if column > table.textual[0]] or columns
    if len(columns) == 1:
        return columns[0]
    row = table.rows[0]
    comma = " Quote a decimal comma, or use a point." if table.separator == "," else ""
    raise InputError(
        f"{at_line(path, row.line)}: {excerpt(table.lines[row.line])} has "
        f"{counted(len(columns), 'column')} that could be the rating.\n"
        f"Keep only one, or add a header line that calls it score.{comma}"
    )


def _class_column(table: PairTable) -> int | None:
    for column, heading in enumerate(table.header.cells if table.header else ()):
        if _CLASS_HEADING.fullmatch(heading):
            return column
    for column in table.textual if len(table.textual) > 2 else ():
        if all(row.cell(column).lower() in ("", *_CLASS_NAMES) for row in table.rows):
            return column
    return None


def _word_columns(table: PairTable, word_class: int | None, rating: int, path: str) -> list[int]:
    if (header := table.header) and len(named := word_headings(header)) == 2:
        return sorted(named, key=lambda column: header.cell(column)[-1].lower())
    columns = [column for column in table.textual if column != word_class]
    # Text after the rating is a note.
    if len(columns) > 2 and columns[1] < rating:
        columns = [column for column in columns if column < rating]
    if len(columns) == 2:
        return columns
    row = table.rows[0]
    raise InputError(
        f"{at_line(path, row.line)}: {excerpt(table.lines[row.line])} has "
        f"{counted(len(columns), 'column')} that could hold the two words.\n"
        "Add a header line that calls them word1 and word2. Separate the columns by tabs if a "
        "word holds a space."
    )


def _refuse_title_as_pair(pairs: list[Pair], table: PairTable, path: str) -> None:
    """Where spaces separate the cells, a title such as `Pilot ratings 2024` reads as a pair."""
    others = [abs(pair.rating) for pair in pairs[1:]]
    if table.separator == " " and len(others) > 2 and pairs[0].rating > 20 * max(others):
        row = table.rows[0]
        raise InputError(
            f"{at_line(path, row.line)}: {excerpt(table.lines[row.line])} could be a title, "
            "since its number is far above every other rating.\n"
            "If it is one, start it with #. If not, move it down."
        )
