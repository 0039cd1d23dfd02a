"""New texts as the model's words and axes. No parser is needed: a model knows its words' forms."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wordaxes.corpus.text.paragraphs import paragraphs_of
from wordaxes.corpus.vocabulary.spelling import as_in
from wordaxes.corpus.vocabulary.words import Atoms, atoms_of
from wordaxes.errors import InputError
from wordaxes.progress import log
from wordaxes.vectors.models.storage import StoredModel

# English parsers split `don't` within its first atom, which would otherwise be the noun `don`.
_NEGATED = re.compile(r"\b[a-z]{1,6}n['’]t\b", re.IGNORECASE)


class TextReader:
    """Each form is taken as what it most often was in the corpus, the longest form first."""

    def __init__(self, model: StoredModel) -> None:
        self._language = model.language
        self._known: dict[Atoms, int] = {}
        for form, rows in model.forms.items():
            if form.strip("-_") == form:
                self._known.setdefault(atoms_of(form), rows[0])
        self._prefixes = {atoms[: end + 1] for atoms in self._known for end in range(len(atoms))}

    def rows(self, text: str) -> NDArray[np.int64]:
        return np.array(
            [row for row, _ in self._read(text) if row is not None and row >= 0], np.int64
        )

    def unknown(self, text: str) -> Counter[str]:
        """The words that are no form of the model's, nor among the commonest that it leaves out."""
        atoms = (atom for row, atom in self._read(text) if row is None)
        return Counter(atom for atom in atoms if len(atom) > 1 and atom.isalpha())

    def _read(self, text: str) -> Iterator[tuple[int | None, str]]:
        """Each form's row, which is None if it is unknown, and its first atom."""
        for paragraph in paragraphs_of([as_in(self._language, text)], "space"):
            atoms, start = atoms_of(_NEGATED.sub("", paragraph)), 0
            while start < len(atoms):
                row, end, stop = None, start + 1, start + 1
                while stop <= len(atoms) and atoms[start:stop] in self._prefixes:
                    if atoms[start:stop] in self._known:
                        row, end = self._known[atoms[start:stop]], stop
                    stop += 1
                # The `ve` of `we've` is no word of its own.
                if not (
                    start and atoms[start - 1] == "'" and row is None and len(atoms[start]) < 3
                ):
                    yield row, atoms[start]
                start = end


def mean_vector(model: StoredModel, tokens: NDArray[np.int64]) -> NDArray[np.float64]:
    """The mean of the tokens' unit vectors, with each word weighted by 1 + ln(its count)."""
    rows, counts = np.unique(tokens[model.frequencies[tokens] > 0], return_counts=True)
    weights = 1 + np.log(counts)
    return weights / (model.norms[rows] * (weights.sum() or 1)) @ model.values[rows]


def transform(model: StoredModel, texts: str | Iterable[str]) -> pd.DataFrame:
    if getattr(texts, "ndim", 1) != 1:
        raise InputError('The texts are a whole table.\nGive its one column, as frame["text"].')
    reader, vectors, empty = TextReader(model), [], []
    for place, text in enumerate([texts] if isinstance(texts, str) else texts):
        if not isinstance(text, str):
            raise InputError(
                f"Text {place} is of the type {type(text).__name__}.\nGive each as a string, and "
                "drop or fill those that are missing."
            )
        vectors.append(mean_vector(model, tokens := reader.rows(text)))
        if not model.frequencies[tokens].any():
            empty.append(place)
    if empty:
        warning = "%d of %d texts have no word of the model, and get zeros. One is text %d."
        log.warning(warning, len(empty), len(vectors), empty[0])
    index = texts.index if isinstance(texts, pd.Series) else None
    table = np.reshape(vectors, (len(vectors), len(model.axes)))
    return pd.DataFrame(table, index, [axis.label for axis in model.axes])
