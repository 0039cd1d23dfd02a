"""One page that holds a whole model, works offline, and is small enough to mail."""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordaxes.analysis.reading.illustrations import illustrate
from wordaxes.analysis.reading.index import NotAtHand, find_index
from wordaxes.analysis.reading.lookup import SUGGESTIONS, other_readings
from wordaxes.analysis.reading.quotations import clipped, pieces_of
from wordaxes.analysis.views import figures
from wordaxes.analysis.views.about import CLASSES, describe_model, document_name, name_of, terms_of
from wordaxes.corpus.indexing.arrays import Damaged
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.corpus.vocabulary.lexicon import known_readings
from wordaxes.corpus.vocabulary.spelling import OLD_LETTERS, OPTIONAL, PLAIN_MARKS, as_in
from wordaxes.corpus.vocabulary.words import normalise, split_word
from wordaxes.presentation.pages.render import render
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import strongest

# The values that a page holds, and the bits that they may take. One takes USUAL_BITS with its
# place and the decimals that are shown. What is left goes to further precision.
MAX_CELLS, MAX_BITS, USUAL_BITS, MOST_FINE_BITS = 6_000_000, 42_000_000, 13, 16
# With fewer than this, a similarity's last digit is now and then not the command's.
EXACT_BITS = 12
# Of each word, this many values say which member gives most, and this many may have a sentence.
MEMBERS_NAMED, AXES_QUOTED = 15, 5
MOST_SENTENCES, MOST_CHARACTERS, LONGEST_SENTENCE = 20_000, 3_000_000, 600


def explorer_page(stored: StoredModel) -> str:
    model, held = stored, _rows_that_fit(stored)
    values = csr_array(model.values * held[:, None])
    values.eliminate_zeros()
    values.sort_indices()
    # A value is kept as its step of a grid that has an edge wherever its rounding changes.
    shown = 10**figures.USUAL_DECIMALS
    room = 31 - int(np.abs(values.data).max(initial=0) * shown + 1).bit_length()
    fine = min(max(MAX_BITS // max(values.nnz, 1) - USUAL_BITS, 1), MOST_FINE_BITS, room)
    steps = np.floor(values.data * shown * 2.0**fine)
    # The places pack well as gaps along the whole matrix.
    rows = np.repeat(np.arange(len(model.words)), np.diff(values.indptr))
    gaps = np.diff(rows * len(model.axes) + values.indices, prepend=0)
    examples = list(_examples(model, np.flatnonzero(held)))
    about = {
        "words": model.words,
        "frequencies": model.frequencies.tolist(),
        "held": held.astype(int).tolist(),
        "spellings": list(_spellings(model)),
        "others": [[form, rest] for form in model.forms if (rest := other_readings(model, form))],
        "outside": [form for form, readings in model.forms.items() if readings == [-1]],
        "axes": [axis.name for axis in model.axes],
        "labels": [axis.label for axis in model.axes],
        "weights": model.weights.tolist(),
        "members": [[model.rows[word] for word in axis.members] for axis in model.axes],
        "memberships": [[_rounded(w) for w in axis.members.values()] for axis in model.axes],
        "hasMembers": model.has_members,
        "examples": examples,
        "step": 1 / (shown * 2.0**fine),
        "decimals": figures.DECIMALS | {"value": figures.USUAL_DECIMALS},
        "classes": CLASSES,
        "optional": OPTIONAL.pattern,
        "old_letters": OLD_LETTERS | PLAIN_MARKS,
        "capitals": {letter: as_in(model.language, letter) for letter in "Iİ"},
        "suggestionsShown": SUGGESTIONS,
    }
    return render(
        "presentation/exports/explorer.html",
        ("presentation/exports/explorer-model.js", "presentation/exports/explorer.js"),
        name=name_of(model),
        about=describe_model(model),
        terms=terms_of(model),
        held=int(held.sum()),
        lacking=int((model.frequencies > 0).sum() - held.sum()),
        is_exact=fine >= EXACT_BITS,
        sentences=len(examples),
        packed={
            "about": _packed(json.dumps(about, ensure_ascii=False, separators=(",", ":")).encode()),
            "gaps": _by_byte(gaps),
            "steps": _by_byte(steps),
            "givers": _by_byte(_givers(model, held)),
        },
    )


def _rounded(weight: float) -> float:
    return round(weight, figures.DECIMALS["weight"])


def _spellings(model: StoredModel) -> Iterator[list[Any]]:
    """The commands' own answer to all that can be typed, but an entry itself: the spelling, its
    row or -1, and the further rows that it has with the letter of their class after it."""
    typed = {*model.forms, *(word[:-2] for word in model.words)}
    typed |= {text.replace(*marks) for text in typed for marks in ("'’", "’'")}
    for spelling in sorted(typed):
        letters = {model.words[row][-1] for row in model.forms.get(spelling, ()) if row >= 0}
        tagged = (f"{spelling}-{letter}" for letter in sorted(letters))
        rows = [known_readings(model, entry)[0] for entry in tagged if entry not in model.rows]
        yield [spelling, next(iter(known_readings(model, spelling)), -1), *rows]


def _givers(model: StoredModel, held: np.ndarray) -> Positions:
    """The place, from 1, of the member that gives most of each value. The weaker values get 0."""
    givers = [np.zeros(0, np.int64)]
    if not model.has_members:
        return givers[0]
    firsts = np.array(model.top_members["places"][:, 0], np.int64)
    for row in np.flatnonzero(held).tolist():
        cells = slice(*model.values.indptr[row : row + 2])
        values, places = model.values.data[cells], firsts[cells] + 1
        places[np.argsort(-values, kind="stable")[MEMBERS_NAMED:]] = 0
        order = np.argsort(model.values.indices[cells])
        givers.append(places[order][values[order] != 0])
    return np.concatenate(givers)


def _examples(model: StoredModel, rows: Positions) -> Iterator[list[Any]]:
    """A row, an axis, a sentence's pieces and its document. Each word's first axis comes first."""
    # The model may have left its corpus.
    with suppress(NotAtHand, Damaged):
        index, counting = find_index(model), model.counting
        if not index.may_be_quoted():
            return
        cells = _cells_to_quote(model, rows)
        selection, size = index.selection(counting.subset), 0
        examples = illustrate(index, cells[:, :2], counting.matrix, counting.reach, selection)
        for place in sorted(examples):
            text, document, _ = examples[place]
            text, document = clipped(text), document_name(document)
            if len(text) + len(document) <= LONGEST_SENTENCE:
                if (size := size + len(text) + len(document)) > MOST_CHARACTERS:
                    return
                yield [int(cells[place, 0]), int(cells[place, 2]), pieces_of(text), document]


def _cells_to_quote(model: StoredModel, rows: Positions) -> Positions:
    """Each has a word's row, that of the other member that gives most, and the axis."""
    members = [[model.rows[word] for word in axis.members] for axis in model.axes]
    tops = np.asarray(model.top_members) if model.has_members else None
    rows, cells = _by_claim(model, rows)[:MOST_SENTENCES], []
    depth = min(-(-MOST_SENTENCES // max(len(rows), 1)), AXES_QUOTED)
    for row in rows.tolist():
        start, stop = model.values.indptr[row : row + 2]
        for rank, cell in enumerate(start + strongest(model.values.data[start:stop], depth)):
            column = model.values.indices[cell]
            places = [0] if tops is None else tops[cell]["places"][tops[cell]["shares"] > 0]
            givers = [members[column][place] for place in places]
            cells.append((rank, row, next((g for g in givers if g != row), row), column))
    cells.sort(key=lambda cell: cell[0])
    return np.array(cells[:MOST_SENTENCES], np.int64).reshape(-1, 4)[:, 1:]


def _by_claim(model: StoredModel, rows: Positions) -> Positions:
    """The words that the user named, and then the commonest."""
    vocabulary = model.provenance["settings"]["vocabulary"]
    named = {split_word(normalise(w))[0] for w in vocabulary["include"] + vocabulary["phrases"]}
    return rows[np.argsort([model.words[row][:-2] not in named for row in rows], kind="stable")]


def _rows_that_fit(model: StoredModel) -> np.ndarray:
    """A flag for each word. A vector is held whole or not at all."""
    order = _by_claim(model, np.flatnonzero(model.frequencies))
    fitting = order[np.diff(model.values.indptr)[order].cumsum() <= MAX_CELLS]
    return np.isin(np.arange(len(model.words)), fitting)


def _by_byte(numbers: np.ndarray) -> str:
    """All of their first bytes, then their second, and so on, which packs best."""
    return _packed(numbers.astype("<i4").view(np.uint8).reshape(-1, 4).T.tobytes())


def _packed(data: bytes) -> str:
    """Base64 also keeps the corpus's words from being read as markup."""
    return base64.b64encode(zlib.compress(data, level=4)).decode()
