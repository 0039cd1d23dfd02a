"""Keep a copy of a model whose axes a run is about to replace."""

import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from wordaxes.axes import Axis
from wordaxes.errors import InputError
from wordaxes.progress import log
from wordaxes.vectors.models.storage import StoredModel

# Beside `models`, so that a copy finds the index by the same relative path.
EARLIER = "earlier"


def keep_replaced(folder: str, axes: Sequence[Axis]) -> None:
    """Copy the model in `folder` aside, and say where, unless these `axes` are still its own."""
    try:
        model = StoredModel(folder)
    except InputError:
        return
    if _found_among(model.all_axes) == _found_among(axes):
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


def _found_among(axes: Sequence[Axis]) -> dict[str, float]:
    return {axis.id: axis.weight for axis in axes if not axis.is_users_own}
