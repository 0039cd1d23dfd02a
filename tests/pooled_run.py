"""A run of the learned methods alone, with the user's own axes, two parts and no benchmark."""

import asked
import runs

KEPT, DROPPED = "f19-j", "c1-n"
CONFIG = {
    "encoder": False,
    "corpus": asked.CONFIG["corpus"] | {"subsets": {"late": {"files": "late*"}}},
    "vocabulary": {"contexts": 80},
    "teachers": {"skipgram": {"dimensions": 12, "sample": 0, "deterministic": True}},
    "axes": {"keep": ["F19"], "drop": ["c1"]},
    "gradient": {"steps": 45},
    "pooled": {"steps": 20},
    "paper": False,
    "bpso": {"teacher": "skipgram", "training_words": 40, "iterations": 5},
    "evaluation": {"benchmarks": []},
    "models": ["SD-pooled8", "DD-pooled8-seed2", "SD-pooled8-seed2", "DD-gradient20"],
}
FURTHER = ["all", "results/models/SD-bpso-10-OF1", "results/models/DD-full-smoothed"]


def run(folder):
    asked.write_corpus(folder)
    finished = runs.snakemake(folder, CONFIG, *FURTHER)
    assert finished.returncode == 0, finished.stdout
