import os
import re
import subprocess
import sys

import pandas as pd
import pytest

import wordaxes

from corpora import ROOT, shared

GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
# The server would wait for ever, so it is stopped once it has said where it listens.
SERVING = """
wordaxes() {
    if [ "$1" != serve ]; then command wordaxes "$@"; return; fi
    exec 3< <(exec wordaxes "$@" --port 0)
    grep -m 1 "Serving .*token=" <&3 && kill $!
}
"""


def script_of(page):
    blocks = re.findall(r"(?s)```(sh|python)\n(.*?)```", page.read_text(encoding="utf-8"))
    return "".join(
        code if kind == "sh" else f"python <<'END'\n{code}END\n" for kind, code in blocks
    )


@pytest.mark.slow
def test_the_tutorial_and_the_guides_run_and_give_what_they_say(tmp_path):
    (tmp_path / "presidents").symlink_to(shared("corpora/presidents"))
    script = SERVING + "".join(map(script_of, [ROOT / "docs/tutorial.md", *GUIDES]))
    path = {"PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"}
    run = subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert "249 documents, of 2,234,395 tokens" in run.stdout
    assert re.search(r"With delivery held constant, .* Sense 2 \(accept, .*is fading", run.stdout)
    assert "each of 16 stretches of time counts as one voice" in run.stdout
    assert "The theme Protection occurs" in run.stdout
    table = pd.read_csv(tmp_path / "results/studies/change/table.csv", index_col="word")
    assert {"decline-v", "issue-n", "economy-n"} <= set(table.index[:30])
    commonest = wordaxes.load_corpus(tmp_path).words[:100]
    assert len(table.index[:30].intersection(commonest)) <= 6
    assert pd.read_csv(tmp_path / "drift.csv", index_col="word").q["decline-v"] < 0.05
    assert "Senses of “decline”" in (tmp_path / "decline.svg").read_text(encoding="utf-8")
    lines = pd.read_csv(tmp_path / "refusals.csv", keep_default_na=False)
    assert (lines.node + lines.right).str.startswith("declined to accept").any()
    texts = (file.read_text(encoding="utf-8") for file in tmp_path.glob("presidents/speeches/*"))
    searched = re.findall(r"(?i)\bdeclin(?:e|es|ed|ing)\b", " ".join(texts))
    assert f"{len(searched)} occurrences." in run.stdout
