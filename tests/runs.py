"""Ways to run the pipeline: its first stages in this process, or all of it through Snakemake."""

import copy
import os
import re
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import yaml
from scipy.sparse import load_npz

from wordaxes.corpus.read import read_batch
from wordaxes.corpus.shards import list_shards
from wordaxes.counting.count import count_shards
from wordaxes.counting.merge import merge_counts
from wordaxes.vocabulary.choose import choose_vocabulary
from wordaxes.vocabulary.contexts import choose_contexts, find_own_axes
from wordaxes.vocabulary.lists import read_word_counts
from wordaxes.vocabulary.tally import tally_words

from corpora import ROOT

DEFAULTS = yaml.safe_load((ROOT / "config.yaml").read_text())
TAGS = DEFAULTS["corpus"]["tags"]


def read(folder, *files, format="auto", encoding="utf-8", on_error="stop", shard_tokens=10**6):
    shards, sizes = str(folder / "shards"), [os.path.getsize(file) for file in files]
    read_batch(list(map(str, files)), shards, sizes, format, encoding, on_error, shard_tokens)
    return shards


def tokens(shards):
    return pa.concat_tables(pq.ParquetFile(each).read() for each in list_shards(shards)).to_pydict()


def vocabulary(folder, shards, tags=TAGS, keep=(), drop=(), **changes):
    settings = DEFAULTS["vocabulary"] | {"min_count": 1} | changes
    tally, targets, contexts = (str(folder / name) for name in ("tally", "targets", "contexts"))
    tally_words([shards], tally, [(0, 1)], tags, settings["phrases"])
    quotas, size, least = settings["targets"], settings["contexts"], settings["min_count"]
    lists = (settings[name] for name in ("exclude", "include", "phrases"))
    choose_vocabulary([tally], targets, quotas, least, *lists)
    find_own_axes(targets, str(folder / "own"), keep, drop)
    choose_contexts(targets, str(folder / "own"), contexts, size)
    return targets, contexts


def count(folder, shards, matrix, parts=1, **changes):
    """The cells of a matrix at the default window and arcs."""
    targets, contexts = vocabulary(folder, shards, **changes)
    files = [str(folder / f"{part}.npz") for part in range(parts)]
    for part, file in enumerate(files):
        reach = {"SD": 10, "DD": 3}[matrix]
        job = (
            [(part / parts, (part + 1) / parts)],
            matrix,
            reach,
            0.1,
            TAGS,
            changes.get("phrases", []),
        )
        count_shards([shards], targets, contexts, file, *job)
    merge_counts(files, str(folder / "counts.npz"))
    return cells(folder / "counts.npz", targets, contexts)


def cells(matrix, targets, contexts=None):
    words, columns = (list(read_word_counts(file)) for file in (targets, contexts or targets))
    found = load_npz(matrix).todok().items()
    return {(words[row], columns[column]): value for (row, column), value in found}


def changed(config, changes):
    """A copy of `config` with each of `changes`, whose keys are dotted."""
    config = copy.deepcopy(config)
    for key, value in changes.items():
        *groups, name = key.split(".")
        group = config
        for each in groups:
            group = group.setdefault(each, {})
        group[name] = value
    return config


def snakemake(folder, config, *arguments, environment=None):
    """Run the workflow in `folder`. Standard output and error are both in `stdout`."""
    command = [sys.executable, "-m", "snakemake", *arguments, "--cores", "2", "--directory", folder]
    if config is not None:
        (folder / "settings.yaml").write_text(yaml.safe_dump(config))
        command += ["--configfile", folder / "settings.yaml"]
    return subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | (environment or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )


def would_run(folder, config, environment=None):
    """How many jobs of each rule a run would start."""
    run = snakemake(folder, config, "--dry-run", environment=environment)
    assert run.returncode == 0, run.stdout
    table = run.stdout.partition("Job stats:")[2].partition("\ntotal")[0]
    jobs = re.findall(r"^(\w+) +(\d+)$", table, re.MULTILINE)
    return {rule: int(count) for rule, count in jobs if rule != "all"}
