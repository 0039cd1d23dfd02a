"""Snakemake's executor `wordaxes`: the local one, but with jobs in processes that stay warm.

Snakemake finds a plugin by the name of its package, and imports every one that it finds.
"""

from concurrent.futures import Future
from typing import Any

from snakemake.exceptions import SpawnedJobError
from snakemake.executors import local

common_settings = local.common_settings


class Executor(local.Executor):  # type: ignore[misc]
    def __post_init__(self) -> None:
        from wordaxes.workflow.jobs.workers import WORKERS

        super().__post_init__()
        self._workers = WORKERS

    def run_single_job(self, job: Any) -> Future[None]:
        """A job that has no call, or needs an environment of its own, is left to Snakemake."""
        if "call" not in job.params.keys() or self.workflow.deployment_settings.deployment_method:  # noqa: SIM118
            return super().run_single_job(job)
        self.workflow.async_run(job.prepare())
        return self.pool.submit(self._run, job, job.params.call[-1].job, job.log[0])

    def shutdown(self) -> None:
        super().shutdown()
        self._workers.dismiss()

    def cancel(self) -> None:
        self._workers.kill()
        super().cancel()

    def _run(self, job: Any, description: dict[str, Any], log: str) -> None:
        if not self._workers.run(description, str(log)):
            job.log_error()
            raise SpawnedJobError
