"""Which tokens count as near one another. The Snakefile loads this, so it imports nothing heavy."""

from typing import NamedTuple


class Nearness(NamedTuple):
    matrix: str
    # The window for SD, and the most arcs for DD.
    reach: int
    # A pair at a distance d adds exp(-decay × d).
    decay: float
