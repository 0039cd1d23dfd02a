"""Build a model from counts and axes."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordaxes import __version__
from wordaxes.corpus.vocabulary.lexicon import Vocabulary
from wordaxes.corpus.vocabulary.subset import Subset
from wordaxes.progress import log
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.kinds.materials import Materials
from wordaxes.vectors.models.edits import renamed
from wordaxes.vectors.models.provenance import without_folders
from wordaxes.vectors.models.replaced import keep_replaced
from wordaxes.vectors.models.storage import Counting, ModelContents, Totals

PACKAGES = ("gensim", "numba", "numpy", "scipy")


def build_model(
    model: Materials,
    summary: Mapping[str, Any],
    manifest: Mapping[str, Any],
    forms: Mapping[str, Sequence[int]],
    near: Nearness,
    results: str,
    settings: Mapping[str, Any],
    subset: Subset | None = None,
    rename: Mapping[str, str] | None = None,
    replaces: str | None = None,
) -> ModelContents:
    """Put together all that a model's folder holds.

    `summary` is the corpus's, `manifest` the index's, and `settings` those that shaped the model.
    `results` is the way from its folder to theirs. If the folder that it `replaces` holds a model
    with other axes, a copy of that is kept.
    """
    all_axes, counts = model.all_axes(), model.counts
    axes, dropped = all_axes.shown(), [at for at, axis in enumerate(all_axes) if axis.is_dropped]
    if not axes:
        log.warning("The model %s has no axes. Choose a lower threshold in models.", model.name)
    columns, frequencies = model.places_of(axes), subset.frequencies if subset else model.targets
    values, top_members, totals = model.values()[:, columns], None, np.zeros(0)
    if model.name.kind.pools:
        values.sort_indices()
        cells = _cells(values, columns, counts.shape[1])
        everywhere = _cells(counts, np.arange(counts.shape[1]), counts.shape[1])
        top_members = model.top_members[np.searchsorted(everywhere, cells)]
    else:
        by_context = dict(zip(model.contexts, counts.sum(axis=0), strict=True))
        totals = np.array([by_context.get(word, 0.0) for word in frequencies])
    versions = {"wordaxes": __version__} | {name: version(name) for name in PACKAGES}
    about = {"name": str(model.name), "corpus": summary, "subset": subset and subset.about}
    if model.has("meanings"):
        about["background"] = model.origin
    provenance = without_folders(about | {"settings": settings, "versions": versions})
    part = provenance["subset"] | {"selection": subset.selection.pack()} if subset else None
    lexicon = Vocabulary(model.targets, forms, settings.get("parser", {}).get("language", ""))
    labelled, lost_names = renamed(
        all_axes.listed, rename or {}, lexicon, model.pins, str(model.name)
    )
    if replaces:
        keep_replaced(replaces, labelled)
    corrections = manifest.get("wording", {}).get("corrections", {})
    apart, weighting = all_axes.apart, model.settings
    return ModelContents(
        frequencies,
        forms,
        labelled,
        values,
        counts[:, columns],
        Totals((counts[:, :-apart] if apart else counts).sum(axis=1), totals),
        Counting(*near, weighting.smoothing, part, manifest["stamp"], results, weighting.prior),
        provenance,
        top_members,
        model.liking[:, [*columns, *dropped]] if model.name.kind.shares else None,
        model.meanings if model.has("meanings") else None,
        {name: corrections[name] for name in ("mended", "terms") if corrections.get(name)},
        counts[:, dropped].sum(axis=0).tolist(),
        lost_names,
    )


def _cells(matrix: csr_array, columns: np.ndarray, width: int) -> np.ndarray:
    """Each stored cell's place along the rows of a matrix that is `width` wide."""
    starts = np.arange(matrix.shape[0]) * width
    return np.repeat(starts, np.diff(matrix.indptr)) + columns[matrix.indices]
