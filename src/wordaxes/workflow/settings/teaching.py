"""The settings by which something from outside shapes the axes: `background` and `axes.from`."""

import os
from typing import NamedTuple

from wordaxes.corpus.tokens.batches import digest
from wordaxes.errors import InputError
from wordaxes.progress import log
from wordaxes.textfiles import read_json
from wordaxes.vectors.backgrounds.source import AUTO, Source, source_of
from wordaxes.vectors.kinds.kind import ModelName
from wordaxes.vectors.kinds.table import parse_model
from wordaxes.workflow.settings.config import Config, Settings
from wordaxes.workflow.settings.schema import SettingError

_FROM = ("axes", "from")


class Earlier(NamedTuple):
    folder: str
    name: ModelName
    # It stays the same when the folder is built again on its own axes.
    identity: str
    labels: list[str]


def background_of(config: Config) -> Source | None:
    setting, language = config["background"], config["parser"]["language"]
    if setting is False:
        return None
    try:
        source = source_of(AUTO if setting is True else setting, language)
    except InputError as error:
        raise SettingError(("background",), str(error)) from None
    if source is None:
        log.warning("background is auto, but there is none for the language %s.", language)
    elif not any(parse_model(model).kind.takes_background for model in config["models"]):
        log.warning("background has no effect, since none of the models has themes.")
    return source


def earlier_of(settings: Settings) -> Earlier | None:
    """The model that `axes.from` names. Unless the config lists its models, that is the one."""
    if not (typed := settings.config["axes"]["from"]):
        return None
    folder = os.path.normpath(os.path.expanduser(typed))
    try:
        axes = read_json(os.path.join(folder, "model.json"))["axes"]
        name = read_json(os.path.join(folder, "provenance.json"))["name"].removesuffix(", adapted")
        labels = [axis.get("label", axis["axis"]) for axis in axes]
        earlier = Earlier(folder, parse_model(name), digest(list(map(str, axes))), labels)
    except (OSError, ValueError, KeyError, TypeError):
        problem = "holds no model that can be read" if os.path.exists(folder) else "does not exist"
        raise SettingError(
            _FROM,
            f"axes.from: {typed} {problem}.\nGive a model's folder, such as ../old/results/models/"
            f"SD-themes300. A relative path starts at {os.getcwd()}.",
        ) from None
    if not settings.chose("models"):
        settings.config["models"] = [name]
    return earlier


def heir_of(earlier: Earlier, config: Config) -> str:
    """The name of the axes that the earlier ones take the place of, such as `themes300`."""
    alike = {n.axes for n in map(parse_model, config["models"]) if n.kind is earlier.name.kind}
    if earlier.name.axes not in alike and len(alike) != 1:
        raise SettingError(
            _FROM,
            f"axes.from is a model {earlier.name}, and models has "
            f"{'several' if alike else 'none'} of that kind.\nAdd {earlier.name} to models.",
        )
    own = config["axes"]
    if own["keep"] or own["drop"] or own["define"].keys() - set(earlier.labels):
        log.warning("axes.keep, axes.drop and axes.define don't change the axes of axes.from.")
    return earlier.name.axes if earlier.name.axes in alike else alike.pop()
