"""Plan a corpus in the working directory, and look at the text that would be parsed."""

import json
from pathlib import Path

from wordaxes.pipeline.config import Settings
from wordaxes.pipeline.experiment import Experiment
from wordaxes.text.store import TEXT, read_stored

import runs
from corpora import ROOT


def experiment(*files, **changes):
    """A change's key has `__` for a dot, and with none it is a setting of `corpus`."""
    dotted = {k.replace("__", ".") if "__" in k else f"corpus.{k}": v for k, v in changes.items()}
    settings = Settings(str(ROOT), runs.changed({"corpus": {"files": list(files)}}, dotted), [])
    with settings.locating():
        return Experiment(settings)


def plan(*files, **changes):
    return experiment(*files, **changes).plan


def save(name, content, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return name


def documents(plan):
    """Each document's id, metadata and paragraphs."""
    found = []
    for labels in (file for batch in plan.batches for file in batch.files if file in plan.pieces):
        passages = read_stored(TEXT.format(piece=plan.pieces[labels])).split("\n\n")
        for line, passage in zip(read_stored(labels).splitlines(), passages, strict=True):
            _, _, identifier, metadata, continues = json.loads(line)
            if not continues:
                found.append((identifier, metadata, []))
            found[-1][2].extend(passage.split("\n"))
    return found


def texts(plan):
    return [paragraphs for _, _, paragraphs in documents(plan)]


def left_out(plan):
    return [tuple(json.loads(line)[:3]) for line in Path(plan.left_out).read_text().splitlines()]


def mark_parsed(plan):
    Path(plan.parses).mkdir(parents=True, exist_ok=True)
    for piece in plan.unparsed():
        Path(plan.parses, f"{piece}.parquet").touch()
