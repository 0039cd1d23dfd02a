"""Warnings and refusals as data, so that a terminal and a page can each word the way out."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from wordaxes.errors import InputError
from wordaxes.portable import quoted
from wordaxes.progress import log

# docs/studies.md says what each means.
Kind = Literal[
    "too-few",
    "confounded",
    "dependent",
    "no-overlap",
    "missing",
    "sample",
    "query",
    "unchecked",
    "offline",
]


@dataclass(frozen=True)
class Remedy:
    """What the user can do. Where that is to ask again, the `arguments` are those to change."""

    # A sentence with no full stop, which names no flag and no control.
    advice: str
    # An argument that is None is to be left out.
    arguments: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        """The advice, with the flags of a command."""
        flags = []
        for name, value in self.arguments.items():
            flag = f"--{name.replace('_', '-')}"
            values = value if isinstance(value, list) else [value]
            flags += [f"{flag} {quoted(str(one))}" if one else f"no {flag}" for one in values]
        return f"{self.advice} ({' '.join(flags)})." if flags else f"{self.advice}."


@dataclass(frozen=True)
class Caution:
    """Something that the reader of an answer has to know."""

    kind: Kind | Literal["other"]
    text: str
    remedy: Remedy | None = None

    def __str__(self) -> str:
        return f"{self.text} {self.remedy}" if self.remedy else self.text

    def warn(self) -> None:
        """Log it. Whoever shows the answer gets it from `cautions_kept`."""
        log.warning("%s", self, extra={"caution": self})


class Refusal(InputError):
    """A question that has no answer as it was asked, but has one with other arguments."""

    def __init__(self, cause: str, remedy: Remedy) -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy

    def __str__(self) -> str:
        return f"{self.cause}\n{self.remedy}"


def caution_facts(cautions: Sequence[Caution]) -> dict[str, Any]:
    """What a program gets of them: each as a sentence, and each as its kind, text and remedy."""
    if not cautions:
        return {}
    return {"warnings": list(map(str, cautions)), "cautions": list(map(asdict, cautions))}


_KEPT: ContextVar[list[Caution] | None] = ContextVar("cautions", default=None)


def _keep(record: logging.LogRecord) -> bool:
    kept = _KEPT.get()
    if kept is not None and record.levelno == logging.WARNING:
        caution = getattr(record, "caution", None) or Caution("other", record.getMessage())
        if caution not in kept:
            kept.append(caution)
    return True


log.addFilter(_keep)


@contextmanager
def cautions_kept() -> Iterator[list[Caution]]:
    """Give a list that gets all warnings that this thread logs meanwhile."""
    cautions: list[Caution] = []
    token = _KEPT.set(cautions)
    try:
        yield cautions
    finally:
        _KEPT.reset(token)
