"""A kind of axes that is added as docs/architecture.md says: in one file, and one line."""

import re

import pandas as pd
import pytest

import wordaxes

import asked
import plain
import runs
from corpora import ROOT, copy_of_package, write_made_up_pairs

CONFIG = {
    "corpus": asked.CONFIG["corpus"] | {"subsets": {"late": {"files": "late*"}}},
    "counting": {"matrices": ["SD"]},
    "vocabulary": {"contexts": 60},
    "teachers": {"cbow": {"dimensions": 8, "epochs": 1}},
    "evaluation": {"benchmarks": [{"name": "rated", "file": "pairs.txt"}]},
    "paper": False,
    "models": ["SD-initials5"],
}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    kinds = copy_of_package(folder / "code") / "vectors/kinds"
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    (kinds / "initials.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    table = (kinds / "table.py").read_text()
    (kinds / "table.py").write_text(table.replace("MODULES = [", 'MODULES = ["initials", '))

    asked.write_corpus(folder)
    write_made_up_pairs(folder / "pairs.txt")
    run = runs.snakemake(folder, CONFIG, environment={"PYTHONPATH": str(folder / "code")})
    assert run.returncode == 0, run.stdout
    return folder / "results"


@pytest.mark.parametrize(
    ("scope", "sentences"),
    [("", asked.EARLY + asked.LATE), ("subsets/late", asked.LATE)],
    ids=["whole", "late"],
)
def test_its_models_have_graded_counts_and_their_evidence(made, scope, sentences):
    model = wordaxes.load(made / scope / "models/SD-initials5")
    words = set(model.words)
    cells = plain.counts(sentences, words, words, "SD", 10, 0.1)
    assert len(model.axes) == 5
    for label, members in zip(model.axes.axis, model.axes.members, strict=True):
        assert {f"{member[0]}…" for member in members} == {label}
        count = sum(cells.get(("c2-n", m), 0) / rank for rank, m in enumerate(members, start=1))
        found = model.evidence("c2", label, top=None)
        assert [found.count, found.sentences.weight.sum()] == pytest.approx([count, count])
    assert model.explain("c2").axis[0] == "c…"


def test_it_is_scored_beside_its_baseline(made):
    scores = pd.read_csv(made / "tables/scores.tsv", sep="\t").set_index("axes")
    assert scores.dimensions[["initials5", "frequent5"]].tolist() == [5, 5]
    assert scores.spearman["initials5"] > 50
    assert "| SD-initials5 " in (made / "summary.txt").read_text()


def test_it_has_its_pages(made, open_page):
    report = open_page(made / "report.html")
    assert "initials" in report.locator("svg text").all_text_contents()
    assert "words that start with the same letter" in report.locator("body").text_content()
    for scope in ("", "subsets/late"):
        explorer = open_page(made / scope / "explorers/SD-initials5.html")
        explorer.get_by_label("Word").fill("c2")
        explorer.keyboard.press("Enter")
        explorer.get_by_text("c…").first.wait_for()
