"""The corpus as jobs: batches of parsed files, pieces of raw text, and batches of their parses.

Raw text is split here, while Snakemake loads the workflow, because its pieces decide which jobs
there are. The plan is stored, and made again only when a file, a setting or this code changes.
"""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordaxes.corpus.batches import Batch, cut_into_runs, digest, plan_batches
from wordaxes.errors import InputError
from wordaxes.parsing.identity import all_parsed_pieces, parsed_pieces, parses_folder
from wordaxes.pipeline import checks, parser_checks
from wordaxes.pipeline.config import Config
from wordaxes.pipeline.fingerprint import fingerprint
from wordaxes.pipeline.lock import claim_folder
from wordaxes.text import store
from wordaxes.text.left_out import LeftOut
from wordaxes.text.pieces import characters_in
from wordaxes.text.split import split_files
from wordaxes.text.survey import Survey, survey_files
from wordaxes.textfiles import read_json, write_json, written_whole

PLAN = "results/corpus/plan.json"
DEMO_DUMP = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
CHARACTERS_PER_TOKEN = 5
_SPLITTING = ("format", "encoding", "on_error", "text_fields", "id_field", "newline")


@dataclass(frozen=True)
class Plan:
    key: str
    # A batch's files are parsed corpus files, or else files of labels.
    batches: list[Batch]
    # The size of each parsed corpus file, and the piece for each file of labels.
    sizes: dict[str, int]
    pieces: dict[str, str]
    # The folder of this parser's parses.
    parses: str
    lacks_heads: bool
    left_out: str
    warnings: list[str]

    def names(self, raw: bool) -> list[str]:
        return [batch.name for batch in self.batches if (batch.files[0] in self.pieces) == raw]

    def unparsed(self) -> list[str]:
        pieces = set(self.pieces.values())
        return sorted(pieces - set(parsed_pieces(self.parses))) if pieces else []

    def stored_files(self) -> list[str]:
        texts = (store.TEXT.format(piece=piece) for piece in self.pieces.values())
        return [self.left_out, *self.pieces, *texts]


def read_plan() -> Plan:
    stored = read_json(PLAN)
    return Plan(**stored | {"batches": [Batch(**batch) for batch in stored["batches"]]})


def make_plan(config: Config, files: Sequence[str]) -> Plan:
    corpus, parser, prefix = config["corpus"], config["parser"], ""
    if not files:
        checks.check_demo(config)
        files, prefix = [checks.gensim_file(DEMO_DUMP)], checks.DEMO
        corpus = corpus | {"format": "auto", "encoding": "utf-8"}
    parser_checks.check_model(parser)
    parses = parses_folder(parser)
    settings = {name: corpus[name] for name in (*_SPLITTING, "shard_tokens")}
    settings |= {"parses": parses, "size": parser["shard_characters"], "prefix": prefix}
    key = _key(settings, files)
    alone = claim_folder()
    with suppress(OSError, ValueError, TypeError, KeyError):
        plan = read_plan()
        if plan.key == key and all(map(os.path.exists, plan.stored_files())):
            return plan
    if not alone:
        raise InputError(
            f"Another run is at work in {os.getcwd()}, on other files or settings.\nWait for it to "
            "end. If it was killed on another machine, delete the folder .snakemake/locks."
        )
    plan = _plan(key, settings, files)
    with written_whole(PLAN) as draft:
        write_json(draft, asdict(plan))
    for stale in set(Path(store.FOLDER).iterdir()) - set(map(Path, plan.stored_files())):
        stale.unlink()
    return plan


def _key(settings: dict[str, Any], files: Sequence[str]) -> str:
    # The time of the last change to the inode reveals a file replaced by one with the same date.
    stats = ((file, os.stat(file)) for file in files)
    stamps = [(file, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for file, each in stats]
    return digest([json.dumps([fingerprint(__name__), settings, stamps])])


def _plan(key: str, settings: dict[str, Any], files: Sequence[str]) -> Plan:
    with written_whole(f"{store.FOLDER}/left-out") as draft, open(draft, "w") as file:
        left_out = LeftOut(file)
        survey = survey_files(files, settings, left_out)
        for path in survey.parsed:
            checks.literal(("corpus", "files"), path)
        known = all_parsed_pieces(settings["parses"])
        pieces = split_files(survey.raw, settings, settings["size"], known, left_out)
    if not survey.parsed and not pieces:
        raise InputError(_no_text(survey, files))

    batches = plan_batches(survey.parsed, settings["shard_tokens"])
    names = [piece.name for piece in pieces]
    tokens = [characters_in(name) // CHARACTERS_PER_TOKEN for name in names]
    taken: set[str] = set()
    for run in cut_into_runs(names, tokens, settings["shard_tokens"]):
        labels = [piece.labels for piece in pieces[run]]
        name = digest(labels)
        # A long document that repeats itself can give the same batch twice.
        while name in taken:
            name = digest([name])
        taken.add(name)
        batches.append(Batch(settings["prefix"] + name, labels, sum(tokens[run])))
    return Plan(
        key=key,
        batches=batches,
        sizes={path: os.path.getsize(path) for path in survey.parsed},
        pieces={piece.labels: piece.name for piece in pieces},
        parses=settings["parses"],
        lacks_heads=survey.lacks_heads,
        left_out=_named_for_content(Path(store.FOLDER, "left-out")),
        warnings=survey.warnings + left_out.warnings(),
    )


def _named_for_content(path: Path) -> str:
    with open(path, "rb") as file:
        name = hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return str(path.replace(path.with_name(f"{name}.left-out.jsonl")))


def _no_text(survey: Survey, files: Sequence[str]) -> str:
    cause = survey.warnings[0] if survey.warnings else f"Every document in {files[0]} is empty."
    return (
        f"The corpus has no text. {cause}\n"
        "Check corpus.files, and for a table, that corpus.text_fields names the right column."
    )
