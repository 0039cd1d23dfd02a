"""Keep a project's themes before a page makes anything rest on them."""

from typing import Literal

from wordaxes.errors import InputError
from wordaxes.server.changing.history import changing
from wordaxes.server.project import ServedProject
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.workflow.keeping import KeptThemes

State = Literal["none", "free", "kept", "inherited", "to be found afresh"]


def state_of_themes(project: ServedProject, model: StoredModel | None) -> State:
    plan = project.plan()
    themes = KeptThemes(plan, project.folder)
    if model is None or not (themes.models or themes.earlier):
        return "none"
    if themes.earlier and not themes.models:
        return "inherited"
    if model.has_members and model.edition != plan.axes.edition:
        return "to be found afresh"
    return "kept" if themes.are_kept or themes.are_in_use else "free"


def hold_themes(project: ServedProject, model: StoredModel, may_be_waiting: bool = False) -> None:
    """Keep the themes. Unless it `may_be_waiting`, refuse a model whose themes are about to go."""
    themes = KeptThemes(project.plan(), project.folder)
    if not model.has_members:
        return
    if not may_be_waiting and state_of_themes(project, model) == "to be found afresh":
        raise InputError("These themes are about to be replaced.\nApply the changes first.")
    if themes.models and not themes.are_kept and project.run.status().state == "at work":
        raise InputError("A run may be finding other themes.\nWait for it to end, or stop it.")
    themes.keep()


def keep_on_request(project: ServedProject) -> str:
    """Keep the themes as a change of its own, which can be taken back."""
    project.require_idle()
    with changing(project) as draft:
        draft.said = "Later runs will keep the present themes."
        themes = KeptThemes(project.plan(), project.folder)
        for folder in themes.keep().values():
            draft.note_put_in(folder)
    return draft.said
