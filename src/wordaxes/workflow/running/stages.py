"""A run's progress by stage, from the jobs that have started and finished."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from wordaxes.progress import duration, seconds_left

STAGES = {
    "Splitting the text": ["split_text"],
    "Fetching the parser": ["fetch_parser"],
    "Fetching the background": ["fetch_background"],
    "Parsing": ["parse_text"],
    "Tagging": ["learn_tagger", "tag_text"],
    "Reading the tokens": ["read_corpus", "label_parses"],
    "Looking for copies": ["sketch_documents", "choose_dropped", "report_repeats"],
    "Leaving out repeated text": ["trim_shards"],
    "Choosing the vocabulary": [
        *("list_documents", "settle_words", "tally_words", "choose_vocabulary", "tally_subset"),
        *("find_keep_and_drop", "choose_contexts", "report_corpus", "check_corpus"),
        "note_sharing",
    ],
    "Indexing": ["index_shards", "join_index"],
    "Counting": ["count_shards", "merge_counts", "weight_counts"],
    "Listing the sentences": ["write_sentences"],
    "Preparing the teachers": ["count_pairs", "factor_counts", "train_teacher", "adopt_teacher"],
    "Learning from the background": ["read_background", "join_background"],
    "Searching for contexts": ["select_contexts"],
    "Voting": ["count_votes", "list_chosen"],
    "Pooling words": [
        "pool_words",
        "count_members",
        "share_counts",
        "share_subset",
        "pool_counts",
        "learn_liking",
    ],
    "Learning the axes": ["learn_axes"],
    "Building the models": ["build_model"],
    "Scoring": ["score_models", "measure_readability"],
    "Running the studies": ["run_study"],
    "Adapting": ["gather_training", "adapt_scales", "sweep_setting", "judge_scales"],
    "Writing the pages": [
        *("write_explorer", "write_tables", "write_summary", "write_adaptation", "write_report"),
        "record_run",
    ],
}
STAGE_OF = {rule: stage for stage, rules in STAGES.items() for rule in rules}


class _Running(NamedTuple):
    stage: str
    log: str
    since: float


class Standing(NamedTuple):
    """How far a stage has come. The time that is left is None until it can be told."""

    name: str
    fraction: float
    is_at_work: bool
    seconds_left: float | None


class Stages:
    """Times are in seconds. A rule that has no stage does no work."""

    def __init__(self) -> None:
        self._planned: Counter[str] = Counter()
        self._running: dict[int, _Running] = {}
        self._took: dict[str, list[float]] = {stage: [] for stage in STAGES}

    def plan(self, rules: Iterable[str]) -> None:
        """The rule of each job of the run. There are more once the text is split."""
        self._planned = Counter(STAGE_OF[rule] for rule in rules if rule in STAGE_OF)

    def start(self, job: int, rule: str, logs: Iterable[str], now: float) -> None:
        if rule in STAGE_OF:
            self._running[job] = _Running(STAGE_OF[rule], next(iter(logs)), now)

    def drop(self, job: int) -> None:
        self._running.pop(job, None)

    def finish(self, job: int, now: float) -> Iterator[str]:
        """A line, if this was the last job of its stage."""
        if ended := self._running.pop(job, None):
            self._took[ended.stage].append(now - ended.since)
            if len(self._took[ended.stage]) == self._planned[ended.stage]:
                yield f"{ended.stage}: done"

    def standings(self, done_in: Callable[[str], float], now: float) -> Iterator[Standing]:
        """One for each stage of this run. `done_in` gives a job's fraction, by its log."""
        for stage, took in self._took.items():
            jobs = [job for job in self._running.values() if job.stage == stage]
            if not jobs and not self._planned[stage]:
                continue
            fractions = [done_in(job.log) for job in jobs]
            fraction = min((len(took) + sum(fractions)) / max(self._planned[stage], 1), 1)
            spent, left = sum(took) + sum(now - job.since for job in jobs), None
            if jobs and 0.01 <= fraction < 1:
                left = seconds_left(spent / len(jobs), fraction)
            yield Standing(stage, fraction, bool(jobs), left)

    def lines(self, done_in: Callable[[str], float], now: float) -> Iterator[str]:
        """A line for each stage at work."""
        for name, fraction, is_at_work, left in self.standings(done_in, now):
            if left is not None:
                yield f"{name}: {fraction:.0%}, about {duration(left)} left"
            elif is_at_work:
                yield f"{name}: at work"
