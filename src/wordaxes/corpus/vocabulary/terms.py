"""Find the terms and names of several words that a corpus has, such as `interest rate`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordaxes.arrays import Array
from wordaxes.corpus.vocabulary.readings import TokenSample
from wordaxes.corpus.vocabulary.words import normalise

# A term has so many tokens and documents, and in a large sample one token in so many.
FEWEST_TOKENS, FEWEST_DOCUMENTS, RAREST = 10, 3, 300_000
# The least normalised PMI (Bouma, 2009) of two nouns or two words with capitals, and of any other
# noun and adjective, since most such pairs are no terms.
LEAST_OF_NOUNS, LEAST_OF_OTHERS = 0.4, 0.62
# A pair gives way to a term of three words that has this share of its tokens.
MOSTLY = 0.8
MOST_TERMS = 2_000


class Term(NamedTuple):
    term: str
    # In the sample.
    count: int  # type: ignore[assignment]
    documents: int
    association: float


def find_terms(sample: TokenSample, entries: Sequence[str]) -> list[Term]:
    """Runs of two or three nouns and adjectives, the most frequent first.

    `entries` are the readings' own, once corrected. A term's last word goes by its lemma.
    """
    is_word = np.array([form[:1].isalpha() and len(form) > 1 for form in sample.forms], bool)
    letters = np.array([entry[-1:] for entry in entries], "U1")
    is_noun = (is_word & (letters == "n"))[sample.readings]
    may_be = is_noun | (is_word & (letters == "j"))[sample.readings]
    has_capital = np.array([form[:1].isupper() for form in sample.forms], bool)[sample.readings]
    texts = [*map(normalise, sample.forms), *(entry[:-2] for entry in entries)]
    spellings = pa.array(texts, pa.string()).dictionary_encode()
    forms, lemmas = (own[sample.readings] for own in np.split(spellings.indices.to_numpy(), 2))
    size, words = len(spellings.dictionary), spellings.dictionary.to_pylist()
    least = max(FEWEST_TOKENS, len(forms) / RAREST)

    is_pair = may_be[:-1] & may_be[1:] & (is_noun[:-1] | is_noun[1:]) & ~sample.ends_sentence[:-1]
    rows = np.flatnonzero(is_pair)
    keys = forms[rows] * np.int64(size) + lemmas[rows + 1]
    keys, of_rows, counts, documents = _tally(keys, sample.documents[rows])
    first, last = np.divmod(keys, size)
    alone = np.bincount(forms, minlength=size)[first] * np.bincount(lemmas, minlength=size)[last]
    association = np.log(counts * len(forms) / alone) / -np.log(counts / max(len(forms), 1))
    is_nominal = (is_noun[rows] & is_noun[rows + 1]) | (has_capital[rows] & has_capital[rows + 1])
    needed = np.where(
        2 * np.bincount(of_rows, is_nominal, len(keys)) > counts, LEAST_OF_NOUNS, LEAST_OF_OTHERS
    )
    is_term = (counts >= least) & (documents >= FEWEST_DOCUMENTS) & (association >= needed)

    terms, within = [], np.zeros(len(keys))
    joins = np.flatnonzero((np.diff(rows) == 1) & is_term[of_rows[:-1]] & is_term[of_rows[1:]])
    triples = of_rows[joins] * len(keys) + of_rows[joins + 1]
    triples, _, times, having = _tally(triples, sample.documents[rows[joins]])
    for triple, count, its_documents in zip(
        triples.tolist(), times.tolist(), having.tolist(), strict=True
    ):
        pairs = list(divmod(triple, len(keys)))
        if count >= max(least, counts[pairs].min() / 2) and its_documents >= FEWEST_DOCUMENTS:
            text = " ".join(words[word] for word in (*first[pairs], last[pairs[1]]))
            terms.append(Term(text, count, its_documents, round(association[pairs].min(), 2)))
            within[pairs] += count
    for pair in np.flatnonzero(is_term & (within < MOSTLY * counts)):
        figures = int(counts[pair]), int(documents[pair]), round(association[pair], 2)
        terms.append(Term(f"{words[first[pair]]} {words[last[pair]]}", *figures))
    return sorted(terms, key=lambda term: (-term.count, term.term))[:MOST_TERMS]


def _tally(keys: Array, documents: Array) -> tuple[Array, Array, Array, Array]:
    """The distinct keys, each one's place among them, and their counts of tokens and documents."""
    distinct, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    pairs = np.unique(documents * np.int64(len(distinct)) + places)
    return distinct, places, counts, np.bincount(pairs % max(len(distinct), 1), None, len(distinct))
