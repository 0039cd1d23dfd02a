"""Each benchmark is started on a tiny input, and stopped once it has given its first figures."""

import lzma
import os
import re
import shutil
import signal
import subprocess
import sys
import tarfile
from itertools import combinations

import pytest
import yaml
from searched import write_conllu

import runs
import speeches
import tiny_bert
from corpora import ROOT, made_up_sentences, write_vertical

BENCHMARKS = ROOT / "benchmarks"
MODEL = "results/models/SD-themes"
TAGS = ["DT", "JJ", "NN", "VVD", "DT", "NN", "IN", "DT", "NN", "SENT"]
# For each script, its arguments and what it prints once it is under way.
STARTS = {
    "adaptation.py": ([MODEL, "pairs.txt"], r"A move, .* faster"),
    "calibration.py": ([MODEL, "--runs", "1", "--words", "3"], r"\| halves \|"),
    "dependence.py": ([MODEL, "--runs", "1", "--questions", "themes"], r"\| Speakers shuffled"),
    "earlier.py": (["HEAD", "earlier", "rated", "raw"], r"\| Work \| wordaxes"),
    "exact_counts.py": (["strings", ".", "raw"], r"Of 20, 20 are equal"),
    "interval_coverage.py": ([MODEL], r"\| 5 \| 15 to 30 \| \d"),
    "learned_axes.py": (["plot.svg"], r"SD-themes300 − skip-gram"),
    "meaning.py": (["dwug", "rated", "work", "tr"], r"default: "),
    "queries.py": ([MODEL], r"explain .* × the import"),
    "searching.py": ([".", "./peer"], r"queries in CQL"),
    "sense_map.py": (["semcor.tar", "encoder", "map.npz"], r"After 0 steps"),
    "senses.py": (["senseval", "tagged.tsv", "senses", "--no-encoder"], r"Adjusted Rand"),
    "serving.py": (["."], r"Its concordance"),
    "speed.py": (["made-up", "work", "--only", "growth", "counting"], r"SD counts, against SciPy"),
    "studies.py": (["keyness_power", MODEL], r"q < 0.05: \d+ planted"),
    "themes.py": (["work", "--only", "sums"], r"the largest errors"),
    "treebanks.py": (["trees", "en=tree.conllu"], r"\| English \| tree \| 50.0 \| 100.0"),
    "turning_points.py": ([MODEL, "--runs", "1"], r"Decades"),
}
# The sizes in their code that would take long, or that a tiny corpus can't fill.
SMALLER = {
    "exact_counts.py": ("= 1_000", "= 20"),
    "planted_changes.py": ("20, [(50, 200), (200, 1_000), (1_000, 10**9)]", "1, [(1, 10**9)]"),
    "queries.py": ("= 9, 100", "= 1, 3"),
    "serving.py": ("= 15, 8, 10", "= 1, 2, 1"),
}


def parsed(year):
    lines = [f'<text id="{year}" year="{year}" speaker="{speeches.speaker(year)}" delivery="a"']
    lines[0] += f' period="{1 + (year > 1945)}">'
    for sentence in re.findall(r"[^.]+\.", speeches.speech(year)):
        words = zip(sentence.replace(".", " .").split(), TAGS, strict=True)
        rows = (f"{w}\t{w.lower()}\t{t}\t{n}\t{n - 1}\tDEP" for n, (w, t) in enumerate(words, 1))
        lines += ["<s>", *rows, "</s>"]
    return "\n".join([*lines, "</text>", ""])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A finished project, with all that any benchmark expects beside it."""
    folder = tmp_path_factory.mktemp("benchmarks")
    for name in ("raw", "rated"):
        (folder / name).mkdir()
    for year in speeches.YEARS:
        (folder / f"raw/{year}.txt").write_text(speeches.speech(year))
    corpus = "".join(map(parsed, speeches.YEARS))
    (folder / "rated/uses.vert.xz").write_bytes(lzma.compress(corpus.encode()))
    config = {"corpus": {"files": ["rated/uses.vert.xz"]}, "paper": False, "encoder": False}
    config |= {"teachers": {"svd": {"dimensions": 8}}, "evaluation": {"benchmarks": []}}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    run = runs.snakemake(folder, None)
    assert run.returncode == 0, run.stdout

    nouns = [who for actors, *_ in speeches.SUBJECTS.values() for who in actors.split()]
    ratings = (f"{noun}-n\t{rank}\n" for rank, noun in enumerate(nouns))
    (folder / "rated/ratings.tsv").write_text("".join(["word\tchange\n", *ratings]))
    pairs = (f"{a} {b} {j - i}\n" for (i, a), (j, b) in combinations(enumerate(nouns), 2))
    (folder / "pairs.txt").write_text("".join(pairs))
    learned = yaml.safe_load((BENCHMARKS / "learned-axes.yaml").read_bytes())
    for benchmark in learned["evaluation"]["benchmarks"]:
        shutil.copy(folder / "pairs.txt", folder / benchmark["file"])
    for name in learned["models"]:
        (folder / "results/models" / name).symlink_to("SD-themes")
    for name in ("teachers/skipgram.bin", "work/centred/skipgram.bin"):
        shutil.copy(folder / "results/teachers/svd.bin", folder / "results" / name)
    for number in range(10):
        write_vertical(folder / f"made-up/{number}.vert", made_up_sentences(40, number))
    uses = (s.partition(" the ") for y in speeches.YEARS for s in speeches.speech(y).split(". "))
    rows = (f"line\t{len(left) % 2}\t{left} the\tline\t{right}\n" for left, _, right in uses)
    (folder / "tagged.tsv").write_text("word\tsense\tleft\tnode\tright\n" + "".join(rows))
    tree = write_conllu(folder / "tree.conllu", {"a": ["Dogs/dog/NOUN/2/nsubj bark/bark/VERB"]})
    tree.write_text("# text = Dogs bark\n" + tree.read_text())
    tiny_bert.write(folder / "encoder")
    with tarfile.open(folder / "semcor.tar", "w") as archive:
        for number in range(6):
            sense = f'lexsn="1:{number % 2}"'
            words = (
                f'<s><wf lemma="a{n}" {sense}>a{n}</wf><wf>b{number}</wf></s>' for n in range(40)
            )
            (file := folder / f"{number}.xml").write_text(f"<div>{''.join(words)}</div>")
            archive.add(file, file.name)
    scripts = shutil.copytree(BENCHMARKS, folder / "scripts")
    for name, (size, smaller) in SMALLER.items():
        code = (scripts / name).read_text()
        assert size in code
        (scripts / name).write_text(code.replace(size, smaller))
    # In the place of R, which would time each query.
    (folder / "peer").write_text('#!/bin/sh\nsed "s/.*/0.1 1/" "$3"\n')
    (folder / "peer").chmod(0o755)
    return folder


def test_every_script_is_started():
    scripts = (file for file in BENCHMARKS.glob("*.py") if "__main__" in file.read_text())
    assert {file.name for file in scripts} == STARTS.keys()


@pytest.mark.parametrize("script", STARTS)
def test_it_gives_its_first_figures(folder, script):
    arguments, expected = STARTS[script]
    command, said = [sys.executable, "-u", f"scripts/{script}", *arguments], ""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=folder, start_new_session=True, **pipes) as run:
        for line in run.stdout:
            said += line
            if re.search(expected, line):
                os.killpg(run.pid, signal.SIGKILL)
                break
    assert re.search(expected, said), said
