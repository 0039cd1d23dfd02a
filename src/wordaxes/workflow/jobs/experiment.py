"""What checked settings ask for: the models, and the settings that each job depends on."""

import os
from collections.abc import Callable
from itertools import product
from typing import Any

from wordaxes.corpus.vocabulary.spelling import DOTLESS, as_in
from wordaxes.vectors.kinds import bpso, themes, vote
from wordaxes.vectors.kinds.kind import ModelName
from wordaxes.vectors.kinds.table import REFERENCE, parse_model
from wordaxes.workflow.jobs import paths
from wordaxes.workflow.jobs.corpus import Corpus
from wordaxes.workflow.settings import checks, defaults, parser_checks, studies, teaching
from wordaxes.workflow.settings.config import Settings

AUTO = "auto"
_GRID = ("teacher", "sizes", "objectives", "seeds", "training_words")

Arguments = dict[str, Any]


class Experiment:
    """Lists whose order means nothing are sorted, so that reordering them reruns nothing."""

    def __init__(
        self, settings: Settings, submitting: bool, await_split: Callable[[], Any]
    ) -> None:
        config = self._config = settings.config
        defaults.follow_language(settings)
        self.earlier = teaching.earlier_of(settings)
        defaults.follow_paper(settings)
        defaults.follow_matrices(settings)
        checks.check_agreement(config)
        # The name of the axes that are those of the earlier model.
        self.heir = teaching.heir_of(self.earlier, config) if self.earlier else None
        self.background = teaching.background_of(config)
        self.teacher_beside_background = config[themes.KIND.section]["teacher"]
        files = checks.corpus_files(config) if submitting else None
        self.metadata = checks.metadata(config)
        self.benchmarks = checks.benchmarks(config)
        read = (name for name, teacher in config["teachers"].items() if teacher["file"])
        self.teacher_files = {name: checks.teacher_file(config, name) for name in read}
        self.factored = [n for n, own in config["teachers"].items() if own["architecture"] == "svd"]
        self.corpus = Corpus(config, files, await_split)
        if self.corpus.survey.lacks_heads or (self.corpus.survey.raw and config["parser"]["quick"]):
            defaults.do_without_parses(settings)
        if self.corpus.survey.raw:
            parser_checks.require_tokeniser(config["parser"])
            parser_checks.follow_stanza(settings)
        self.studies = studies.checked(config)
        taught = [config[section]["teacher"] for section in checks.taught_sections(config)]
        self.teachers = list(dict.fromkeys(taught[::-1]))[::-1]
        self.matrices = sorted(config["counting"]["matrices"], reverse=True)
        self.paper: bool = config["paper"]
        self.thresholds = sorted(config["vote"]["thresholds"]) if self.paper else []
        self.models = list(map(parse_model, config["models"]))
        # The rows of scores for them. A model of random axes is one draw, not the mean of ten.
        self.built = [name if name.kind.learns else name.seeded() for name in self.models]
        self.scopes = ["", *(f"subsets/{name}/" for name in config["corpus"]["subsets"])]

        language, axes = config["parser"]["language"], config["axes"]
        # Only one that bears on spelling, so that no other reruns anything.
        self.language = {"language": language} if language in DOTLESS else {}

        def listed(words: list[str]) -> list[str]:
            return [as_in(language, word) for word in words]

        lists = {name: config["vocabulary"][name] for name in ("exclude", "include", "phrases")}
        self.word_lists = {name: sorted({*listed(words)}) for name, words in lists.items()}
        finds_terms = AUTO in self.word_lists["phrases"]
        self.word_lists["phrases"] = [term for term in self.word_lists["phrases"] if term != AUTO]
        self.settling = self._settling(finds_terms)
        self.wording = {"tags": config["corpus"]["tags"], "phrases": self.word_lists["phrases"]}
        self.wording |= self.language
        self.keep_and_drop: Arguments = {n: sorted({*listed(axes[n])}) for n in ("keep", "drop")}
        if axes["define"]:
            self.keep_and_drop["define"] = {n: listed(words) for n, words in axes["define"].items()}

    def _settling(self, finds_terms: bool) -> Arguments:
        """The arguments of `settle_words`. There are none if there is nothing to settle."""
        vocabulary, unmended = self._config["vocabulary"], None
        if vocabulary["mend_lemmas"] is True:
            unmended = []
        elif vocabulary["mend_lemmas"] == AUTO and self.corpus.survey.raw:
            unmended = sorted(self.corpus.parsed)
        if unmended is None and not vocabulary["lemmas"] and not finds_terms:
            return {}
        language, pairs = self._config["parser"]["language"], vocabulary["lemmas"].items()
        lemmas = {as_in(language, wrong): as_in(language, right) for wrong, right in pairs}
        pruned = self.word_lists["exclude"] if finds_terms else None
        tasks = {"unmended": unmended, "lemmas": lemmas, "pruned": pruned}
        return {"tags": self._config["corpus"]["tags"]} | tasks | self.language

    def counting(self, matrix: str) -> Arguments:
        counting = self._config["counting"]
        return {"matrix": matrix, "reach": counting[_reach(matrix)], "decay": counting["decay"]}

    def training(self, teacher: str) -> Arguments:
        settings = self._config["teachers"][teacher]
        read = ("architecture", "dimensions", "window") if teacher in self.factored else settings
        return {key: settings[key] for key in read if key != "file"}

    def architectures(self) -> dict[str, str]:
        """The architecture of each teacher in use. One that is read and not trained has `file`."""
        own = {name: self._config["teachers"][name] for name in self.teachers}
        return {name: "file" if of["file"] else of["architecture"] for name, of in own.items()}

    def search(self, matrix: str, size: str, objective: str, seed: str) -> Arguments:
        settings = self._config["bpso"]
        swarm = {name: value for name, value in settings.items() if name not in _GRID}
        if isinstance(swarm["target"], dict):
            swarm["target"] = swarm["target"].get(objective)
        job = {"matrix": matrix, "size": int(size), "objective": objective, "seed": int(seed)}
        job |= {name: settings[name] for name in ("teacher", "training_words")}
        return job | {"swarm": swarm}

    def checking(self) -> Arguments:
        sizes = sorted(self._config["bpso"]["sizes"], reverse=True) if self.paper else []
        words = self._config["bpso"]["training_words"] if self.paper else 0
        return {"matrices": self.matrices, "sizes": sizes, "training_words": words}

    def voters(self) -> list[ModelName]:
        """The swarms that vote, whether or not this run is the paper's."""
        sizes, objectives, seeds = (sorted(self._config["bpso"][name]) for name in _GRID[1:4])
        grid = product(self.matrices, sizes[::-1], objectives, seeds)
        return [ModelName(matrix, bpso.KIND, size, 0, of, seed) for matrix, size, of, seed in grid]

    @property
    def has_baselines(self) -> bool:
        """They need the matrix of contexts, which themes do not."""
        wanted = self._config["evaluation"]["baselines"]
        if wanted == AUTO:
            wanted = not self.built or any(name.kind is not themes.KIND for name in self.built)
        return bool(wanted or self.paper)

    def scored(self) -> list[ModelName]:
        """Every row of scores: the paper's, the models', and the baselines of both."""
        if not self.has_baselines:
            return list(dict.fromkeys(self.built))
        names = []
        for matrix in self.matrices:
            names += [ModelName(matrix, REFERENCE)]
            names += [ModelName(matrix, vote.KIND, threshold=least) for least in self.thresholds]
        names += self.voters() + self.built if self.paper else self.built
        return list(dict.fromkeys(row for name in names for row in [name, *name.baselines()]))

    def recipe(self, name: ModelName, scope: str = "", before: str = "") -> Arguments:
        """What `files.py` makes a model's `Materials` of: all, or those `before` a step."""
        kind, settings = name.kind, self._config[name.kind.section]
        teacher = self._config[checks.taught_section(self._config, kind)]["teacher"]
        files = paths.materials(name, teacher, scope)
        if self.has_background(name):
            files["own_teacher"] = files["teacher"]
            files |= {"teacher": paths.JOINED, "meanings": paths.MEANINGS, "origin": paths.ORIGIN}
        if name.axes == self.heir:
            files["earlier"] = paths.EARLIER
        later = {"learned": ["learned"]}
        later["pools"] = ["pools", "liking", "counts", "top_members", "learned"]
        files = {need: file for need, file in files.items() if need not in later.get(before, ())}
        if before == "pools":
            settings = {key: settings[key] for key in kind.pool_settings}
        recipe = {"matrix": name.matrix, "axes": name.axes, "settings": settings, "files": files}
        return recipe | ({"whole": self.recipe(name)} if scope else {})

    def has_background(self, name: ModelName) -> bool:
        return self.background is not None and name.kind.takes_background

    def at_stake(self) -> list[ModelName]:
        """The models that exist, and whose axes another corpus or setting would replace."""
        chosen = (name for name in self.models if name.needs and name.axes != self.heir)
        return [n for n in chosen if os.path.exists(f"{paths.of_model(paths.MODEL, n)}/model.json")]

    def building(self, name: ModelName, scope: str) -> Arguments:
        results = os.path.relpath("results", paths.of_model(paths.MODEL, name, scope))
        counting = self.counting(name.matrix) | {"results": results}
        rename = self._config["axes"]["rename"]
        arguments = {"counting": counting, "settings": self._provenance(name), "rename": rename}
        if name.needs and not scope:
            arguments["replaces"] = paths.of_model(paths.MODEL, name)
        return arguments

    def _provenance(self, name: ModelName) -> Arguments:
        """The settings that shape a model. Any other can change without rebuilding it."""
        config, section = self._config, name.kind.section
        matrices = self.matrices if "votes" in name.needs else [name.matrix]
        settings = {
            "corpus": {"tags": config["corpus"]["tags"]},
            "vocabulary": config["vocabulary"]
            | self.word_lists
            | {"finds_terms": self.settling.get("pruned") is not None},
            "counting": {key: config["counting"][key] for key in ["decay", *map(_reach, matrices)]},
            "axes": self.keep_and_drop,
            section: config[section],
        }
        if self.corpus.drops or self.corpus.omit:
            trimming = {"duplicates": config["corpus"]["duplicates"], "omit": self.corpus.omit}
            settings["corpus"] |= trimming
        if self.has_background(name):
            settings["background"] = config["background"]
        if name.axes == self.heir:
            settings["axes"] = settings["axes"] | {"from": config["axes"]["from"]}
        if self.language:
            settings["parser"] = self.language
        if "teacher" in name.needs:
            settings["teachers"] = self._teacher_of(checks.taught_section(config, name.kind))
        if name.needs & {"votes", "ballot"}:
            settings["teachers"] = settings.get("teachers", {}) | self._teacher_of("bpso")
            settings["bpso"] = {k: v for k, v in config["bpso"].items() if not isinstance(v, list)}
        if "votes" in name.needs:
            settings["voters"] = list(map(str, self.voters()))
        return settings

    def _teacher_of(self, section: str) -> Arguments:
        file = self.teacher_files.get(name := self._config[section]["teacher"])
        return {name: {"file": file} if file else self.training(name)}


def files_of(*recipes: Arguments) -> list[str]:
    wholes = [recipe["whole"] for recipe in recipes if "whole" in recipe]
    return sorted({file for recipe in [*recipes, *wholes] for file in recipe["files"].values()})


def _reach(matrix: str) -> str:
    return "window" if matrix == "SD" else "max_arcs"
