import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from wordaxes.workflow.jobs import messages
from wordaxes.workflow.jobs.code import PACKAGE
from wordaxes.workflow.jobs.paths import listing

from corpora import made_up_sentences, write_vertical

pytestmark = pytest.mark.usefixtures("here")


def run_job(log, function, settings, reads, outputs):
    job = {"function": function, "threads": 1, "settings": settings, "reads": reads}
    Path("job.json").write_text(json.dumps(job | {"inputs": [], "outputs": outputs}))
    command = [sys.executable, "-P", PACKAGE / "workflow/jobs/launch.py", "job.json", log]
    return subprocess.run(command, check=False).returncode


def choose(log, votes, chosen="chosen"):
    return run_job(
        log,
        "vectors.selection.vote:list_chosen",
        {"threshold": 1},
        {"votes": votes},
        {"votes": chosen},
    )


def test_jobs_that_fail_for_one_cause_make_one_message(capfd):
    assert choose("earlier.log", "of another run")
    messages.forget_reports()
    assert choose("a.log", "gone") == choose("b.log", "gone") == 1
    messages.show_messages("ERROR")
    assert capfd.readouterr().err.strip() == (
        "Error: [Errno 2] No such file or directory: 'gone'\n"
        "Check the disk's free space and the permissions, and run again."
    )


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
def test_a_full_disk_gets_a_message_even_if_the_log_is_on_it(capfd):
    Path("votes").write_text("word\tvotes\tcount\na-n\t2\t3\n")
    os.symlink("/dev/full", "full.log")
    os.symlink("/dev/full", "chosen")
    assert choose("full.log", "votes") == 1
    messages.show_messages("ERROR")
    said = capfd.readouterr().err.strip()
    assert said.startswith("Error: [Errno 28] No space left on device\nCheck the disk's free")
    assert len(said.splitlines()) == 2


def test_a_folder_that_is_made_again_loses_only_the_jobs_own_files():
    def read(shard_tokens):
        settings = {"files": ["a"], "format": "auto", "encoding": "utf-8", "on_error": "stop"}
        settings["shard_tokens"], outputs = shard_tokens, {"shards": listing("results/shards/b")}
        assert run_job("log", "corpus.tokens.read:read_batch", settings, {}, outputs) == 0
        return {file.name for file in Path("results/shards/b").glob("*.parquet")}

    write_vertical(Path("a"), made_up_sentences(30))
    assert {"00001.parquet", "00002.parquet"} < read(100)
    for name in ("00002.parquet", "mine.parquet"):
        Path("results/shards/b", name).write_text("The user's")
    assert read(10**6) == {"00000.parquet", "00002.parquet", "mine.parquet"}


def test_a_job_keeps_blas_numba_and_arrow_to_its_threads():
    job = {"function": "vectors.kinds.table:parse_axes", "settings": {"name": "full"}}
    Path("job.json").write_text(
        json.dumps(job | {"threads": 1, "reads": {}, "inputs": [], "outputs": {}})
    )
    probe = (
        "from wordaxes.workflow.jobs.process import main\n"
        "assert main('job.json', 'log') == 0\n"
        "import numba, pyarrow, scipy.linalg, threadpoolctl\n"
        "pools = {pool['num_threads'] for pool in threadpoolctl.threadpool_info()}\n"
        "print(*pools, numba.get_num_threads(), pyarrow.cpu_count())"
    )
    many = os.environ | {"OPENBLAS_NUM_THREADS": "8", "NUMBA_NUM_THREADS": "8"}
    assert subprocess.check_output([sys.executable, "-c", probe], env=many).split() == [b"1"] * 3
