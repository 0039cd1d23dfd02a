"""What a page shows with an answer: its warnings, its method, and what was asked."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.search.index import NotAtHand
from wordaxes.analysis.views.about import TERMS, describe_corpus, describe_model, terms_of
from wordaxes.corpus.indexing.arrays import Damaged
from wordaxes.errors import counted
from wordaxes.progress import log

_QUERY = (
    "Where a phrase or pattern is asked for, type any text. * stands for any letters and ? for "
    "one, | parts alternatives, case:US heeds capitals, tax-n is that entry alone, and theme:tax "
    "is a "
    'theme. CQL works too, as in [lemma="tax"] []{0,2} [word="cuts?"].'
)
_WARNINGS: ContextVar[list[str] | None] = ContextVar("warnings", default=None)


def _keep(record: logging.LogRecord) -> bool:
    kept = _WARNINGS.get()
    if kept is not None and record.levelno == logging.WARNING and record.getMessage() not in kept:
        kept.append(record.getMessage())
    return True


log.addFilter(_keep)


@contextmanager
def warnings_kept() -> Iterator[list[str]]:
    """A list that gets the warnings that this thread logs meanwhile."""
    warnings: list[str] = []
    token = _WARNINGS.set(warnings)
    try:
        yield warnings
    finally:
        _WARNINGS.reset(token)


def ask_with_warnings(question: Question[Any], subject: Subject) -> tuple[Any, list[str]]:
    with warnings_kept() as warnings:
        return question.ask(subject), warnings


def method_of(question: Question[Any], subject: Subject) -> str:
    """The question's method, and how the model counts if the answer rests on that."""
    if "model" not in question.needs or not question.uses_window or not question.method():
        return question.method()
    counting = subject.model.counting
    reach = counted(counting.reach, "token" if counting.matrix == "SD" else "arc")
    counts = f"The model counts words within {reach} of one another"
    return f"{question.method()} {counts}, and a pair adds exp(−{counting.decay} × its distance)."


def rests_on_model(question: Question[Any], subject: Subject) -> bool:
    return subject.stored is not None and question.wants_model(subject.stored.own_labels)


def about_subject(subject: Subject, uses_model: bool) -> dict[str, Any]:
    """A page's sentence `about` what was asked, and the `terms` that it explains."""
    if subject.stored and uses_model:
        return {"about": describe_model(subject.stored), "terms": terms_of(subject.stored)}
    about = ""
    with suppress(NotAtHand, Damaged):
        collection = subject.collection
        sources = [{"path": path} for path in dict.fromkeys(collection.fields["source"])]
        size = {"documents": len(collection.tokens), "tokens": int(collection.tokens.sum())}
        part = f"the part {subject.subset['name']} of " if subject.subset else ""
        about = f"This searches {part}{describe_corpus(size | {'sources': sources})}."
    return {"about": about, "terms": {"Word": TERMS["Word"], "Query": _QUERY}}
