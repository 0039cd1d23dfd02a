"""The config's studies, as the pages show them and add to them."""

import hashlib
import itertools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from wordaxes.analysis.queries.themes import THEME
from wordaxes.analysis.questions.question import Parameter, Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.errors import InputError
from wordaxes.presentation.file_names import stem_of
from wordaxes.server.addresses import address, listed_as_typed, part_as_written
from wordaxes.server.project import ServedProject
from wordaxes.server.site import Site
from wordaxes.textfiles import write_whole
from wordaxes.vectors.models.naming import find_label
from wordaxes.workflow.settings.amendments import lasting_name
from wordaxes.workflow.settings.config import Config, with_defaults
from wordaxes.workflow.settings.editing import editing, section
from wordaxes.workflow.settings.schema import SettingError
from wordaxes.workflow.settings.studies import model_of, read_study

# The project's folder for what was pasted into a study's form.
PASTED = "pasted-texts"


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
        values |= {key: own.name for key, own in values.items() if isinstance(own, Subject)}
        go = 1 if self.question.is_ranking and not values else None
        rest: dict[str, Any] = {
            "go": go,
            "top": self.question.top,
            "model": self.subject.name or None,
        }
        # A file to mail has the study's note too.
        rest["study"] = self.name if suffix == ".html" else None
        return address(
            self.question.name() + suffix, listed_as_typed(type(self.question), values) | rest
        )


def saved_studies(project: ServedProject) -> list[Saved]:
    config = with_defaults(project.own_settings())
    return [_saved(project, config, str(name), own) for name, own in config["studies"].items()]


def note_of(site: Site, name: str | None) -> str:
    """The note of the study of that name, or with no name, of any that asks what the page does."""
    asked = replace(site.question(), top=None), site.subject
    return "\n\n".join(
        study.note
        for study in saved_studies(site.project)
        if study.question and study.note
        if study.name == name
        or (not name and (replace(study.question, top=None), study.subject) == asked)
    )


def _saved(project: ServedProject, config: Config, name: str, settings: Config) -> Saved:
    try:
        study = read_study(name, settings, str(project.folder))
        models = study.kind.model_settings()
        others: Config = {setting: project.subject(study.arguments[setting]) for setting in models}
        model = model_of(name, study, config) or ""
        if study.model is None and model not in project.models():
            # A run may choose its models by the corpus, where the config names none.
            model = next(iter(project.models()), "")
        return Saved(
            name, study.note, study.kind(**study.arguments | others), project.subject(model)
        )
    except (InputError, SettingError) as error:
        return Saved(name, str(settings.get("note", "")), fault=str(error))


def save_study(site: Site, title: str, note: str) -> str:
    """Add what the page asks to the config. Returns the study's name, which no other has."""
    question, stem = site.question("study"), stem_of(title)
    study: Config = {"query": question.name()}
    values = question.arguments()
    for one in question.parameters("study"):
        if one.name in values:
            study[one.name] = _setting(one, values[one.name], site)
    if site.typed_top and question.top:
        study["top"] = question.top
    if site.uses_model(question) and len(site.models) > 1:
        study["model"] = site.model
    if note := note.replace("\r\n", "\n").strip():
        study["note"] = note
    with editing(site.project.config_file) as config:
        studies = section(config, "studies")
        # Folders that differ only in letter case are one on a Mac.
        taken = {str(name).casefold() for name in studies}
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        studies[name := next(name for name in names if name not in taken)] = study
    return name


def forget_study(project: ServedProject, name: str) -> None:
    """Its results stay on disk."""
    with editing(project.config_file) as config:
        studies = section(config, "studies")
        for key in [key for key in studies if str(key) == name]:
            del studies[key]


def _setting(parameter: Parameter, value: Any, site: Site) -> Any:
    if isinstance(value, Subject):
        return value.name
    if isinstance(value, Mapping):
        return part_as_written(value)
    if isinstance(value, list):
        return [_setting(parameter, item, site) for item in value]
    if parameter.type == "text":
        file = f"{PASTED}/{hashlib.sha256(value.encode()).hexdigest()[:12]}.txt"
        write_whole(site.project.inside(file), value.encode())
        return file
    if parameter.type in ("axis", "axes") or parameter.name == "axis":
        return _lasting(value, site.subject)
    if parameter.type in ("query", "queries") and value.lower().startswith(THEME):
        return THEME + _lasting(value[len(THEME) :].strip(), site.subject)
    return value


def _lasting(theme: str, subject: Subject) -> str:
    place = find_label(subject.model.axes, theme)
    return theme if place is None else lasting_name(subject.model, subject.model.axes[place])
