"""The short config with which a project starts."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import yaml

from wordaxes.corpus.parsing.choice import choose_parser
from wordaxes.corpus.text.languages import USUAL_LANGUAGE
from wordaxes.corpus.text.survey import CHARACTERS_PER_TOKEN
from wordaxes.corpus.tokens.batches import unpacked_size
from wordaxes.errors import InputError
from wordaxes.portable import slashed
from wordaxes.vectors.backgrounds.source import choice_for
from wordaxes.vectors.kinds.kind import MOST_THEMES
from wordaxes.workflow.settings.config import Config
from wordaxes.workflow.settings.resolving import plan_of
from wordaxes.workflow.starting.sample import CorpusSample

# How every new project differs from the defaults, which are the paper's.
STARTING: Config = {"paper": False, "teachers": {"skipgram": {"epochs": "auto"}}}
# As raw text, about 200,000 tokens.
BYTES_FOR_FULL_SIZE = 1_000_000
# About how much of a file's size is raw text.
_TEXT_IN = {"parsed": 0, "pdf": 0.1, "alto": 0.03, "html": 0.3, "mediawiki": 0.4, "tei": 0.6}
_TEXT_IN |= {"page xml": 0.03, "hocr": 0.03, "rtf": 0.3, "telegram": 0.1, "telegram html": 0.1}
_CONFIG = """\
# Settings for `wordaxes run`. Remove a line's # to use it. Whatever is left out has its default.

corpus:
  files: {files}  # files, folders or globs; a relative path starts in this folder
  # text_fields: [text]      # the columns of a CSV, or the fields of JSON Lines, that hold the text
  # id_field: id             # the one that names a document
  # unit: chapter            # what a document is; by default a file, or a speech, turn or letter
  # newline: paragraph       # if each line is a paragraph or sentence, and none is wrapped
  # metadata: {{pattern: "{{year}}-{{speaker}}.txt", table: about.csv}}  # to select documents by

parser:
  {language}           # its parser is fetched, unless `model: PATH` names one
  quick: {quick}               # true parses a sample, and tags the rest by what that teaches
vocabulary:
  include: []                # rare words and pronouns to keep, such as [metformin, she]
  phrases: []                # terms to count as one word, such as [diabetes mellitus], or auto

# Each axis is a theme of related words. With no number, as SD-themes, the corpus decides how many.
models: [{model}]
paper: {paper}                 # true adds the paper's 24 swarms, its vote and its tables
background: {background}            # general knowledge of the language, which gives better themes

axes:
  keep: []                   # words that must be axes, such as [hormone]
  drop: []                   # words that must not
  define: {{}}                 # axes of your own, such as {{East Asia: [china, japan, korea]}}
  rename: {{}}                 # labels of your own, such as {{insulin: metabolism}}
teachers: {teachers}  # for pooled axes: more passes over a smaller corpus
"""


def new_config(
    entries: Sequence[str],
    files: Sequence[str],
    sample: CorpusSample,
    code: str,
    is_named: bool = False,
) -> tuple[str, list[str]]:
    """Write a new project's config, and give the reasons for its choices.

    `files` are those that the `entries` name.
    """
    size, usual = sum(map(unpacked_size, files)), plan_of(STARTING)
    helps, choice = choice_for(code, size)
    model = usual.models[0] + ("" if size < BYTES_FOR_FULL_SIZE else str(MOST_THEMES))
    parser = choose_parser(code, raw_tokens(sample, size), usual.parser.sample_tokens)
    # JSON's quoting is also YAML's, and keeps Norwegian's `no` from being read as false.
    quoted = {"files": json.dumps(entries, ensure_ascii=False)}
    # English that nobody has named stays the default, so that a run checks any later texts for it.
    is_default = code == USUAL_LANGUAGE and not is_named
    quoted["language"] = f"{'# ' if is_default else ''}language: {json.dumps(code)}".ljust(16)
    quoted |= {"quick": "true " if parser.quick else "false"}
    quoted |= {"background": "auto " if helps else "false"}
    quoted |= {
        name: yaml.safe_dump([value], default_flow_style=True).strip()[1:-1]
        for name, value in STARTING.items()
    }
    reasons = [reason for reason in (parser.reason, choice) if reason]
    return _CONFIG.format(**quoted, model=model), reasons


def raw_tokens(sample: CorpusSample, size: int) -> int:
    """A guess for files of that `size` in all. Most of a PDF, say, is no text."""
    sizes = {path: unpacked_size(path) for path in sample.formats if os.path.isfile(path)}
    text = sum(own * _TEXT_IN.get(sample.formats[path], 1) for path, own in sizes.items())
    return int(
        size * (text / sum(sizes.values()) if any(sizes.values()) else 1) / CHARACTERS_PER_TOKEN
    )


def entry_for(typed: str, folder: str | Path) -> str:
    """For `corpus.files`. A corpus inside the project moves with it, and any other stays put."""
    project, path = Path(folder).resolve(), Path(os.path.abspath(os.path.expanduser(typed)))
    if project.is_relative_to(path.resolve()):
        raise InputError(
            f"{folder} would lie within the corpus, {typed}, so that results would be read as "
            "text.\nName a folder outside it."
        )
    return slashed(path.relative_to(project) if path.is_relative_to(project) else path)
