"""The plan: a project's settings, typed and frozen, with every default resolved.

It has the config's own sections and names. config.yaml gives the defaults, but for those of an
entry that a user adds, which stand here, and those that follow other settings, in `resolving.py`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from wordaxes.axes import is_whole_label
from wordaxes.corpus.settings import Conditions, MetadataSettings, Reading
from wordaxes.corpus.vocabulary.words import normalise
from wordaxes.evaluation.adaptation.split import PairSplit
from wordaxes.vectors.kinds.kind import Kind, KindSettings, ModelName
from wordaxes.vectors.kinds.table import parse_model
from wordaxes.vectors.models.edits import ThemeEdits

AUTO = "auto"
Texts = tuple[str, ...]


@dataclass(frozen=True)
class FileWithEncoding:
    path: str
    encoding: str


@dataclass(frozen=True)
class CorpusSettings:
    files: tuple[str | FileWithEncoding, ...]
    source: str | None
    format: str
    encoding: str
    on_error: Literal["stop", "skip"]
    text_fields: Texts
    columns: Texts
    id_field: str | None
    unit: str
    chapter_pattern: str | None
    newline: Literal["space", "paragraph"]
    duplicates: Literal["keep", "drop"]
    other_languages: Literal["keep", "drop"]
    omit: Texts
    shard_tokens: int
    metadata: MetadataSettings
    subsets: Mapping[str, Conditions]
    tags: Mapping[str, str]


@dataclass(frozen=True)
class ParserSettings:
    name: Literal["spacy", "stanza"]
    language: str
    is_language_named: bool
    model: str | None
    quick: bool
    sample_tokens: int
    shard_characters: int | None


@dataclass(frozen=True)
class VocabularySettings:
    targets: Mapping[str, int]
    contexts: int
    min_count: int
    exclude: Texts
    include: Texts
    phrases: Texts
    mend_lemmas: Literal["auto"] | bool
    lemmas: Mapping[str, str]


@dataclass(frozen=True)
class CountingSettings:
    matrices: Texts
    window: int
    max_arcs: int
    decay: float

    def reach(self, matrix: str) -> int:
        return self.window if matrix == "SD" else self.max_arcs


@dataclass(frozen=True)
class TeacherSettings:
    file: str | None = None
    architecture: Literal["cbow", "skipgram", "svd"] = "cbow"
    dimensions: int = 300
    window: int = 10
    sample: float = 0.0001
    epochs: int | Literal["auto"] = 5
    seed: int = 1
    deterministic: bool = False


@dataclass(frozen=True)
class AxesSettings:
    # The config calls it `from`.
    earlier_model: str | None
    edition: int
    keep: Texts
    drop: Texts
    define: Mapping[str, Texts]
    merge: Mapping[str, Texts]
    rename: Mapping[str, str]

    @property
    def own_names(self) -> list[str]:
        """The names that the user has given to themes."""
        return [*self.define, *self.merge, *self.rename.values()]

    @property
    def dropped_words(self) -> list[str]:
        """The entries of `drop` that are words. The others are whole themes."""
        return [one for one in self.drop if not is_whole_label(one) and one not in self.own_names]

    @property
    def edits(self) -> ThemeEdits:
        themes = sorted(set(self.drop) - set(self.dropped_words))
        return ThemeEdits(self.merge, tuple(themes), self.rename)


@dataclass(frozen=True)
class SearchSettings:
    teacher: str
    sizes: tuple[int, ...]
    objectives: Texts
    seeds: tuple[int, ...]
    training_words: int
    particles: int
    iterations: int
    inertia: float
    c1: float
    c2: float
    max_velocity: float
    patience: int | None
    target: float | Mapping[str, float] | None


@dataclass(frozen=True)
class VoteSettings:
    thresholds: tuple[int, ...]


@dataclass(frozen=True)
class Benchmark:
    name: str
    file: str
    pos: str | None = None
    encoding: str = AUTO
    source: str | None = None


@dataclass(frozen=True)
class EvaluationSettings:
    baselines: bool
    benchmarks: tuple[Benchmark, ...]


@dataclass(frozen=True)
class PagesSettings:
    sentences: bool


@dataclass(frozen=True)
class SweepSettings:
    repeats: int
    start_noise: tuple[float, ...]
    step_noise: tuple[float, ...]
    tabu: Texts
    tabu_size: tuple[int, ...]


@dataclass(frozen=True)
class AdaptSettings:
    vectors: Texts
    train: str | None
    test: str | None
    pos: str | None
    encoding: str
    source: str | None
    test_share: float
    split_seed: int
    spellings: Mapping[str, str]
    methods: Texts
    runs: int
    evaluations: int
    start_noise: float
    step_noise: float
    tabu: str
    tabu_size: int
    population: int
    tournament: int
    crossover: float
    mutation: float
    mutation_noise: float
    folds: int
    sweeps: SweepSettings

    def split(self, has_test: bool) -> PairSplit:
        """Say how the rated pairs are read, and with no test file, how some are held out."""
        spellings = {normalise(old): normalise(new) for old, new in self.spellings.items()}
        held_out = () if has_test else (self.test_share, self.split_seed)
        return PairSplit(self.pos, self.encoding, spellings, *held_out)


@dataclass(frozen=True)
class Plan:
    workdir: str | None
    corpus: CorpusSettings
    parser: ParserSettings
    vocabulary: VocabularySettings
    counting: CountingSettings
    weighting: KindSettings
    teachers: Mapping[str, TeacherSettings]
    background: str | None
    encoder: str | None
    axes: AxesSettings
    themes: KindSettings
    gradient: KindSettings
    pooled: KindSettings
    paper: bool
    bpso: SearchSettings
    vote: VoteSettings
    evaluation: EvaluationSettings
    models: Texts
    # A study's settings are the parameters that its question declares.
    studies: Mapping[str, Mapping[str, Any]]
    pages: PagesSettings
    adapt: AdaptSettings

    @property
    def model_names(self) -> list[ModelName]:
        return list(map(parse_model, self.models))

    @property
    def reading(self) -> Reading:
        of_corpus = {one.name for one in fields(Reading)} - {"language", "is_language_named"}
        settings = {name: getattr(self.corpus, name) for name in of_corpus}
        parser = self.parser
        return Reading(
            **settings, language=parser.language, is_language_named=parser.is_language_named
        )

    def settings_of(self, kind: Kind) -> KindSettings:
        return getattr(self, kind.section)

    def teacher_of(self, kind: Kind) -> str:
        """Name the teacher from which this kind of axes learns, if it learns from any."""
        return self.settings_of(kind).teacher or self.bpso.teacher

    @property
    def teachers_in_use(self) -> dict[str, str]:
        """Each teacher that a run makes, by the section that names it, the first model's last."""
        names = self.model_names
        kinds = [name.kind for name in names if "teacher" in name.needs]
        taught = {
            kind.section if self.settings_of(kind).teacher else "bpso": self.teacher_of(kind)
            for kind in kinds
        }
        if self.paper or not taught or any("ballot" in name.needs for name in names):
            taught["bpso"] = self.bpso.teacher
        return dict(reversed(taught.items()))
