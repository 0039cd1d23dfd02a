"""`wordaxes init`: a look at a corpus, and a short config for it."""

import os
import textwrap
from collections.abc import Sequence
from pathlib import Path

from wordaxes.corpus.text.languages import checked_code
from wordaxes.corpus.tokens.files import find_files
from wordaxes.errors import InputError, counted
from wordaxes.portable import quoted
from wordaxes.workflow.jobs.paths import CONFIG, RESERVED
from wordaxes.workflow.starting.new_config import entry_for, new_config
from wordaxes.workflow.starting.preview import described, sample_for


def write_project(folder: str, corpus: Sequence[str], language: str | None = None) -> str:
    """Returns what to tell the user."""
    named, config = language and checked_code(language), Path(folder, CONFIG)
    if config.exists():
        raise InputError(f"{config} exists already.\nEdit it, or name another folder.")
    files = find_files(corpus, [os.path.join(folder, name) for name in RESERVED])
    entries = [entry_for(entry, folder) for entry in corpus]
    sample, code = sample_for(files, named)
    text, reasons = new_config(entries, files, sample, code, bool(named))
    choices = "\n\n".join(textwrap.fill(reason, 100) for reason in reasons)
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text(text, encoding="utf-8")
    return (
        f"{described(sample, len(files))}\n\n{choices}\n\n"
        f"Wrote {config}, for {counted(len(files), 'file')}. Look it over, and then run:\n"
        f"  wordaxes run --directory {quoted(folder)}"
    )
