"""The documents that a model counts."""

import json

import numpy as np
import pandas as pd

from wordaxes.errors import InputError
from wordaxes.indexing.postings import Damaged
from wordaxes.models.storage import StoredModel
from wordaxes.queries.corpus import NotAtHand, find_corpus, why_not

COLUMNS = ["id", "source", "date", "tokens"]


def documents_of(model: StoredModel) -> pd.DataFrame:
    try:
        corpus = find_corpus(model, None)
        table, selection = corpus.documents().to_pandas(), corpus.selection(model.counting.subset)
    except (NotAtHand, Damaged) as error:
        raise InputError(why_not(error, "documents")) from None
    if selection:
        inside = np.zeros(len(table), bool)
        for shard, rows in table.groupby("shard").indices.items():
            inside[rows] = selection.holds(shard, table["start"].to_numpy()[rows])
        table = table[inside].reset_index(drop=True)
    fields = pd.DataFrame(list(map(json.loads, table["metadata"])), index=table.index)
    fields = fields.rename(columns={name: f"metadata_{name}" for name in COLUMNS})
    return pd.concat([table[COLUMNS], fields], axis=1)
