"""Axes that outlast a run: those that a project keeps, and those of an earlier model.

Kept themes are the user's own, and lie outside `results/`. They are the themes as they were found.
What the user has done to them stands in the config, and is done afresh by each run.
"""

import shutil
import tempfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from wordaxes.axes import Axes, Axis, label_of
from wordaxes.corpus.vocabulary.corrections import EarlierWords
from wordaxes.errors import InputError, require_format
from wordaxes.portable import MAPPING
from wordaxes.textfiles import read_json, write_json, write_whole
from wordaxes.vectors.models.storage import LIKING, MANIFEST, StoredModel

FORMAT_VERSION = 1
THEMES, WORDS = "themes.json", "words.json"
# For each model and each place in the config, the references of the themes that are named there.
PinsByModel = dict[str, dict[str, dict[str, str]]]


@dataclass(frozen=True)
class Inheritance:
    """All that it takes to count a new or grown corpus on the same axes."""

    axes: Axes
    words: EarlierWords
    # Its words by its axes. It is empty unless counts are shared out.
    liking: NDArray[np.float16]
    # The settings that it was made with, as a model's provenance has them.
    settings: Mapping[str, object]

    @classmethod
    def of_model(cls, model: StoredModel) -> "Inheritance":
        """Take a model's axes as they are, with their user's names and changes."""
        liking = np.zeros((0, 0), np.float16)
        if model.shares:
            columns = {axis.id: at for at, axis in enumerate([*model.axes, *model.dropped])}
            liking = np.array(model.liking)[:, [columns[axis.id] for axis in model.all_axes]]
        mended, terms = model.corrections.get("mended"), model.corrections.get("terms")
        rules = model.corrections.get("rules", 0)
        words = EarlierWords(model.words, list(model.forms), mended, terms, rules)
        return cls(Axes(model.all_axes), words, liking, model.provenance.get("settings", {}))

    def as_found(self, own_names: Collection[str]) -> "Inheritance":
        """Undo what the user did. `own_names` are those that the config still gives."""
        # An inherited name is in no config, so it would be lost.
        is_inherited = "from" in msgspec.convert(self.settings.get("axes", {}), dict[str, object])
        is_found = [not axis.is_users_own for axis in self.axes]
        of_corpus = self.axes.only(is_found if any(is_found) else [True] * len(is_found))
        axes = [
            replace(
                a if is_inherited and a.label not in own_names else without_name(a),
                is_dropped=False,
            )
            for a in of_corpus
        ]
        liking = self.liking[:, is_found] if self.liking.size and any(is_found) else self.liking
        return replace(self, axes=Axes(axes), liking=liking)


def without_name(axis: Axis) -> Axis:
    """Give an axis the label that it was found with. Formats 1 and 2 didn't store that."""
    if not axis.is_named_by_user or axis.is_users_own:
        return axis
    is_one_word = list(axis.members) == [axis.name]
    label = axis.found_as or (axis.name if is_one_word else label_of(list(axis.members)[:3]))
    name = axis.name if axis.name in axis.members else label
    return replace(axis, name=name, label=label, found_as="")


def write_kept(folder: Path, kept: Inheritance) -> None:
    """Write the folder whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        (draft := Path(scratch, folder.name)).mkdir()
        about = {"format_version": FORMAT_VERSION, "settings": kept.settings}
        write_json(draft / THEMES, about | kept.axes.as_json())
        write_json(draft / WORDS, msgspec.to_builtins(kept.words), indent=None)
        np.save(draft / LIKING, kept.liking)
        shutil.move(draft, folder)


def find_inheritance(place: str | Path) -> Path | None:
    """Find the folder that has a model's axes: an earlier model's, or one of kept themes.

    `place` may also be that of all kept themes, or of axes that are kept for another matrix.
    """
    folder = Path(place)
    if (folder / MANIFEST).exists() or (folder / THEMES).exists():
        return folder
    axes = folder.name.partition("-")[2]
    files = [
        *sorted(folder.glob(f"[!.]*/{THEMES}")),
        *sorted(folder.parent.glob(f"?D-{axes}/{THEMES}")),
    ]
    return files[-1].parent if files else None


def read_inheritance(place: str | Path) -> Inheritance | None:
    """Read the axes at a place as `find_inheritance` takes it, or None if there are none."""
    if (folder := find_inheritance(place)) is None:
        return None
    if (folder / MANIFEST).exists():
        return Inheritance.of_model(StoredModel(str(folder)))
    try:
        themes = read_json(folder / THEMES)
        require_format(str(folder), "kept themes'", themes["format_version"], FORMAT_VERSION)
        words = msgspec.convert(read_json(folder / WORDS), EarlierWords)
        liking = np.load(folder / LIKING, mmap_mode=MAPPING)
        return Inheritance(Axes.from_json(themes), words, liking, themes["settings"])
    except InputError:
        raise
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"The kept themes in {folder} are damaged: {error}.\nRestore them from a backup. Or "
            "delete that folder, and the next run keeps those of the present model."
        ) from None


def read_earlier_words(place: str | Path) -> EarlierWords | None:
    if (inheritance := read_inheritance(place)) is None:
        return None
    leading = (word for axis in inheritance.axes for word in list(axis.members)[:3])
    return replace(inheritance.words, in_labels=sorted(leading))


def read_pins(file: str | Path) -> PinsByModel:
    try:
        return msgspec.json.decode(Path(file).read_bytes(), type=PinsByModel)
    except FileNotFoundError:
        return {}
    except msgspec.DecodeError as error:
        raise InputError(f"{file} is damaged: {error}.\nMend it, or restore it.") from None


def write_pins(file: Path, pins: PinsByModel) -> None:
    write_whole(file, msgspec.json.format(msgspec.json.encode(pins), indent=1) + b"\n")


def pins_at(file: str | Path, model: str, place: str) -> dict[str, str]:
    """Read the pins of one place in the config, such as `axes`, for a model or just its axes."""
    pins = read_pins(file)
    alike = (name for name in sorted(pins, reverse=True) if name.partition("-")[2] == model)
    return pins.get(next(alike, model), {}).get(place, {})
