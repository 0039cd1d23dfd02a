"""Planted changes against SemCor's annotators. Only the words not tuned on are scored."""

import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from lxml import html
from scipy.spatial.distance import jensenshannon

from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures.gauge import Gauge
from wordaxes.analysis.measures.style import Style
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.tokens import joined, tokens_of
from wordaxes.corpus.tokens.shards import read_columns
from wordaxes.vectors.models.storage import StoredModel

from project import Project

# A planted word has two senses with so many tokens each.
LEAST_OF_SENSE = 20
STRENGTHS = (0, 0.25, 0.5, 0.75, 1)


def semcor(archive: Path, work: Path) -> None:
    (work / "semcor").mkdir(parents=True, exist_ok=True)
    (file := work / "semcor/semcor.vert").write_text("".join(_lines(archive)), encoding="utf-8")
    for background in ("auto", False):
        settings = {"background": background, "corpus": {"columns": ["word", "tag", "lemma"]}}
        project = Project(work / f"semcor/{background}", file, **settings)
        project.run(["results/models/SD-themes"])
        subject = Subject(StoredModel(str(project.results / "models/SD-themes")))
        print(f"With background: {background}")
        tagged = Tagged(subject)
        _planted(subject, tagged)


def _lines(archive: Path) -> Iterator[str]:
    """A token's form carries its sense, after a `#`. Names and compounds have none."""
    with tarfile.open(archive) as files:
        texts = {m.name: files.extractfile(m).read() for m in files if m.name.endswith(".xml")}
    for name, text in sorted(texts.items()):
        yield f'<text id="{Path(name).stem}">\n'
        for sentence in html.fromstring(text).iter("s"):
            yield "<s>\n"
            for token in sentence:
                lemma = token.text if token.get("pn") else token.get("lemma", token.text)
                sense = token.get("lexsn", "")
                is_plain = sense and not token.get("pn") and "_" not in lemma and ";" not in sense
                for part in filter(None, lemma.split("_")):
                    form = f"{part}#{sense}" if is_plain else part
                    yield f"{form}\t{token.get('pos', '.')}\t{part.lower()}\n"
            yield "</s>\n"
        yield "</text>\n"


class Tagged:
    def __init__(self, subject: Subject) -> None:
        self.tokens = joined(tokens_of(subject.collection, subject.collection.inside))
        forms = (read_columns(shard.path, ["form"])["form"] for shard in subject.index.shards)
        self.senses = np.array(
            [form.partition("#")[2] for own in forms for form in own.to_pylist()]
        )
        words = subject.model.words
        positions = np.flatnonzero((self.senses != "") & (self.tokens.ids >= 0))
        by_row = pd.Series(positions).groupby(self.tokens.ids[positions])
        self.positions = {
            row: own.to_numpy()
            for row, own in by_row
            if zlib.crc32(words[row].encode()) % 2 and words[row][-1] in "nvj"
        }


def _planted(subject: Subject, tagged: Tagged) -> None:
    """Each text becomes two documents of one cluster, and a sense leans to one of them."""
    tokens, space, random = tagged.tokens, subject.space, np.random.default_rng(1)
    numbers = np.arange(2 * len(subject.collection.tokens))
    design = Design(numbers >= 0, numbers % 2.0, np.ones((len(numbers), 1)), numbers // 2)
    halves = 2 * tokens.documents + random.integers(2, size=len(tokens.documents))
    lengths = np.bincount(halves, np.diff(tokens.starts), len(numbers))
    gauge = Gauge(space, design, Style(space, design, lengths, [tokens._replace(documents=halves)]))
    cases = []
    for row, positions in tagged.positions.items():
        commonest = pd.Series(tagged.senses[positions]).value_counts()[:2]
        if len(commonest) < 2 or commonest.iloc[1] < LEAST_OF_SENSE:
            continue
        positions = positions[np.isin(tagged.senses[positions], commonest.index)]
        sentences, firsts = np.unique(tokens.sentence_at(positions), return_index=True)
        positions = positions[firsts]
        is_second = tagged.senses[positions] == commonest.index[1]
        for strength in STRENGTHS:
            in_b = is_second ^ (random.random(len(positions)) < (1 - strength) / 2)
            documents = 2 * tokens.documents
            documents[sentences] += in_b
            order = np.argsort(documents[sentences], kind="stable")
            places = positions[order], sentences[order]
            uses = space.uses_at(tokens.ids, tokens.starts, documents, places)
            if change := gauge.measure(uses, space.profiles(uses)):
                shares = (np.bincount(is_second[side], minlength=2) for side in (in_b, ~in_b))
                cases.append([row, strength, jensenshannon(*shares, 2), change.effect, change.low])
    table = pd.DataFrame(cases, columns=["word", "strength", "planted", "effect", "low"])
    nouns = table[[subject.model.words[row].endswith("-n") for row in table.word]]
    for name, rows in {"words": table, "nouns": nouns}.items():
        correlation = rows.planted.corr(rows.effect, "spearman")
        print(
            f"Spearman with the planted change, on {rows.word.nunique()} {name}: {correlation:.2f}"
        )
    print(
        "Lower end above 0, by strength:",
        (table.low > 0).groupby(table.strength).mean().round(2).to_dict(),
    )
