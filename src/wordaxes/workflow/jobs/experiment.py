"""What a plan asks of the jobs: the models, and the settings that each job depends on."""

from collections.abc import Iterable
from dataclasses import asdict, fields, replace
from itertools import product
from pathlib import Path

from wordaxes.corpus.vocabulary.spelling import DOTLESS, as_in
from wordaxes.portable import relative
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.kinds import bpso, themes, vote
from wordaxes.vectors.kinds.kind import KindSettings, ModelName
from wordaxes.vectors.kinds.table import REFERENCE
from wordaxes.vectors.models.edits import ThemeEdits
from wordaxes.vectors.selection.swarm import Swarm
from wordaxes.workflow.jobs import paths
from wordaxes.workflow.jobs.corpus import CorpusBatches
from wordaxes.workflow.jobs.recipes import Recipe
from wordaxes.workflow.keeping import KeptThemes
from wordaxes.workflow.settings import checks, studies, teaching
from wordaxes.workflow.settings.plan import AUTO, Plan

# The arguments of a job's function, by their names.
Arguments = dict[str, object]


class Experiment:
    """Lists whose order means nothing are sorted, so that reordering them reruns nothing."""

    def __init__(self, plan: Plan, corpus: CorpusBatches) -> None:
        self.plan, self.corpus, self.kept = plan, corpus, KeptThemes(plan)
        self.background = teaching.background_of(plan)
        self.teacher_beside_background = plan.teacher_of(themes.KIND)
        self.metadata, self.benchmarks = checks.metadata(plan), checks.benchmarks(plan)
        self.teacher_files = {
            name: checks.existing(("teachers", name, "file"), teacher.file)
            for name, teacher in plan.teachers.items()
            if teacher.file
        }
        self.factored = [name for name, of in plan.teachers.items() if of.architecture == "svd"]
        self.teachers = list(dict.fromkeys(reversed(plan.teachers_in_use.values())))[::-1]
        own_names = self.kept.own_names
        self.studies = {name: studies.planned_study(name, plan, own_names) for name in plan.studies}
        for name, study in self.studies.items():
            studies.check_models_of(name, study, plan)
        self.thresholds = list(plan.vote.thresholds) if plan.paper else []
        self.models = plan.model_names
        # The rows of scores for them. A model of random axes is one draw, not the mean of ten.
        self.built = [name if name.kind.learns else name.seeded() for name in self.models]
        self.scopes = ["", *(f"subsets/{name}/" for name in plan.corpus.subsets)]

        language, vocabulary, axes = plan.parser.language, plan.vocabulary, plan.axes
        # Only one that bears on spelling, so that no other reruns anything.
        self.language: Arguments = {"language": language} if language in DOTLESS else {}
        phrases = self._word_list(term for term in vocabulary.phrases if term != AUTO)
        self.word_lists = {
            "exclude": self._word_list(vocabulary.exclude),
            "include": self._word_list(vocabulary.include),
            "phrases": phrases,
        }
        self.settling = self._settling()
        self.wording = {"tags": plan.corpus.tags, "phrases": phrases} | self.language
        self.keep_and_drop: Arguments = {
            "keep": self._word_list(axes.keep),
            "drop": self._word_list(axes.dropped_words),
        }
        if axes.define:
            spelled = {n: [as_in(language, w) for w in words] for n, words in axes.define.items()}
            self.keep_and_drop["define"] = spelled

    def _word_list(self, words: Iterable[str]) -> list[str]:
        return sorted({as_in(self.plan.parser.language, word) for word in words})

    def _settling(self) -> Arguments:
        """Give the arguments of `settle_words`, or none if there is nothing to settle."""
        vocabulary, unmended = self.plan.vocabulary, None
        # Mending is measured on spaCy's lemmas alone.
        is_measured = self.plan.parser.name == "spacy"
        if vocabulary.mend_lemmas is True:
            unmended = []
        elif vocabulary.mend_lemmas == AUTO and self.corpus.survey.raw and is_measured:
            unmended = sorted(self.corpus.parsed)
        pruned = self.word_lists["exclude"] if AUTO in vocabulary.phrases else None
        if unmended is None and not vocabulary.lemmas and pruned is None:
            return {}
        language, pairs = self.plan.parser.language, vocabulary.lemmas.items()
        lemmas = {as_in(language, wrong): as_in(language, right) for wrong, right in pairs}
        tasks = {"unmended": unmended, "lemmas": lemmas, "pruned": pruned}
        return {"tags": self.plan.corpus.tags, "language": language, **tasks}

    def nearness(self, matrix: str) -> Nearness:
        return Nearness(matrix, self.plan.counting.reach(matrix), self.plan.counting.decay)

    def training(self, teacher: str) -> Arguments:
        """Give the settings that this teacher's architecture reads."""
        settings = asdict(self.plan.teachers[teacher])
        read = ("architecture", "dimensions", "window") if teacher in self.factored else settings
        return {key: settings[key] for key in read if key != "file"}

    def architectures(self) -> dict[str, str]:
        """Name the architecture of each teacher in use, or `file` for one that is only read."""
        used = {name: self.plan.teachers[name] for name in self.teachers}
        return {name: "file" if of.file else of.architecture for name, of in used.items()}

    def search(self, matrix: str, size: str, objective: str, seed: str) -> Arguments:
        settings = self.plan.bpso
        moving = {one.name: getattr(settings, one.name) for one in fields(Swarm)}
        if isinstance(settings.target, dict):
            moving["target"] = settings.target.get(objective)
        job = {"matrix": matrix, "size": int(size), "objective": objective, "seed": int(seed)}
        taught = {"teacher": settings.teacher, "training_words": settings.training_words}
        return {**job, **taught, "swarm": Swarm(**moving)}

    def checking(self) -> Arguments:
        plan = self.plan
        sizes = sorted(plan.bpso.sizes, reverse=True) if plan.paper else []
        words = plan.bpso.training_words if plan.paper else 0
        return {"matrices": plan.counting.matrices, "sizes": sizes, "training_words": words}

    def voters(self) -> list[ModelName]:
        """List the swarms that vote, whether or not this run is the paper's."""
        search = self.plan.bpso
        sizes, objectives, seeds = (
            sorted(search.sizes),
            sorted(search.objectives),
            sorted(search.seeds),
        )
        grid = product(self.plan.counting.matrices, sizes[::-1], objectives, seeds)
        return [ModelName(matrix, bpso.KIND, size, 0, of, seed) for matrix, size, of, seed in grid]

    @property
    def has_baselines(self) -> bool:
        return self.plan.evaluation.baselines or self.plan.paper

    def scored(self) -> list[ModelName]:
        """List every row of scores: the paper's, the models', and the baselines of both."""
        if not self.has_baselines:
            return list(dict.fromkeys(self.built))
        names = []
        for matrix in self.plan.counting.matrices:
            names += [ModelName(matrix, REFERENCE)]
            names += [ModelName(matrix, vote.KIND, threshold=least) for least in self.thresholds]
        names += self.voters() + self.built if self.plan.paper else self.built
        return list(dict.fromkeys(row for name in names for row in [name, *name.baselines()]))

    def recipe(self, name: ModelName, scope: str = "", before: str = "") -> Recipe:
        """Say what a model's `Materials` are made of: all, or those `before` a step."""
        kind, settings = name.kind, self.plan.settings_of(name.kind)
        files = paths.materials(name, self.plan.teacher_of(kind), scope)
        if self.has_background(name):
            files["own_teacher"] = files["teacher"]
            files |= {"teacher": paths.JOINED, "meanings": paths.MEANINGS, "origin": paths.ORIGIN}
        later = {"learned": ["learned"]}
        later["pools"] = ["pools", "liking", "counts", "top_members", "learned"]
        files = {need: file for need, file in files.items() if need not in later.get(before, ())}
        edits = self._edits(name).before_renaming() if kind.pools else ThemeEdits()
        if before == "pools":
            settings = KindSettings(**{key: getattr(settings, key) for key in kind.pool_settings})
            edits = replace(edits, drop=())
        whole = self.recipe(name) if scope else None
        return Recipe(
            name.matrix, name.axes, settings, files, self.kept.place_of(name), edits, whole
        )

    def has_background(self, name: ModelName) -> bool:
        return self.background is not None and name.kind.takes_background

    def at_stake(self) -> list[ModelName]:
        """List the models that exist, and whose axes another corpus or setting would replace."""
        chosen = (name for name in self.models if name.needs and not self.kept.will_stay(name))
        return [name for name in chosen if Path(paths.model_folder(name), "model.json").exists()]

    def building(self, name: ModelName, scope: str) -> Arguments:
        return {
            "near": self.nearness(name.matrix),
            "results": relative("results", paths.model_folder(name, scope)),
            "settings": self._provenance(name),
            "rename": self._edits(name).rename,
            "replaces": paths.model_folder(name) if name.needs and not scope else None,
        }

    def _edits(self, name: ModelName) -> ThemeEdits:
        return self.plan.axes.edits.without(self.kept.themes_of_others(name))

    def _provenance(self, name: ModelName) -> Arguments:
        """Gather the settings that shape a model. Any other can change without rebuilding it."""
        plan, corpus = self.plan, self.corpus
        matrices = plan.counting.matrices if "votes" in name.needs else [name.matrix]
        reaches = {"window" if m == "SD" else "max_arcs": plan.counting.reach(m) for m in matrices}
        trimming = {"duplicates": plan.corpus.duplicates, "omit": corpus.omit}
        finds_terms = {"finds_terms": AUTO in plan.vocabulary.phrases}
        axes = self.keep_and_drop | {"edition": plan.axes.edition}
        settings: Arguments = {
            "corpus": {
                "tags": plan.corpus.tags,
                **(trimming if corpus.drops or corpus.omit else {}),
            },
            "vocabulary": asdict(plan.vocabulary) | self.word_lists | finds_terms,
            "counting": {"decay": plan.counting.decay} | reaches,
            "axes": axes | ({"from": plan.axes.earlier_model} if self.kept.inherits(name) else {}),
        }
        settings[name.kind.section] = plan.settings_of(name.kind).named
        if self.has_background(name):
            settings["background"] = plan.background
        if self.language:
            settings["parser"] = self.language
        teachers = [plan.teacher_of(name.kind)] if "teacher" in name.needs else []
        if name.needs & {"votes", "ballot"}:
            teachers.append(plan.bpso.teacher)
            search = asdict(plan.bpso).items()
            settings["bpso"] = {key: value for key, value in search if not isinstance(value, tuple)}
        if teachers:
            settings["teachers"] = {teacher: self._about(teacher) for teacher in teachers}
        if "votes" in name.needs:
            settings["voters"] = list(map(str, self.voters()))
        return settings

    def _about(self, teacher: str) -> Arguments:
        file = self.teacher_files.get(teacher)
        return {"file": file} if file else self.training(teacher)
