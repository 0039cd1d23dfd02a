"""When a project keeps its themes, and what keeping them does.

Keeping changes no result, so it makes no job run. A job that runs for any other reason looks for
the kept themes, and counts on those.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from wordaxes.axes import Axes, id_in
from wordaxes.errors import InputError
from wordaxes.progress import NOTICE, log
from wordaxes.textfiles import read_json
from wordaxes.vectors.kinds.kind import ModelName
from wordaxes.vectors.models.kept import (
    Inheritance,
    find_inheritance,
    read_inheritance,
    read_pins,
    without_name,
    write_kept,
    write_pins,
)
from wordaxes.vectors.models.naming import OWN_NAME, find_axis_in, find_label
from wordaxes.vectors.models.storage import MANIFEST, StoredModel
from wordaxes.workflow.jobs import paths
from wordaxes.workflow.settings.plan import Plan
from wordaxes.workflow.settings.schema import SettingError
from wordaxes.workflow.settings.studies import read_study
from wordaxes.workflow.settings.teaching import earlier_model_of, own_earlier_model

AFRESH = "To find them afresh, use the page Change, or set axes: {edition: %d} in the config."


class KeptThemes:
    """The themes of the project in `folder`, under this plan."""

    def __init__(self, plan: Plan, folder: Path = Path()) -> None:
        self._plan, self._folder = plan, folder
        self.earlier = earlier_model_of(plan, str(folder))
        self._asked_for = own_earlier_model(plan, str(folder))
        # The models whose axes can be kept. One word is an axis's identity, and needs no keeping.
        self.models = [
            name
            for name in plan.model_names
            if (name.kind.pools or name == self._asked_for) and not self.inherits(name)
        ]

    def place_of(self, name: ModelName | None = None) -> str:
        """Say where a job looks for the axes that a model must have, or else for its words."""
        if self.earlier and (name is None or self.inherits(name)):
            return self.earlier.folder
        edition = paths.KEPT.format(edition=self._plan.axes.edition)
        if name is None:
            return edition
        # Two spellings of a name, with and without its seed, are one model.
        same = (own.axes for own in self.models if own.seeded().axes == name.seeded().axes)
        axes = next(same, name.axes if name.kind.pools else None)
        return f"{edition}/{name.matrix}-{axes}" if axes else ""

    @property
    def watched(self) -> list[str]:
        """The file whose change makes the model in `axes.from` another one."""
        return [f"{self.earlier.folder}/{MANIFEST}"] if self.earlier else []

    @property
    def single_words(self) -> dict[str, str]:
        """Where the axes are, if any that are single words have to stay among the contexts."""
        names = (name for name in self._plan.model_names if not name.kind.pools)
        place = next(filter(None, map(self.place_of, names)), None)
        return {"earlier_axes": place} if place else {}

    @property
    def own_names(self) -> set[str]:
        """The names that the user has given to themes, here or in the model that they come from."""
        kept = map(self._read, self._plan.model_names if self._plan.studies else ())
        inherited = (
            axis.label for own in kept if own for axis in own.axes if axis.is_named_by_user
        )
        return {*self._plan.axes.own_names, *inherited}

    @property
    def are_kept(self) -> bool:
        return any(find_inheritance(self._folder / self.place_of(name)) for name in self.models)

    @property
    def are_in_use(self) -> bool:
        """Whether the config names, changes or studies a theme, or asks to keep them."""
        axes = self._plan.axes
        is_edited = axes.rename or axes.define or axes.drop or axes.merge
        return bool(self._asked_for or is_edited or any(self._studied()))

    def will_stay(self, name: ModelName) -> bool:
        """Tell whether a run would leave this model's axes as they are."""
        is_held = name in self.models and (self.are_kept or self.are_in_use)
        return self.inherits(name) or is_held

    def keep(self) -> dict[ModelName, Path]:
        """Keep the themes that were last built, and pin what the config calls them.

        Returns the folder of each model whose themes were not kept before.
        """
        newly_kept = {}
        for name in self._plan.model_names:
            if not name.kind.pools and name not in self.models:
                continue
            if (model := self._built(name)) is None:
                continue
            place = self._folder / paths.KEPT.format(edition=model.edition) / str(name)
            if name in self.models and not place.exists():
                write_kept(place, Inheritance.of_model(model).as_found(self._plan.axes.own_names))
                newly_kept[name] = place
            if model.edition == self._plan.axes.edition or not model.stores_ids:
                self._pin(name, model)
        return newly_kept

    def keep_if_in_use(self) -> None:
        """Do what a run has to before its first job, and after its last."""
        if (self.are_kept or self.are_in_use) and (names := self.keep()):
            kept = "The themes of %s are kept in %s/, so that your names and studies stay on them."
            log.log(
                NOTICE,
                f"{kept} {AFRESH}",
                *(", ".join(map(str, names)), paths.KEPT_THEMES, self._plan.axes.edition + 1),
            )

    def warn_of_other_settings(self) -> None:
        """Warn of settings that differ from those with which the themes were found."""
        plan = self._plan
        if self.earlier:
            then = StoredModel(str(self._folder / self.earlier.folder)).counting
            if (then.reach, then.decay) != (plan.counting.reach(then.matrix), plan.counting.decay):
                log.warning(
                    "%s was counted within %d, with a decay of %s, and this project has other "
                    "settings under counting. The axes are the same, but the counts can't be "
                    "compared.",
                    *(self.earlier.folder, then.reach, then.decay),
                )
        for name in self.models:
            if kept := self._read(name):
                now: dict[str, object] = {name.kind.section: plan.settings_of(name.kind).named}
                now |= {"background": plan.background} if name.kind.takes_background else {}
                if idle := [key for key in now if not _agree(kept.settings.get(key), now[key])]:
                    changed = (
                        "The setting %s has changed, but the themes of %s are kept as they were."
                    )
                    log.warning(f"{changed} {AFRESH}", idle[0], name, plan.axes.edition + 1)

    def outdated_pools(self) -> Iterator[str]:
        """List the working files that hold other themes than the kept, as after a stopped run."""
        for name in filter(self.will_stay, self.models):
            file, kept = paths.of_model(paths.POOLS, name.seeded()), self._axes_to_keep(name)
            with suppress(OSError, ValueError, KeyError):
                pools = Axes.from_json(read_json(self._folder / file))
                if kept and _ids_found(pools) != _ids_found(kept):
                    yield file

    def themes_of_others(self, name: ModelName) -> set[str]:
        """List the references in the config that are to themes of other models than this one."""
        references = {typed for typed in self._plan.axes.edits.themes_named if id_in(typed)}
        others = [other for other in self.models if other.seeded().axes != name.seeded().axes]
        if not references or not others:
            return set()
        own = _ids_found(self._axes_to_keep(name) or Axes([]))
        theirs = {
            id for other in others for id in _ids_found(self._axes_to_keep(other) or Axes([]))
        }
        return {typed for typed in references if id_in(typed) in theirs - own}

    def inherits(self, name: ModelName) -> bool:
        """Tell whether this model has the axes of the one in `axes.from`."""
        return self.earlier is not None and name.seeded().axes == self.earlier.inherited_by

    def _read(self, name: ModelName) -> Inheritance | None:
        place = self.place_of(name)
        return read_inheritance(self._folder / place) if place else None

    def _built(self, name: ModelName) -> StoredModel | None:
        """Open a model, unless it is yet to be built, or is damaged and so to be built again."""
        folder = self._folder / paths.model_folder(name)
        with suppress(InputError):
            return StoredModel(str(folder)) if (folder / MANIFEST).exists() else None
        return None

    def _axes_to_keep(self, name: ModelName) -> Axes | None:
        if kept := self._read(name):
            return kept.axes
        model = self._built(name)
        return Axes(model.all_axes) if model and model.edition == self._plan.axes.edition else None

    def _studied(self) -> Iterator[tuple[str, str]]:
        """Yield each study's name with each theme that it names."""
        for name, settings in self._plan.studies.items():
            # A study's fault is reported where it is run or shown.
            with suppress(InputError, SettingError):
                question = read_study(name, settings, str(self._folder)).question
                yield from ((name, t) for t in question.themes_named(self._plan.axes.own_names))

    def _pin(self, name: ModelName, model: StoredModel) -> None:
        """Note which theme each word or label of the config stands for, unless that is noted."""
        axes, file = self._plan.axes, self._folder / paths.PINS
        pins, is_changed = read_pins(file), False
        named = [("axes", typed) for typed in axes.edits.themes_named]
        named += [(f"studies.{study}", typed) for study, typed in self._studied()]
        for place, typed in named:
            known = pins.setdefault(str(name), {}).setdefault(place, {})
            # A name that no run has given yet would be taken for a word.
            is_waiting = typed in axes.own_names and typed not in model.own_labels
            key = OWN_NAME + typed if place != "axes" and typed in model.own_labels else typed
            if key in known or id_in(typed) or is_waiting:
                continue
            among = model.all_axes if place == "axes" else model.axes
            column = find_axis_in(among, model, typed)
            if place == "axes" and typed in axes.rename and not model.stores_ids:
                # An earlier release chose among a word's classes by another rule.
                labelled = find_label(among, axes.rename[typed])
                column = column if labelled is None else labelled
            if column is not None:
                known[key], is_changed = without_name(among[column]).reference, True
        if is_changed:
            write_pins(
                file, {m: {p: own for p, own in of.items() if own} for m, of in pins.items()}
            )


def _ids_found(axes: Axes) -> set[str]:
    return {axis.id for axis in axes if not axis.is_users_own}


def _agree(then: object, now: object) -> bool:
    """Compare a setting with a model's provenance, which has only the last parts of a path."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: value for key, value in then.items() if value} == now
    return Path(str(then or "")).name == Path(str(now or "")).name or then is True
