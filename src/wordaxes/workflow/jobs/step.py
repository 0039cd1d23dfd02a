"""How a rule calls its function.

A rule runs a shell command, not a `script`, because Snakemake reruns a script whenever its file is
touched. What should rerun a job is in its params: the code, the settings, and the user's files.
"""

import json
import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

import msgspec

from wordaxes.corpus.tokens.batches import digest
from wordaxes.workflow.jobs.code import PACKAGE, job_digest
from wordaxes.workflow.jobs.digests import digests

# The `shell` of every rule.
CALL = "{params.call} {log:q}"
_LONGEST_SHOWN = 1000
# These go from shard to shard, and would spend a third of their time on having the same memory
# taken back and given again. Any C library but GNU's ignores the last two.
_STREAMING = ("corpus.tokens.", "corpus.vocabulary.", "corpus.indexing.")
_REUSE_MEMORY = (
    "ARROW_DEFAULT_MEMORY_POOL=system MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=500000000 "
)

Arguments = Mapping[str, object]
_NONE: Arguments = {}


class Wildcards(Protocol):
    """What Snakemake has matched in a job's outputs."""

    def __getattr__(self, name: str) -> str: ...


def make_step(
    python: str,
    workflow: Any,
    function: str,
    settings: Arguments | Callable[[Wildcards], Arguments] = _NONE,
    reads: Arguments | Callable[[Wildcards], Arguments] = _NONE,
    watches: Sequence[str] | Callable[[Wildcards], Sequence[str]] = (),
    version: object = None,
) -> dict[str, object]:
    """The params of a rule that calls `function`, which is `module:name` within wordaxes.

    The function gets each of the `settings` as the type that it declares, and what `files.py`
    makes of the rule's named inputs and of `reads`. `watches` are the user's files that it opens.
    They are no inputs, since Snakemake would go by their dates, and read their names as patterns.
    Each of the three may be a function of the wildcards. A `version` stands in for the code.
    """

    def arguments_for(wildcards: Wildcards) -> list[Any]:
        parts = (settings, reads, watches)
        return msgspec.to_builtins([part(wildcards) if callable(part) else part for part in parts])

    def compared(wildcards: Wildcards) -> str:
        *arguments, files = arguments_for(wildcards)
        text = json.dumps([*arguments, digest(digests(files))], sort_keys=True)
        return text if len(text) <= _LONGEST_SHOWN else digest([text])

    def call(wildcards: Wildcards, input: Any, output: Any, threads: int) -> str:
        plain, read, _ = arguments_for(wildcards)
        job = {"function": function, "threads": threads, "settings": plain}
        job |= {"reads": dict(input.items()) | read, "inputs": list(input)}
        job |= {"outputs": dict(output.items())}
        launch = shlex.join([python, "-P", str(PACKAGE / "workflow/jobs/launch.py")])
        # On standard input, since a batch's file names can outgrow the limit on one argument.
        launch = _REUSE_MEMORY + launch if function.startswith(_STREAMING) else launch
        return f"{launch} <<< {shlex.quote(json.dumps(job))}"

    def code(wildcards: Wildcards) -> str:
        rule = next(rule for rule in workflow.rules if rule.params.get("code") is code)
        return job_digest(function, *rule.output.keys())

    # Snakemake doesn't compare a param that takes the job's files or threads, as `call` does.
    return {"code": version or code, "settings": compared, "call": call}
