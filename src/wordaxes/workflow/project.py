"""A project's folder: its plan, its models, and which of its results the config still asks for."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from wordaxes.corpus.settings import Reading
from wordaxes.corpus.text.survey import Survey, survey_files
from wordaxes.errors import InputError, counted, excerpt
from wordaxes.portable import normal, relative
from wordaxes.textfiles import file_digest, signature
from wordaxes.vectors.models.storage import LIKING, MANIFEST, MEMBERS
from wordaxes.workflow.jobs import paths
from wordaxes.workflow.jobs.digests import known_digests
from wordaxes.workflow.jobs.lock import is_claimed
from wordaxes.workflow.jobs.paths import CONFIG, REPORT
from wordaxes.workflow.jobs.receipts import read_receipt
from wordaxes.workflow.jobs.record import RunRecord, digest_of
from wordaxes.workflow.settings.checks import corpus_files
from wordaxes.workflow.settings.config import Config, Settings, read_config
from wordaxes.workflow.settings.plan import Plan
from wordaxes.workflow.settings.resolving import parser_gives_heads, plan_project, resolve
from wordaxes.workflow.settings.schema import SettingError


class Project:
    def __init__(self, directory: str | Path | None = None) -> None:
        """Open the project in `directory`, or else the one that the working directory lies in."""
        folder = Path(directory or ".").expanduser().resolve()
        if directory is None and not (folder / CONFIG).exists():
            indexed = (f for f in (folder, *folder.parents) if (f / paths.INDEX).exists())
            folder = next(indexed, folder)
        self.config_file = folder / CONFIG
        workdir = Path(str(self.own_settings().get("workdir") or "."))
        self.folder = (folder / workdir.expanduser()).resolve()
        self.results = self.folder / "results"

    def plan(self) -> Plan:
        """Make the plan that a run would follow now. A fault in the config is refused."""
        return plan_project(self.settings(), self._has_parses, str(self.folder))

    def plan_for_reading(self) -> Plan:
        """Make the plan as far as it says how to read the corpus, which may not be readable yet."""
        with (settings := self.settings()).locating():
            return resolve(settings.config, str(self.folder))

    def settings(self) -> Settings:
        exists = self.config_file.exists()
        return _settings(self.config_file, signature(self.config_file) if exists else None)

    def changes_since_run(self) -> str:
        """Say in a sentence what the results lack, or give "" if they are up to date."""
        if (record := self._record()) is None:
            return "The results were made before this release, or lack their record."
        now = self._digests(self.plan_for_reading())
        changes = {
            "new": now.keys() - record.files.keys(),
            "changed": {
                name for name in now.keys() & record.files if now[name] != record.files[name]
            },
            "gone": record.files.keys() - now.keys(),
        }
        if told := [
            f"{counted(len(names), 'file is', 'files are')} {how}, "
            f"such as {os.path.basename(min(names))}"
            for how, names in changes.items()
            if names
        ]:
            return f"Since the last run, {' and '.join(told)}."
        is_same = digest_of(self.plan()) == record.plan
        return "" if is_same else "The project has changes that its results don't have yet."

    def _record(self) -> RunRecord | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode((self.folder / paths.RECORD).read_bytes(), type=RunRecord)
        return None

    def _digests(self, plan: Plan) -> dict[str, str]:
        """Give the digest of each of the corpus's files and tables, by the run's name for it."""
        with self.settings().locating():
            files = list(corpus_files(plan, str(self.folder)))
        tables = (normal(os.path.expanduser(t)) for t in plan.corpus.metadata.table)
        known, record, digests = known_digests(self.folder), self._record(), {}
        for path in [*files, *(os.path.join(self.folder, table) for table in tables)]:
            is_as_run_had_it = record is not None and path in record.files
            name = path if is_as_run_had_it else relative(path, self.folder)
            if os.path.isfile(path):
                then, digest = known.get(name, (None, ""))
                digests[name] = digest if then == list(signature(path)) else file_digest(path)
        return digests

    def _has_parses(self, plan: Plan) -> bool:
        """Look at the corpus as a run would, unless the last run has seen just these files."""
        # A fault in a file is for the run to report.
        with suppress(InputError, SettingError):
            if (record := self._record()) and record.files == self._digests(plan):
                lacks_heads, is_raw = record.lacks_heads, record.is_raw
            elif files := corpus_files(plan, str(self.folder)):
                marks = tuple((file, encoding, signature(file)) for file, encoding in files.items())
                survey = _survey(marks, plan.reading)
                lacks_heads, is_raw = survey.lacks_heads, bool(survey.raw)
            else:
                # The demo corpus is raw text.
                lacks_heads, is_raw = False, True
            return not lacks_heads and (not is_raw or parser_gives_heads(plan, str(self.folder)))
        return True

    def models(self) -> dict[str, Path]:
        """List the models' folders by name, as in `early/SD-themes300`, the most telling first."""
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
        results = self.results.resolve()
        return [f for f in files if f.is_file() and f.resolve().is_relative_to(results)]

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

    def own_settings(self) -> Config:
        """Read config.yaml as it is written. A fault in it stops no one from reading results."""
        with suppress(OSError, InputError):
            return {"corpus": {}} | _read(self.config_file, signature(self.config_file))
        return {}


@lru_cache(4)
def _read(config_file: Path, signature: tuple[int, ...]) -> Config:
    """A page asks for the settings many times over."""
    return read_config(str(config_file))


@lru_cache(4)
def _settings(config_file: Path, signature: tuple[int, ...] | None) -> Settings:
    return Settings({}, [], config_file)


@lru_cache(2)
def _survey(marks: tuple[tuple[str, str | None, object], ...], reading: Reading) -> Survey:
    """Survey files once while they stay as they are. Each has its encoding and its signature."""
    encodings = {file: encoding for file, encoding, _ in marks if encoding}
    return survey_files([file for file, *_ in marks], reading, encodings)
