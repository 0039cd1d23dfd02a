"""A run of themes, with the user's own axes and labels, and a word that has two senses."""

import asked
import runs

KEPT, DROPPED, OWN, RENAMED = "f19-j", "c1-n", "=my <b>own</b>", "Topic E"
CONFIG = {
    "encoder": False,
    "corpus": asked.CONFIG["corpus"],
    "counting": {"matrices": ["SD"]},
    "vocabulary": {"contexts": 80},
    "teachers": {"svd": {"dimensions": 8}},
    "axes": {
        "keep": ["F19"],
        "drop": ["c1"],
        "define": {OWN: ["a5", "b5"]},
        "rename": {"e2": RENAMED, "absent": "Nothing"},
    },
    "paper": False,
    "evaluation": {"benchmarks": []},
    "models": ["SD-themes9"],
}


def run(folder):
    asked.write_corpus(folder)
    finished = runs.snakemake(folder, CONFIG)
    assert finished.returncode == 0, finished.stdout
    (folder / "said.txt").write_text(finished.stdout)
