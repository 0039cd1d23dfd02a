"""A project as the server has it: what may be read of it, and whether it may be changed."""

import threading
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from wordaxes.analysis.questions.subject import Subject
from wordaxes.errors import InputError
from wordaxes.portable import slashed
from wordaxes.textfiles import signature
from wordaxes.vectors.models.kept import pins_at
from wordaxes.vectors.models.storage import MANIFEST, StoredModel
from wordaxes.workflow.jobs import paths
from wordaxes.workflow.jobs.lock import is_claimed
from wordaxes.workflow.jobs.paths import CONFIG, REPORT
from wordaxes.workflow.jobs.receipts import warnings_behind
from wordaxes.workflow.project import Project
from wordaxes.workflow.running.background import BackgroundRun
from wordaxes.workflow.settings.config import ROOT, TRAINS_MARK, Config, read_config

MODELS_HELD = 4
# A look at the corpus's files that takes longer than this is reused, for so many times as long.
SECONDS_OF_SLOW_LOOK, TIMES_REUSED = 0.3, 20
HAS_LEFT = "This is not in the config, so runs don't bring it up to date, and it may be stale."
# Users' own files may lie in results/ too, and a page among them could run any script.
_PUBLIC = (
    *("report.html", "summary.txt", "explorers/[SD]D-*.html", "subsets/*/explorers/[SD]D-*.html"),
    *("studies/*/study.html", "studies/*/table.csv", "studies/*/plot.???"),
)


class ServedProject(Project):
    def __init__(self, directory: str | Path | None) -> None:
        super().__init__(directory)
        self._turn, self._opened = threading.Lock(), lru_cache(MODELS_HELD)(self._open)
        self.run = BackgroundRun(self.config_file.parent, self.folder)
        self._lacking, self._lacking_until = "", 0.0

    def has_results(self) -> bool:
        """Whether there is anything to ask. A first run is left to make its model."""
        if not (self.folder / REPORT).exists() and self.run.status().is_own:
            return self.is_model_ready()
        return self._has_index_or_model()

    def is_model_ready(self) -> bool:
        """Whether the run that is at work has made all that a question needs."""
        return self.run.has_new_model() and (self.folder / paths.ENCODER).exists()

    def is_new(self) -> bool:
        """Whether it has yet to be given any texts."""
        return not self._names_corpus() and not self._has_index_or_model()

    def why_fixed(self) -> str:
        """Nothing, if the pages may change its config.yaml and run it."""
        if self.config_file == ROOT / CONFIG or not (self._names_corpus() or self.is_new()):
            return (
                "This project can't be changed here, since it has no config.yaml of its own that "
                "names its corpus.\nPut the settings that made it there."
            )
        with suppress(OSError):
            if self.config_file.read_bytes().startswith(TRAINS_MARK):
                return (
                    "wordaxes.train writes this project's config.yaml, and would undo any change."
                    "\nTo make the file your own, remove its first line."
                )
        return ""

    def require_idle(self) -> None:
        if self.run.status().state == "at work":
            raise InputError("A run is reading the corpus.\nWait for it to end, or stop it.")

    def what_results_lack(self) -> str:
        """Say what has changed since the last run, or what keeps one from starting, or else ""."""
        if not self._names_corpus() or self.config_file == ROOT / CONFIG:
            return ""
        if (started := time.monotonic()) > self._lacking_until:
            try:
                self._lacking = self.changes_since_run()
            except InputError as error:
                self._lacking = str(error).replace(f"{slashed(self.folder)}/", "")
            if (took := time.monotonic() - started) > SECONDS_OF_SLOW_LOOK:
                self._lacking_until = started + TIMES_REUSED * took
        return self._lacking

    def forget_changes(self) -> None:
        """Have the next page look at the files again."""
        self._lacking_until = 0.0

    def pins(self, model: str, place: str) -> dict[str, str]:
        """Read which themes of a model, or of its subset, were meant at a place in the config."""
        return pins_at(self.folder / paths.PINS, model.rpartition("/")[2], place)

    def read_settings(self) -> Config:
        """Unlike `own_settings`, this says what is wrong with the file."""
        return read_config(str(self.config_file))

    def inside(self, name: str) -> Path:
        """The place of a file that a page is to write, unless a link leads out of the project."""
        if not (place := self.folder / name).resolve().is_relative_to(self.folder):
            raise InputError(f"{name} would lie outside the project.\nRemove the link on its way.")
        return place

    def warnings(self) -> list[str]:
        return warnings_behind(REPORT, self.folder)

    def subject(self, name: str) -> Subject:
        """A model, or with no name the corpus. It is opened again when a run has changed it."""
        folder, marks = self.model(name) if name else self.corpus(), []
        for file in (folder / MANIFEST, self.folder / paths.INDEX, self.folder / paths.DOCUMENTS):
            with suppress(OSError):
                marks.append(signature(file))
        with self._turn:
            return self._opened(name, folder, tuple(marks))

    def public_files(self) -> dict[str, Path]:
        files = (file for pattern in _PUBLIC for file in self.files(pattern))
        return {file.relative_to(self.results).as_posix(): file for file in files}

    def is_stale(self, page: Path) -> bool:
        """Whether the config has dropped the study or the model that this public file shows."""
        if page.parent.name == "explorers":
            return self.has_left(page.parents[1] / "models" / page.stem)
        return page.parent != self.results and self.has_left(page.parent)

    def state(self) -> str:
        """What to tell of a run that has not finished."""
        if is_claimed(self.folder):
            self.forget_changes()
            return "A run is at work in this project, so its models may change, or be missing."
        if not (self.folder / REPORT).exists():
            lack = "The run has not finished: it has no report, and may lack some models."
            return f"{lack} A new run goes on from where it stopped."
        if self.run.status().state in ("stopped", "failed"):
            return "The last run did not finish, so the results may lack the latest changes."
        return ""

    def _has_index_or_model(self) -> bool:
        return (self.folder / paths.INDEX).exists() or bool(self.models())

    def _names_corpus(self) -> bool:
        """A file that can't be read is taken to, so that its fault is shown."""
        settings = self.own_settings()
        if not settings:
            return self.config_file.exists()
        return isinstance(settings["corpus"], dict) and bool(settings["corpus"].get("files"))

    def _open(self, name: str, folder: Path, marks: object) -> Subject:
        if not name:
            return Subject(None, folder)
        model = StoredModel(str(folder))
        model.read_all()
        return Subject(model, name=name)
