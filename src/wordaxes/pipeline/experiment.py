"""What checked settings ask for: the jobs, their files, and the settings that each depends on."""

import os
from itertools import product
from typing import Any

from wordaxes.corpus.batches import plan_shares
from wordaxes.pipeline import checks, defaults, parser_checks, plan
from wordaxes.pipeline.config import Settings
from wordaxes.pipeline.paths import matrix_file
from wordaxes.selection.names import AxesName, parse_model

_GRID = ("teacher", "sizes", "objectives", "seeds", "training_words")

Arguments = dict[str, Any]


class Experiment:
    def __init__(self, settings: Settings, submitting: bool = True, conda: bool = False) -> None:
        """Only the `submitting` process looks at the corpus. One on a node follows its plan."""
        config = self._config = settings.config
        defaults.follow_language(settings)
        defaults.follow_paper(settings)
        defaults.follow_matrices(settings)
        checks.check_agreement(config)
        files = checks.corpus_files(config) if submitting else []
        self.benchmarks = checks.benchmarks(config)
        self.teacher: str = config["bpso"]["teacher"]
        self.teacher_files = {
            name: checks.teacher_file(config, name)
            for name, teacher in config["teachers"].items()
            if teacher["file"]
        }
        self.plan = plan.make_plan(config, files) if submitting else plan.read_plan()
        if submitting and self.plan.unparsed():
            parser_checks.check_installed(config["parser"], conda)
        if self.plan.lacks_heads:
            defaults.do_without_parses(settings)
        self.batches = {batch.name: batch for batch in self.plan.batches}
        shares = plan_shares(self.plan.batches, config["corpus"]["shard_tokens"])
        prefix = "" if config["corpus"]["files"] else checks.DEMO
        self._shares = {f"{prefix}{number}": share for number, share in enumerate(shares)}
        # Lists whose order means nothing are sorted, so that reordering them reruns nothing.
        self.matrices = sorted(config["counting"]["matrices"], reverse=True)
        self.paper: bool = config["paper"]
        self.thresholds = sorted(config["vote"]["thresholds"]) if self.paper else []
        self.sizes = sorted(config["bpso"]["sizes"], reverse=True) if self.paper else []
        self.models: list[str] = config["models"]

    def shards(self, share: str | None = None) -> list[str]:
        """The folders of the whole corpus, or of one share."""
        names = self.batches if share is None else self._shares[share]
        return [f"results/shards/{name}" for name in names]

    def shared_out(self, pattern: str) -> list[str]:
        """`pattern` with each `{share}` in turn."""
        return [pattern.replace("{share}", share) for share in self._shares]

    def reading(self, batch: str) -> Arguments:
        names = ("format", "encoding", "on_error", "shard_tokens")
        sizes = [self.plan.sizes[file] for file in self.batches[batch].files]
        return {name: self._config["corpus"][name] for name in names} | {"sizes": sizes}

    def parsing(self) -> Arguments:
        parser = self._config["parser"]
        model = {"model": os.path.expanduser(parser["model"])} if parser["model"] else {}
        return {"name": parser["name"], "language": parser["language"]} | model

    def share(self, share: str) -> Arguments:
        """Which of its folders' shards a job takes, and how it finds their words."""
        return {"spans": list(self._shares[share].values())} | self.wording()

    def wording(self) -> Arguments:
        return {"tags": self._config["corpus"]["tags"], "phrases": self._word_lists()["phrases"]}

    def _word_lists(self) -> Arguments:
        names = ("exclude", "include", "phrases")
        return {name: sorted(set(self._config["vocabulary"][name])) for name in names}

    def vocabulary(self) -> Arguments:
        vocabulary = self._config["vocabulary"]
        return {
            "quotas": vocabulary["targets"],
            "min_count": vocabulary["min_count"],
        } | self._word_lists()

    def own_axes(self) -> Arguments:
        return {name: sorted(set(words)) for name, words in self._config["axes"].items()}

    def weighting(self, section: str) -> Arguments:
        settings = self._config[section]
        return {name: settings[name] for name in ("smoothing", "prior") if name in settings}

    def teachers(self) -> list[str]:
        """Those in use, the learned methods' last."""
        names = [parse_model(model)[1] for model in self.models]
        learned = [self._config[name.method]["teacher"] for name in names if name.is_learned]
        searched = self.paper or not learned or any(name.method == "bpso" for name in names)
        return list(dict.fromkeys(learned + [self.teacher] * searched))[::-1]

    def counting(self, matrix: str) -> Arguments:
        counting = self._config["counting"]
        return {"matrix": matrix, "reach": counting[_reach(matrix)], "decay": counting["decay"]}

    def training(self, teacher: str) -> Arguments:
        settings = self._config["teachers"][teacher]
        return {name: value for name, value in settings.items() if name != "file"}

    def search(self, matrix: str, size: str, objective: str, seed: str) -> Arguments:
        bpso = self._config["bpso"]
        swarm = {name: value for name, value in bpso.items() if name not in _GRID}
        if isinstance(swarm["target"], dict):
            swarm["target"] = swarm["target"].get(objective)
        job = {"matrix": matrix, "size": int(size), "objective": objective, "seed": int(seed)}
        return job | {
            "teacher": self.teacher,
            "training_words": bpso["training_words"],
            "swarm": swarm,
        }

    def voters(self) -> list[str]:
        """The BPSO jobs that vote, by the names of their models."""
        bpso = self._config["bpso"]
        grid = product(self.matrices, self.sizes, sorted(bpso["objectives"]), sorted(bpso["seeds"]))
        return [f"{m}-{AxesName('bpso', size, 0, of, seed)}" for m, size, of, seed in grid]

    def built(self) -> list[str]:
        """The rows of scores for `models`. A random model is one draw, not the mean of ten."""
        return [
            f"{matrix}-{axes if axes.is_learned else axes.seeded()}"
            for matrix, axes in map(parse_model, self.models)
        ]

    def scored(self) -> list[str]:
        """Every row of scores: the paper's, the models', and the baselines of both."""
        chosen = ["full", *(f"vote{threshold}" for threshold in self.thresholds)]
        paper = [f"{matrix}-{axes}" for matrix in self.matrices for axes in chosen]
        names = map(parse_model, paper + self.voters() * self.paper + self.built())
        rows = (f"{matrix}-{each}" for matrix, axes in names for each in [axes, *axes.baselines()])
        return list(dict.fromkeys(rows))

    def scored_by_file(self) -> dict[str, list[str]]:
        """Those rows, by the weighted matrix whose columns they take."""
        files: dict[str, list[str]] = {}
        for model in self.scored():
            files.setdefault(matrix_file(model, "ppmi.npz"), []).append(model)
        return files

    def subset(self, name: str) -> Arguments:
        return {"subset": self._config["corpus"]["subsets"][name]}

    def building(self, model: str) -> Arguments:
        matrix, axes = parse_model(model)
        counting = self.counting(matrix) | self.weighting(axes.section)
        return {"name": model, "counting": counting, "settings": self._provenance(model)}

    def _provenance(self, model: str) -> Arguments:
        """The settings that shape a model. Any other can change without rebuilding it."""
        config, (matrix, axes) = self._config, parse_model(model)
        matrices = self.matrices if axes.needs_votes else [matrix]
        counted = ["decay", *map(_reach, matrices)]
        settings = {
            "corpus": {"tags": config["corpus"]["tags"]},
            "vocabulary": config["vocabulary"] | self._word_lists(),
            "counting": {name: config["counting"][name] for name in counted},
            "axes": self.own_axes(),
            axes.section: config[axes.section],
        }
        if axes.is_learned:
            settings["teachers"] = self._teacher_settings(config[axes.method]["teacher"])
        if axes.needs_votes or axes.method == "bpso":
            settings["teachers"] = self._teacher_settings(self.teacher)
            searched = config["bpso"].items()
            settings["bpso"] = {name: each for name, each in searched if not isinstance(each, list)}
        if axes.needs_votes:
            settings["voters"] = self.voters()
        return settings

    def _teacher_settings(self, name: str) -> Arguments:
        file = self.teacher_files.get(name)
        return {name: {"file": file} if file else self.training(name)}


def _reach(matrix: str) -> str:
    return "window" if matrix == "SD" else "max_arcs"
