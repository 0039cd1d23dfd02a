"""How the tests fare where documents are alike by time and speaker, for docs/study-method.md.

python benchmarks/dependence.py MODEL [--runs 20] [--seed 1] [--cluster auto] [--questions NAME ...]

MODEL is that of the tutorial's project. The questions are asked whole, as a user asks them, of the
same texts with other dates or fields.
"""

import argparse
import json
import logging
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array

from wordaxes.analysis.measures.rates import rate_tests
from wordaxes.analysis.measures.significance import LEVEL, q_of
from wordaxes.analysis.questions.keyness import Keyness
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.table import find_question
from wordaxes.analysis.reading.tokens import counts_by_document
from wordaxes.vectors.models.storage import StoredModel

Random = np.random.Generator
QUESTIONS = ["themes", "prevalence", "keyness", "contrast", "trend", "senses"]
# So many words are drawn for `prevalence` from the commonest, and so many are planted.
QUERIES, COMMONEST, PLANTED = 50, 2_000, 200
OF_SEVERAL_SENSES = ["decline-v", "issue-n", "race-n", "bill-n", "post-n", "power-n", "order-n"]


def with_fields(subject: Subject, dates: list[str], fields: pd.DataFrame) -> Subject:
    """The same texts, of which nothing else is known."""
    changed = replace(subject)
    documents = changed.collection.documents
    records = [json.dumps(own) for own in fields.astype(str).to_dict("records")]
    for name, values in {"date": dates, "metadata": records or ["{}"] * len(dates)}.items():
        place = documents.column_names.index(name)
        documents = documents.set_column(place, name, pa.array(values))
    changed.collection.documents = documents
    return changed


def shuffled(subject: Subject, random: Random, blocks: Callable) -> tuple[Subject, dict, dict]:
    """Put runs of documents in another order, and date them afresh from first to last.

    Returns the corpus, the arguments of a question over time, and those of one about two parts.
    """
    known = pd.DataFrame(subject.collection.fields).astype({"year": int})
    numbers = pd.factorize(blocks(known))[0]
    order = np.lexsort([known["date"], random.permutation(numbers.max() + 1)[numbers]])
    dates = known["date"].sort_values().to_numpy()[order.argsort()]
    earlier = {"year": f"..{known['year'].median():.0f}"}
    return with_fields(subject, list(dates), pd.DataFrame()), {"by": "decade"}, {"a": earlier}


def in_two_groups(subject: Subject, random: Random) -> tuple[Subject, dict, dict]:
    """Deal the speakers to two groups, and for a trend those of each group to three steps."""
    known = pd.DataFrame(subject.collection.fields)
    speakers, names = pd.factorize(known["speaker"])
    steps = (random.permutation(len(names)) * 6 // len(names))[speakers]
    fields = known[["speaker", "delivery"]].assign(group=np.where(steps < 3, "x", "y"), step=steps)
    return with_fields(subject, list(known["date"]), fields), {"by": "step"}, {"a": "group=x"}


CASES = {
    "Speakers shuffled in time": partial(shuffled, blocks=lambda known: known["speaker"]),
    "Decades shuffled": partial(shuffled, blocks=lambda known: known["year"] // 10),
    "Blocks of 25 years shuffled": partial(shuffled, blocks=lambda known: known["year"] // 25),
    "Presidents in two random groups": in_two_groups,
}


def p_of(
    name: str, case: tuple[Subject, dict, dict], random: Random, cluster: str
) -> Iterator[np.ndarray]:
    """The p of all that each asking tested."""
    subject, over_time, of_parts = case
    askings = [of_parts if name in ("keyness", "contrast") else over_time]
    if name == "prevalence":
        words = random.choice(subject.lexicon.words[:COMMONEST], QUERIES, replace=False)
        askings = [over_time | {"queries": words.tolist()}]
    elif name == "senses":
        askings = [over_time | {"word": word} for word in OF_SEVERAL_SENSES]
    for arguments in askings:
        question = find_question(name).asking(**arguments, cluster=cluster)
        table = question.table(question.ask(subject))
        once = [column for column in ("query", "sense") if column in table]
        if len(p := (table.drop_duplicates(once) if once else table)["p"].dropna().to_numpy()):
            yield p


def planted(subject: Subject, random: Random) -> dict[str, int]:
    """Make the documents independent, by dealing out their dates, and halve some words' rates in
    the later half. Returns how many of those each choice of clusters finds."""
    dealt, _, of_parts = shuffled(subject, random, lambda known: known["id"])
    collection, rows = dealt.collection, np.arange(COMMONEST, dtype=np.int32)
    entries = np.arange(len(subject.lexicon.words), dtype=np.int32)
    counts = counts_by_document(collection, collection.inside, entries)[rows].toarray()
    parts, hosts = collection.two_parts(of_parts["a"], None), random.permutation(rows)[:PLANTED]
    counts[hosts] = random.binomial(counts[hosts], np.where(parts[1].chosen, 0.5, 1))
    findings = {}
    for cluster in ("auto", "document"):
        design = Keyness(**of_parts, cluster=cluster).compare_parts(collection, parts).design
        q = q_of(rate_tests(design, csr_array(counts), collection.tokens)[1])
        findings[cluster] = int((q[hosts] < LEVEL).sum())
    return findings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cluster", default="auto")
    parser.add_argument("--questions", nargs="+", choices=QUESTIONS, default=QUESTIONS)
    asked = parser.parse_args()
    logging.disable(logging.WARNING)
    subject = Subject(StoredModel(str(asked.model)))
    print(f"| With nothing to find | {' | '.join(asked.questions)} |")
    for title, arrange in CASES.items():
        outcomes: dict[str, list[np.ndarray]] = {name: [] for name in asked.questions}
        for run in range(asked.runs):
            random = np.random.default_rng([asked.seed, zlib.crc32(title.encode()), run])
            case = arrange(subject, random)
            for name, askings in outcomes.items():
                askings += p_of(name, case, random, asked.cluster)
        cells = (
            f"{100 * np.mean(np.concatenate(askings) < LEVEL):.1f} "
            f"({sum((q_of(p) < LEVEL).any() for p in askings)} of {len(askings)})"
            for askings in outcomes.values()
        )
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
    themes = find_question("themes")(by="decade", cluster=asked.cluster).ask(subject).axes
    print(
        f"With the real dates, {(themes['q'] < LEVEL).sum()} of {len(themes)} themes have a trend."
    )
    random = np.random.default_rng(asked.seed)
    findings = pd.DataFrame([planted(subject, random) for _ in range(asked.runs)]).sum()
    print("Planted among independent documents, and found:", findings.to_dict())


if __name__ == "__main__":
    main()
