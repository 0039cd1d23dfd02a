"""A study as one page that works offline, and as a folder of results."""

import base64
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from wordaxes import __version__
from wordaxes.analysis.cautions import Caution
from wordaxes.analysis.questions.lasting import on_its_themes
from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.table import find_question
from wordaxes.analysis.reading.index import NotAtHand, needing_corpus
from wordaxes.analysis.reading.quotations import PLACE
from wordaxes.analysis.views.about import document_name
from wordaxes.analysis.views.blocks import Plot, Table, View
from wordaxes.analysis.views.columns import plain
from wordaxes.corpus.indexing.arrays import Damaged
from wordaxes.errors import InputError, counted
from wordaxes.presentation.images import FORMATS, image_of, inline_svg
from wordaxes.presentation.pages.answers import about_subject, method_of, rests_on_model
from wordaxes.presentation.pages.render import render
from wordaxes.presentation.tables import table_file
from wordaxes.progress import log
from wordaxes.vectors.models.naming import NO_PINS, LostTheme, Pins
from wordaxes.vectors.models.storage import StoredModel

# Of each table: the most rows that are shown, and the most that its CSV file holds.
ROWS_SHOWN, ROWS_HELD = 50, 20_000
_SENTENCES = ["sentence", "example", "example_a", "example_b", "left", "node", "right", "address"]
_DOCUMENTS = ["document", "document_a", "document_b", "source"]


def to_be_mailed(question: Question[Any]) -> Question[Any]:
    """The question to ask, so that the page's CSV files don't stop where its tables do."""
    return replace(question, top=ROWS_HELD)


class Mailed(NamedTuple):
    """An answer as it may be passed on: with quotations, or else with none of the corpus's text."""

    view: View
    is_quoted: bool
    stamp: str


def mailed(question: Question[Any], result: Any, subject: Subject) -> Mailed:
    is_quoted, stamp = False, ""
    # A scale needs no corpus, and then has no sentences.
    with suppress(NotAtHand, Damaged):
        is_quoted, stamp = subject.index.may_be_quoted(), subject.index.stamp
    view = question.view(result if is_quoted else question.unquoted(result), subject)
    with needing_corpus():
        quoted = question.quotations(result, subject) if is_quoted else ()
        rows = [(*about, *example) for *about, example in quoted if example.sentence]
    tables = [*view.tables] if is_quoted else [*map(_unquoted, view.tables)]
    if rows:
        tables.append(_quotations(rows, subject))
    return Mailed(replace(view, tables=tables), is_quoted, stamp or subject.model.counting.stamp)


def study_page(
    question: Question[Any],
    answer: Mailed,
    subject: Subject,
    cautions: Sequence[Caution],
    note: str = "",
) -> str:
    return render(
        "presentation/pages/study.html",
        here=_Offline(subject, min(question.top or ROWS_SHOWN, ROWS_SHOWN)),
        cautions=cautions,
        method=method_of(question, answer.view, subject),
        question=question,
        note=note,
        version=__version__,
        **answer._asdict(),
        **about_subject(subject, rests_on_model(question, subject)),
    )


def mailed_table(table: Table, subject: Subject) -> bytes:
    """As CSV, with its documents named without the folders of this machine."""
    rows = table.download(table.rows)
    rows = rows.assign(**{n: rows[n].map(document_name) for n in _DOCUMENTS if n in rows})
    return table_file(rows, subject.labels)


def _quotations(rows: list[tuple[Any, ...]], subject: Subject) -> Table:
    table = pd.DataFrame(rows, columns=["word", "part", "axis", "example", "document", PLACE])
    table = table.drop(columns=[name for name in ("word", "part", "axis") if not table[name].any()])
    shown = {"word": plain("Word", "word"), "part": "In", "axis": "Axis", "example": "Sentence"}
    note = "These were chosen by rule, for the first rows. They illustrate, and prove nothing."
    return subject.table("quotations", "Quotations", table, shown, note=note, is_whole=True)


def _unquoted(table: Table) -> Table:
    def download(rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows.assign(metadata=[{}] * len(rows)) if "metadata" in rows else rows
        return table.download(rows).drop(columns=_SENTENCES, errors="ignore")

    looks = ("quotation", "left", "node", "right", "address")
    columns = [column for column in table.columns if column.look not in looks]
    return replace(table, columns=columns, download=download)


class _Offline:
    """What `blocks.html` asks of the page that it is on. This one has no addresses to give."""

    has_links, svg = False, staticmethod(inline_svg)

    def __init__(self, subject: Subject, top: int) -> None:
        self._subject, self.top = subject, top

    def csv(self, table: Table) -> tuple[str, str]:
        held = table.first(ROWS_HELD)
        size = held.omission.lower()[:-1] or f"all {counted(len(held.rows), 'row')}"
        return _embedded("text/csv", mailed_table(held, self._subject)), f"CSV of {size}"

    def images(self, plot: Plot, table: str) -> dict[str, str]:
        return {"SVG": _embedded("image/svg+xml", image_of(plot, "svg"))}


def _embedded(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def write_study(
    study: str,
    name: str,
    query: str,
    arguments: Mapping[str, Any],
    results: str,
    note: str = "",
    stored: StoredModel | None = None,
    compared: StoredModel | None = None,
    pins: Pins = NO_PINS,
) -> None:
    """Fill the folder `study` with the answer of a model, or else of the corpus in `results`."""
    kind, subject = find_question(query), Subject(stored, results)
    models = kind.model_settings()
    question = kind.asking(**{**arguments, **dict.fromkeys(models, Subject(compared, results))})
    try:
        question = on_its_themes(question, subject, pins)
        result, cautions = replace(question, top=None).ask_with_cautions(subject)
    except LostTheme as error:
        # The user's other results should not wait for this to be put right.
        log.warning("The study %s has no answer. %s", name, str(error).replace("\n", " "))
        page = render("presentation/pages/lost.html", name=name, note=note, error=error, terms=None)
        Path(study, "study.html").write_text(page, encoding="utf-8")
        return
    except InputError as error:
        raise InputError(f"studies.{name}: {error}") from None
    Path(study, "table.csv").write_bytes(table_file(question.study_table(result), subject.labels))
    if plot := question.view(result, subject).plot:
        for format in FORMATS:
            Path(study, f"plot.{format}").write_bytes(image_of(plot, format))
    page = study_page(question, mailed(question, result, subject), subject, cautions, note)
    Path(study, "study.html").write_text(page, encoding="utf-8")
