"""What the settings under `adapt` ask for: the vectors, the pairs, and each job's runs."""

import os
import re
from pathlib import Path

from wordaxes.evaluation.adaptation import names
from wordaxes.portable import normal
from wordaxes.workflow.jobs.paths import TEACHER, listing
from wordaxes.workflow.settings import checks
from wordaxes.workflow.settings.plan import Benchmark, Plan
from wordaxes.workflow.settings.schema import SettingError

RUNS_IN_A_BATCH = 25
_MODEL = re.compile(r"(?:results/models/)?([SD]D-[\w-]+)/?")
_SUFFIXES = re.compile(r"(\.(bin|txt|vec|gz|bz2|xz|zst))+$", re.IGNORECASE)

Arguments = dict[str, object]


def adapts_alone(plan: Plan) -> bool:
    """Tell whether a run has only outside vectors to adapt, and so reads no corpus."""
    are_made = (entry in plan.teachers or _MODEL.fullmatch(entry) for entry in plan.adapt.vectors)
    return bool(plan.adapt.vectors) and not plan.corpus.files and not any(are_made)


class Adaptations:
    def __init__(self, plan: Plan, submitting: bool = True) -> None:
        self._plan, self._adapt, adapt = plan, plan.adapt, plan.adapt
        # Each name, and the file or folder of its vectors.
        self.sources: dict[str, str] = {}
        # For those that this run makes, the rules' input. `models` are the models among them.
        self.inputs: dict[str, str] = {}
        self.models: list[str] = []
        self.alone = adapts_alone(plan)
        self.methods = [method for method in names.METHODS if method in adapt.methods]
        self.swept = [name for name in names.SWEPT if getattr(adapt.sweeps, name)]
        self.train, self.pairs = "", 0
        self.test: list[str] = []
        self.benchmarks: list[Benchmark] = []
        self.split = adapt.split(has_test=bool(adapt.test))
        if bool(adapt.vectors) != bool(adapt.train):
            named, lacking = ("vectors", "train") if adapt.vectors else ("train", "vectors")
            raise SettingError(
                ("adapt", named),
                f"adapt.{named} is set, but adapt.{lacking} is not.\n"
                "Name the vectors to adapt in adapt.vectors, and the rated pairs in adapt.train.",
            )
        for place, entry in enumerate(adapt.vectors):
            self._add(place, entry)
        if self.sources:
            self._read_pairs()
            self.benchmarks = checks.benchmarks(plan)
        if self.alone and submitting:
            checks.check_no_corpus()

    def _add(self, place: int, entry: str) -> None:
        key, plan = ("adapt", "vectors", place), self._plan
        if entry in plan.teachers:
            name, source = entry, TEACHER.format(teacher=entry)
            self.inputs[name] = source
        elif match := _MODEL.fullmatch(entry):
            name, source = match[1], f"results/models/{match[1]}"
            checks.check_model(key, name, plan)
            self.models.append(name)
            self.inputs[name] = listing(source)
        else:
            source = normal(os.path.expanduser(entry))
            made = (f"results/subsets/{subset}/models" for subset in plan.corpus.subsets)
            if not os.path.isdir(source):
                checks.existing(key, entry, self._adapt.source)
            name = re.sub(r"[^\w.-]+", "_", _SUFFIXES.sub("", Path(source).name)).strip(".") or "_"
            if os.path.dirname(source) in made and not self.alone:
                self.inputs[name] = listing(source)
        if name in self.sources:
            raise SettingError(
                key,
                f"adapt.vectors has two entries named {name}, whose results would share a folder.\n"
                "Remove or rename one.",
            )
        self.sources[name] = source

    def _read_pairs(self) -> None:
        """Read them now, so that a fault or an overlap doesn't wait for the end of the searches."""
        adapt = self._adapt
        checks.check_encoding(("adapt", "encoding"), adapt.encoding)
        named = {"train": adapt.train, "test": adapt.test}.items()
        files = [
            checks.existing(("adapt", name), file, adapt.source) for name, file in named if file
        ]
        self.train, *self.test = files
        tested = self.split.testing(self.train, next(iter(self.test), None))
        self.pairs = len(self.split.training(self.train)) + len(tested)

    def users_files(self, name: str) -> list[str]:
        """The files of a source that this run doesn't make, and that of the training pairs."""
        source = [] if name in self.inputs else [Path(self.sources[name])]
        files = (file for path in source for file in (sorted(path.glob("*")) or [path]))
        return [*map(str, files), self.train]

    def batches(self, pattern: str) -> list[str]:
        """`pattern` with each `{method}/{first}-{last}` in turn."""
        runs = self._adapt.runs
        firsts = range(1, runs + 1, RUNS_IN_A_BATCH)
        seeds = [f"{first}-{min(first + RUNS_IN_A_BATCH - 1, runs)}" for first in firsts]
        folders = (f"{method}/{span}" for method in self.methods for span in seeds)
        return [pattern.replace("{method}/{first}-{last}", folder) for folder in folders]

    def batch(self, method: str, first: str, last: str) -> Arguments:
        settings = {name: getattr(self._adapt, name) for name in names.SETTINGS[method]}
        return {"method": method, "first": int(first), "last": int(last), "settings": settings}

    def sweep(self, setting: str) -> Arguments:
        adapt, others = self._adapt, set(names.SETTINGS[names.SWEPT[setting]]) - {setting}
        return {
            "setting": setting,
            "values": sorted(getattr(adapt.sweeps, setting)),
            "folds": adapt.folds,
            "repeats": adapt.sweeps.repeats,
            "settings": {name: getattr(adapt, name) for name in sorted(others)},
        }

    def runs_in_sweep(self, setting: str) -> int:
        sweeps = self._adapt.sweeps
        return len(getattr(sweeps, setting)) * sweeps.repeats * self._adapt.folds

    def gathering(self, name: str) -> Arguments:
        return {"source": self.sources[name], "train": self.train, "split": self.split}

    def judging(self, name: str) -> Arguments:
        adapt = self._adapt
        draws = max(adapt.evaluations, adapt.runs)
        return self.gathering(name) | {
            "test": next(iter(self.test), None),
            "draws": draws if names.RANDOM_SEARCH in self.methods else 0,
            "start_noise": adapt.start_noise,
        }
