"""A study of the config, as a folder of results."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from wordaxes.errors import InputError
from wordaxes.models.storage import StoredModel
from wordaxes.queries import directions
from wordaxes.queries.corpus import needing_corpus
from wordaxes.studies.collection import Collection
from wordaxes.studies.collocates import collocates
from wordaxes.studies.concordance import concordance
from wordaxes.studies.contrast import contrast
from wordaxes.studies.keyness import keyness
from wordaxes.studies.plots import FORMATS, write_plot
from wordaxes.studies.tables import labelled, write_table
from wordaxes.studies.trend import trend

_OF_CORPUS: dict[str, Callable[..., pd.DataFrame]] = {
    each.__name__: each for each in (contrast, trend, keyness, concordance, collocates)
}


def write_study(
    model: StoredModel, study: str, name: str, query: str, arguments: Mapping[str, Any]
) -> None:
    """`study` is the folder to fill."""
    try:
        with needing_corpus("studies"):
            table = _answer(model, query, arguments)
    except InputError as error:
        raise InputError(f"studies.{name}: {error}") from None
    labels = {axis.name: axis.label for axis in model.axes}
    write_table(labelled(table, labels), str(Path(study, "table.csv")))
    if query == "trend" or (query == "contrast" and not arguments["word"]):
        for format in FORMATS:
            write_plot(table, labels, str(Path(study, f"plot.{format}")))


def _answer(model: StoredModel, query: str, arguments: Mapping[str, Any]) -> pd.DataFrame:
    if query in _OF_CORPUS:
        return _OF_CORPUS[query](Collection(model), **arguments)
    if query == "weat":
        found = directions.weat(model, **arguments)
        return found.axes.assign(effect=found.effect, p=found.p)
    return getattr(directions, query)(model, **arguments)
