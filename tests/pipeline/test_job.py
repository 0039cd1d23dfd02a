import json
import os
import subprocess
import sys

from wordaxes.pipeline.logs import RunLogs
from wordaxes.pipeline.step import LAUNCHER


def run_job(log, function, **arguments):
    job = json.dumps({"function": function, "threads": 1, "arguments": arguments})
    command = [sys.executable, "-P", LAUNCHER, log]
    return subprocess.run(command, input=job, text=True, check=False).returncode


def test_jobs_that_fail_for_one_cause_make_one_message(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/earlier.log").write_text("10:00:00 ERROR From another run\n")
    logs = RunLogs()
    for log in ("logs/a.log", "logs/b.log"):
        assert run_job(log, "selection.vote:list_chosen", votes="gone", chosen="c", threshold=1)
    logs.show("ERROR")
    assert capfd.readouterr().err.strip() == (
        "Error: [Errno 2] No such file or directory: 'gone'\n"
        "Check the disk's free space and the permissions, and run again."
    )


def test_a_job_keeps_blas_numba_and_arrow_to_its_threads():
    probe = (
        "from wordaxes.pipeline.job import run\n"
        "run('selection.names:parse_axes', 1, {'name': 'full'})\n"
        "import numba, pyarrow, scipy.linalg, threadpoolctl\n"
        "pools = {pool['num_threads'] for pool in threadpoolctl.threadpool_info()}\n"
        "print(*pools, numba.get_num_threads(), pyarrow.cpu_count())"
    )
    many = os.environ | {"OPENBLAS_NUM_THREADS": "8", "NUMBA_NUM_THREADS": "8"}
    assert subprocess.check_output([sys.executable, "-c", probe], env=many).split() == [b"1"] * 3
