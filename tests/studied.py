"""A run on sixty dated documents, in the later half of which `c0` takes on the sense of `d0`.

`f5` is an adjective, and also a noun that always has a capital. `stored/project-2` has this run's
index and models as commit 103ccb1 made them, in fewer shards.
"""

import runs
from corpora import made_up_sentences, write_vertical

EARLY, LATE = {"year": "1950..1979"}, {"year": "1980..2009"}
SPEAKERS = ("Ames", "Bell", "=Cole")
CONFIG = {
    "encoder": False,
    "corpus": {
        "files": ["text"],
        "shard_tokens": 5000,
        "metadata": {"pattern": "{year}-{speaker}", "table": "text/about.csv"},
        "subsets": {"early": {"metadata": EARLY}, "late": {"metadata": {"decade": "1980s.."}}},
    },
    "vocabulary": {"contexts": 100, "include": ["the"], "phrases": ["a0 a1"]},
    "teachers": {"svd": {"dimensions": 8}},
    "paper": False,
    "evaluation": {"benchmarks": []},
    "models": ["SD-themes9"],
    "studies": {
        "change": {"query": "contrast", "a": EARLY, "b": LATE},
        "c0": {"query": "trend", "word": "c0", "by": 10},
        "lines": {"query": "concordance", "word": "c0", "where": {"speaker": "Bell"}},
        "bias": {"query": "weat", "x": ["a2", "a3"], "y": ["b2", "b3"], "a": "a4", "b": ["b4"]},
    },
}
TARGETS = [f"results/studies/{name}" for name in CONFIG["studies"]]
TARGETS += [f"results/subsets/{name}/models/SD-themes9" for name in ("early", "late")]
TARGETS += ["results/models/DD-frequent40"]


def document(year):
    respelled = {"f7-n": "f5-n"} | ({"d0-n": "c0-n"} if year >= 1980 else {})
    return [
        [(respelled.get(w, w), head) for w, head in each] for each in made_up_sentences(40, year)
    ]


DOCUMENTS = {year: document(year) for year in range(1950, 2010)}


def run(folder):
    rows = ["file,party"]
    for year, sentences in DOCUMENTS.items():
        file = write_vertical(folder / f"text/{year}-{SPEAKERS[year % 3]}.vert", sentences)
        file.write_text(file.read_text().replace("F5\tf5\tJJ", "f5\tf5\tJJ"))
        rows.append(f"{file.name},{'Whig' if year % 2 else 'Tory'}")
    (folder / "text/about.csv").write_text("\n".join(rows))
    finished = runs.snakemake(folder, CONFIG, *TARGETS)
    assert finished.returncode == 0, finished.stdout
