"""The memory and time that each job asks for.

They follow from the corpus's size and the settings, not from the jobs' input files, because a group
of jobs is submitted before the files that pass between them exist. Times are several times those
measured, since a cluster ends a job that overruns.
"""

import math
import os
from collections.abc import Callable

from wordaxes.corpus.text.chunks import characters_in
from wordaxes.corpus.tokens.batches import GROUP_SHARDS, MOST_GROUPS, SAMPLE_TOKENS
from wordaxes.vectors.kinds.kind import MOST_THEMES
from wordaxes.vectors.kinds.table import parse_axes
from wordaxes.workflow.jobs.corpus import CorpusBatches
from wordaxes.workflow.jobs.step import Wildcards
from wordaxes.workflow.settings.plan import Plan

# Megabytes, and minutes.
Estimate = tuple[float, float]
# Starting Python, and compiling the kernels, on a slow shared disk.
STARTING_MINUTES = 5
MOST_THREADS = 16
# A group of jobs asks a cluster for the sum of the memory of those that may run side by side. So
# they may only while they fit in this, and a larger one runs alone.
GROUP_MB = 8000


def growing(
    estimate: Callable[[Wildcards], Estimate],
) -> dict[str, Callable[[Wildcards, int], int]]:
    """A rule's resources, which double with each retry. `estimate` takes the wildcards."""

    def mem_mb(wildcards: Wildcards, attempt: int) -> int:
        return math.ceil(estimate(wildcards)[0]) * 2 ** (attempt - 1)

    def runtime(wildcards: Wildcards, attempt: int) -> int:
        return math.ceil(STARTING_MINUTES + estimate(wildcards)[1]) * 2 ** (attempt - 1)

    def group_room(wildcards: Wildcards, attempt: int) -> int:
        return min(mem_mb(wildcards, attempt), GROUP_MB)

    return {"mem_mb": mem_mb, "runtime": runtime, "group_room": group_room}


def of_adapting(plan: Plan, pairs: int, source: str, runs: int) -> Estimate:
    # A file's dimensions aren't known until it is read. A model's are at most the contexts.
    is_model = source.startswith("results/models/") or os.path.isdir(source)
    cells = pairs * (plan.vocabulary.contexts if is_model else 1000) / 1e6
    cells, budget = min(cells, 50), max(plan.adapt.evaluations / 10_000, 1)
    return 700 + 60 * cells + pairs / 50, runs * budget * cells / 20


class Estimates:
    """Each method gives a job's megabytes and minutes. Tokens are in millions."""

    def __init__(self, plan: Plan, corpus: CorpusBatches) -> None:
        self._plan, self._corpus = plan, corpus
        self._tokens, shard = corpus.tokens / 1e6, plan.corpus.shard_tokens / 1e6
        # A size guessed from a compressed file may be half of the truth.
        self._shard = min(shard, 2 * self._tokens)
        groups = min(max(math.ceil(self._tokens / shard / GROUP_SHARDS), 1), MOST_GROUPS)
        self._group = 2 * self._tokens / groups
        vocabulary = plan.vocabulary
        self._targets = sum(vocabulary.targets.values()) + len(vocabulary.include)
        self._window = max(plan.counting.window, 10)
        self._matrix_mb = self._cells_mb(self._tokens, vocabulary.contexts)
        self._sample = min(self._tokens, SAMPLE_TOKENS / 1e6)

    def little(self, wildcards: Wildcards) -> Estimate:
        return 400, 0

    def fetching(self, wildcards: Wildcards) -> Estimate:
        return 4000 if self._plan.parser.name == "stanza" else 1000, 30

    def splitting(self, wildcards: Wildcards) -> Estimate:
        return 1000, self._tokens / 5

    def parsing(self, wildcards: Wildcards) -> Estimate:
        millions = characters_in(wildcards.chunk) / 1e6
        if self._plan.parser.name == "stanza":
            return 4000 + 30 * millions, 25 * millions
        return 1500 + 30 * millions, 2 * millions

    def learning_tagger(self, wildcards: Wildcards) -> Estimate:
        millions = self._plan.parser.sample_tokens / 1e6
        return 800 + 600 * millions, 2 * millions

    def tagging(self, wildcards: Wildcards) -> Estimate:
        """Stanza's tokeniser is a network, and so are those of Chinese and Japanese."""
        millions, parser = (
            self._corpus.batches[wildcards.batch].tokens / 1e6,
            self._plan.parser,
        )
        fixed = 4000 if parser.name == "stanza" else 1200
        return fixed + 400 * millions + parser.sample_tokens / 1e4, 5 * millions

    def reading(self, wildcards: Wildcards) -> Estimate:
        is_shared = wildcards.batch in self._corpus.parsed and self.reading_threads(wildcards) > 1
        return 2000 if is_shared else 1000, self._corpus.batches[wildcards.batch].tokens / 4e6

    def reading_threads(self, wildcards: Wildcards) -> int:
        """One process unpacks and writes, and can keep no more than these busy."""
        return 4 if self._corpus.parsed[wildcards.batch].tokens > 2e6 * self._shard else 1

    def tallying(self, wildcards: Wildcards) -> Estimate:
        return 500 + 120 * self._shard + 5 * self._group, self._group / 10

    def sketching(self, wildcards: Wildcards) -> Estimate:
        return 500 + 150 * self._shard + 5 * self._group, self._group / 10

    def comparing(self, wildcards: Wildcards) -> Estimate:
        """It holds a signature for each document, and a hash for each sentence."""
        return 600 + 170 * self._shard + 8 * self._tokens, self._tokens / 20

    def trimming(self, wildcards: Wildcards) -> Estimate:
        return 600 + 250 * self._shard, self._corpus.batches[wildcards.batch].tokens / 4e6

    def settling(self, wildcards: Wildcards) -> Estimate:
        """It holds a sample of 12 million tokens, and one more shard."""
        return 600 + 120 * self._shard + 80 * min(self._tokens, 12 + self._shard), 2

    def summing(self, wildcards: Wildcards) -> Estimate:
        # The distinct words grow more slowly than the tokens.
        return 500 + 25 * self._tokens**0.7, self._tokens / 100

    def counting(self, wildcards: Wildcards) -> Estimate:
        return self._counting(wildcards, self._tokens, self._matrix_mb)

    def counting_pairs(self, wildcards: Wildcards) -> Estimate:
        return self._counting(wildcards, self._sample, 1.5 * self._cells_mb(self._sample))

    def counting_members(self, wildcards: Wildcards) -> Estimate:
        megabytes, minutes = self._counting(wildcards, self._tokens, self._cells_mb(self._tokens))
        return megabytes + self.pooling(wildcards)[0] / 2, 2 * minutes

    def factoring_threads(self, wildcards: Wildcards) -> int:
        return min(math.ceil(self._tokens / 10), 4)

    def pooling(self, wildcards: Wildcards) -> Estimate:
        cells = self._targets * (parse_axes(wildcards.axes).size or MOST_THEMES) / 1e6
        return 800 + 60 * min(cells, 2 * self._tokens), 2 + self._tokens / 20

    def clustering(self, wildcards: Wildcards) -> Estimate:
        name = parse_axes(wildcards.axes)
        teacher = self._plan.teachers.get(self._plan.teacher_of(name.kind))
        dimensions = teacher.dimensions if teacher and not teacher.file else 1000
        if self._plan.background and name.kind.takes_background:
            dimensions += 300
        return 2 * self._vectors_mb(dimensions), (name.size or MOST_THEMES) * dimensions / 50_000

    def on_pools(self, wildcards: Wildcards) -> Estimate:
        """A job on the matrix of any model. A pooled one fills up sooner than the paper's."""
        sizes = [name.size for name in self._plan.model_names if name.kind.pools]
        megabytes, minutes = self.on_matrix(wildcards)
        cells = self._targets * max([*sizes, MOST_THEMES]) / 1e6
        return megabytes + 50 * min(cells, self._tokens), minutes + 5

    def on_model(self, wildcards: Wildcards) -> Estimate:
        """One with members never reads the matrix of contexts."""
        megabytes, minutes = self.on_pools(wildcards)
        spared = 3 * self._matrix_mb if parse_axes(wildcards.axes).kind.pools else 0
        return megabytes - spared, minutes

    def measuring(self, wildcards: Wildcards) -> Estimate:
        """It holds 10,000 words by all contexts, dense."""
        megabytes, minutes = self.on_pools(wildcards)
        return megabytes + self._plan.vocabulary.contexts / 10, minutes + 5

    def merging(self, wildcards: Wildcards) -> Estimate:
        return 400 + 1.5 * self._matrix_mb, self._tokens / 30

    def on_matrix(self, wildcards: Wildcards) -> Estimate:
        return 600 + 3 * self._matrix_mb, self._matrix_mb / 100

    def listing(self, wildcards: Wildcards) -> Estimate:
        """It holds a shard, and a row for each document."""
        return 500 + 170 * self._shard + self._tokens / 2, self._tokens / 30

    def studying(self, wildcards: Wildcards) -> Estimate:
        """A contrast of all words holds the tokens of up to 80 million."""
        megabytes, minutes = self.on_pools(wildcards)
        return megabytes + 300 + 30 * min(2 * self._tokens, 80), minutes + self._tokens / 20

    def teacher_threads(self, wildcards: Wildcards, attempt: int) -> int:
        if self._plan.teachers[wildcards.teacher].deterministic:
            return 1
        return min(math.ceil(2 + self._tokens / 2) * attempt, MOST_THREADS)

    def training(self, wildcards: Wildcards) -> Estimate:
        teacher = self._plan.teachers[wildcards.teacher]
        epochs = (
            min(max(25 / max(self._tokens, 0.1), 5), 50)
            if teacher.epochs == "auto"
            else teacher.epochs
        )
        passes = epochs * (teacher.window if teacher.architecture != "cbow" else 2)
        minutes = self._tokens * passes * (100 + teacher.dimensions) / 15_000
        # A cluster may give fewer threads than were asked for.
        threads = min(self.teacher_threads(wildcards, 1), 2)
        return self._vectors_mb(teacher.dimensions), minutes / threads

    def factoring(self, wildcards: Wildcards) -> Estimate:
        dimensions = self._plan.teachers[wildcards.teacher].dimensions
        square = self._cells_mb(self._sample)
        megabytes = self._vectors_mb(2 * dimensions) + 1.5 * square
        return megabytes, square * dimensions / 30_000

    def adopting(self, wildcards: Wildcards) -> Estimate:
        return self._vectors_mb(1000), 20

    def reading_background(self, wildcards: Wildcards) -> Estimate:
        """spaCy reads all of a model's vectors."""
        return 1000 + self._vectors_mb(1500), 20

    def searching(self, wildcards: Wildcards) -> Estimate:
        """OF1 holds a few numbers for each pair of words, and OF2 one for each pair of contexts."""
        bpso, contexts = self._plan.bpso, self._plan.vocabulary.contexts
        words, masks = bpso.training_words, bpso.particles * bpso.iterations
        held = 50 * words**2 if wildcards.objective == "OF1" else 8 * (words + contexts) ** 2
        swarm = 50 * bpso.particles * contexts
        work = words**2 if wildcards.objective == "OF1" else int(wildcards.size) ** 2 / 10
        return 600 + 1.5 * self._matrix_mb + (held + swarm) / 1e6, masks * work / 5e8

    def _cells_mb(self, tokens: float, columns: int | None = None) -> float:
        """A cell takes 12 bytes. They fill more slowly than tokens come, until most are full."""
        cells = self._targets * (columns or self._targets) / 1e6
        met = min(2 * tokens, 4 * tokens**0.75) * self._window / 10
        return 12 * cells * met / (cells + met)

    def _counting(self, wildcards: Wildcards, tokens: float, matrix_mb: float) -> Estimate:
        """A block is held twice while tokens are added to it."""
        held = min(50 * tokens, 600) + 60 * self._shard
        return 500 + held + 2.5 * matrix_mb / int(wildcards.block.split("-")[-1]), tokens / 100

    def _vectors_mb(self, dimensions: int) -> float:
        # gensim holds two matrices of float32, and makes the first through a copy.
        return 600 + self._targets * dimensions * 14 / 1e6
