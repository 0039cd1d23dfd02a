"""The corpus as jobs: the batches that are read, and the groups of shards that are counted."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from typing import Any

from wordaxes.corpus.parsing.identity import parser_identity
from wordaxes.corpus.text.store import Split
from wordaxes.corpus.text.survey import CHARACTERS_PER_TOKEN, Survey, survey_files
from wordaxes.corpus.tokens import batches as planning
from wordaxes.corpus.tokens.batches import Batch, digest, plan_groups, unpacked_size
from wordaxes.textfiles import read_json, replace_json, signature
from wordaxes.workflow.jobs.code import job_digest
from wordaxes.workflow.jobs.digests import digests
from wordaxes.workflow.jobs.paths import PARSES, SHARDS, STATE, TEXT, TRIMMED
from wordaxes.workflow.settings import checks, parser_checks
from wordaxes.workflow.settings.config import Config

DEMO_DUMP = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
SPLITTING = ["format", "encoding", "on_error", "text_fields", "id_field", "newline"]
SPLITTING += ["shard_tokens", "columns"]
_LAST_SURVEY, _FOR_NODES = f"{STATE}/survey.json", f"{STATE}/corpus.json"


class Corpus:
    """Its raw text has batches only once it is split. `await_split` returns when that is so."""

    def __init__(
        self, config: Config, files: dict[str, str | None] | None, await_split: Callable[[], Any]
    ) -> None:
        """A process on a node looks for no `files`. It is told what the run found."""
        self.settings = {name: config["corpus"][name] for name in SPLITTING}
        self.drops: bool = config["corpus"]["duplicates"] == "drop"
        self.omit: list[str] = sorted(set(config["corpus"]["omit"]))
        self._prefix, self._await_split = "", await_split
        if not config["corpus"]["files"]:
            self.settings |= {"format": "auto", "encoding": "utf-8"}
            self._prefix = checks.DEMO
        if files is not None:
            self.survey = self._look(config, files)
            self.parses = f"{PARSES}/{parser_identity(config['parser'])}"
        else:
            survey, self.parses = read_json(_FOR_NODES)
            self.survey = Survey(**survey)
        batches = planning.plan_batches(self.survey.parsed, self.settings["shard_tokens"])
        self.parsed = {batch.name: batch for batch in batches}
        raw_tokens = sum(map(unpacked_size, self.survey.raw)) // CHARACTERS_PER_TOKEN
        # A guess from the files' sizes.
        self.tokens = sum(batch.tokens for batch in batches) + raw_tokens

    def tell_nodes(self) -> None:
        replace_json(_FOR_NODES, [asdict(self.survey), self.parses])

    @cached_property
    def split(self) -> Split:
        if not self.survey.raw:
            return Split([], {}, [])
        self._await_split()
        return Split.open(TEXT)

    @cached_property
    def batches(self) -> dict[str, Batch]:
        return self.parsed | {self._prefix + batch.name: batch for batch in self.split.batches}

    @cached_property
    def shard_groups(self) -> dict[str, dict[str, tuple[float, float]]]:
        """The span of each batch's shards that each counting job takes."""
        named = [Batch(name, batch.files, batch.tokens) for name, batch in self.batches.items()]
        groups = plan_groups(named, self.settings["shard_tokens"])
        return {f"{self._prefix}{number}": group for number, group in enumerate(groups)}

    def blocks(self, most: float = math.inf) -> int:
        """How many jobs share the rows of a matrix, if it counts no more than so many tokens."""
        return planning.plan_blocks(int(min(self.tokens, most)), self.settings["shard_tokens"])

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

    def _look(self, config: Config, files: dict[str, str | None]) -> Survey:
        if not files:
            checks.check_demo(config)
            files = {checks.gensim_file(DEMO_DUMP): None}
        parser_checks.check_model(config["parser"])
        marks = [(file, encoding, signature(file)) for file, encoding in files.items()]
        code = job_digest("corpus.text.survey:survey_files")
        key = digest([json.dumps([code, self.settings, marks])])
        survey = None
        with suppress(OSError, ValueError, KeyError):
            survey = Survey(**read_json(_LAST_SURVEY)[key])
        if survey is None:
            own = {file: encoding for file, encoding in files.items() if encoding}
            survey = survey_files(list(files), self.settings, own)
            replace_json(_LAST_SURVEY, {key: asdict(survey)})
        # All at once, and only after the survey, which refuses a wrong file from its start.
        digests([*survey.parsed, *survey.raw])
        return survey
