"""What each job wrote, and from what. Only a file with a receipt is trusted, or ever deleted."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wordaxes.corpus.tokens.files import files_under
from wordaxes.portable import relative
from wordaxes.textfiles import file_digest, read_json, replace_json
from wordaxes.workflow.jobs import paths
from wordaxes.workflow.jobs.digests import digests

_FOLDER = f"{paths.STATE}/receipts"
# What is named after the corpus's files, and so is not overwritten when they change.
_NAMED = paths.listing(paths.SHARDS), paths.listing(paths.POSTINGS), paths.TALLY, paths.SKETCHES
_OF_CORPUS = tuple(path.partition("{")[0] for path in _NAMED)
_OF_STUDIES = paths.listing(paths.STUDY).partition("{")[0]
_OF_PRESENT_CORPUS = (paths.INDEX, paths.TARGETS, paths.SUMMARY, paths.DOCUMENTS)


class Receipt(NamedTuple):
    # The digest of the output, and for a listing, of each file that it lists.
    files: Mapping[str, str]
    # Its job's inputs, with the digests that their own receipts had, and its job's outputs.
    inputs: Mapping[str, str | None]
    outputs: Sequence[str]
    # What its job warned of.
    warnings: Sequence[str] = ()

    def intact(self) -> list[str]:
        compared = zip(self.files.items(), digests(list(self.files)), strict=True)
        return [file for (file, then), now in compared if then == now]


def write_receipt(
    output: str,
    listed: Mapping[str, str],
    inputs: Sequence[str],
    outputs: Sequence[str],
    warnings: Sequence[str] = (),
) -> None:
    # A parse is kept for its name alone, and a temporary file is not kept at all.
    if output.startswith("results/") and not output.startswith(f"{paths.PARSES}/"):
        is_temporary = output.startswith(f"{paths.TEMP}/")
        files = {} if is_temporary else {output: file_digest(output), **listed}
        used = {input: _digest_in(read_receipt(input), input) for input in inputs}
        replace_json(f"{_FOLDER}/{output}", Receipt(files, used, outputs, warnings))


def read_receipt(output: str, project: str | Path = ".") -> Receipt | None:
    with suppress(OSError, ValueError, TypeError):
        return Receipt(*read_json(Path(project, _FOLDER, output)))
    return None


def read_receipts() -> dict[str, Receipt]:
    outputs = (relative(file, _FOLDER) for file in files_under(_FOLDER))
    receipts = {output: receipt for output in outputs if (receipt := read_receipt(output))}
    digests([file for receipt in receipts.values() for file in receipt.files])
    return receipts


def warnings_behind(output: str, project: str | Path) -> list[str]:
    """What was warned of in making this and all that it rests on, in whichever run that was.

    A study's warnings are left to its own page.
    """
    warnings, seen, waiting = list[str](), {output}, [output]
    while waiting:
        if receipt := read_receipt(waiting.pop(0), project):
            warnings += receipt.warnings
            inputs = (input for input in receipt.inputs if not input.startswith(_OF_STUDIES))
            waiting += [input for input in inputs if input not in seen]
            seen.update(receipt.inputs)
    return list(dict.fromkeys(reversed(warnings)))


def forget(output: str) -> None:
    Path(_FOLDER, output).unlink(missing_ok=True)


def untrusted(recorded: Callable[[str], object]) -> set[str]:
    """The outputs that are lost or changed, or were not made from the inputs that are there now.

    Snakemake has `recorded` an output's settings. With no record it would go by the dates alone,
    which copying a project resets.
    """
    receipts = read_receipts()

    def holds(receipt: Receipt) -> bool:
        now = {input: _digest_in(receipts.get(input), input) for input in receipt.inputs}
        return now == receipt.inputs and len(receipt.intact()) == len(receipt.files)

    files = (file for file in files_under("results") if not file.startswith(f"{paths.PARSES}/"))
    unknown = {file for file in files if file not in receipts or not recorded(file)}
    return unknown | {output for output, receipt in receipts.items() if not holds(receipt)}


def _digest_in(receipt: Receipt | None, output: str) -> str | None:
    return receipt.files.get(output) if receipt else None


def in_use(receipts: Mapping[str, Receipt]) -> set[str]:
    """A result of an earlier corpus doesn't keep its shards, since its index is gone."""
    models = {output for output in receipts if "models/" in (paths.listed_by(output) or "")}
    gone = {model for model in models if receipts[model].intact() in ([], [model])}
    public = (file for file in receipts if not file.startswith(paths.WORK) and os.path.exists(file))
    kept = {output: receipt for output, receipt in receipts.items() if output not in gone}
    studies = (output for output in receipts if output.startswith(_OF_STUDIES))
    used = (
        _sources([*models, *studies, *public, paths.listing(paths.TEXT), paths.RECORD], kept) - gone
    )
    of_results = {output for output in used if not output.startswith(_OF_CORPUS)}
    present = _sources(_OF_PRESENT_CORPUS, receipts)
    sketches = (
        output for output in receipts if output.startswith(paths.SKETCHES.partition("{")[0])
    )
    return (
        of_results | present | {own for own in sketches if present >= receipts[own].inputs.keys()}
    )


def remove_superseded(planned: Collection[str]) -> None:
    """What was made of files that have left the corpus. `planned` are the outputs of this run."""
    receipts = read_receipts()
    for output in receipts.keys() - in_use(receipts) - set(planned):
        if output.startswith(_OF_CORPUS):
            remove(receipts[output].intact())
            forget(output)


def remove(files: Iterable[str]) -> None:
    """Delete the files, and the folders that this leaves empty."""
    for file in files:
        os.remove(file)
        with suppress(OSError):
            os.removedirs(os.path.dirname(file))


def _sources(outputs: Iterable[str], receipts: Mapping[str, Receipt]) -> set[str]:
    sources, waiting = set(), set(outputs)
    while waiting:
        sources |= waiting
        jobs = (receipts[output] for output in waiting & receipts.keys())
        waiting = {file for job in jobs for file in [*job.inputs, *job.outputs]} - sources
    return sources
