"""One page that holds a whole model, works offline, and is small enough to mail."""

import base64
import html
import json
import re
import zlib
from pathlib import Path

import numpy as np

from wordaxes.errors import counted
from wordaxes.exports.style import STYLE
from wordaxes.models.storage import StoredModel
from wordaxes.vocabulary.words import normalise, split_word

# A cell takes about 2 bytes of the page.
MAX_CELLS = 6_000_000
# Values are shown to one decimal, and kept to just that.
STEPS = 10
# Of each word, this many values say which member gives most.
MEMBERS_NAMED = 15


def explorer_page(model: StoredModel) -> str:
    rows = _rows_that_fit(model)
    values = model.values[rows]
    values.data = np.minimum(np.round(values.data / model.weights[values.indices] * STEPS), 255)
    givers = _top_members(model, rows)[values.data > 0] if model.has_members else np.zeros(0, "<u2")
    values.eliminate_zeros()
    values.sort_indices()
    # The places pack well as gaps along the whole matrix, sorted into a run for each of the bytes.
    cells = np.repeat(np.arange(len(rows)) * len(model.axes), np.diff(values.indptr))
    gaps = np.diff(cells + values.indices, prepend=0).astype("<u4").view(np.uint8).reshape(-1, 4)
    places = {int(row): place for place, row in enumerate(rows)}
    forms = ((f, [places[r] for r in found if r in places]) for f, found in model.forms.items())
    about = {
        "words": [model.words[row] for row in rows],
        "frequencies": model.frequencies[rows].tolist(),
        "forms": [[form, found[0]] for form, found in forms if found],
        "axes": [each.name for each in model.axes],
        "labels": [each.label for each in model.axes],
        "members": [list(each.members) for each in model.axes] if model.has_members else [],
        "memberships": [list(each.members.values()) for each in model.axes if model.has_members],
        "scales": (model.weights / STEPS).tolist(),
    }
    subset = model.counting.subset
    parts = {
        "title": html.escape(model.provenance["name"] + (f", {subset['name']}" if subset else "")),
        "summary": html.escape(_summary(model, len(rows))),
        "less": ", less what overlapping axes account for" * model.has_overlaps,
        "style": STYLE,
        "script": Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
        "about": _packed(json.dumps(about, ensure_ascii=False).encode()),
        "cells": _packed(gaps.T.tobytes() + values.data.astype(np.uint8).tobytes()),
        "top_members": _packed(givers.tobytes()),
    }
    template = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], template)


def _top_members(model: StoredModel, rows: np.ndarray) -> np.ndarray:
    """For each value, the place from 1 of the member that gives most. The weaker values get 0."""
    found, firsts = [np.zeros(0, "<u2")], np.array(model.top_members["places"][:, 0])
    for row in rows.tolist():
        cells = slice(*model.values.indptr[row : row + 2])
        places = firsts[cells] + 1
        places[np.argsort(-model.values.data[cells], kind="stable")[MEMBERS_NAMED:]] = 0
        found.append(places)
    return np.concatenate(found)


def _rows_that_fit(model: StoredModel) -> np.ndarray:
    """Whole vectors: of the words that the user named, and then of the commonest."""
    vocabulary = model.provenance["settings"]["vocabulary"]
    named = {split_word(normalise(w))[0] for w in vocabulary["include"] + vocabulary["phrases"]}
    order = np.argsort([word[:-2] not in named for word in model.words], kind="stable")
    order = order[model.frequencies[order] > 0]
    return np.sort(order[np.diff(model.values.indptr)[order].cumsum() <= MAX_CELLS])


def _summary(model: StoredModel, shown: int) -> str:
    total = int((model.frequencies > 0).sum())
    words = (
        counted(total, "word") if shown == total else f"{shown:,} of the model's {total:,} words"
    )
    tokens = (model.counting.subset or model.provenance["corpus"])["tokens"]
    return f"{words} on {len(model.axes):,} axes, from {counted(tokens, 'token')}."


def _packed(data: bytes) -> str:
    """Base64 also keeps the corpus's words from being read as markup."""
    return base64.b64encode(zlib.compress(data)).decode()
