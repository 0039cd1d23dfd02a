"""A model's folder. It names no file outside itself, and holds nothing that needs unpickling."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from scipy.sparse import csr_array, load_npz, save_npz

from wordaxes.errors import InputError
from wordaxes.models.model import Axis, Model
from wordaxes.textfiles import read_json, write_json

FORMAT_VERSION = 1
MANIFEST = "model.json"
WORDS = "words.json"
VALUES = "vectors.npz"
COUNTS = "counts.npz"


def write_model(
    folder: str,
    frequencies: Mapping[str, int],
    axes: Sequence[Axis],
    values: csr_array,
    counts: csr_array,
    provenance: Mapping[str, Any],
) -> None:
    """`values` are before the axes' weights, and `counts` are the co-occurrences behind them."""
    root = Path(folder)
    root.mkdir(parents=True, exist_ok=True)
    write_json(root / WORDS, {"words": list(frequencies), "counts": list(frequencies.values())})
    save_npz(root / VALUES, values)
    save_npz(root / COUNTS, counts)
    manifest = {
        "format_version": FORMAT_VERSION,
        "provenance": provenance,
        "axes": [asdict(axis) for axis in axes],
    }
    write_json(root / MANIFEST, manifest)


def read_model(folder: str) -> Model:
    root = Path(folder).expanduser()
    if not (root / MANIFEST).is_file():
        problem = f"has no {MANIFEST}" if root.is_dir() else "is no folder"
        raise InputError(
            f"{folder} {problem}.\nGive a model's folder, such as results/models/SD-vote5."
        )
    name = MANIFEST
    try:
        manifest = read_json(root / name)
        if (version := manifest["format_version"]) > FORMAT_VERSION:
            raise InputError(
                f"{folder} has model format {version}, but this release reads formats up to "
                f"{FORMAT_VERSION}.\nUpgrade wordaxes."
            )
        axes, provenance = [Axis(**axis) for axis in manifest["axes"]], manifest["provenance"]
        words = read_json(root / (name := WORDS))["words"]
        values = csr_array(load_npz(root / (name := VALUES)))
        values.check_format()
        if values.shape != (len(words), len(axes)):
            raise ValueError(f"it is {values.shape}, for {len(words)} words and {len(axes)} axes")
        return Model(words, axes, values, provenance)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # JSON, zip and NumPy each have errors of their own.
        raise InputError(
            f"{root / name} is missing or damaged: {error}.\n"
            "Copy the model again, or delete its folder and run the pipeline."
        ) from None
