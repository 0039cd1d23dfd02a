"""A project's folder: its models, and which of its results the config still asks for."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from wordaxes.errors import InputError, excerpt
from wordaxes.textfiles import signature
from wordaxes.vectors.models.storage import LIKING, MANIFEST, MEMBERS
from wordaxes.workflow.jobs import paths
from wordaxes.workflow.jobs.lock import is_claimed
from wordaxes.workflow.jobs.paths import REPORT
from wordaxes.workflow.jobs.receipts import read_receipt
from wordaxes.workflow.settings.config import DEFAULTS, read_config


class Project:
    def __init__(self, directory: str | Path | None = None) -> None:
        """With no `directory`, it is the project that the working directory lies in."""
        folder = Path(directory or ".").expanduser().resolve()
        if directory is None and not (folder / DEFAULTS).exists():
            indexed = (f for f in (folder, *folder.parents) if (f / paths.INDEX).exists())
            folder = next(indexed, folder)
        self.config_file = folder / DEFAULTS
        workdir = Path(str(self.own_settings().get("workdir") or "."))
        self.folder = (folder / workdir.expanduser()).resolve()
        self.results = (self.folder / "results").resolve()

    def models(self) -> dict[str, Path]:
        """Their folders by name, as in `early/SD-themes300`. The most telling come first."""
        files = self.files(f"models/*/{MANIFEST}") + self.files(f"subsets/*/models/*/{MANIFEST}")

        def rank(folder: Path) -> list[bool]:
            lacks = [not (folder / name).exists() for name in (LIKING, MEMBERS)]
            return [self.has_left(folder), folder.parents[1] != self.results, *lacks]

        folders = sorted((file.parent for file in files), key=rank)
        return {"/".join([*f.relative_to(self.results).parts[1:-2], f.name]): f for f in folders}

    def model(self, name: str) -> Path:
        if name not in (models := self.models()):
            there = ", ".join(models) or "none"
            raise InputError(f"There is no model {excerpt(name)}.\nThere are {there}.")
        return models[name]

    def current_models(self, of_subsets: bool = False) -> dict[str, Path]:
        """The models of the whole corpus, or else of its subsets, that the config asks for."""
        if not (models := self.models()):
            raise self.unfinished("model")
        models = {name: folder for name, folder in models.items() if ("/" in name) == of_subsets}
        return {name: f for name, f in models.items() if not self.has_left(f)} or models

    def corpus(self) -> Path:
        if not (self.folder / paths.INDEX).exists():
            raise self.unfinished("index")
        return self.results

    def has_left(self, result: Path) -> bool:
        """Whether the config no longer asks for this folder of a model or a study.

        The report was made from all that the last whole run asked for. A later config.yaml wins.
        """
        path = result.relative_to(self.results)
        receipt = read_receipt(REPORT, self.folder)
        has_left = bool(receipt and paths.listing(path.as_posix()) not in receipt.inputs)
        with suppress(OSError, AttributeError, TypeError):
            if self.config_file.stat().st_mtime > (self.folder / REPORT).stat().st_mtime:
                config, (kind, name) = self.own_settings(), path.parts[:2]
                if kind == "studies":
                    return name not in (config.get("studies") or {})
                if kind == "subsets":
                    return has_left or name not in (config["corpus"].get("subsets") or {})
        return has_left

    def files(self, pattern: str) -> list[Path]:
        """The results that match, without what a link leads to, unless that is a result too."""
        files = sorted(self.results.glob(pattern))
        return [f for f in files if f.is_file() and f.resolve().is_relative_to(self.results)]

    def unfinished(self, lacking: str) -> InputError:
        run = f"The run in {self.folder}"
        if is_claimed(self.folder):
            return InputError(f"{run} is still at work, and has no {lacking} yet.\nWait for it.")
        if self.results.is_dir() or self.config_file.exists():
            cause = f"{run} has not finished, and has no {lacking} yet."
            return InputError(f"{cause}\nUse `wordaxes run`.")
        remedy = (
            "Go to the folder that holds results/, or name it, as a command's --directory does."
        )
        return InputError(f"{self.folder} is no project.\n{remedy}")

    def own_settings(self) -> dict[str, Any]:
        """A fault in it is for the next run to report, and stops no one from reading results."""
        with suppress(OSError, InputError):
            return {"corpus": {}} | _read(self.config_file, signature(self.config_file))
        return {}


@lru_cache(4)
def _read(config_file: Path, signature: tuple[int, ...]) -> dict[str, Any]:
    """A page asks for the settings many times over."""
    return read_config(str(config_file))
