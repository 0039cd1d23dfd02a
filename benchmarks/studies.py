"""The figures of docs/study-method.md. Leave the machine idle for `power`, which also times.

python benchmarks/studies.py power CORPUS MODEL WORK [CLONE_OF_ANOTHER_RELEASE]
python benchmarks/studies.py keyness_power MODEL
python benchmarks/studies.py reviews REVIEWS WORK
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import wordaxes
from wordaxes.analysis.reading.texts import TextReader
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import unit_rows
from wordaxes.vectors.teachers.adopt import vectors_for

from planted_changes import keyness_power, power
from project import Project


def reviews(files: Path, work: Path) -> None:
    """Each classifier chooses its own regularisation, within each training fold."""
    teachers = {"skipgram": {"epochs": 20}}
    project = Project(work / "reviews", files, corpus={"newline": "paragraph"}, teachers=teachers)
    project.run(["results/models/SD-themes300", "results/teachers/skipgram.bin"])
    stored = StoredModel(str(project.results / "models/SD-themes300"))
    model = wordaxes.Model(stored)
    documents = model.documents
    texts = [Path(source).read_text(encoding="utf-8") for source in documents.source]
    taught = vectors_for(str(project.results / "teachers/skipgram.bin"), stored.words)
    vectors, reader, means = unit_rows(np.array(list(taught.values()))), TextReader(stored), []
    for rows, counts in (np.unique(reader.rows(text), return_counts=True) for text in texts):
        means.append(np.average(vectors[rows], axis=0, weights=1 + np.log(counts)))
    ways = {
        "transform": (model.transform(texts), StandardScaler()),
        "mean skip-gram": (np.array(means), StandardScaler()),
        "tf-idf": (texts, TfidfVectorizer(sublinear_tf=True, min_df=5)),
    }
    for name, (features, step) in ways.items():
        classifier = LogisticRegressionCV(Cs=np.logspace(-3, 2, 6), cv=3, max_iter=2000)
        folds = StratifiedKFold(5, shuffle=True, random_state=1)
        scores = cross_val_score(
            make_pipeline(step, classifier), features, documents.folder, cv=folds
        )
        print(f"{name}: {scores.mean():.1%}", flush=True)


if __name__ == "__main__":
    parts = {each.__name__: each for each in (power, keyness_power, reviews)}
    parts[sys.argv[1]](*(Path(each).resolve() for each in sys.argv[2:]))
