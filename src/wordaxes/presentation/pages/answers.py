"""What a page shows with an answer: its method, and what was asked."""

from contextlib import suppress
from typing import Any

from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.index import NotAtHand
from wordaxes.analysis.views.about import TERMS, describe_corpus, describe_model, terms_of
from wordaxes.analysis.views.blocks import View
from wordaxes.corpus.indexing.arrays import Damaged
from wordaxes.errors import counted

_QUERY = (
    "Where a phrase or pattern is asked for, type any text. * stands for any letters and ? for "
    "one, | parts alternatives, case:US heeds capitals, tax-n is that entry alone, and theme:tax "
    "is a theme. code:economy/thrift is a code of your own. "
    'CQL works too, as in [lemma="tax"] []{0,2} [word="cuts?"].'
)


def method_of(question: Question[Any], view: View, subject: Subject) -> str:
    """The question's method, the answer's own, and how the model counts if that matters."""
    method = f"{question.method()} {view.method}".strip()
    if "model" not in question.needs or not question.uses_window or not method:
        return method
    counting = subject.model.counting
    reach = counted(counting.reach, "token" if counting.matrix == "SD" else "arc")
    counts = f"The model counts words within {reach} of one another"
    return f"{method} {counts}, and a pair adds exp(−{counting.decay} × its distance)."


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
