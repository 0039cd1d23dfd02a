"""The figures of docs/meaning.md, against people's judgements.

python benchmarks/meaning.py dwug FOLDER WORK [LANGUAGE]
python benchmarks/meaning.py semcor ARCHIVE WORK

FOLDER has `uses.vert.xz`, whose documents have a `period` of 1 or 2, and `ratings.tsv`.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

import wordaxes
from wordaxes.vectors.models.storage import StoredModel

from planted_changes import aligned_distances
from semcor import semcor

PARTS = [{"period": "1"}, {"period": "2"}]
# The corpus is small, so skip-gram is also given more than its usual five passes.
EPOCHS, RESAMPLES = (5, 20, 80), 2000


def dwug(folder: Path, work: Path, language: Path = Path("en")) -> None:
    ratings = pd.read_csv(folder / "ratings.tsv", sep="\t", index_col="word").change
    rankings, parser = {}, {"language": language.name}
    for name, settings in {"default": {}, "no background": {"background": False}}.items():
        model = wordaxes.train(folder / "uses.vert.xz", work / name, parser=parser, **settings)
        table = model.contrast(*PARTS, top=None).set_index("word")
        rankings |= {name: table.effect, f"{name}, lower end": table.low}
    stored = StoredModel(str(work / "no background/results/models/SD-themes"))
    for epochs in EPOCHS:
        rankings[f"skip-gram, {epochs} epochs"] = aligned_distances(stored, work, PARTS, epochs)[0]
    draws = np.random.default_rng(1).integers(len(ratings), size=(RESAMPLES, len(ratings)))
    for name, scores in rankings.items():
        pairs = pd.DataFrame({"people": ratings, "ours": scores.reindex(ratings.index)})
        figures = [pairs.iloc[rows].corr("spearman").iloc[0, 1] for rows in [slice(None), *draws]]
        low, high = np.quantile(figures[1:], [0.025, 0.975])
        print(f"{name}: {figures[0]:.2f} ({low:.2f} to {high:.2f}), on {pairs.ours.count()} words")
    table = pd.DataFrame({"people": ratings, "ours": rankings["default"].reindex(ratings.index)})
    print(table.sort_values("ours", ascending=False).round(2))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (dwug, semcor)}
    parts[sys.argv[1]](*(Path(argument).resolve() for argument in sys.argv[2:]))
