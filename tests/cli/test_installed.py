"""The wheel, away from the checkout."""

import re
import shlex
import subprocess
import sys
import sysconfig
import venv

import wordaxes

import raw_projects
from corpora import ROOT, made_up_sentences, write_vertical


def test_a_wheel_takes_a_corpus_with_no_parses_to_a_model(tmp_path):
    """The new environment borrows the libraries, but not wordaxes, from this one."""
    home = tmp_path / "my énv"
    venv.create(home)
    (site,) = home.glob("lib/*/site-packages")
    install = ["install", "--no-deps", "--no-index", "--no-build-isolation", "--target", site, ROOT]
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *install], check=True)
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    command = [home / "bin/python", site / "bin/wordaxes"]

    file = write_vertical(tmp_path / "text/a.vert", made_up_sentences(600))
    rows = (line.split("\t") for line in file.read_text().splitlines())
    file.write_text("\n".join("\t".join(row[:1] + row[2:0:-1]) for row in rows))
    raw_projects.finish(tmp_path, "init", "my projéct", "--corpus", "text", command=command)
    config = tmp_path / "my projéct/config.yaml"
    output = raw_projects.finish(tmp_path, "run", "--directory", "my projéct", command=command)

    (log,) = config.parent.glob(".snakemake/log/*")
    assert str(site / "wordaxes/packaged") in log.read_text()
    assert str(ROOT / "src") not in log.read_text()
    assert "counts SD alone" in output
    assert len(wordaxes.load(config.parent / "results/models/SD-themes").axes) == 10
    assert "| SD-themes " in (config.parent / "results/summary.txt").read_text()
    assert not (config.parent / "results/bpso").exists()

    # The run is quiet, and ends with what it found.
    # How often it tells of its progress depends on the machine's load.
    assert sum(not re.match(r"\d+:\d\d:\d\d ", line) for line in output.splitlines()) < 45
    assert "jobid" not in output
    assert re.search(r"(?s)Indexing: done.*Scoring: done.*\| SD-themes .*Open in a browser", output)
    pages = [line.strip() for line in output.splitlines() if line.endswith(".html")]
    assert [(tmp_path / page).exists() for page in pages] == [True, True]
    _, *query = shlex.split(output.splitlines()[-1])
    assert "Strongest axes" in raw_projects.finish(tmp_path, *query, command=command)
