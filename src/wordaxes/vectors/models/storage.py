"""A model's folder. It needs no file outside itself, and holds nothing that needs unpickling."""

import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, load_npz, save_npz

from wordaxes.arrays import Array, Flags, Floats
from wordaxes.axes import Axes, Axis, label_of
from wordaxes.errors import InputError, require_format
from wordaxes.portable import MAPPING, relative
from wordaxes.textfiles import read_json, write_json, write_whole, written_whole
from wordaxes.vectors.counting.memberships import membership_matrix
from wordaxes.vectors.models.provenance import without_folders
from wordaxes.vectors.ranks import strongest

# Format 2 adds shared counts and overlaps, and format 3 the axes' ids and the user's edits.
FORMAT_VERSION = 3
MANIFEST = "model.json"
WORDS, FORMS, PROVENANCE = "words.json", "forms.json", "provenance.json"
VALUES, COUNTS, TOTALS = "vectors.npz", "counts.npz", "totals.npz"
MEMBERS, LIKING = "members.npy", "liking.npy"
MEANINGS, CORRECTIONS = "meanings.npy", "corrections.json"
# If any theme is dropped: all of them in their first order, and the total counts of the dropped.
ALL_AXES = "all-axes.json"
_FILES = [WORDS, FORMS, PROVENANCE, VALUES, COUNTS, TOTALS, MEMBERS, LIKING, MEANINGS]
_FILES += [CORRECTIONS, ALL_AXES]

T = TypeVar("T")


@dataclass(frozen=True)
class Counting:
    """What it takes to find a count again in the corpus."""

    matrix: str
    reach: int
    decay: float
    smoothing: float
    subset: dict[str, Any] | None
    # The stamp of the corpus's index, and the way from the model to the results that held it.
    stamp: str
    results: str
    prior: float = 0.0


@dataclass(frozen=True)
class Totals:
    """The sums of the counts over all contexts, not just the axes.

    `contexts` is in the order of the words, with 0 for one that is none. Pools have none.
    """

    words: Floats
    contexts: Floats


@dataclass(frozen=True)
class ModelContents:
    frequencies: Mapping[str, int]
    forms: Mapping[str, Sequence[int]]
    # With those that are dropped, which have no column in the values and the counts.
    axes: Sequence[Axis]
    # Words by axes: the values before the axes' weights, and the co-occurrences behind them.
    values: csr_array
    counts: csr_array
    totals: Totals
    counting: Counting
    provenance: Mapping[str, Any]
    # For axes with members, one for each stored value.
    top_members: NDArray[np.void] | None = None
    # If counts are shared out: words by axes, with the dropped ones last.
    liking: NDArray[np.float16] | None = None
    # With a background, a vector for each word.
    meanings: NDArray[np.float16] | None = None
    # The lemmas that the run mended and the terms that it found, if any.
    corrections: Mapping[str, Any] | None = None
    dropped_totals: Sequence[float] = ()
    # The user's names whose themes are gone, each with the theme that it was given to.
    lost_names: Mapping[str, str] = field(default_factory=dict)


def write_model(folder: str | Path, model: ModelContents) -> None:
    root, frequencies = Path(folder), model.frequencies
    root.mkdir(parents=True, exist_ok=True)
    write_json(root / WORDS, {"words": list(frequencies), "counts": list(frequencies.values())})
    write_json(root / FORMS, model.forms, indent=None)
    write_json(root / PROVENANCE, model.provenance)
    # Every query reads the values, and unpacking them would take most of its time.
    save_npz(root / VALUES, model.values, compressed=False)
    # Shared counts hardly pack, and `explain` reads them.
    save_npz(root / COUNTS, model.counts, compressed=model.liking is None)
    np.savez(root / TOTALS, words=model.totals.words, contexts=model.totals.contexts)
    if model.corrections:
        write_json(root / CORRECTIONS, model.corrections, indent=None)
    optional = {MEMBERS: model.top_members, LIKING: model.liking, MEANINGS: model.meanings}
    for name, array in optional.items():
        if array is not None:
            np.save(root / name, array)
    axes = Axes(model.axes)
    if len(model.dropped_totals):
        write_json(root / ALL_AXES, axes.as_json() | {"dropped_totals": model.dropped_totals})
    _write_manifest(root, model.counting, axes.shown().listed, model.lost_names)


def write_reweighted(
    model: "StoredModel", folder: Path, weights: Floats, provenance: Mapping[str, Any], home: Path
) -> None:
    """A copy of the model, with other weights for its axes. It will be moved to `home`."""
    folder.mkdir(parents=True)
    for name in model.sizes.keys() & _FILES:
        shutil.copyfile(model.folder / name, folder / name)
    write_json(folder / PROVENANCE, without_folders(provenance))
    axes = [replace(axis, weight=w) for axis, w in zip(model.axes, weights.tolist(), strict=True)]
    counting = replace(model.counting, results=relative(model.results, home))
    _write_manifest(folder, counting, axes, model.lost_names)


def write_labels(model: "StoredModel", axes: Sequence[Axis], lost_names: Mapping[str, str]) -> None:
    """Store other labels for all of a model's axes, the dropped ones among them."""
    if list(axes) == list(model.all_axes) and lost_names == model.lost_names:
        return
    if ALL_AXES in model.sizes:
        with written_whole(model.folder / ALL_AXES) as draft:
            write_json(draft, read_json(model.folder / ALL_AXES) | Axes(axes).as_json())
    _write_manifest(model.folder, model.counting, Axes(axes).shown().listed, lost_names)


def _write_manifest(
    root: Path, counting: Counting, axes: Sequence[Axis], lost_names: Mapping[str, str]
) -> None:
    files = [root / name for name in _FILES]
    manifest = {
        "format_version": FORMAT_VERSION,
        "bytes": {file.name: file.stat().st_size for file in files if file.exists()},
        "counting": asdict(counting),
        "lost_names": lost_names,
        "axes": [axis.as_json() for axis in axes],
    }
    # Python's own encoder takes ten times as long to indent it, and a new name waits for that.
    text = msgspec.json.format(json.dumps(manifest, ensure_ascii=False), indent=1)
    write_whole(root / MANIFEST, f"{text}\n".encode())


class StoredModel:
    """Reads the words and values at once, and the rest when it is first needed."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.name = folder
        if not (self.folder / MANIFEST).is_file():
            problem = f"has no {MANIFEST}" if self.folder.is_dir() else "is no folder"
            example = "results/models/SD-themes300"
            raise InputError(f"{folder} {problem}.\nGive a model's folder, such as {example}.")
        with self._reading(MANIFEST) as path:
            manifest = read_json(path)
            require_format(folder, "model", manifest["format_version"], FORMAT_VERSION)
            self.axes = [Axis.from_json(axis) for axis in manifest["axes"]]
            self.weights = np.array([axis.weight for axis in self.axes], np.float64)
            self.counting = Counting(**manifest["counting"])
            self.sizes: dict[str, int] = dict(manifest["bytes"])
            self.lost_names: dict[str, str] = dict(manifest.get("lost_names", {}))
            self.stores_ids: bool = manifest["format_version"] >= 3
        self.results = Path(os.path.normpath(self.folder / self.counting.results))
        self.has_members, self.shares = MEMBERS in self.sizes, LIKING in self.sizes
        self.has_background = MEANINGS in self.sizes
        self.has_overlaps = any(axis.overlaps for axis in self.axes)
        self._dates: dict[str, int] = {}
        for name in self.sizes:
            self._read(name, lambda path: None)
        if self.has_members and not self.stores_ids:
            defined = self.provenance.get("settings", {}).get("axes", {}).get("define", {})
            self.axes = _with_own_ids(list(map(_labelled, self.axes)), defined)
        self.words, self.frequencies = self._read(WORDS, _read_words)
        # With the axes' weights applied.
        self.values = self._read(VALUES, self._read_matrix)
        if (self.weights != 1).any():
            self.values.data *= self.weights[self.values.indices]

    def read_all(self) -> None:
        """Read the rest now, so that it answers as before even if its folder is built again."""
        optional = {"top_members": self.has_members, "liking": self.shares}
        optional["meanings"] = self.has_background
        for name in [
            "counts",
            "totals",
            "forms",
            "provenance",
            "_all",
            *filter(optional.get, optional),
        ]:
            getattr(self, name)

    @cached_property
    def counts(self) -> csr_array:
        return self._read(COUNTS, self._read_matrix)

    @cached_property
    def top_members(self) -> NDArray[np.void]:
        return self._read(MEMBERS, lambda path: np.load(path, MAPPING).reshape(self.values.nnz))

    @cached_property
    def liking(self) -> NDArray[np.float16]:
        """Words by the `axes` and then the `dropped`. One that stands apart is liked by none."""
        shape = len(self.words), len(self.all_axes)
        return self._read(LIKING, lambda path: np.load(path, MAPPING).reshape(shape))

    @cached_property
    def meanings(self) -> NDArray[np.float32]:
        size = len(self.words)
        return self._read(MEANINGS, lambda path: np.load(path).reshape(size, -1).astype(np.float32))

    @cached_property
    def corrections(self) -> dict[str, Any]:
        return self._read(CORRECTIONS, read_json) if CORRECTIONS in self.sizes else {}

    @property
    def all_axes(self) -> Sequence[Axis]:
        """The axes with those that are dropped, in the order in which they were found."""
        return self._all[0]

    @property
    def dropped(self) -> list[Axis]:
        return [axis for axis in self.all_axes if axis.is_dropped]

    @cached_property
    def _all(self) -> tuple[Sequence[Axis], list[float]]:
        def read(path: Path) -> tuple[Sequence[Axis], list[float]]:
            stored = read_json(path)
            return Axes.from_json(stored).listed, list(stored["dropped_totals"])

        return self._read(ALL_AXES, read) if ALL_AXES in self.sizes else (self.axes, [])

    @cached_property
    def memberships(self) -> csr_array:
        """The `axes` and then the `dropped`, by words."""
        return membership_matrix([*self.axes, *self.dropped], self.rows)

    @cached_property
    def takes_part(self) -> Flags:
        """Which rows of `memberships` divide a word's counts among them, not standing apart."""
        return np.array([not axis.stands_apart for axis in [*self.axes, *self.dropped]], bool)

    @cached_property
    def usual_shares(self) -> Floats:
        """For axes with members, the share of any word's co-occurrences that each has."""
        weights = np.append(self.counts.sum(axis=0), self._all[1]) ** self.counting.smoothing
        return weights[: len(self.axes)] / (weights[self.takes_part].sum() or 1)

    def members_behind(self, row: int, column: int) -> dict[str, float]:
        """The members that give most of a value's count, with their shares."""
        start, stop = self.values.indptr[row : row + 2]
        cells = start + np.flatnonzero(self.values.indices[start:stop] == column)
        members = list(self.axes[column].members)
        with self._reading(MEMBERS):
            return {
                members[place]: round(float(share), 3)
                for cell in self.top_members[cells]
                for place, share in zip(cell["places"], cell["shares"], strict=True)
                if share
            }

    @cached_property
    def totals(self) -> Totals:
        return self._read(TOTALS, lambda path: Totals(**np.load(path)))

    @cached_property
    def forms(self) -> dict[str, list[int]]:
        """The rows of each form's words, the likeliest first. -1 is a token that is none."""
        return self._read(FORMS, lambda path: dict(read_json(path)))

    @cached_property
    def provenance(self) -> dict[str, Any]:
        return self._read(PROVENANCE, lambda path: dict(read_json(path)))

    @cached_property
    def own_labels(self) -> dict[str, int]:
        """The labels that the user gave, with the places of their axes."""
        return {axis.label: at for at, axis in enumerate(self.axes) if axis.is_named_by_user}

    @property
    def own_names(self) -> set[str]:
        """Those labels, and the ones whose themes are gone."""
        return {*self.own_labels, *self.lost_names}

    @property
    def edition(self) -> int:
        """Which finding of the project's themes it has, counting from 1."""
        return self.provenance.get("settings", {}).get("axes", {}).get("edition", 1)

    @cached_property
    def language(self) -> str:
        """The corpus's language if that bears on spelling, and otherwise an empty text."""
        return self.provenance.get("settings", {}).get("parser", {}).get("language", "")

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def norms(self) -> Floats:
        """Each vector's length, with 1 for 0, so that they can be divided by."""
        lengths = np.sqrt((self.values * self.values).sum(axis=1))
        return np.where(lengths > 0, lengths, 1)

    def vector_at(self, row: int) -> Floats:
        return self.values[[row]].toarray()[0]

    def unit_vectors(self, rows: list[int]) -> Floats:
        return self.values[rows].toarray() / self.norms[rows, None]

    def cosines_with(self, row: int) -> Floats:
        return self.values @ self.vector_at(row) / (self.norms * self.norms[row])

    def axis_names(self, columns: Array) -> list[str]:
        return [self.axes[column].name for column in columns]

    def strongest_axes(self, values: Floats, top: int) -> list[str]:
        return self.axis_names(strongest(values, top))

    def entries_named(self, rows: list[int]) -> str:
        return ", ".join(self.words[row] for row in rows) or "a vector"

    def _read_matrix(self, path: Path) -> csr_array:
        matrix = csr_array(load_npz(path))
        matrix.check_format()
        if matrix.shape != (len(self.words), len(self.axes)):
            words, axes = len(self.words), len(self.axes)
            raise ValueError(f"it is {matrix.shape}, for {words} words and {axes} axes")
        return matrix

    def _read(self, name: str, reader: Callable[[Path], T]) -> T:
        with self._reading(name) as path:
            status = path.stat()
            if self._dates.setdefault(name, status.st_mtime_ns) != status.st_mtime_ns:
                raise InputError(f"{self.name} has changed since it was opened.\nLoad it again.")
            if (size := status.st_size) != self.sizes[name]:
                raise ValueError(f"it has {size:,} bytes, and was saved with {self.sizes[name]:,}")
            return reader(path)

    @contextmanager
    def _reading(self, name: str) -> Iterator[Path]:
        try:
            yield self.folder / name
        except (InputError, MemoryError):
            raise
        except Exception as error:  # JSON, zip and NumPy each have errors of their own.
            raise InputError(
                f"{Path(self.name, name)} is missing or damaged: {error}.\n"
                "Copy the model again, or have `wordaxes run` make it again."
            ) from None


def own_names_in(folder: Path) -> set[str]:
    """List the names that the user gave to a model's themes, without opening all of it."""
    with suppress(OSError, ValueError, KeyError):
        manifest = read_json(folder / MANIFEST)
        axes = map(Axis.from_json, manifest["axes"])
        return {*manifest.get("lost_names", ()), *(a.label for a in axes if a.is_named_by_user)}
    return set()


def _with_own_ids(axes: list[Axis], defined: Mapping[str, Sequence[str]]) -> list[Axis]:
    """Give the themes that the user defined their ids, which formats 1 and 2 didn't store.

    They came last, and may have been renamed.
    """
    for place, (label, words) in enumerate(defined.items(), len(axes) - len(defined)):
        place = next((at for at, axis in enumerate(axes) if axis.label == label), place)
        weights = list(axes[place].members.values()) if place >= 0 else []
        if set(weights) == {1} and len(weights) <= len(words):
            found_as = "" if axes[place].label == label else label
            axes[place] = replace(axes[place], id=Axis.of_user(label, {}).id, found_as=found_as)
    return axes


def _labelled(pool: Axis) -> Axis:
    """A pool that was stored with no label has its name and its two most frequent other members."""
    if pool.label not in pool.members:
        return pool
    return replace(pool, label=label_of(list(pool.members)[:3]))


def _read_words(path: Path) -> tuple[list[str], NDArray[np.int64]]:
    stored = read_json(path)
    return list(stored["words"]), np.array(stored["counts"], np.int64)
