"""Fetch one of spaCy's models from conda-forge. This needs no conda."""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import rattler
from filelock import FileLock
from rattler.package_streaming import download_to_writer, extract
from tenacity import Retrying, stop_after_attempt, wait_exponential
from tqdm import tqdm

from wordaxes.corpus.parsing.spacy_models import VERSION, SpacyModel
from wordaxes.errors import InputError
from wordaxes.progress import NOTICE, Progress, log
from wordaxes.textfiles import file_digest

CHANNEL = "conda-forge"
# An attempt is given up after so many seconds in which nothing arrives.
ATTEMPTS, PATIENCE = 3, 60


def fetched(model: SpacyModel, remedy: str) -> Path:
    """The model's folder, which appears whole or not at all. `remedy` is how to do without it."""
    folder = model.folder
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Another project may be fetching it too.
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            log.log(NOTICE, "Fetching %s into %s, for all your projects.", model, folder.parent)
            with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
                _unpacked(model, Path(scratch), remedy).rename(folder)
    return folder


def _unpacked(model: SpacyModel, scratch: Path, remedy: str) -> Path:
    attempts = Retrying(stop=stop_after_attempt(ATTEMPTS), wait=wait_exponential(0.5), reraise=True)
    try:
        package = attempts(lambda: asyncio.run(_download(model, scratch)))
        if file_digest(package) != model.sha256:
            raise ValueError("what arrived has another checksum than it should")
    except Exception as error:  # rattler's errors share no base class.
        cause = f"nothing came for {PATIENCE} seconds" if isinstance(error, TimeoutError) else error
        raise InputError(
            f"spaCy's model {model.name} could not be fetched from conda-forge: {cause}\n"
            f"Check the network. Behind a proxy, set HTTPS_PROXY. Or {remedy}."
        ) from None
    extract(package, scratch / "files")
    return scratch / "files/site-packages" / model.name / f"{model.name}-{VERSION}"


async def _download(model: SpacyModel, folder: Path) -> Path:
    """Download the package. The client heeds the environment's proxies, and pixi's mirrors."""
    client = rattler.Client.from_config(rattler.Config.load_from_default_locations("pixi"), 1)
    wanted, loop = f"spacy-model-{model.name} =={VERSION}", asyncio.get_running_loop()
    async with asyncio.timeout(PATIENCE) as deadline:
        gateway = rattler.Gateway(client=client)
        (records,) = await gateway.query([CHANNEL], ["noarch"], [wanted], recursive=False)
        builds = (record for record in records if record.sha256 == bytes.fromhex(model.sha256))
        if (build := next(builds, None)) is None:
            raise LookupError(f"no build of {wanted} has the expected checksum")

        def prolong() -> None:
            if not deadline.expired():
                deadline.reschedule(loop.time() + PATIENCE)

        size = build.size or 1_000_000 * model.megabytes
        bar = tqdm(desc=model.name, total=size, unit="B", unit_scale=True, disable=None)
        with open(package := folder / build.file_name, "wb") as file, bar:
            progress = Progress(f"Fetching {model.name}", size)
            writer = _Counted(file, bar, progress, lambda: loop.call_soon_threadsafe(prolong))
            await download_to_writer(client, build.url, writer)
    return package


class _Counted:
    """A file that shows how much it holds: as a bar in a terminal, and as lines in the log."""

    def __init__(
        self, file: BinaryIO, bar: tqdm, progress: Progress, on_arrival: Callable[[], object]
    ) -> None:
        self._file, self._bar, self._progress, self._on_arrival = file, bar, progress, on_arrival

    def write(self, block: bytes) -> None:
        self._file.write(block)
        self._bar.update(len(block))
        self._progress.update(self._file.tell())
        self._on_arrival()
