"""One gzipped file of the paper's size, and a corpus of 2,000 shards."""

import json
import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from scipy.sparse import load_npz, save_npz
from xopen import xopen

from wordaxes.pipeline.step import PACKAGE
from wordaxes.textfiles import read_json, written_whole

from project import DEFAULTS, MATRICES, Project

TOKENS, SHARDS, OPEN_FILES = 400_000_000, 2_000, 32
MARK = b"\x01"


def marked_texts(corpus: Path) -> list[bytes]:
    """Each file, with a mark after the form and the lemma of every rare word."""

    def rows(file: Path) -> Iterator[list[bytes]]:
        with xopen(file, "rb") as lines:
            yield from (line.split(b"\t", 2) for line in lines)

    files = sorted(corpus.iterdir())
    seen = Counter(row[1] for file in files for row in rows(file) if len(row) == 3)
    rare = {lemma for lemma, times in seen.items() if times < DEFAULTS["vocabulary"]["min_count"]}
    return [
        b"".join(
            (MARK + b"\t" if row[1:2] and row[1] in rare else b"\t").join(row) for row in rows(file)
        )
        for file in files
    ]


def write_copies(texts: list[bytes], file: Path, tokens: int) -> None:
    with written_whole(file) as draft, xopen(draft, "wb", format="gz") as packed:
        for turn in count():
            copy, place = divmod(turn, len(texts))
            packed.write(texts[place].replace(MARK, b"q%d" % copy))
            tokens -= texts[place].count(b"\t") // 5
            if tokens <= 0:
                return


def scale(corpus: Path, work: Path) -> Iterator[str]:
    files = {tokens: work / f"{tokens}.vert.gz" for tokens in (TOKENS // 10, TOKENS)}
    if not all(map(Path.exists, files.values())):
        texts = marked_texts(corpus)
        for tokens, file in files.items():
            write_copies(texts, file, tokens)
        del texts
    yield "\n| Tokens | Distinct words | Seconds | µs a token |\n|--:|--:|--:|--:|"
    for file in files.values():
        project, started = Project(work / "scale", file), time.perf_counter()
        output = project.run_afresh(MATRICES)
        seconds = time.perf_counter() - started
        (manifest,) = project.results.glob("shards/*/manifest.json")
        tokens = read_json(manifest)["sources"][0]["tokens"]
        chosen = (project.folder / "logs/choose_vocabulary.log").read_text()
        words = int(chosen.partition(" out of ")[2].split()[0])
        yield f"| {tokens:,} | {words:,} | {seconds:.0f} | {1e6 * seconds / tokens:.2f} |"
    yield "\n" + project.jobs_table(output)


def many_shards(corpus: Path, work: Path) -> Iterator[str]:
    """Each file is a batch, which makes the most jobs. Each part is a slice of the real counts."""
    files, parts = work / "many/files", work / "many/parts"
    for folder in (files, parts):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    with xopen(min(corpus.iterdir()), "rb") as file:
        text = file.read(300_000).rpartition(b"<s>")[0]
    for number in range(SHARDS):
        (files / f"{number}.vert").write_bytes(text)
    project = Project(work / "many", files, corpus={"shard_tokens": text.count(b"\n")})
    seconds = []
    for run in (project.run_afresh, project.run):
        started = time.perf_counter()
        output = run([], flags=["--dry-run", "--quiet", "rules"])
        seconds.append(time.perf_counter() - started)
    jobs = int(output.rpartition("\ntotal")[2].split()[0])
    yield (
        f"\nWith {SHARDS:,} shards, planning {jobs:,} jobs takes {seconds[0]:.0f} s, "
        f"and {seconds[1]:.0f} s once the files are known."
    )

    whole = Project(work / "matrices", corpus)
    whole.run(MATRICES)
    counts = load_npz(whole.results / "matrices/SD.counts.npz").tocoo()
    for number in range(SHARDS):
        cells = slice(number, None, SHARDS // 4)
        part = type(counts)(
            (counts.data[cells], (counts.row[cells], counts.col[cells])), counts.shape
        )
        save_npz(parts / f"{number}.npz", part.tocsr(), compressed=False)
    job = {"function": "counting.merge:merge_counts", "threads": 1, "settings": {}, "inputs": []}
    job |= {"reads": {"parts": list(map(str, parts.iterdir()))}, "outputs": {"counts": "sum.npz"}}
    subprocess.run(
        [sys.executable, "-P", PACKAGE / "pipeline/launch.py", "merge.log"],
        input=json.dumps(job),
        text=True,
        cwd=project.folder,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES)),
        check=True,
    )
    seconds, megabytes = project.used("merge.log")
    size = sum(part.stat().st_size for part in parts.iterdir()) / 1e6
    yield (
        f"Merging {SHARDS:,} parts of {size:,.0f} MB in all, with at most {OPEN_FILES} files open, "
        f"takes {seconds:.0f} s and {megabytes:.0f} MB."
    )
