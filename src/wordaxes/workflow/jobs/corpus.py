"""The corpus as jobs: the batches that are read, and the groups of shards that are counted."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property

from wordaxes.corpus.parsing.identity import parser_identity
from wordaxes.corpus.text.store import SplitText
from wordaxes.corpus.text.survey import CHARACTERS_PER_TOKEN, Survey, survey_files
from wordaxes.corpus.tokens import batches as planning
from wordaxes.corpus.tokens.batches import Batch, digest, plan_groups, unpacked_size
from wordaxes.textfiles import read_json, replace_json, signature
from wordaxes.workflow.jobs.code import job_digest
from wordaxes.workflow.jobs.digests import digests
from wordaxes.workflow.jobs.paths import PARSES, SHARDS, STATE, TEXT, TRIMMED
from wordaxes.workflow.settings import checks, parser_checks
from wordaxes.workflow.settings.plan import Plan
from wordaxes.workflow.settings.resolving import gensim_file

DEMO_DUMP = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
_LAST_SURVEY, _FOR_NODES = f"{STATE}/survey.json", f"{STATE}/corpus.json"


class CorpusBatches:
    """The corpus's files, sorted into the batches that the jobs read.

    Raw text has batches only once it is split, and `await_split` returns when that is so. A process
    that is not `submitting` looks for no files, and is told what the run found.
    """

    def __init__(self, plan: Plan, submitting: bool, await_split: Callable[[], object]) -> None:
        self.reading, self.drops = plan.reading, plan.corpus.duplicates == "drop"
        self.omit = sorted(set(plan.corpus.omit))
        self._prefix, self._await_split = "", await_split
        if not plan.corpus.files:
            self.reading = replace(self.reading, format="auto", encoding="auto")
            self._prefix = checks.DEMO
        if submitting:
            files = checks.corpus_files(plan)
            self.files, self.survey = list(files), self._look(plan, files)
            self.parses = f"{PARSES}/{parser_identity(plan.parser)}"
        else:
            self.files, survey, self.parses = read_json(_FOR_NODES)
            self.survey = Survey(**survey)
        batches = planning.plan_batches(self.survey.parsed, self.reading.shard_tokens)
        self.parsed = {batch.name: batch for batch in batches}
        raw_tokens = sum(map(unpacked_size, self.survey.raw)) // CHARACTERS_PER_TOKEN
        # A guess from the files' sizes.
        self.tokens = sum(batch.tokens for batch in batches) + raw_tokens

    def tell_nodes(self) -> None:
        replace_json(_FOR_NODES, [self.files, asdict(self.survey), self.parses])

    @cached_property
    def split(self) -> SplitText:
        if not self.survey.raw:
            return SplitText([], {}, [])
        self._await_split()
        return SplitText.open(TEXT)

    @cached_property
    def batches(self) -> dict[str, Batch]:
        return self.parsed | {self._prefix + batch.name: batch for batch in self.split.batches}

    @cached_property
    def shard_groups(self) -> dict[str, dict[str, tuple[float, float]]]:
        """The span of each batch's shards that each counting job takes."""
        named = [Batch(name, batch.files, batch.tokens) for name, batch in self.batches.items()]
        groups = plan_groups(named, self.reading.shard_tokens)
        return {f"{self._prefix}{number}": group for number, group in enumerate(groups)}

    def blocks(self, most: float = math.inf) -> int:
        """How many jobs share the rows of a matrix, if it counts no more than so many tokens."""
        return planning.plan_blocks(int(min(self.tokens, most)), self.reading.shard_tokens)

    def spans(self, group: str | None = None, as_read: bool = False) -> planning.ShardGroup:
        """By folder, the shards of a group or all: those that are counted, or else `as_read`."""
        folder = TRIMMED if (self.drops or self.omit) and not as_read else SHARDS
        spans = (
            dict.fromkeys(self.batches, (0.0, 1.0)) if group is None else self.shard_groups[group]
        )
        return {folder.format(batch=name): span for name, span in spans.items()}

    def encodings_of(self, batch: str) -> dict[str, str]:
        own = self.survey.encodings
        return {file: own[file] for file in self.parsed[batch].files if file in own}

    def parses_of(self, batch: str) -> list[str]:
        """In a quick run, every batch has those of the sample."""
        chunks = self.split.sample
        chunks = chunks or [self.split.chunks[labels] for labels in self.batches[batch].files]
        return [f"{self.parses}/{chunk}.parquet" for chunk in chunks]

    def _look(self, plan: Plan, files: dict[str, str | None]) -> Survey:
        if not files:
            checks.check_demo(plan)
            files = {gensim_file(DEMO_DUMP): None}
        parser_checks.check_model(plan.parser)
        marks = [(file, encoding, signature(file)) for file, encoding in files.items()]
        code = job_digest("corpus.text.survey:survey_files")
        key = digest([json.dumps([code, asdict(self.reading), marks])])
        survey = None
        with suppress(OSError, ValueError, KeyError):
            survey = Survey(**read_json(_LAST_SURVEY)[key])
        if survey is None:
            own = {file: encoding for file, encoding in files.items() if encoding}
            survey = survey_files(list(files), self.reading, own)
            replace_json(_LAST_SURVEY, {key: asdict(survey)})
        # All at once, and only after the survey, which refuses a wrong file from its start.
        digests([*survey.parsed, *survey.raw])
        return survey
