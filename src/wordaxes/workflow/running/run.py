"""`wordaxes run`: Snakemake, on the workflow that came with the package."""

import io
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import redirect_stderr
from pathlib import Path

import psutil
from snakemake.cli import args_to_api, parse_args
from snakemake.exceptions import CliException, WorkflowError

from wordaxes.errors import InputError
from wordaxes.workflow.jobs.messages import RunRefused
from wordaxes.workflow.running.watch import Watcher
from wordaxes.workflow.settings.config import ROOT, read_config

_SHIPPED = re.compile(r"(--[\w-]+=)?((?:presets|profiles)/[\w.-]+)/?")
# The rest is left to the system and the user.
MEMORY_FRACTION = 0.8
# The plugin that keeps its processes warm. With `--executor local`, each job has a new one.
EXECUTOR = "wordaxes"


def run_workflow(arguments: Sequence[str], ending: bool = True) -> bool:
    """Whether it went well. If not, the terminal has said why. The `ending` names the results."""
    try:
        parser, options = read_arguments(arguments)
        if _wants_snakemakes_output(options):
            # To Snakemake, the flag means its messages for debugging.
            options.verbose = False
            return bool(args_to_api(options, parser))
        with Watcher() as watcher:
            went_well = bool(args_to_api(options, parser))
    except RunRefused as refusal:
        raise refusal.__cause__ or refusal from None
    except (CliException, WorkflowError) as error:
        raise InputError(str(error)) from None
    watcher.conclude(went_well, options.targets, ending)
    return went_well


def read_arguments(arguments: Sequence[str]) -> tuple[ArgumentParser, Namespace]:
    """Read them as Snakemake does, and limit the cores and the memory of a local run."""
    said = io.StringIO()
    try:
        with redirect_stderr(said):
            snakefile = ["--snakefile", str(ROOT / "Snakefile")]
            parser, options = parse_args([*snakefile, *map(_shipped, arguments)])
    except SystemExit:
        print(said.getvalue(), end="", file=sys.stderr)
        raise
    folder = Path(options.directory or ".")
    if not options.configfile and not options.config and not (folder / "config.yaml").exists():
        raise InputError(
            f"{folder.resolve()} has no config.yaml.\n"
            "Start with `wordaxes serve` or `wordaxes init DIR --corpus PATH`, "
            "or try `wordaxes run --configfile presets/demo.yaml`."
        )
    for file in options.configfile or ():
        if not os.path.isfile(file):
            raise InputError(f"--configfile: {file} is no file.\nCorrect the path.")
        # Snakemake reads it before the workflow can, and would answer a fault with a traceback.
        read_config(str(file), "utf-8")
    if options.executor in (None, "local", "dryrun"):
        options.executor = options.executor or EXECUTOR
        # That limit spares a cluster's scheduler, and its timer outlasts the run by a second.
        if not any(argument.startswith("--max-jobs-per") for argument in arguments):
            options.max_jobs_per_timespan = None
        if options.cores is None and options.jobs is None:
            options.cores = parser.parse_args(["--cores", "all"]).cores
        if "mem_mb" not in options.resources:
            memory = psutil.virtual_memory().total
            options.resources["mem_mb"] = int(MEMORY_FRACTION * memory / 1e6)
    return parser, options


def _wants_snakemakes_output(options: Namespace) -> bool:
    flags = options.verbose, options.printshellcmds, options.logger, options.debug_dag
    is_dry = options.dryrun or options.executor == "dryrun"
    return any(flags) or is_dry or options.quiet is not None


def _shipped(argument: str) -> str:
    """`presets/demo.yaml` and `profiles/slurm` are the package's, unless the user has their own."""
    match = _SHIPPED.fullmatch(argument)
    if match and not os.path.exists(match[2]) and (ROOT / match[2]).exists():
        return f"{match[1] or ''}{ROOT / match[2]}"
    return argument
