"""All that the Snakefile needs to know, worked out once from the settings and the corpus."""

from collections.abc import Callable

from wordaxes.progress import NOTICE, log
from wordaxes.workflow.jobs.adaptations import Adaptations, adapts_alone
from wordaxes.workflow.jobs.corpus import CorpusBatches
from wordaxes.workflow.jobs.experiment import Experiment
from wordaxes.workflow.settings import parser_checks
from wordaxes.workflow.settings.config import Settings
from wordaxes.workflow.settings.plan import Plan
from wordaxes.workflow.settings.resolving import parser_gives_heads, plan_project


class PlannedRun:
    """A run's plan, with its corpus, its experiment and its adaptations.

    A process that is not `submitting` runs one job on a node. `await_split` returns once the raw
    text has been split.
    """

    def __init__(
        self, settings: Settings, submitting: bool = True, await_split: Callable[[], object] = bool
    ) -> None:
        self._submitting, self._await_split = submitting, await_split
        self.corpus: CorpusBatches | None = None
        self.has_parses = True
        self.plan = plan_project(settings, self._look_at_corpus)
        with settings.locating():
            self.adapting = Adaptations(self.plan, submitting)
            self.experiment = Experiment(self.plan, self.corpus) if self.corpus else None
            if self.corpus and self.corpus.survey.raw:
                parser_checks.check_for_raw_text(self.plan)
        is_asked = "matrices" in settings.config["counting"] or "DD" in self.plan.counting.matrices
        if not self.has_parses and not is_asked:
            lack = "Not all of the corpus has dependency parses"
            log.log(NOTICE, "%s, so this run counts SD alone.", lack)

    def _look_at_corpus(self, plan: Plan) -> bool:
        if not adapts_alone(plan):
            self.corpus = CorpusBatches(plan, self._submitting, self._await_split)
            survey = self.corpus.survey
            self.has_parses = not survey.lacks_heads and (
                not survey.raw or parser_gives_heads(plan)
            )
        return self.has_parses
