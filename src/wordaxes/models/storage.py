"""A model's folder. It needs no file outside itself, and holds nothing that needs unpickling."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, load_npz, save_npz

from wordaxes.errors import InputError
from wordaxes.textfiles import read_json, write_json

FORMAT_VERSION = 1
MANIFEST = "model.json"
WORDS, FORMS, PROVENANCE = "words.json", "forms.json", "provenance.json"
VALUES, COUNTS, TOTALS = "vectors.npz", "counts.npz", "totals.npz"
MEMBERS = "members.npy"

T = TypeVar("T")
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Axis:
    axis: str
    weight: float
    members: list[str]


@dataclass(frozen=True)
class Counting:
    """What it takes to find a count again in the corpus."""

    matrix: str
    reach: int
    decay: float
    smoothing: float
    subset: dict[str, Any] | None
    # The stamp of the corpus's index, and the folder of results that held it.
    stamp: str
    results: str
    prior: float = 0.0


@dataclass(frozen=True)
class Totals:
    """The sums of the counts over all contexts, not just the axes.

    `contexts` is in the order of the words, with 0 for one that is none. Pooled models have none.
    """

    words: Floats
    contexts: Floats


def write_model(
    folder: str,
    frequencies: Mapping[str, int],
    forms: Mapping[str, Sequence[int]],
    axes: Sequence[Axis],
    values: csr_array,
    counts: csr_array,
    totals: Totals,
    counting: Counting,
    provenance: Mapping[str, Any],
    leaders: NDArray[np.void] | None = None,
) -> None:
    """`values` are before the axes' weights, and `counts` are the co-occurrences behind them.

    Pooled axes have `leaders`, one for each stored value.
    """
    root = Path(folder)
    root.mkdir(parents=True, exist_ok=True)
    write_json(root / WORDS, {"words": list(frequencies), "counts": list(frequencies.values())})
    write_json(root / FORMS, forms, indent=None)
    write_json(root / PROVENANCE, provenance)
    # Every query reads the values, and unpacking them would take most of its time.
    save_npz(root / VALUES, values, compressed=False)
    save_npz(root / COUNTS, counts)
    np.savez(root / TOTALS, words=totals.words, contexts=totals.contexts)
    files = [WORDS, FORMS, PROVENANCE, VALUES, COUNTS, TOTALS]
    if leaders is not None:
        np.save(root / MEMBERS, leaders)
        files.append(MEMBERS)
    manifest = {
        "format_version": FORMAT_VERSION,
        "bytes": {name: (root / name).stat().st_size for name in files},
        "counting": asdict(counting),
        "axes": [asdict(axis) for axis in axes],
    }
    write_json(root / MANIFEST, manifest)


def write_reweighted(
    model: "StoredModel", folder: Path, weights: Floats, provenance: Mapping[str, Any]
) -> None:
    """A copy of the model, with other weights for its axes."""
    manifest = read_json(model.folder / MANIFEST)
    folder.mkdir(parents=True)
    for name in [WORDS, FORMS, VALUES, COUNTS, TOTALS] + [MEMBERS] * model.is_pooled:
        shutil.copyfile(model.folder / name, folder / name)
    write_json(folder / PROVENANCE, provenance)
    manifest["bytes"][PROVENANCE] = (folder / PROVENANCE).stat().st_size
    for axis, weight in zip(manifest["axes"], weights.tolist(), strict=True):
        axis["weight"] = weight
    write_json(folder / MANIFEST, manifest)


class StoredModel:
    """Reads the words and values at once, and the rest when it is first needed."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.name = folder
        if not (self.folder / MANIFEST).is_file():
            problem = f"has no {MANIFEST}" if self.folder.is_dir() else "is no folder"
            raise InputError(
                f"{folder} {problem}.\nGive a model's folder, such as results/models/SD-pooled300."
            )
        with self._reading(MANIFEST) as path:
            manifest = read_json(path)
            if (version := manifest["format_version"]) > FORMAT_VERSION:
                raise InputError(
                    f"{folder} has model format {version}, but this release reads formats up to "
                    f"{FORMAT_VERSION}.\nUpgrade wordaxes."
                )
            self.axes = [Axis(**axis) for axis in manifest["axes"]]
            self.weights = np.array([axis.weight for axis in self.axes], np.float64)
            self.counting = Counting(**manifest["counting"])
            self._bytes: dict[str, int] = dict(manifest["bytes"])
        self.is_pooled = MEMBERS in self._bytes
        for name in self._bytes:
            self._read(name, lambda path: None)
        self.words, self.frequencies = self._read(WORDS, _read_words)
        # With the axes' weights applied.
        self.values = self._read(VALUES, self._read_matrix)
        if (self.weights != 1).any():
            self.values.data *= self.weights[self.values.indices]

    @cached_property
    def counts(self) -> csr_array:
        return self._read(COUNTS, self._read_matrix)

    @cached_property
    def leaders(self) -> NDArray[np.void]:
        return self._read(MEMBERS, lambda path: np.load(path, "r").reshape(self.values.nnz))

    def members_behind(self, row: int, column: int) -> dict[str, float]:
        """The members that give most of a pooled value's count, with their shares."""
        start, stop = self.values.indptr[row : row + 2]
        cells = start + np.flatnonzero(self.values.indices[start:stop] == column)
        members = self.axes[column].members
        with self._reading(MEMBERS):
            return {
                members[place]: round(float(share), 3)
                for cell in self.leaders[cells]
                for place, share in zip(cell["places"], cell["shares"], strict=True)
                if share
            }

    @cached_property
    def totals(self) -> Totals:
        return self._read(TOTALS, lambda path: Totals(**np.load(path)))

    @cached_property
    def forms(self) -> dict[str, list[int]]:
        """For each form the rows of its words, the likeliest first. -1 is a token that is none."""
        return self._read(FORMS, lambda path: dict(read_json(path)))

    @cached_property
    def provenance(self) -> dict[str, Any]:
        return self._read(PROVENANCE, lambda path: dict(read_json(path)))

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def norms(self) -> Floats:
        """Each vector's length, with 1 for 0, so that they can be divided by."""
        lengths = np.sqrt((self.values * self.values).sum(axis=1))
        return np.where(lengths > 0, lengths, 1)

    def _read_matrix(self, path: Path) -> csr_array:
        matrix = csr_array(load_npz(path))
        matrix.check_format()
        if matrix.shape != (len(self.words), len(self.axes)):
            raise ValueError(
                f"it is {matrix.shape}, for {len(self.words)} words and {len(self.axes)} axes"
            )
        return matrix

    def _read(self, name: str, reader: Callable[[Path], T]) -> T:
        with self._reading(name) as path:
            if (size := path.stat().st_size) != self._bytes[name]:
                raise ValueError(f"it has {size:,} bytes, and was saved with {self._bytes[name]:,}")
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
                "Copy the model again, or delete its folder and run the pipeline."
            ) from None


def _read_words(path: Path) -> tuple[list[str], NDArray[np.int64]]:
    stored = read_json(path)
    return list(stored["words"]), np.array(stored["counts"], np.int64)
