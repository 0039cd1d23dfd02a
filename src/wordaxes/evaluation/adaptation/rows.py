"""The rows of an adaptation's tables. Scores and gains are 100 × Spearman."""

from dataclasses import dataclass

TRAINING, TEST = "training pairs", "test pairs"


@dataclass(frozen=True)
class Run:
    method: str
    seed: int
    training: float
    test: float
    evaluations: int
    pull: str
    seconds: float


@dataclass(frozen=True)
class Mean:
    """`low` and `high` bound the gain over the original vectors."""

    method: str
    benchmark: str
    pairs: int
    covered: int
    runs: int
    mean: float
    sd: float
    gain: float
    low: float
    high: float


@dataclass(frozen=True)
class MethodComparison:
    method: str
    baseline: str
    runs: int
    difference: float
    p: float
    rank_biserial: float
    a12: float


@dataclass(frozen=True)
class DimensionScale:
    """The mean of a method's runs. `pairs` counts the training pairs with both words on it."""

    method: str
    dimension: int
    axis: str
    scale: float
    pairs: int


@dataclass(frozen=True)
class Swept:
    """The mean gains over the folds, on the pairs that were searched and on those held out."""

    setting: str
    value: str
    method: str
    searched: float
    held_out: float
