"""A text's keywords and topic axes. It needs no parser: the model knows its words' forms."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import xlogy

from wordaxes.errors import InputError
from wordaxes.models.storage import StoredModel
from wordaxes.queries.answers import Keywords
from wordaxes.queries.lookup import strongest
from wordaxes.queries.vectors import axis_names
from wordaxes.text.paragraphs import paragraphs_of
from wordaxes.vocabulary.words import Atoms, atoms_of

MAX_CHARACTERS = 20_000_000
WORDS_PER_AXIS = 3
# English parsers split `don't` within its first atom, which would otherwise be the noun `don`.
_NEGATED = re.compile(r"\b[a-z]{1,6}n['’]t\b", re.IGNORECASE)


def find_keywords(model: StoredModel, text: str, top: int | None) -> Keywords:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text is past the limit of {MAX_CHARACTERS:,} characters.\n"
            "Give a part of it, or make it a subset of the corpus and use compare."
        )
    counts = np.bincount(np.fromiter(_rows(model, text), np.int64), minlength=len(model.words))
    if not counts.any():
        raise InputError(
            "The model knows no word of the text.\nGive plain text in the corpus's language."
        )
    keyness = log_likelihood(counts, model.frequencies)
    rows = strongest(keyness, top)
    names = {next(iter(axis.members)) for axis in model.axes}
    words = {
        "word": [model.words[row] for row in rows],
        "count": counts[rows],
        "keyness": keyness[rows],
        "is_axis": [model.words[row] in names for row in rows],
    }

    # The mean of the keywords' unit vectors, weighted by keyness.
    shares = keyness / model.norms / (keyness.sum() or 1)
    topic = shares @ model.values
    columns = strongest(topic, top)
    used = np.flatnonzero(shares)
    parts = model.values[used][:, columns].toarray().T * shares[used]
    axes = {
        "axis": axis_names(model, columns),
        "weight": topic[columns],
        "words": [[model.words[r] for r in used[strongest(p, WORDS_PER_AXIS)]] for p in parts],
    }
    return Keywords(pd.DataFrame(words), pd.DataFrame(axes))


def log_likelihood(text: np.ndarray, corpus: np.ndarray) -> np.ndarray:
    """G² of each word's counts in the two, or 0 if the text has no more than its share."""
    expected = (text + corpus) * text.sum() / (text.sum() + corpus.sum())
    over = text > expected
    ours, theirs, expected = text[over], corpus[over], expected[over]
    found = np.zeros(len(text))
    found[over] = xlogy(ours, ours / expected) + xlogy(theirs, theirs / (ours + theirs - expected))
    return 2 * found


def _rows(model: StoredModel, text: str) -> Iterator[int]:
    """Each form is taken as what it most often was in the corpus, the longest form first."""
    known: dict[Atoms, int] = {}
    for form, rows in model.forms.items():
        if form.strip("-_") == form:
            known.setdefault(atoms_of(form), rows[0])
    prefixes = {atoms[:length] for atoms in known for length in range(1, len(atoms) + 1)}
    for paragraph in paragraphs_of([text], "space"):
        atoms, start = atoms_of(_NEGATED.sub("", paragraph)), 0
        while start < len(atoms):
            row, end, stop = -1, start + 1, start + 1
            while stop <= len(atoms) and atoms[start:stop] in prefixes:
                if atoms[start:stop] in known:
                    row, end = known[atoms[start:stop]], stop
                stop += 1
            if row >= 0:
                yield row
            start = end
