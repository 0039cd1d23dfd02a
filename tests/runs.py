"""Ways to run the pipeline: its first stages in this process, or all of it through Snakemake."""

import copy
import multiprocessing
import os
import re
import subprocess
import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import yaml
from scipy.sparse import load_npz

from wordaxes.corpus.indexing.build import index_shards
from wordaxes.corpus.indexing.listed import indexed_in
from wordaxes.corpus.tokens.read import read_batch
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.corpus.vocabulary.choose import choose_vocabulary
from wordaxes.corpus.vocabulary.contexts import choose_contexts, find_keep_and_drop
from wordaxes.corpus.vocabulary.lists import read_counts
from wordaxes.corpus.vocabulary.tally import tally_words
from wordaxes.vectors.counting.count import count_block
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.counting.sparse import merge_counts

import launching
from corpora import ROOT

DEFAULTS = yaml.safe_load((ROOT / "config.yaml").read_text())
TAGS = DEFAULTS["corpus"]["tags"]
_SCRATCH = tempfile.TemporaryDirectory()
# Most of a dry run would go on importing Snakemake, so each run is forked from a process that has.
_WARM = multiprocessing.get_context("forkserver")
_WARM.set_forkserver_preload(
    ["snakemake.cli", "snakemake.workflow", "snakemake_executor_plugin_slurm"]
)


def read(folder, *files, format="auto", encoding="auto", on_error="stop", shard_tokens=10**6):
    shards = str(folder / "shards")
    read_batch(list(map(str, files)), shards, format, encoding, on_error, shard_tokens)
    return shards


def tokens(shards):
    return pa.concat_tables(pq.ParquetFile(each).read() for each in list_shards(shards)).to_pydict()


def vocabulary(shards, tags=TAGS, keep=(), drop=(), language="", **changes):
    """The targets and the contexts."""
    settings = DEFAULTS["vocabulary"] | {"min_count": 1} | changes
    tally = tally_words(list_shards(shards), tags, settings["phrases"], language)
    lists = (settings[name] for name in ("exclude", "include", "phrases"))
    targets = choose_vocabulary([tally], settings["targets"], settings["min_count"], *lists)
    chosen = find_keep_and_drop(targets, keep, drop)
    return targets, choose_contexts(targets, chosen, settings["contexts"])


def index(shards, targets, phrases=()):
    folder = tempfile.mkdtemp(dir=_SCRATCH.name)
    index_shards(list_shards(shards), targets, folder, TAGS, phrases)
    return indexed_in([folder])


def count(shards, matrix, parts=1, **changes):
    """The cells of a matrix at the default window and arcs."""
    words = vocabulary(shards, **changes)
    indexed = index(shards, words[0], changes.get("phrases", []))
    near = Nearness(matrix, {"SD": 10, "DD": 3}[matrix], 0.1)
    blocks = [count_block(indexed, *words, near, (part, parts)) for part in range(parts)]
    return _cells(merge_counts(blocks), *words)


def cells(matrix, targets):
    """Of a stored matrix whose contexts are the first of its targets."""
    words = read_counts(targets)
    return _cells(load_npz(matrix), words, words)


def _cells(matrix, targets, contexts):
    words, columns = list(targets), list(contexts)
    return {(words[row], columns[column]): value for (row, column), value in matrix.todok().items()}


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
    arguments = [*arguments, "--cores", "2", "--directory", folder]
    arguments += [] if {"--executor", "--profile"} & {*arguments} else ["--executor", "wordaxes"]
    with tempfile.NamedTemporaryFile("r") as output, tempfile.TemporaryDirectory() as scratch:
        if config is not None:
            Path(scratch, "settings.yaml").write_text(yaml.safe_dump(config))
            arguments += ["--configfile", Path(scratch, "settings.yaml")]
        given = list(map(str, arguments)), os.environ | (environment or {}), output.name
        process = _WARM.Process(target=launching.snakemake, args=given)
        process.start()
        process.join()
        return subprocess.CompletedProcess(arguments, process.exitcode, output.read())


def would_run(folder, config, *targets, environment=None):
    """How many jobs of each rule a run would start."""
    run = snakemake(folder, config, *targets, "--dry-run", environment=environment)
    assert run.returncode == 0, run.stdout
    table = run.stdout.partition("Job stats:")[2].partition("\ntotal")[0]
    jobs = re.findall(r"^(\w+) +(\d+)$", table, re.MULTILINE)
    return {rule: int(count) for rule, count in jobs if rule not in ("all", "record_run")}


def state_of(folder):
    """Every file and folder outside .snakemake/, with its date and size."""
    found = (each for each in folder.rglob("*") if ".snakemake" not in each.parts)
    return {each: (each.lstat().st_mtime_ns, each.lstat().st_size) for each in found}
