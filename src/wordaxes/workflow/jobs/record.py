"""What the last whole run was made from, by which a page tells that the results are out of date."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec

from wordaxes.corpus.tokens.batches import digest
from wordaxes.workflow.jobs.digests import digests
from wordaxes.workflow.settings.plan import Plan


@dataclass(frozen=True)
class RunRecord:
    plan: str
    # The digest of each file of the corpus and each table of metadata, by the run's name for it.
    files: Mapping[str, str]
    # Whether any of those files is parsed text with no heads, and whether any is raw text.
    lacks_heads: bool
    is_raw: bool


def digest_of(plan: Plan) -> str:
    """Sum up a plan but for its studies, which the pages answer without a run.

    The benchmarks go by their names, since two of them lie wherever gensim is installed.
    """
    benchmarks = tuple(replace(one, file="") for one in plan.evaluation.benchmarks)
    plan = replace(plan, studies={}, evaluation=replace(plan.evaluation, benchmarks=benchmarks))
    return digest([msgspec.json.encode(plan, order="sorted").decode()])


def record_run(plan: str, files: Sequence[str], lacks_heads: bool, is_raw: bool) -> RunRecord:
    return RunRecord(plan, dict(zip(files, digests(files), strict=True)), lacks_heads, is_raw)
