"""`wordaxes clean`: free the space of working files that no result is made from any longer."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, suppress
from pathlib import Path

from wordaxes.corpus.parsing.identity import parsed_chunks
from wordaxes.corpus.parsing.parses import read_parse
from wordaxes.corpus.text.store import SplitText
from wordaxes.corpus.tokens.files import files_under
from wordaxes.errors import InputError, counted
from wordaxes.workflow.jobs import paths
from wordaxes.workflow.jobs.lock import claim_folder
from wordaxes.workflow.jobs.receipts import Receipt, forget, in_use, read_receipts, remove


def clean(folder: str, yes: bool, dry_run: bool) -> None:
    if not Path(folder, "results").is_dir():
        raise InputError(f"{Path(folder).resolve()} has no results.\nName it with --directory.")
    with chdir(folder), ExitStack() as held:
        held.callback(claim_folder().release)
        receipts = read_receipts()
        used = in_use(receipts)
        unused = [file for file in receipts if file.startswith(paths.WORK) and file not in used]
        earlier = sorted(file for output in unused for file in receipts[output].intact())
        temporary = [file for file in files_under(paths.TEMP) if file in receipts]
        by_cause = {
            "Working files of earlier corpora, settings and models": earlier,
            "Temporary files of a run that was stopped": temporary,
            "Parses of text that has left the corpus": list(_unused_parses(receipts, used)),
        }
        files = [file for listed in by_cause.values() for file in listed]
        if not files:
            print("There is nothing to free.")
            return
        for what, listed in by_cause.items():
            if listed:
                print(f"{_size(listed):>10}  {what}: {counted(len(listed), 'file')}")
        size = _size(files)
        if dry_run or not (yes or _agreed(size)):
            print(f"That would free {size}. Add --yes to delete them.")
            return
        remove(files)
        for output in unused:
            forget(output)
        print(f"Freed {size}.")


def _unused_parses(receipts: Mapping[str, Receipt], used: set[str]) -> Iterator[str]:
    """Another parser's parses of the present text stay too. So do all, if that text is unknown."""
    text = receipts.get(paths.listing(paths.TEXT))
    if not text or len(text.intact()) < len(text.files):
        return
    split = SplitText.open(paths.TEXT)
    present = {*split.chunks.values(), *split.sample}
    for parser in sorted(Path(paths.PARSES).glob("*")):
        for chunk in set(parsed_chunks(parser)) - present:
            if (file := f"{parser}/{chunk}.parquet") not in used:
                # That it opens as a parse shows who wrote it.
                with suppress(InputError, KeyError, TypeError):
                    read_parse(file)
                    yield file


def _agreed(size: str) -> bool:
    asks = sys.stdin is not None and sys.stdin.isatty()
    return asks and input(f"Delete these {size}? [y/N] ").strip().lower() in ("y", "yes")


def _size(files: list[str]) -> str:
    size = sum(map(os.path.getsize, files))
    return f"{size / 1e6:,.1f} MB" if size >= 100_000 else f"{size / 1e3:,.1f} kB"
