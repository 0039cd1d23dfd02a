"""How far two coders agree on the lines that both have read."""

from itertools import combinations

import numpy as np
import pandas as pd

COLUMNS = ["coder_a", "coder_b", "lines", "agreement", "kappa"]


def agreement_of(verdicts: pd.DataFrame) -> pd.DataFrame:
    """Give each two coders their shared lines, the share coded alike, and Cohen's (1960) kappa."""
    by_coder, rows = verdicts.pivot(index="line", columns="coder", values="code"), []
    for pair in combinations(by_coder.columns, 2):
        if len(both := by_coder[list(pair)].dropna()):
            first, second = (both[coder] for coder in pair)
            alike = (first == second).mean()
            by_chance = (first.value_counts() * second.value_counts()).sum() / len(both) ** 2
            kappa = (alike - by_chance) / (1 - by_chance) if by_chance < 1 else np.nan
            rows.append([*pair, len(both), alike, kappa])
    return pd.DataFrame(rows, columns=COLUMNS)


def disputed(verdicts: pd.DataFrame) -> dict[int, str]:
    """Give the lines that have several codes, each with who gave which."""
    several = verdicts[verdicts.groupby("line")["code"].transform("nunique") > 1]
    said = several["coder"] + ": " + several["code"]
    return said.groupby(several["line"]).agg("; ".join).to_dict()
