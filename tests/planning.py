"""Plan a corpus in the working directory, and look at the text that would be parsed."""

import io
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from wordaxes.corpus.parsing.identity import all_parsed_chunks, parsed_chunks
from wordaxes.corpus.text import store
from wordaxes.corpus.text.language_tally import LanguageCheck
from wordaxes.corpus.text.passages import passages_from
from wordaxes.corpus.text.remarks import LeftOut
from wordaxes.corpus.text.split import split_text
from wordaxes.corpus.text.survey import survey_files
from wordaxes.workflow.jobs.planning import PlannedRun
from wordaxes.workflow.settings.config import Settings
from wordaxes.workflow.settings.resolving import plan_of

import runs

TEXT = Path("results/work/text")


def settings_for(*files, **changes):
    """A change's key has `__` for a dot, and with none it is a setting of `corpus`."""
    dotted = {k.replace("__", ".") if "__" in k else f"corpus.{k}": v for k, v in changes.items()}
    return Settings(runs.changed({"corpus": {"files": list(files)}}, dotted), [])


def experiment(*files, **changes):
    return PlannedRun(settings_for(*files, **changes)).experiment


class plan:
    """The corpus, with its raw text split."""

    def __init__(self, *files, **changes):
        corpus = self.corpus = experiment(*files, **changes).corpus
        self.left_out = list(corpus.survey.left_out)
        if corpus.survey.raw:
            TEXT.mkdir(parents=True, exist_ok=True)
            size, parsed = changes.get("parser__shard_characters"), all_parsed_chunks(corpus.parses)
            split_text(corpus.survey, str(TEXT), corpus.reading, size, parsed)
            self.left_out += map(json.loads, (TEXT / store.LEFT_OUT).read_text().splitlines())
        self.chunks, self.batches, self.parses = corpus.split.chunks, corpus.batches, corpus.parses
        self.warnings = corpus.survey.warnings + corpus.split.warnings

    def unparsed(self):
        return sorted(set(self.chunks.values()) - set(parsed_chunks(self.parses)))


def text_of(chunk):
    return store.read_stored(TEXT / store.TEXT.format(chunk))


def save(name, content, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return name


def documents(plan):
    """Each document's id, metadata and paragraphs."""
    found = []
    for labels in (file for batch in plan.corpus.split.batches for file in batch.files):
        passages = text_of(plan.chunks[labels]).split("\n\n")
        for line, passage in zip(
            store.read_stored(TEXT / labels).splitlines(), passages, strict=True
        ):
            _, _, identifier, metadata, continues, *_ = json.loads(line)
            if not continues:
                found.append((identifier, metadata, []))
            found[-1][2].extend(passage.split("\n"))
    return found


def texts(plan):
    return [paragraphs for _, _, paragraphs in documents(plan)]


def left_out(plan):
    return [tuple(each[:3]) for each in plan.left_out]


def mark_parsed(plan):
    Path(plan.parses).mkdir(parents=True, exist_ok=True)
    for chunk in plan.unparsed():
        Path(plan.parses, f"{chunk}.parquet").touch()


@cache
def _usual_reading():
    return plan_of({}).reading


class read:
    """Raw files as `plan` reads them, with no config to load and no chunk to store."""

    def __init__(self, *files, encodings=None, **changes):
        corpus = replace(_usual_reading(), **changes)
        self.survey = survey_files(files, corpus, encodings or {})
        self.sources, self.documents = [], []
        remarks = LeftOut(io.StringIO())
        for passage in passages_from(self.survey, corpus, remarks, LanguageCheck(corpus)):
            source, _, identifier, metadata, continues, *_ = json.loads(passage.label)
            if not continues:
                self.sources.append(source)
                self.documents.append((identifier, metadata, []))
            self.documents[-1][2].extend(passage.text.split("\n"))
        self.warnings = [*self.survey.warnings, *remarks.warnings()]
        self.texts = [paragraphs for _, _, paragraphs in self.documents]
