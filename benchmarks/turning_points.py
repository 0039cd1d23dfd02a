"""How often turning points are found where there are none, and dated rightly, for docs/senses.md.

python benchmarks/turning_points.py MODEL [--runs 20] [--seed 1]

MODEL is that of the tutorial's project. Each run puts its decades in another order. A step is then
planted in a word by keeping only some of its tokens on one side of a random year.
"""

import argparse
import logging

import numpy as np
import pandas as pd
from dependence import CASES

from wordaxes.analysis.measures.significance import LEVEL
from wordaxes.analysis.measures.turning import find_step
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.turning_point import TurningPoint
from wordaxes.analysis.reading.periods import periods_of, times_of
from wordaxes.analysis.reading.tokens import counts_by_document
from wordaxes.vectors.models.storage import StoredModel

WORDS, COMMONEST, KEPT = 50, 2_000, (1, 0.5, 0.2)


def one_run(subject: Subject, case: str, random: np.random.Generator) -> list[dict]:
    collection, outcomes = CASES[case](subject, random)[0].collection, []
    periods = periods_of(collection, collection.inside, None)
    design = TurningPoint(word="").over_time(collection, periods).design
    years, tokens = np.floor(times_of(collection.fields["date"])), 1.0 * collection.tokens
    rows = np.arange(len(subject.lexicon.words), dtype=np.int32)
    counts = counts_by_document(collection, collection.inside, rows)[:COMMONEST].toarray()
    for word in counts[random.permutation(len(counts))[:WORDS]]:
        for kept in KEPT:
            year = random.integers(*np.quantile(years, [0.2, 0.8]))
            is_thinned = (years < year) == random.integers(2)
            thinned = random.binomial(word, np.where(is_thinned, kept, 1))
            step = find_step(design, np.arange(len(years)), years, thinned / tokens, tokens)
            figures = {"found": step.p < LEVEL, "covered": step.after < year <= step.by}
            outcomes.append({"kept": kept, "years": step.by - step.after, **figures})
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    logging.disable(logging.WARNING)
    opened, draws = Subject(StoredModel(asked.model)), np.random.default_rng(asked.seed)
    for name in ("Decades shuffled", "Speakers shuffled in time", "Blocks of 25 years shuffled"):
        table = pd.DataFrame([r for _ in range(asked.runs) for r in one_run(opened, name, draws)])
        of_found = table[table["found"]].groupby("kept")
        summary = table.groupby("kept")[["found", "covered"]].mean()
        summary["covered if found"] = of_found["covered"].mean()
        print(name, summary.assign(years=of_found["years"].median()).round(3), sep="\n", flush=True)
