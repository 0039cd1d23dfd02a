import csv
import json

import pandas as pd
import pytest

from wordaxes.analysis.reading.quotations import clipped
from wordaxes.analysis.views.blocks import View
from wordaxes.analysis.views.columns import table_of
from wordaxes.cli.main import main
from wordaxes.presentation.terminal import as_text, lines_of

MODEL = "--model models/SD-frequent60"
PARTS = "--model subsets/early/models/SD-frequent60 --model subsets/late/models/SD-frequent60"


@pytest.fixture
def ask(results, monkeypatch, capsys):
    monkeypatch.chdir(results)

    def ask(command, status=0):
        assert main(command.split()) == status
        return capsys.readouterr()[status]

    return ask


@pytest.mark.parametrize(
    ("command", "first_line", "keys"),
    [
        (f"explain C1s {MODEL}", "c1-n", "word axes"),
        (
            f"explain c1 {MODEL} c2",
            "c1-n and c2-n\nWhat “c1” and “c2” most have in common is",
            "word other similarity axes",
        ),
        (f"neighbours c1 {MODEL}", "c1-n", "word neighbours"),
        (f"axis c1 {MODEL}", "The axis c1-n", "axis members words"),
        (
            f"evidence c1 c2 {MODEL}",
            "c1-n with c2-n\n“c1” stands near “c2” in",
            "word axis is_axis value count total sentences members note times_chance",
        ),
        (f"keywords ../pairs.txt {MODEL}", "Keywords", "words axes"),
        (
            f"compare c0 {PARTS}",
            "c0-n: SD-frequent60, early against",
            "word frequencies axes warnings cautions",
        ),
        (f"evaluate ../pairs.txt {PARTS}", "100 × Spearman", "scores differences"),
    ],
)
def test_each_query_answers_as_text_and_as_json(ask, command, first_line, keys):
    text, data = ask(command), json.loads(ask(command + " --json"))
    assert text.startswith(first_line)
    assert list(data) == keys.split()
    rows = next(
        value for value in data.values() if isinstance(value, list) and isinstance(value[0], dict)
    )
    assert next(cell for cell in rows[0].values() if isinstance(cell, str))[:4] in text


def test_json_has_the_figures_of_the_api(ask, sd):
    found = json.loads(ask(f"explain c1 c2 {MODEL} --top all --json"))
    assert found["axes"] == sd.explain("c1", "c2", top=None).to_dict("records")
    assert found["similarity"] == sd.similarity("c1", "c2")


def test_a_score_that_does_not_exist_is_null(ask, tmp_path):
    (tmp_path / "pairs").write_text("c1 c2 1\ncat dog 2\nsun moon 3\n")
    assert "1 of 3 pairs are scored" in ask(f"evaluate {tmp_path}/pairs {PARTS}")
    assert json.loads(ask(f"evaluate {tmp_path}/pairs {MODEL} --json"))["scores"][0]["low"] is None


def test_evidence_for_a_spreadsheet(ask, tmp_path):
    ask(f'evidence a<script> a"b {MODEL} --top all --out {tmp_path}/a.csv')
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0]) == ["weight", "sentence", "document", "source", "year"]
    assert "'=early.vert" in {row["document"] for row in rows}
    assert any(row["sentence"].startswith("'=Sum(A1) ") for row in rows)
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"explain a<scrip> {MODEL}", "Did you mean a<script>-n"),
        ("explain c1 --model models", "has no model.json"),
        (f"compare c1 {MODEL}", "Give --model twice"),
        (f"keywords gone.txt {MODEL}", "gone.txt"),
        (f"keywords teachers/cbow.bin {MODEL}", "the text is not utf-8"),
        (f"evaluate gone.txt {MODEL}", "gone.txt does not exist"),
        ("evaluate ../pairs.txt --model summary.txt", "summary.txt, line"),
        (f"evidence c1 c2 {MODEL} --out a.xlsx", "ends in .csv"),
    ],
)
def test_refusals(ask, command, message):
    assert message in ask(command, status=1)


def test_a_table_of_a_whole_vocabulary_lines_up():
    words = ["猫", *(f"word{n}" for n in range(40_000))]
    rows = pd.DataFrame({"word": words, "q": 1e-9})
    view = View("Words", tables=[table_of({}, "words", "", rows, {"word": "Word", "q": "q"})])
    lines = list(lines_of(view, None))
    assert (lines[3], lines[-1]) == ("  猫         <0.0001", "  word39999  <0.0001")


def test_text_for_a_terminal():
    assert as_text(["a\x1b[2Jb", "c"]) == "a\ufffd[2Jb\nc"
    sentence = " ".join(["x"] * 20 + ["[[a]]"] + ["y"] * 40 + ["[[b]]"])
    assert clipped(sentence) == "… " + "x " * 14 + "[[a]] " + "y " * 14 + "… " + "y " * 14 + "[[b]]"
