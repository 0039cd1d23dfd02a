"""An earlier model's axes, for counting a new or grown corpus on them, and keeping them safe."""

import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordaxes.axes import Axes, Axis
from wordaxes.errors import InputError
from wordaxes.progress import log
from wordaxes.vectors.models.storage import StoredModel

# Beside `models`, so that a copy finds the index by the same relative path.
EARLIER = "earlier"


class Inheritance(NamedTuple):
    # The model's `words` and `axes`, and the `corrections` of lemmas that its counts rest on.
    earlier: dict[str, Any]
    # Its words by its axes. It is empty unless counts are shared out.
    earlier_liking: NDArray[np.float16]


def read_earlier(folder: str, identity: str, counting: dict[str, Any]) -> Inheritance:
    """`identity` changes with the axes, and so reruns this. `counting` is the config's section."""
    model = StoredModel(folder)
    reach = counting["window" if model.counting.matrix == "SD" else "max_arcs"]
    if (model.counting.reach, model.counting.decay) != (reach, counting["decay"]):
        log.warning(
            "%s was counted within %d, with a decay of %s, and this project has other settings "
            "under counting. The axes are the same, but the counts can't be compared.",
            *(folder, model.counting.reach, model.counting.decay),
        )
    earlier = {"words": model.words, "corrections": model.corrections}
    liking = np.array(model.liking) if model.shares else np.zeros((0, 0), np.float16)
    return Inheritance(earlier | Axes(model.axes).as_json(), liking)


def keep_replaced(folder: str, axes: Sequence[Axis]) -> None:
    """If the model in `folder` is about to lose its axes, copy it aside, and say where."""
    try:
        model = StoredModel(folder)
    except InputError:
        return
    if Axes(model.axes).continues_as(axes):
        return
    places = (Path(folder).parent.with_name(EARLIER) / f"{model.folder.name}.{n}" for n in count(1))
    copy = next(place for place in places if not place.exists())
    shutil.copytree(model.folder, copy)
    lost = {axis.label for axis in model.axes} - {axis.label for axis in axes}
    log.warning(
        "%s has new axes, and %d of its %d labels are gone. The model as it was is in %s, which "
        "you may delete. To count on its axes again, set axes: {from: %s} and run again.",
        *(model.folder.name, len(lost), len(model.axes), copy, copy),
    )
