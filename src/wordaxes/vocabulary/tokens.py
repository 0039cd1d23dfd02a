"""A shard's tokens as numbers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordaxes.corpus.shards import read_columns, shard_name
from wordaxes.corpus.subsets import Selection
from wordaxes.vocabulary.phrases import Column, Ids, Match, find_phrases, join_trees, word_of
from wordaxes.vocabulary.spelling import as_in
from wordaxes.vocabulary.words import CLASSES, NO_LEMMA, OTHER, class_of, lemma_of


class ShardTokens:
    """Each of `phrases` is one token here, wherever the shard has it."""

    def __init__(
        self, shard: Path, tags: Mapping[str, str], phrases: Sequence[str], language: str = ""
    ) -> None:
        self._shard, self._language = shard, language
        self._matches: list[Match] = []
        lemmas = self._read("lemma")
        # The same word may stand twice, since `Insulin` and `insulin` are different lemmas in a
        # shard. `ids` has for each token its place in `words`, or -1 if it is no word.
        self.words, self.ids = self._words(lemmas, tags)
        # Which of the shard's rows are tokens here: all but a phrase's further words.
        self.kept = np.ones(len(self.ids), bool)
        if phrases:
            forms, sentences = self._read("form"), self._stored_sentences()
            self._matches = list(find_phrases(phrases, forms, lemmas, sentences))
            for match in self._matches:
                self.ids[match.start] = len(self.words) + match.phrase
                self.kept[match.start + 1 : match.stop] = False
            self.words += map(word_of, phrases)
            self.ids = self.ids[self.kept]

    def as_targets(self, targets: Mapping[str, int], within: Selection | None = None) -> Ids:
        """For each token its row among the targets, or -1, as all have that are not `within`."""
        has_others = any(word[-1] == OTHER for word in targets)
        words, ids = self.with_others() if has_others else (self.words, self.ids)
        ids = np.where(self.rows_in(within)[self.kept], ids, -1) if within else ids
        return np.array([*(targets.get(word, -1) for word in words), -1], np.int32).take(ids)

    def with_others(self) -> Column:
        """`words` and `ids`, with each token that is outside the four classes as its form."""
        forms, form_ids = self._read("form")
        form_ids, outside = form_ids[self.kept], self.ids < 0
        used = np.flatnonzero(np.bincount(form_ids[outside])).tolist()
        spelled = {at: lemma for at in used if (lemma := lemma_of(forms[at]))}
        places = np.full(len(forms), -1, np.int32)
        places[list(spelled)] = len(self.words) + np.arange(len(spelled))
        words = self.words + [f"{lemma}-{OTHER}" for lemma in spelled.values()]
        return words, np.where(outside, places[form_ids], self.ids)

    def rows_in(self, selection: Selection) -> NDArray[np.bool_]:
        return selection.holds(shard_name(self._shard), np.arange(len(self.kept)))

    def forms(self) -> Column:
        spellings, stored = self._read("form")
        ids = stored.copy()
        for match in self._matches:
            ids[match.start] = len(spellings)
            spellings.append(" ".join(spellings[at] for at in stored[match.start : match.stop]))
        return spellings, ids[self.kept]

    def sentences(self) -> Ids:
        """For each token the number of its sentence, from 0."""
        sentences = self._stored_sentences()
        return sentences[self.kept] if self._matches else sentences

    def parents(self) -> Ids:
        """For each token the row of its head, or -1 for a root and where there is no parse."""
        heads = read_columns(self._shard, ["head"])["head"].fill_null(0).to_numpy()
        sentences = self._stored_sentences()
        starts = np.flatnonzero(np.diff(sentences, prepend=-1))
        parents = np.where(heads > 0, starts[sentences] + heads - 1, -1).astype(np.int32)
        return join_trees(parents, self._matches, self.kept) if self._matches else parents

    def _words(self, column: Column, tags: Mapping[str, str]) -> Column:
        lemmas, lemma_ids = column
        tag_names, tag_ids = self._read("tag")
        letters: list[str | None] = [*CLASSES.values(), None]
        classes = [letters.index(CLASSES.get(class_of(tag, tags) or "")) for tag in tag_names]
        # A key is a lemma in a class.
        keys = lemma_ids * np.int64(len(letters))
        keys += np.array(classes, np.int8)[tag_ids]
        missing = [at for at, lemma in enumerate(lemmas) if lemma.strip().lower() in NO_LEMMA]
        if missing and len(rows := np.flatnonzero(np.isin(lemma_ids, missing))):
            forms, form_ids = self._read("form")
            used, places = np.unique(form_ids[rows], return_inverse=True)
            keys[rows] = (len(lemmas) + places) * len(letters) + keys[rows] % len(letters)
            lemmas = lemmas + [forms[at] for at in used.tolist()]

        id_of_key = np.full((len(lemmas), len(letters)), -1, np.int32)
        seen = np.zeros(id_of_key.shape, bool)
        seen.ravel()[keys] = True
        words: list[str] = []
        for kind, letter in enumerate(CLASSES.values()):
            spelled = {
                at: lemma_of(lemmas[at], letter) for at in np.flatnonzero(seen[:, kind]).tolist()
            }
            sound = [at for at, lemma in spelled.items() if lemma]
            id_of_key[sound, kind] = np.arange(len(words), len(words) + len(sound))
            words += [f"{lemma}-{letter}" for lemma in spelled.values() if lemma]
        return words, id_of_key.take(keys)

    def _stored_sentences(self) -> Ids:
        numbers = read_columns(self._shard, ["sentence"])["sentence"].to_numpy()
        return (numbers - numbers[0]).astype(np.int32)

    def _read(self, name: str) -> Column:
        array: pa.DictionaryArray = read_columns(self._shard, [name])[name].chunk(0)
        texts = array.dictionary.to_pylist()
        if self._language and name != "tag":
            texts = [as_in(self._language, text) for text in texts]
        return texts, array.indices.to_numpy()
