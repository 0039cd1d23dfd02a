"""Senses and coding against the senses that people gave, for docs/senses.md.

python benchmarks/senses.py senseval FILE.tsv WORK [--no-encoder]
python benchmarks/senses.py dwug FOLDER WORK [--no-encoder]

The first file has the columns word, sense, left, node and right. FOLDER is as in meaning.py, and
each of its documents has a `target` and a `sense`, which is -1 for none.
"""

import argparse
import logging
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.metrics import adjusted_rand_score

import wordaxes

# A word is of several senses if its commonest has at most this share.
MIXED, RANDOM_LINES, CODINGS = 0.85, 40, 20
PERIODS = [{"period": "1"}, {"period": "2"}]


def senses_given(model: wordaxes.Model, entry: str) -> pd.DataFrame:
    """List the uses that people tagged, each with their `sense` and `ours`."""
    lines = pd.concat(
        model.concordance(entry, top=None, sense=sense).assign(ours=sense)
        for sense in model.senses(entry, top=None)["sense"]
    )
    lines = lines[(lines["target"] == entry) & (lines["sense"] != "-1")]
    return lines[~lines.duplicated("document", keep=False)]


def score_senses(model: wordaxes.Model, entries: list[str]) -> pd.DataFrame:
    rows = []
    for entry in entries:
        lines = senses_given(model, entry)
        commonest = lines["sense"].value_counts(normalize=True).iloc[0]
        rand = adjusted_rand_score(lines["sense"], lines["ours"])
        rows.append([entry, commonest, lines["ours"].nunique(), rand])
    table = pd.DataFrame(rows, columns=["word", "commonest", "senses", "rand"]).set_index("word")
    is_mixed = table["commonest"] <= MIXED
    print(table.round(2), f"Adjusted Rand of {is_mixed.sum()} mixed words:", sep="\n", end=" ")
    split = f"{(table['senses'][~is_mixed] > 1).sum()} of the {(~is_mixed).sum()} others are split"
    print(f"{table['rand'][is_mixed].mean():.2f}. {split}.")
    return table


def score_coding(model: wordaxes.Model, entry: str, project: Path, is_useless: bool) -> None:
    """Play a reader who gives each line people's sense. A useless one names groups at random."""
    random, right, covered, widths = np.random.default_rng(1), [], [], []
    documents = model.documents.set_index("id")
    for _ in range(CODINGS):
        shutil.rmtree(project / "codes", ignore_errors=True)
        coding = model.coding("trial", entry)
        lines = coding.lines().set_index("address").join(documents[["sense", "period"]], "document")
        names = lines["sense"][coding.groups()["address"]].to_numpy()
        names = random.choice(lines["sense"].unique(), len(names)) if is_useless else names
        coding.name(dict(enumerate(names)))
        right.append(np.mean(coding.lines()["code"].to_numpy() == lines["sense"].to_numpy()))
        read = lines.loc[coding.draw(RANDOM_LINES, by="period")["address"]]
        coding.code(read["sense"].to_dict())
        for row in coding.shares("period", cluster="document").itertuples():
            truth = (lines["sense"][lines["period"] == str(row.group)] == row.code).mean()
            covered.append(row.low - 1e-9 <= truth <= row.high + 1e-9)
            hits = (read["sense"][read["period"] == str(row.group)] == row.code).sum()
            low, high = binomtest(hits, RANDOM_LINES).proportion_ci(method="wilson")
            widths.append([row.high - row.low, high - low])
    ours, alone = np.mean(widths, axis=0)
    print(
        f"{entry}{', named at random' if is_useless else ''}: {np.mean(right):.1%} right, "
        f"{np.mean(covered):.1%} of {len(covered)} intervals cover, and are {ours:.3f} wide, "
        f"which is {ours / alone:.2f} of Wilson's from the lines alone."
    )


def senseval(file: Path, work: Path, encoder: str | bool) -> None:
    uses = pd.read_csv(file, sep="\t", keep_default_na=False)
    targets = uses["word"].map(
        lambda word: {"hard": "hard-j", "serve": "serve-v"}.get(word, f"{word}-n")
    )
    texts = uses["left"] + " " + uses["node"] + " " + uses["right"]
    frame = uses[["sense"]].assign(text=texts, target=targets, period=1 + uses.index % 2)
    model = wordaxes.train(frame, work, encoder=encoder)
    for entry in score_senses(model, list(targets.unique())).index:
        for is_useless in (False, True):
            score_coding(model, entry, work, is_useless)


def dwug(folder: Path, work: Path, encoder: str | bool) -> None:
    ratings = pd.read_csv(folder / "ratings.tsv", sep="\t", index_col="word")["change"]
    model = wordaxes.train(folder / "uses.vert.xz", work, encoder=encoder)
    score_senses(model, list(ratings.index))
    facts = [model.contrast(*PERIODS, entry, top=0).attrs for entry in ratings.index]
    ours = {"sense_change": [one["sense_change"] for one in facts]}
    ours["effect"] = [one.get("change", {}).get("effect") for one in facts]
    print(pd.DataFrame(ours, ratings.index).corrwith(ratings, method="spearman").round(2))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (senseval, dwug)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--no-encoder", action="store_true")
    asked = parser.parse_args()
    logging.disable(logging.WARNING)
    parts[asked.part](asked.data.resolve(), asked.work, not asked.no_encoder and "auto")
