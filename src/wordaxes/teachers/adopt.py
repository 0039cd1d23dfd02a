"""Find our words in someone else's vector file, and make a teacher of it."""

from collections.abc import Mapping, Sequence

import numpy as np

from wordaxes.errors import InputError
from wordaxes.progress import NOTICE, log
from wordaxes.teachers.centre import Teacher, centred
from wordaxes.teachers.vectors import Vector, read_vectors
from wordaxes.vocabulary.lists import WordCounts
from wordaxes.vocabulary.words import LETTERS, WordIndex, normalise, respelled, split_word


def vectors_for(
    file: str, words: Sequence[str], spellings: Mapping[str, str] | None = None
) -> dict[str, Vector]:
    """`insulin-n` takes the file's `insulin-n`, or else `insulin`, or else the first `Insulin`.

    An untagged word that the file lacks takes the first tagged one with its lemma. Another of the
    `spellings` comes before another letter case, since `Grey` is a name and `gray` is not.
    """
    keys = {key for word in words for key in (word, split_word(word)[0])}
    bare = [word for word in words if not split_word(word)[1]]
    keys |= {f"{word}-{letter}" for word in bare for letter in LETTERS}
    others = {key: respelled(key, spellings or {}) for key in sorted(keys)}
    keys |= set(others.values())
    found: dict[str, Vector] = {}
    exact = set()
    for word, vector in read_vectors(file, lambda word: normalise(word) in keys):
        key = normalise(word)
        if key == word:
            exact.add(key)
        if key == word or key not in found:
            found[key] = vector
    found |= {key: found[new] for key, new in others.items() if key not in exact and new in found}
    index, vectors = WordIndex(found), list(found.values())
    covered = {}
    for word in words:
        if (row := index.find(word)) is not None:
            covered[word] = vectors[row]
        elif (lemma := split_word(word)[0]) in found:
            covered[word] = found[lemma]
    return covered


def adopt_vectors(file: str, targets: WordCounts) -> Teacher:
    words = list(targets)
    covered = vectors_for(file, words)
    if not covered:
        raise InputError(
            f"{file} has none of the corpus's words, such as {split_word(words[0])[0]}.\n"
            "Give vectors in the corpus's language, whose keys are words or lemma-pos."
        )
    log.log(NOTICE, "%s covers %s of %s targets.", file, f"{len(covered):,}", f"{len(words):,}")
    return Teacher(covered, centred(list(covered), np.array(list(covered.values()))))
