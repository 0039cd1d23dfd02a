"""Get an encoder's files: fetch it once, convert it, and keep it for all of a user's projects."""

import hashlib
import io
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from tqdm import tqdm

from wordaxes.errors import InputError
from wordaxes.progress import listener
from wordaxes.textfiles import cache_folder, signature
from wordaxes.vectors.encoders.names import (
    CARD,
    CONFIG,
    LICENCE,
    TOKENISER,
    TOKENISER_CONFIG,
    WEIGHTS,
    WORD_PIECES,
)

# Raise it when the same model would be converted into one that gives other vectors.
CONVERSION = 1


class Unreachable(Exception):
    """An encoder can't be fetched just now, as on a machine that is offline."""


def converted_folder(name: str) -> Path:
    """Give the folder of a converted encoder, which appears whole or not at all.

    `name` is that of a model at Hugging Face, or the path of a folder that has one's files.
    """
    is_local = os.path.isdir(name)
    identity = f"{name} {CONVERSION}"
    if is_local:
        identity += str([signature(file)[:2] for file in sorted(Path(name).iterdir())])
    stem = re.sub(r"[^\w.-]", "-", Path(name).name)
    digest = hashlib.sha256(identity.encode()).hexdigest()[:8]
    folder = cache_folder() / "encoders" / f"{stem}-{digest}"
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory("", ".", folder.parent) as scratch:
        if not folder.is_dir():
            source = Path(name) if is_local else _fetched(name, Path(scratch, "source"))
            # Only the first use should wait for the converter to load.
            from wordaxes.vectors.encoders.conversion import convert

            (draft := Path(scratch, "converted")).mkdir()
            convert(source, draft, name)
            (draft / LICENCE).write_text(_licence_in(source), encoding="utf-8")
            draft.rename(folder)
    return folder


def _fetched(name: str, folder: Path) -> Path:
    from huggingface_hub import errors, hf_hub_download

    def fetch(file: str, task: str = "") -> None:
        hf_hub_download(name, file, local_dir=folder, tqdm_class=_bar_for(task))

    try:
        fetch(CONFIG)
        for file in (CARD, TOKENISER, TOKENISER_CONFIG, WORD_PIECES):
            is_needless = file == WORD_PIECES and (folder / TOKENISER).exists()
            with suppress(errors.RemoteEntryNotFoundError):
                if not is_needless:
                    fetch(file)
        task = f"Fetching the encoder {name} (licence: {_licence_in(folder)}), once"
        fetch(WEIGHTS, task)
    except (errors.RepositoryNotFoundError, errors.RemoteEntryNotFoundError, ValueError):
        raise InputError(
            f"The encoder {name} is no folder, and no public model with a file {WEIGHTS}.\n"
            "Correct the setting encoder, or set it to auto, and run again."
        ) from None
    except Exception as error:  # The network's errors share no base class.
        raise Unreachable(name) from error
    return folder


def _licence_in(folder: Path) -> str:
    card = (folder / CARD).read_text("utf-8", "replace") if (folder / CARD).exists() else ""
    stated = re.search(r"(?m)^license: *(\S+)", card)
    return stated[1] if stated else "not stated"


def _bar_for(task: str) -> type[tqdm]:
    """Make a bar that a terminal shows and a page follows, or with no `task`, a silent one."""
    tell = listener.get()

    class DownloadBar(tqdm):  # type: ignore[misc]
        def __init__(self, *_: object, total: int | None = None, **__: object) -> None:
            shown = None if task and not tell else io.StringIO()
            super().__init__(desc=task, total=total, unit="B", unit_scale=True, file=shown)

        def update(self, n: float = 1) -> None:
            super().update(n)
            if tell and task and self.total:
                tell(task, self.n / self.total)

    return DownloadBar
