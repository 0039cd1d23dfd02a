"""A coding's lines as a spreadsheet, to code them there."""

import numpy as np
import pandas as pd

from wordaxes.analysis.coding.files import checked_coder
from wordaxes.analysis.coding.state import CodingState
from wordaxes.analysis.reading.quotations import PLACE


def sheet_of(coding: CodingState, coder: str) -> pd.DataFrame:
    """Tabulate all lines for one coder: first the drawn ones in their order, with no guess."""
    drawn, coder = coding.drawn(), checked_coder(coder)
    order = np.append(drawn, np.setdiff1d(np.arange(len(coding.matches)), drawn))
    table = coding.table(order).drop(columns=PLACE)
    own = coding.verdicts_of(coder)
    table.insert(1, "code", own.set_index("line")["code"].reindex(order).to_numpy())
    is_drawn, guesses = np.arange(len(order)) < len(drawn), np.full(len(order), None)
    if coding.codes:
        guesses = np.array(coding.codes, object)[coding.chances.argmax(axis=1)[order]]
    guesses[is_drawn | coding.is_read[order]] = None
    drawing = np.where(is_drawn, "yes", "no")
    return table.assign(coder=coder, drawn=drawing, guess=guesses)
