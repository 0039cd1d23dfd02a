"""Save a page's question as a study, change its note, or remove it."""

import hashlib
import itertools

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response

from wordaxes.analysis.questions.lasting import with_references
from wordaxes.errors import InputError
from wordaxes.presentation.file_names import stem_of
from wordaxes.server.addresses import address
from wordaxes.server.changing.history import changes_of, changing
from wordaxes.server.changing.holding import hold_themes
from wordaxes.server.context import served
from wordaxes.server.page_request import PageRequest
from wordaxes.textfiles import write_whole
from wordaxes.workflow.jobs.paths import PASTED
from wordaxes.workflow.settings.config import Config
from wordaxes.workflow.settings.editing import section

pages = Blueprint("studies", __name__)


@pages.post("/studies/save")
def save() -> Response:
    page = PageRequest.at(served().project, request.form["address"])
    if not page.is_asked:
        raise InputError("That page has no answer to save.\nAsk its question first.")
    # A study with no answer would stop the next run.
    served().answers.start(page.question(), page.subject).outcome()
    study = _settings_of(page) | ({"note": note} if (note := _typed("note")) else {})
    stem = stem_of(_typed("name") or page.name)
    with changing(page.project) as draft:
        # Folders that differ only in letter case are one on a Mac.
        studies = section(draft.config, "studies")
        taken = {str(name).casefold(): settings for name, settings in studies.items()}
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        # A second click on the button finds what the first has saved.
        name = next(name for name in names if taken.get(name, study) == study)
        if name not in taken:
            studies[name] = study
        draft.said = f"The study {name} is saved."
        if (model := page.subject.stored) and page.question().themes_named(model.own_names):
            hold_themes(page.project, model)
    return redirect(address("studies", {"saved": name}), 303)


@pages.post("/studies/note")
def change_note() -> Response:
    name, note = request.form["name"], _typed("note")
    with changing(served().project) as draft:
        studies = section(draft.config, "studies")
        study = next((settings for key, settings in studies.items() if str(key) == name), None)
        present = str((study or {}).get("note") or "").strip()
        if study is None or present not in (note, _typed("earlier_note")):
            raise InputError(
                f"The study {name} has been changed or removed since that page was shown, so your "
                f"note was not saved. It was:\n{note}"
            )
        study["note"] = note
        if not note:
            del study["note"]
        draft.said = f"The study {name} has a new note."
    return redirect(address("studies", {"saved": name}), 303)


@pages.post("/studies/remove")
def remove() -> Response:
    """Take a study out of the config. Its results stay on disk."""
    name, project = request.form["name"], served().project
    with changing(project) as draft:
        studies = section(draft.config, "studies")
        for key in [key for key in studies if str(key) == name]:
            del studies[key]
        draft.said = f"The study {name} is removed."
    number = next((one.number for one in changes_of(project) if one.said == draft.said), None)
    return redirect(address("studies", {"removed": name, "change": number}), 303)


def _typed(field: str) -> str:
    return request.form.get(field, "").replace("\r\n", "\n").strip()


def _settings_of(page: PageRequest) -> Config:
    """Write what a page asks as the config's studies have it."""
    question = with_references(page.question("study"), page.subject)
    study: Config = {"query": question.name()}
    values = question.arguments()
    for one in (one for one in question.parameters("study") if one.name in values):
        study[one.name] = one.type.for_config(values[one.name])
        if one.type.is_in_file:
            text = values[one.name].encode()
            study[one.name] = f"{PASTED}/{hashlib.sha256(text).hexdigest()[:12]}.txt"
            write_whole(page.project.inside(study[one.name]), text)
    if page.typed_top and question.top:
        study["top"] = question.top
    if page.uses_model(question) and len(page.models) > 1:
        study["model"] = page.model
    return study
