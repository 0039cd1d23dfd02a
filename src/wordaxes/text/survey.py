"""Sort the corpus's files into the parsed, the raw, and those to leave out."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from wordaxes.errors import InputError, counted
from wordaxes.progress import Progress
from wordaxes.text.formats import Kind, recognise

CHARACTERS_PER_TOKEN = 5
CAUSES_SHOWN = 5


@dataclass
class Survey:
    parsed: list[str] = field(default_factory=list)
    # The format of each.
    raw: dict[str, str] = field(default_factory=dict)
    lacks_heads: bool = False
    warnings: list[str] = field(default_factory=list)
    # The file, line, kind and reason of each.
    left_out: list[list[str]] = field(default_factory=list)
    # Of the files that have their own.
    encodings: dict[str, str] = field(default_factory=dict)


def survey_files(
    files: Sequence[str], corpus: Mapping[str, Any], encodings: dict[str, str]
) -> Survey:
    """It reads only the start of each file."""
    survey = Survey(encodings=encodings)
    others: dict[str, list[str]] = {}
    doubts = []
    progress = Progress("Looking at the files", len(files))
    for done, path in enumerate(files, start=1):
        # A pipe or a device might never end.
        kind = Kind("other")
        if os.path.isfile(path):
            encoding = encodings.get(path, corpus["encoding"])
            kind = recognise(
                path, corpus["format"], encoding, corpus["text_fields"], corpus["columns"]
            )
        if kind.format == "parsed":
            survey.parsed.append(path)
            survey.lacks_heads |= not kind.has_heads
        elif kind.format == "empty":
            survey.left_out.append([path, "", "empty", "the file is empty"])
        elif kind.format == "other":
            survey.left_out.append([path, "", "file", kind.cause])
            others.setdefault(kind.cause, []).append(path)
        else:
            survey.raw[path] = kind.format
        doubts += [kind.warning] * bool(kind.warning)
        progress.update(done)
    for cause, paths in list(others.items())[:CAUSES_SHOWN]:
        survey.warnings.append(
            f"Left out as {cause}: {_some(paths)}. Save as text whatever should count."
        )
    if doubts:
        more = f" So are {len(doubts) - 1:,} more like it." if len(doubts) > 1 else ""
        survey.warnings.append(doubts[0] + more)
    if survey.parsed and survey.raw:
        survey.warnings.append(
            f"The corpus mixes parsed files ({_some(survey.parsed)}) with raw text "
            f"({_some(list(survey.raw))}). Both are counted. If only one kind is meant, name it "
            "in corpus.files with a pattern such as corpus/*.conllu."
        )
    if not survey.parsed and not survey.raw:
        raise no_text(survey, files[0])
    return survey


def no_text(survey: Survey, first: str) -> InputError:
    cause = survey.warnings[0] if survey.warnings else f"Every document in {first} is empty."
    return InputError(
        f"The corpus has no text. {cause}\n"
        "Check corpus.files, and for a table, that corpus.text_fields names the right column."
    )


def _some(paths: Sequence[str]) -> str:
    return paths[0] + (f" and {counted(len(paths) - 1, 'other')}" if len(paths) > 1 else "")
