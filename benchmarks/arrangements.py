"""Ways to deal a corpus's real text to two parts, so that there is nothing to find."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfTransformer

from wordaxes.analysis.design.fields import control_columns
from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.entries import entries_of
from wordaxes.analysis.reading.tokens import Tokens, counts_by_document, joined, tokens_of

Random = np.random.Generator
SUBJECTS = 8


@dataclass
class Arrangement:
    # Sentences of the corpus, and the new document that each is put in.
    sentences: np.ndarray
    owners: np.ndarray
    # For each new document.
    in_b: np.ndarray
    clusters: np.ndarray | None = None
    control: pd.Series | None = None
    # Whether they are the corpus's own documents, or copies of those, and so have their fields.
    is_of_documents: bool = True

    def design(self, random: Random, periods: int = 2) -> Design:
        """With more periods, A's clusters are dealt to the early ones, and B's to the late."""
        size = len(self.in_b)
        clusters = random.permutation(size)[
            np.arange(size) if self.clusters is None else self.clusters
        ]
        variable = self.in_b * (periods // 2) + random.integers(periods // 2, size=size)[clusters]
        controls = np.ones((size, 1))
        if self.control is not None:
            controls = np.hstack([controls, control_columns(self.control)])
        return Design(
            np.bincount(self.owners, minlength=size) > 0, 1.0 * variable, controls, clusters
        )


class Text:
    """A corpus's sentences, to be arranged."""

    def __init__(self, collection: Collection) -> None:
        self.collection, self.size = collection, len(collection.tokens)
        self.tokens = joined(tokens_of(collection, collection.inside))
        self.owners = self.tokens.documents
        self.sentences = np.arange(len(self.owners))

    def arranged(self, arrangement: Arrangement) -> Tokens:
        order = np.argsort(arrangement.owners, kind="stable")
        sentences = arrangement.sentences[order]
        lengths = np.diff(self.tokens.starts)[sentences]
        starts = np.append(0, lengths.cumsum())
        places = np.arange(starts[-1]) + np.repeat(
            self.tokens.starts[sentences] - starts[:-1], lengths
        )
        return Tokens(self.tokens.ids[places], self.tokens.steps, starts, arrangement.owners[order])

    @cached_property
    def subjects(self) -> np.ndarray:
        """Groups of documents with like words."""
        counts = counts_by_document(
            self.collection, self.collection.inside, entries_of(self.collection)
        )
        weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:2000].T).toarray()
        return KMeans(SUBJECTS, random_state=1).fit_predict(weighted)


def split(text: Text, random: Random, share: float) -> Arrangement:
    return Arrangement(
        text.sentences, text.owners, random.permutation(text.size) >= share * text.size
    )


def five_against_many(text: Text, random: Random) -> Arrangement:
    """Against 1,000, or all the others where there are fewer."""
    places = random.permutation(text.size)
    kept = places[text.owners] < 1_005
    return Arrangement(text.sentences[kept], text.owners[kept], places >= 5)


def five_long_against_many(text: Text, random: Random) -> Arrangement:
    """Half of the sentences are dealt to 5 documents, and half to 1,000."""
    size = len(text.sentences)
    owners = np.where(
        random.random(size) < 0.5, random.integers(5, size=size), random.integers(5, 1_005, size)
    )
    return Arrangement(text.sentences, owners, np.arange(1_005) >= 5, is_of_documents=False)


def dealt(text: Text, random: Random, times: int) -> Arrangement:
    """Sentences are dealt at random, half to each part. B's documents have the usual length."""
    size, in_a = len(text.sentences), max(text.size // 2 // times, 5)
    is_of_a = random.random(size) < 0.5
    owners = np.where(
        is_of_a, random.integers(in_a, size=size), in_a + random.integers(in_a * times, size=size)
    )
    in_b = np.arange(in_a * (times + 1)) >= in_a
    return Arrangement(text.sentences, owners, in_b, is_of_documents=False)


def bound(text: Text, random: Random, times: int) -> Arrangement | None:
    """Half of the documents are bound in volumes of so many, as a newspaper's articles may be."""
    volumes = text.size // 2 // times
    if volumes < 5:
        return None
    places = random.permutation(text.size)
    numbers = np.where(places < volumes * times, places // times, places - volumes * (times - 1))
    in_b = np.arange(numbers.max() + 1) >= volumes
    return Arrangement(text.sentences, numbers[text.owners], in_b, is_of_documents=False)


def excerpted(text: Text, random: Random, times: int) -> Arrangement:
    """Half of the documents keep only one in so many of their sentences."""
    in_b = random.permutation(text.size) < text.size / 2
    kept = ~in_b[text.owners] | (random.random(len(text.owners)) < 1 / times)
    return Arrangement(text.sentences[kept], text.owners[kept], in_b)


def copied(text: Text, random: Random, share: float) -> Arrangement:
    """Each document has a copy with that share of its sentences. The two are one cluster."""
    halves, again = split(text, random, 0.5), random.random(len(text.owners)) < share
    sentences = np.append(text.sentences, text.sentences[again])
    owners = np.append(text.owners, text.size + text.owners[again])
    return Arrangement(sentences, owners, np.tile(halves.in_b, 2), np.tile(np.arange(text.size), 2))


def by_speaker(text: Text, random: Random) -> Arrangement | None:
    if "speaker" not in text.collection.fields:
        return None
    speakers, names = pd.factorize(pd.Series(text.collection.column("speaker")))
    in_b = (random.permutation(len(names)) < len(names) / 2)[speakers]
    years = pd.Series(text.collection.column("year"))
    return Arrangement(text.sentences, text.owners, in_b, speakers, years)


def by_year(text: Text, random: Random) -> Arrangement | None:
    """The chance of being in B rises from 15% in the first year to 85% in the last."""
    if "year" not in text.collection.fields:
        return None
    years = pd.Series(text.collection.column("year"))
    numbers = years.astype(float).to_numpy()
    in_b = random.random(text.size) < expit((numbers - numbers.mean()) / numbers.std())
    return Arrangement(text.sentences, text.owners, in_b, control=years)


def by_subject(text: Text, random: Random) -> Arrangement:
    """The chance of being in B is 20% for half of the subjects, and 80% for the others."""
    chances = np.where(random.permutation(SUBJECTS) % 2, 0.2, 0.8)
    in_b = random.random(text.size) < chances[text.subjects]
    subjects = pd.Series([f"subject {number}" for number in text.subjects])
    return Arrangement(text.sentences, text.owners, in_b, control=subjects)


# A way gives None where the corpus lacks what it needs.
CASES: dict[str, Callable[[Text, Random], Arrangement | None]] = {
    "halves": partial(split, share=0.5),
    "1:19": partial(split, share=0.05),
    "5:1000": five_against_many,
    "5-long:1000": five_long_against_many,
    **{
        f"{way.__name__}-{times}": partial(way, times=times)
        for way in (dealt, bound, excerpted)
        for times in (4, 16, 80)
    },
    "twice": partial(copied, share=1.0),
    "80%-copies": partial(copied, share=0.8),
    "speakers": by_speaker,
    "year": by_year,
    "subject": by_subject,
}
