"""The config's studies, as the pages show them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from wordaxes.analysis.questions.lasting import on_its_themes, with_references
from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.errors import InputError
from wordaxes.server.addresses import address, for_address
from wordaxes.server.page_request import PageRequest
from wordaxes.server.project import ServedProject
from wordaxes.workflow.keeping import KeptThemes
from wordaxes.workflow.settings.plan import Plan
from wordaxes.workflow.settings.studies import planned_study


class Saved(NamedTuple):
    name: str
    note: str
    # Both are None if there is a `fault`.
    question: Question[Any] | None = None
    subject: Subject | None = None
    fault: str = ""

    def address(self, suffix: str = "") -> str:
        assert self.question
        assert self.subject
        values = self.question.arguments()
        go = 1 if self.question.is_ranking and not values else None
        rest: dict[str, Any] = {
            "go": go,
            "top": self.question.top,
            "model": self.subject.name or None,
        }
        # A file to mail has the study's note too.
        rest["study"] = self.name if suffix == ".html" else None
        return address(
            self.question.name() + suffix, for_address(type(self.question), values) | rest
        )


def saved_studies(project: ServedProject) -> list[Saved]:
    plan = project.plan()
    own_names = KeptThemes(plan, project.folder).own_names
    return [_saved(project, plan, name, own_names) for name in plan.studies]


def note_of(page: PageRequest, name: str | None) -> str:
    """The note of the study of that name, or with no name, of any that asks what the page does."""

    def is_meant(study: Saved) -> bool:
        if name or not study.question or not study.subject:
            return study.name == name
        saved = replace(with_references(study.question, study.subject), top=None)
        is_of_model = page.uses_model(page.question())
        is_same = saved == replace(with_references(page.question(), page.subject), top=None)
        return is_same and (study.subject is page.subject or not is_of_model)

    # A fault in the config is no reason to withhold the page.
    with suppress(InputError):
        return "\n\n".join(
            one.note for one in saved_studies(page.project) if one.note and is_meant(one)
        )
    return ""


def _saved(project: ServedProject, plan: Plan, name: str, own_names: set[str]) -> Saved:
    try:
        study = planned_study(name, plan, own_names, str(project.folder))
        subject, question = project.subject(study.model or ""), study.question
        compared: dict[str, Any] = {
            key: project.subject(study.compared or "") for key in question.model_settings()
        }
        pins = project.pins(study.model or "", f"studies.{name}")
        question = on_its_themes(replace(question, **compared), subject, pins)
        return Saved(name, study.note, question, subject)
    except InputError as error:
        return Saved(name, str(plan.studies[name].get("note", "")), fault=str(error))
