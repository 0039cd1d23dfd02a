"""The settings by which something from outside shapes the axes: `background` and `axes.from`."""

import os
from typing import NamedTuple

from wordaxes.errors import InputError
from wordaxes.portable import normal
from wordaxes.progress import log
from wordaxes.textfiles import read_json
from wordaxes.vectors.backgrounds.source import BackgroundSource, source_of
from wordaxes.vectors.kinds.kind import ModelName
from wordaxes.vectors.kinds.table import parse_axes, parse_model
from wordaxes.workflow.jobs import paths
from wordaxes.workflow.settings.plan import Plan
from wordaxes.workflow.settings.schema import SettingError

_FROM = ("axes", "from")


class EarlierModel(NamedTuple):
    """The model in `axes.from`."""

    folder: str
    name: ModelName
    # The name of this project's axes that are to be its axes, with any seed spelled out.
    inherited_by: str


def background_of(plan: Plan) -> BackgroundSource | None:
    if plan.background is None:
        return None
    try:
        source = source_of(plan.background, plan.parser.language)
    except InputError as error:
        raise SettingError(("background",), str(error)) from None
    if source is None:
        lack = "background is auto, but there is none for the language %s."
        log.warning(lack, plan.parser.language)
    elif not any(name.kind.takes_background for name in plan.model_names):
        log.warning("background has no effect, since none of the models has themes.")
    return source


def name_of_earlier(typed: str, folder: str = "") -> ModelName:
    """Read the name of the model in the folder that `axes.from` gives."""
    model = os.path.join(folder, os.path.expanduser(typed))
    try:
        read_json(os.path.join(model, "model.json"))["axes"]
        name = read_json(os.path.join(model, "provenance.json"))["name"]
        return parse_model(name.removesuffix(", adapted"))
    except (OSError, ValueError, KeyError, TypeError):
        problem = "holds no model that can be read" if os.path.exists(model) else "does not exist"
        raise SettingError(
            _FROM,
            f"axes.from: {typed} {problem}.\nGive a model's folder, such as ../old/results/models/"
            f"SD-themes300. A relative path starts at {os.path.abspath(folder)}.",
        ) from None


def own_earlier_model(plan: Plan, folder: str = "") -> ModelName | None:
    """Name the model if `axes.from` is one that this project builds, and so asks to keep it."""

    def real(path: str) -> str:
        return os.path.realpath(os.path.join(folder, os.path.expanduser(path)))

    typed = plan.axes.earlier_model
    own = (n for n in plan.model_names if typed and real(typed) == real(paths.model_folder(n)))
    return next(own, None)


def earlier_model_of(plan: Plan, folder: str = "") -> EarlierModel | None:
    """Find the model in `axes.from`, unless that is one of this project's own."""
    if not (typed := plan.axes.earlier_model) or own_earlier_model(plan, folder):
        return None
    name = name_of_earlier(typed, folder)
    alike = {own.axes for own in plan.model_names if own.kind is name.kind}
    if name.axes not in alike and len(alike) != 1:
        raise SettingError(
            _FROM,
            f"axes.from is a model {name}, and models has "
            f"{'several' if alike else 'none'} of that kind.\nAdd {name} to models.",
        )
    inherited_by = name.axes if name.axes in alike else alike.pop()
    return EarlierModel(
        normal(os.path.expanduser(typed)), name, parse_axes(inherited_by).seeded().axes
    )
