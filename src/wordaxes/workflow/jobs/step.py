"""How a rule calls its function.

A rule runs a shell command, not a `script`, because Snakemake reruns a script whenever its file is
touched. What should rerun a job is in its params: the code, the settings, and the user's files.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import msgspec

from wordaxes.corpus.tokens.batches import digest
from wordaxes.textfiles import write_json
from wordaxes.workflow.jobs.code import job_digest
from wordaxes.workflow.jobs.digests import digests
from wordaxes.workflow.jobs.paths import DESCRIPTIONS
from wordaxes.workflow.jobs.workers import LAUNCH

# The `shell` of every rule.
CALL = "{params.call:q} {log:q}"
_LONGEST_SHOWN = 1000

Arguments = Mapping[str, object]
_NONE: Arguments = {}


class Wildcards(Protocol):
    """What Snakemake has matched in a job's outputs."""

    def __getattr__(self, name: str) -> str: ...


@dataclass(frozen=True)
class JobFile:
    """A job's description, which can outgrow a command line. A worker is handed it as it is.

    Its file is written only when Snakemake spells out the command, and so not for every job.
    """

    job: Mapping[str, object]

    def __str__(self) -> str:
        file = Path(DESCRIPTIONS, f"{digest([json.dumps(self.job)])}.json")
        file.parent.mkdir(parents=True, exist_ok=True)
        write_json(file, self.job, indent=None)
        return file.as_posix()


def make_step(
    python: str,
    workflow: Any,
    function: str,
    settings: Arguments | Callable[[Wildcards], Arguments] = _NONE,
    reads: Arguments | Callable[[Wildcards], Arguments] = _NONE,
    watches: Sequence[str] | Callable[[Wildcards], Sequence[str]] = (),
    version: object = None,
    uses_threads: bool = False,
) -> dict[str, object]:
    """The params of a rule that calls `function`, which is `module:name` within wordaxes.

    The function gets each of the `settings` as the type that it declares, and what `files.py`
    makes of the rule's named inputs and of `reads`. `watches` are the user's files that it opens.
    They are no inputs, since Snakemake would go by their dates, and read their names as patterns.
    Each of the three may be a function of the wildcards. A `version` stands in for the code.
    Unless it `uses_threads`, it has one, however many cores its rule takes.
    """

    def arguments_for(wildcards: Wildcards) -> list[Any]:
        parts = (settings, reads, watches)
        return msgspec.to_builtins([part(wildcards) if callable(part) else part for part in parts])

    def compared(wildcards: Wildcards) -> str:
        *arguments, files = arguments_for(wildcards)
        text = json.dumps([*arguments, digest(digests(files))], sort_keys=True)
        return text if len(text) <= _LONGEST_SHOWN else digest([text])

    def call(wildcards: Wildcards, input: Any, output: Any, threads: int) -> list[object]:
        plain, read, _ = arguments_for(wildcards)
        job = {"function": function, "threads": threads if uses_threads else 1, "settings": plain}
        job |= {"reads": dict(input.items()) | read, "inputs": list(input)}
        job |= {"outputs": dict(output.items())}
        return [python, "-P", "-X", "utf8", LAUNCH, JobFile(job)]

    def code(wildcards: Wildcards) -> str:
        rule = next(rule for rule in workflow.rules if rule.params.get("code") is code)
        return job_digest(function, *rule.output.keys())

    # Snakemake doesn't compare a param that takes the job's files or threads, as `call` does.
    return {"code": version or code, "settings": compared, "call": call}
