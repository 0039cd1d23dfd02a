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
    path = {"PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}", "CLONE": ROOT}
    run = subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert "249 documents, of 2,235,607 tokens" in run.stdout
    said = " ".join(run.stdout.split())
    assert "read 191 of the 1,124 lines of economy" in said
    assert "from 1% to 96% around 1944 (95% interval 1933 to 1945" in said
    assert "someone has read is of 1931-12-08" in said
    assert "each of 12 stretches of time counts as one voice" in said
    assert "The theme Protection occurs" in run.stdout
    table = pd.read_csv(tmp_path / "results/studies/change/table.csv", index_col="word")
    assert {"decline-v", "issue-n", "economy-n"} <= set(table.index[:30])
    commonest = wordaxes.load_corpus(tmp_path).words[:100]
    assert len(table.index[:30].intersection(commonest)) <= 6
    assert "Uses of “economy”" in (tmp_path / "economy.svg").read_text(encoding="utf-8")
    texts = (file.read_text(encoding="utf-8") for file in tmp_path.glob("presidents/speeches/*"))
    searched = re.findall(r"(?i)\beconom(?:y|ies)\b", " ".join(texts))
    assert f"{len(searched):,} occurrences." in run.stdout
