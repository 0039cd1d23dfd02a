"""A small run to ask questions of, with two parts, a phrase, and words that resemble code."""

import runs
from corpora import made_up_sentences, write_made_up_pairs, write_vertical

ODD = {"b0-n": "a<script>-n", "b1-n": 'a"b-n', "b2-n": "=sum(a1)-n", "b7-n": "</script>{{x}}-n"}
BENCHMARK = "<img src=x onerror=alert(1)> $a$"
CONFIG = {
    "encoder": False,
    "corpus": {
        "files": ["text"],
        "shard_tokens": 6000,
        "subsets": {
            "early": {"files": "=early*"},
            "late": {"metadata": {"Year": "2000..2009"}},
        },
    },
    "vocabulary": {"contexts": 100, "phrases": ["a0 a1"]},
    "weighting": {"smoothing": 0.75},
    "teachers": {"cbow": {"dimensions": 12, "sample": 0, "deterministic": True}},
    "bpso": {"sizes": [20], "seeds": [1], "training_words": 40, "iterations": 10},
    "vote": {"thresholds": [1, 2]},
    "evaluation": {"benchmarks": [{"name": BENCHMARK, "file": "pairs.txt"}]},
    "models": ["SD-frequent60", "DD-frequent60"],
    "adapt": {
        "vectors": ["SD-frequent60", "cbow"],
        "train": "pairs.txt",
        "methods": ["hill-climbing", "gradient"],
        "runs": 3,
        "evaluations": 200,
    },
}


def part(seed, respelled):
    sentences = made_up_sentences(1200, seed)
    for sentence in sentences:
        if len(sentence) > 3 and (sentence[0][0] or "").startswith("a"):
            sentence[2:4] = [("a0-n", sentence[2][1]), ("a1-n", sentence[3][1])]
    return [[(respelled.get(word, word), head) for word, head in each] for each in sentences]


# In the later part, c0 takes on the sense of a word of topic d.
EARLY, LATE = part(1, ODD), part(2, ODD | {"d0-n": "c0-n"})


def write_corpus(folder):
    for name, year, sentences in [("=early", "1995-03-01", EARLY), ("late", "2004", LATE)]:
        file = write_vertical(folder / f"text/{name}.vert", sentences)
        text = file.read_text().replace('">', f'" year="{year}">', 1)
        file.write_text(text.replace("\nC1\tc1\t", "\nC1s\tc1\t"))


def run(folder):
    write_corpus(folder)
    write_made_up_pairs(folder / "pairs.txt")
    finished = runs.snakemake(folder, CONFIG)
    assert finished.returncode == 0, finished.stdout
