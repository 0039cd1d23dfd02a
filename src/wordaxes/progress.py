"""Progress lines for long jobs. They are lines, not bars, because jobs share a terminal."""

import logging
import time

# Above INFO, which goes to the job's log alone, so that the terminal shows it too.
NOTICE = 25
SECONDS_BETWEEN_LINES = 15

log = logging.getLogger("wordaxes")


class Progress:
    def __init__(self, task: str, total: float) -> None:
        self._task = task
        self._total = max(total, 1)
        self._started = self._shown = time.monotonic()

    def update(self, done: float, detail: str = "") -> None:
        now = time.monotonic()
        if now - self._shown < SECONDS_BETWEEN_LINES or done <= 0:
            return
        self._shown = now
        share = min(done / self._total, 1)
        left = (now - self._started) * (1 / share - 1)
        time_left = f"{left:.0f} s" if left < 120 else f"{left / 60:.0f} min"
        parts = [f"{share:.0%}", detail, f"about {time_left} left"]
        log.log(NOTICE, "%s: %s", self._task, ", ".join(filter(None, parts)))
