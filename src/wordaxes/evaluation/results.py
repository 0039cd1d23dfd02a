"""The rows of `scores.tsv` and `differences.tsv`."""

import math
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from typing import TYPE_CHECKING, Any, TypeVar

from wordaxes.textfiles import as_cell, from_cell, read_tsv, write_tsv

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

# What stands in for a benchmark where none is set.
AGREEMENT = "teacher agreement"
# How a `baseline` starts that is a teacher, and no axes.
OF_TEACHER = "teacher "


@dataclass(frozen=True)
class Score:
    """A row is about either a matrix with its axes, or a teacher."""

    matrix: str
    axes: str
    teacher: str
    dimensions: int
    benchmark: str
    pairs: int
    covered: int
    spearman: float
    low: float
    high: float


@dataclass(frozen=True)
class ScoreDifference:
    matrix: str
    axes: str
    baseline: str
    benchmark: str
    difference: float
    low: float
    high: float
    draws_beaten: int
    draws: int


@dataclass(frozen=True)
class Readability:
    matrix: str
    axes: str
    teacher: str
    dimensions: int
    dist_ratio: float
    dist_ratio_teacher: float
    name_fit: float
    same_names: float
    same_members: float


R = TypeVar("R", bound="DataclassInstance")


def write_rows(path: str, kind: type[R], rows: Iterable[R]) -> None:
    header = [field.name for field in fields(kind)]
    write_tsv(path, header, ([_to_cell(value) for value in astuple(row)] for row in rows))


def read_rows(path: str, kind: type[R]) -> list[R]:
    rows = read_tsv(path)
    return [kind(*(_to_value(row[f.name], f.type) for f in fields(kind))) for row in rows]


def _to_cell(value: object) -> str:
    if isinstance(value, float):
        # A p-value can be far below the last decimal.
        digits = ".3e" if 0 < abs(value) < 0.001 else ".4f"
        return "" if math.isnan(value) else format(value, digits)
    return as_cell(str(value))


def _to_value(cell: str, kind: Any) -> Any:
    return kind(cell or "nan") if kind is float else kind(from_cell(cell))
