"""A coding's folder, `codes/NAME/`. Its files are the user's own, and no run touches them."""

import os
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock

from wordaxes.corpus.metadata.table import table_of
from wordaxes.errors import InputError, at_line, excerpt, require_format
from wordaxes.portable import storable
from wordaxes.textfiles import from_cell, signature, spreadsheet_of, write_whole

# Format 1 has the same files. Its addresses are of text that still had speakers' names in it.
FORMAT_VERSION = 2
FOLDER, ABOUT, LINES, GROUPS, CODES = "codes", "coding.json", "lines.csv", "groups.csv", "codes.csv"
LONGEST_NAME, MOST_CODES, USUAL_CODER = 60, 30, "me"
_NAME = re.compile(rf"\w[\w .'’-]{{0,{LONGEST_NAME - 1}}}(?<![ .])")


@dataclass(frozen=True)
class About:
    format_version: int
    query: str
    # With its address, it gives each line its lot in all draws.
    seed: int


class ListedLine(NamedTuple):
    group: int
    # The line has been drawn if its lot is below this.
    drawn_below: int


class Verdict(NamedTuple):
    """The code that one coder gave to one line."""

    address: str
    code: str
    coder: str


class CodingFiles:
    def __init__(self, project: Path, name: str) -> None:
        if (
            not isinstance(name, str)
            or not _NAME.fullmatch(name := name.strip())
            or storable(name) != name
        ):
            remedy = f"Use up to {LONGEST_NAME} letters, digits, spaces and hyphens."
            raise InputError(f"{excerpt(str(name))} can't be a coding's name.\n{remedy}")
        # Folders that differ only in letter case are one on many computers.
        same = (known for known in codings_in(project) if known.casefold() == name.casefold())
        self.name = next(same, name)
        self.folder = project / FOLDER / self.name

    @property
    def exists(self) -> bool:
        return (self.folder / ABOUT).exists()

    def lock(self) -> FileLock:
        """Give what to hold while changing a file, since another coder may be at work."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / ".lock", is_singleton=True)

    def begin(self, query: str) -> None:
        with self.lock():
            if not self.exists:
                about = msgspec.json.encode(About(FORMAT_VERSION, query, secrets.randbits(32)))
                write_whole(self.folder / ABOUT, msgspec.json.format(about, indent=1) + b"\n")

    def about(self) -> About:
        if not self.exists:
            there = ", ".join(codings_in(self.folder.parents[1])) or "none"
            remedy = f"The project has {there}. Begin one on the page Coding."
            raise InputError(f"There is no coding {excerpt(self.name)}.\n{remedy}")
        try:
            about = msgspec.json.decode((self.folder / ABOUT).read_bytes(), type=About)
        except msgspec.DecodeError as error:
            raise InputError(f"{self.folder / ABOUT} is damaged: {error}.\nRestore it.") from None
        require_format(str(self.folder), "coding's", about.format_version, FORMAT_VERSION)
        return about

    def lines(self) -> dict[str, ListedLine]:
        rows = self._rows(LINES, ["address", *ListedLine._fields])
        return {row[0]: ListedLine(*(_number(at, n) for n in row[1:])) for at, row in rows}

    def write_lines(self, lines: Mapping[str, ListedLine]) -> None:
        rows = ([address, *line] for address, line in lines.items())
        self._write(LINES, ["address", *ListedLine._fields], rows)

    def names(self) -> dict[int, str]:
        """Read the code of each group that has one."""
        rows = self._rows(GROUPS, ["group", "code"])
        return {_number(at, group): checked_code(code, at) for at, (group, code) in rows if code}

    def name_groups(self, names: Mapping[int, str]) -> None:
        """Give groups their codes. An empty one takes a group's code away."""
        with self.lock():
            merged = self.names() | {group: checked_code(code) for group, code in names.items()}
            kept = {group: merged[group] for group in sorted(merged) if merged[group]}
            _require_few([*kept.values(), *(verdict.code for verdict in self.verdicts())])
            self._write(GROUPS, ["group", "code"], kept.items())

    def verdicts(self) -> list[Verdict]:
        """Read the codes of lines. Of one coder's for one line, the last counts."""
        return _latest(verdicts_in(self.folder / CODES)) if (self.folder / CODES).exists() else []

    def add_verdicts(self, verdicts: Iterable[Verdict]) -> None:
        """Store codes, on disk by the time that this returns. An empty one takes a code back."""
        new = [Verdict(v.address, checked_code(v.code), checked_coder(v.coder)) for v in verdicts]
        with self.lock():
            kept = [verdict for verdict in _latest([*self.verdicts(), *new]) if verdict.code]
            _require_few([*self.names().values(), *(verdict.code for verdict in kept)])
            self._write(CODES, Verdict._fields, kept)

    def _rows(self, file: str, columns: Sequence[str]) -> list[tuple[str, list[str]]]:
        return list(rows_in(self.folder / file, columns)) if (self.folder / file).exists() else []

    def _write(self, file: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        write_whole(self.folder / file, spreadsheet_of(header, rows))


def codings_in(project: Path) -> list[str]:
    return sorted(file.parent.name for file in (project / FOLDER).glob(f"*/{ABOUT}"))


def files_of_codings(project: Path) -> list[Path]:
    """List the files on which a question about codes may rest."""
    names = ABOUT, LINES, GROUPS, CODES
    return [file for file in sorted((project / FOLDER).glob("*/*")) if file.name in names]


def state_of_codings(project: Path) -> object:
    """Give a value that changes whenever any coding does."""
    return tuple((file, signature(file)) for file in files_of_codings(project))


def verdicts_in(path: Path, coder: str = USUAL_CODER, shown: str = "") -> list[Verdict]:
    """Read a spreadsheet's codes. The `coder` is that of the rows which name none."""
    rows = rows_in(path, ["address", "code"], ["coder"], shown)
    return [
        Verdict(address, checked_code(code, at), checked_coder(named or coder))
        for at, (address, code, named) in rows
        if code
    ]


def rows_in(
    path: Path, columns: Sequence[str], optional: Sequence[str] = (), shown: str = ""
) -> Iterator[tuple[str, list[str]]]:
    """Yield each row's place and its cells in some columns, however a spreadsheet saved them."""
    shown = shown or str(path)
    try:
        readings = table_of(path, "utf-8").readings
    except InputError as error:
        cause = str(error).partition("\n")[0].replace(os.fspath(path), shown)
        raise InputError(f"{cause}\nSave it as CSV in UTF-8, or in Excel's own format.") from None
    for rows in readings:
        for start, header in enumerate(rows):
            headings = [cell.casefold() for cell in header.cells]
            if not set(columns) <= set(headings):
                continue
            if twice := [name for name in (*columns, *optional) if headings.count(name) > 1]:
                cause = f"{at_line(shown, header.line)}: two columns are headed {twice[0]}."
                raise InputError(f"{cause}\nRename one.")
            for row in rows[start + 1 :]:
                cells = dict(zip(headings, map(from_cell, row.cells), strict=False))
                if row.cells != header.cells:
                    yield (
                        at_line(shown, row.line),
                        [cells.get(n, "") for n in (*columns, *optional)],
                    )
            return
    raise InputError(f"{shown} has no header with {' and '.join(columns)}.\nPut that row back.")


def checked_code(typed: object, place: str = "") -> str:
    code = " ".join(str("" if typed is None or typed != typed else typed).split())
    if len(code) > LONGEST_NAME or "|" in code:
        cause = f"{place}{': ' if place else ''}{excerpt(code)} can't be a code."
        raise InputError(f"{cause}\nUse up to {LONGEST_NAME} characters, and no |.")
    return code


def checked_coder(typed: object) -> str:
    if not 0 < len(coder := " ".join(str(typed).split())) <= LONGEST_NAME:
        raise InputError(f"A coder's name needs from 1 to {LONGEST_NAME} characters.\nGive one.")
    return coder


def _latest(verdicts: Iterable[Verdict]) -> list[Verdict]:
    return list({(one.address, one.coder.casefold()): one for one in verdicts}.values())


def _require_few(codes: Iterable[str]) -> None:
    if (count := len({code.casefold() for code in codes})) > MOST_CODES:
        raise InputError(f"That would make {count:,} codes.\nA coding may have {MOST_CODES}.")


def _number(place: str, cell: str) -> int:
    if not re.fullmatch(r"[0-9]{1,7}", cell):
        raise InputError(
            f"{place}: {excerpt(cell)} is not a whole number.\nPut back what was there."
        )
    return int(cell)
