"""How a rule calls its function.

A rule runs a shell command, not a `script`, because Snakemake reruns a script whenever its file is
touched. What should rerun a job is in its params: the code's fingerprint, and the settings.
"""

import json
import shlex
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from wordaxes.pipeline.fingerprint import fingerprint

# The `shell` of every rule.
CALL = "{params.call} {log:q}"
LAUNCHER = str(Path(__file__).with_name("launch.py"))


def make_step(
    python: str,
    function: str,
    settings: Mapping[str, Any] | Callable[[Any], Mapping[str, Any]] | None = None,
    version: object = None,
) -> dict[str, Any]:
    """The params of a rule that calls `function`, which is `module:name` within wordaxes.

    It runs on `python`. The function gets the rule's inputs, outputs and settings by name.
    `settings` may be a function of the wildcards. A `version` stands in for the code's fingerprint.
    """

    def of_job(wildcards: Any) -> Mapping[str, Any]:
        return settings(wildcards) if callable(settings) else settings or {}

    def call(wildcards: Any, input: Any, output: Any, threads: int) -> str:
        arguments = {**dict(input.items()), **dict(output.items()), **of_job(wildcards)}
        job = {"function": function, "threads": threads, "arguments": arguments}
        # On standard input, since a batch's file names can outgrow the limit on one argument.
        return f"{shlex.join([python, '-P', LAUNCHER])} <<< {shlex.quote(json.dumps(job))}"

    return {
        "code": version or fingerprint("wordaxes." + function.partition(":")[0]),
        # One value, because Snakemake compares params without their names.
        "settings": lambda wildcards: json.dumps(of_job(wildcards), sort_keys=True),
        # Snakemake doesn't compare a param that takes the job's files or threads.
        "call": call,
    }
