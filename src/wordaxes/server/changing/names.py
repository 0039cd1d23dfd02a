"""Give a project's models the names in its config at once. A name needs no counting."""

from contextlib import suppress
from dataclasses import replace

from wordaxes.axes import Axis
from wordaxes.errors import InputError
from wordaxes.server.project import ServedProject
from wordaxes.vectors.models.edits import renamed
from wordaxes.vectors.models.naming import find_axis_in
from wordaxes.vectors.models.storage import StoredModel, write_labels
from wordaxes.workflow.jobs.lock import is_claimed


def give_names(project: ServedProject) -> None:
    """Relabel each model that can be. The others, and the files to mail, wait for the next run."""
    # A name may clash with that of a theme which only the next run drops.
    with suppress(InputError, OSError):
        axes = project.plan_for_reading().axes
        # Inherited names are in no config, so they would be lost.
        if is_claimed(project.folder) or axes.earlier_model:
            return
        for name, folder in project.models().items():
            if project.has_left(folder) or not (model := StoredModel(str(folder))).stores_ids:
                continue
            unnamed = list(map(_as_found, model.all_axes))
            pins = project.pins(name, "axes")
            present = {
                typed: label
                for typed, label in axes.rename.items()
                if find_axis_in(unnamed, model, typed, pins) is not None
            }
            labelled, lost = renamed(unnamed, present, model, pins, name)
            shown = {axis.label for axis in labelled if not axis.is_dropped}
            named = set(axes.rename.values()) - shown
            lost |= {label: was for label, was in model.lost_names.items() if label in named}
            write_labels(model, labelled, lost)


def _as_found(axis: Axis) -> Axis:
    name = axis.name if axis.name in axis.members else axis.first_label
    return replace(axis, name=name, label=axis.found_as, found_as="") if axis.found_as else axis
