"""Sort the corpus's files into the parsed, the raw, and those to leave out."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from wordaxes.corpus.settings import Reading
from wordaxes.corpus.text.archives import files_in, unpacked_paths
from wordaxes.corpus.text.recognise import FileKind, kind_of
from wordaxes.errors import InputError, counted
from wordaxes.progress import logged

CHARACTERS_PER_TOKEN = 5
CAUSES_SHOWN = 5


@dataclass
class Survey:
    parsed: list[str] = field(default_factory=list)
    # The format of each, or `archive`.
    raw: dict[str, str] = field(default_factory=dict)
    lacks_heads: bool = False
    warnings: list[str] = field(default_factory=list)
    # The file, line, kind and reason of each.
    left_out: list[list[str]] = field(default_factory=list)
    # Of the files that have their own.
    encodings: dict[str, str] = field(default_factory=dict)
    # The format of each raw file within an archive.
    members: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, kinds: Iterable[tuple[str, str, FileKind]], encodings: dict[str, str]) -> "Survey":
        """Sort files by their kinds. Each has its path on disk, and its own within any archive."""
        survey = cls(encodings=encodings)
        others: dict[str, list[str]] = {}
        doubts = []
        for holder, path, kind in kinds:
            if kind.format == "parsed":
                survey.parsed.append(path)
                survey.lacks_heads |= not kind.has_heads
            elif kind.format == "empty":
                survey.left_out.append([path, "", "empty", "the file is empty"])
            elif kind.format == "other":
                survey.left_out.append([path, "", "file", kind.cause])
                others.setdefault(kind.cause, []).append(path)
            elif holder == path:
                survey.raw[path] = kind.format
            else:
                survey.raw[holder], survey.members[path] = "archive", kind.format
            if kind.warning:
                doubts.append(kind.warning)
        for cause, paths in list(others.items())[:CAUSES_SHOWN]:
            advice = "Save as text whatever should count."
            survey.warnings.append(f"Left out as {cause}: {_some(paths)}. {advice}")
        if doubts:
            more = f" There are {len(doubts) - 1:,} more such files." if len(doubts) > 1 else ""
            survey.warnings.append(doubts[0] + more)
        if survey.parsed and survey.raw:
            survey.warnings.append(
                f"The corpus mixes parsed files ({_some(survey.parsed)}) with raw text "
                f"({_some(list(survey.raw))}). Both are counted. If only one kind is meant, name "
                "it in corpus.files with a pattern such as corpus/*.conllu."
            )
        return survey


def survey_files(files: Sequence[str], reading: Reading, encodings: dict[str, str]) -> Survey:
    """It reads only the start of each file."""
    survey = Survey.of(_kinds(files, reading, encodings), encodings)
    if not survey.parsed and not survey.raw:
        raise no_text(survey, files[0])
    return survey


def _kinds(
    files: Sequence[str], reading: Reading, encodings: Mapping[str, str]
) -> Iterator[tuple[str, str, FileKind]]:
    on_disk = set(files)
    for path in logged(files, "Looking at the files"):
        # A pipe or a device might never end.
        if not os.path.isfile(path):
            yield path, path, FileKind("other")
            continue
        is_empty = True
        for file in files_in(path, encodings.get(path, reading.encoding)):
            kind = kind_of(file, reading.format, reading.text_fields, reading.columns)
            if copies := unpacked_paths(file) & on_disk:
                raise InputError(
                    f"{file.path} and {min(copies)} look like one file, packed and unpacked, which "
                    "would count twice.\nName only one of them, or move the archive if they differ."
                )
            yield path, file.path, kind
            is_empty = False
        if is_empty:
            yield path, path, FileKind("empty")


def no_text(survey: Survey, first: str) -> InputError:
    cause = survey.warnings[0] if survey.warnings else f"Every document in {first} is empty."
    remedy = "Check corpus.files, and for a table, that corpus.text_fields names the right column."
    return InputError(f"The corpus has no text. {cause}\n{remedy}")


def _some(paths: Sequence[str]) -> str:
    return paths[0] + (f" and {counted(len(paths) - 1, 'other')}" if len(paths) > 1 else "")
