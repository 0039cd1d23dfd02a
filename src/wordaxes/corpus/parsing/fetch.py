"""Fetch one of spaCy's models from conda-forge. This needs no conda."""

import asyncio
import fcntl
import tempfile
from pathlib import Path
from typing import BinaryIO

import rattler
from rattler.package_streaming import download_to_writer, extract
from tqdm import tqdm

from wordaxes.corpus.parsing.spacy_models import VERSION, SpacyModel
from wordaxes.errors import InputError
from wordaxes.progress import NOTICE, Progress, log
from wordaxes.textfiles import file_digest


def fetched(model: SpacyModel, remedy: str) -> Path:
    """The model's folder, which appears whole or not at all. `remedy` is how to do without it."""
    folder = model.folder
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Another project may be fetching it too.
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.is_dir():
            log.log(NOTICE, "Fetching %s into %s, for all your projects.", model, folder.parent)
            with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
                _unpacked(model, Path(scratch), remedy).rename(folder)
    return folder


def _unpacked(model: SpacyModel, scratch: Path, remedy: str) -> Path:
    package = scratch / "package.conda"
    try:
        asyncio.run(_download(model, package))
        if file_digest(package) != model.sha256:
            raise ValueError("what arrived has another checksum than it should")
    except Exception as error:  # rattler's errors share no base class.
        raise InputError(
            f"spaCy's model {model.name} could not be fetched from conda-forge: {error}\n"
            f"Check the network, or {remedy}."
        ) from None
    extract(package, scratch / "files")
    return scratch / "files/site-packages" / model.name / f"{model.name}-{VERSION}"


async def _download(model: SpacyModel, package: Path) -> None:
    wanted = f"spacy-model-{model.name} =={VERSION}"
    channels = await rattler.Gateway().query(["conda-forge"], ["noarch"], [wanted], recursive=False)
    for record in (record for channel in channels for record in channel):
        if record.sha256 == bytes.fromhex(model.sha256):
            size = record.size or 1_000_000 * model.megabytes
            bar = tqdm(desc=model.name, total=size, unit="B", unit_scale=True, disable=None)
            with open(package, "wb") as file, bar:
                writer = _Counted(file, bar, Progress(f"Fetching {model.name}", size))
                await download_to_writer(rattler.Client(), record.url, writer)
            return
    raise LookupError(f"no build of {wanted} has the expected checksum")


class _Counted:
    """A file that shows how much it holds: as a bar in a terminal, and as lines in the log."""

    def __init__(self, file: BinaryIO, bar: tqdm, progress: Progress) -> None:
        self._file, self._bar, self._progress = file, bar, progress

    def write(self, block: bytes) -> None:
        self._file.write(block)
        self._bar.update(len(block))
        self._progress.update(self._file.tell())
