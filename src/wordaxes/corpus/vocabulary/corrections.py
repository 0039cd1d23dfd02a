"""Changes to the tokens' lemmas. They are made as a shard is read, so no text is parsed again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Flags, Ids
from wordaxes.corpus.vocabulary.columns import Column, normalised
from wordaxes.corpus.vocabulary.words import LETTERS, NO_LEMMA, OTHER, normalise, split_word


class Corrections(NamedTuple):
    # What the run mended: by a form as it is written, each wrong entry with the right one.
    mended: Mapping[str, Mapping[str, str]] = {}
    # The batches of shards that keep the lemmas that their files gave.
    unmended: Sequence[str] = ()
    # The user's own, as `vocabulary.lemmas` has them.
    lemmas: Mapping[str, str] = {}
    # The phrases that the run found.
    terms: Sequence[str] = ()
    # The version of the rules by which it mended.
    rules: int = 0

    def of_shard(self, shard: Path) -> "Corrections":
        return self if is_mended(shard, self.unmended) else self._replace(mended={})

    def entry_of(self, form: str, entry: str) -> str:
        """The entry for a token that has this form, and was given that entry."""
        mended = self.mended.get(form, {}).get(entry, entry)
        for key in keys_of(form, entry) + keys_of(form, mended):
            if key in self.lemmas:
                lemma, letter = split_word(self.lemmas[key])
                return f"{lemma}-{letter or entry[-1]}"
        return mended


UNCORRECTED = Corrections()


@dataclass(frozen=True)
class EarlierWords:
    """What an earlier model took for words, so that a text can be counted as it was there."""

    words: Sequence[str]
    forms: Sequence[str]
    # As in `Corrections`, or None if it had none.
    mended: Mapping[str, Mapping[str, str]] | None
    terms: Sequence[str] | None
    rules: int = 0
    in_labels: Sequence[str] = ()


def is_mended(shard: Path, unmended: Sequence[str]) -> bool:
    return shard.parent.name.partition(".")[0] not in unmended


def keys_of(form: str, entry: str) -> list[str]:
    """How a user may name such a token. A form needs its class, as `leaves` may be a verb."""
    keys = [f"{normalise(form)}-{entry[-1]}", entry]
    return keys if entry[-1] == OTHER else [*keys, entry[:-2]]


def correct_lemmas(
    lemmas: Column, forms: Callable[[], Column], classes: Ids, corrections: Corrections
) -> tuple[Column, Ids]:
    """The tokens' lemmas and classes. A token that has no lemma takes its form for one."""
    texts, ids = lemmas
    is_missing = pc.is_in(pc.ascii_lower(pc.utf8_trim_whitespace(texts)), pa.array(NO_LEMMA))
    if is_missing.true_count:
        lacks = is_missing.to_numpy(zero_copy_only=False).take(ids)
        ids = np.where(lacks, forms()[1] + len(texts), ids)
        texts = pa.concat_arrays([texts, forms()[0]])
    if not corrections.mended and not corrections.lemmas:
        return (texts, ids), classes

    spellings, form_ids = forms()
    is_named = _among(spellings, list(corrections.mended))[form_ids]
    if named := [split_word(key)[0] for key in corrections.lemmas]:
        is_named |= _among(normalised(spellings), named)[form_ids]
        is_named |= _among(normalised(texts), named)[ids]
    rows = np.flatnonzero(is_named)
    sizes = len(spellings), len(texts), len(LETTERS)
    readings = np.ravel_multi_index((form_ids[rows], ids[rows], classes[rows]), sizes)
    readings, places = np.unique(readings, return_inverse=True)
    new_lemmas, new_classes = [], []
    for form, lemma, kind in zip(*np.unravel_index(readings, sizes), strict=True):
        before = f"{normalise(text := texts[lemma].as_py())}-{LETTERS[kind]}"
        after = corrections.entry_of(spellings[form].as_py(), before)
        new_lemmas.append(text if after[:-2] == before[:-2] else after[:-2])
        new_classes.append(LETTERS.index(after[-1]))
    ids, classes = ids.copy(), classes.copy()
    ids[rows], classes[rows] = len(texts) + places, np.array(new_classes, int)[places]
    return (pa.concat_arrays([texts, pa.array(new_lemmas, pa.string())]), ids), classes


def _among(texts: pa.Array, wanted: list[str]) -> Flags:
    return pc.is_in(texts, pa.array(wanted, pa.string())).to_numpy(zero_copy_only=False)
