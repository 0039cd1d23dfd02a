"""Make a teacher of the user's own vector file."""

from wordaxes.errors import InputError
from wordaxes.progress import NOTICE, log
from wordaxes.teachers.vectors import Vector, read_vectors, write_vectors
from wordaxes.vocabulary.lists import read_word_counts
from wordaxes.vocabulary.words import normalise, split_word


def adopt_vectors(file: str, targets: str, vectors: str) -> None:
    """`insulin-n` takes the file's `insulin-n`, or else `insulin`, or else the first `Insulin`."""
    words = list(read_word_counts(targets))
    keys = {key for word in words for key in (word, split_word(word)[0])}
    found: dict[str, Vector] = {}
    for word, vector in read_vectors(file, lambda word: normalise(word) in keys):
        key = normalise(word)
        if key == word or key not in found:
            found[key] = vector
    covered = {
        word: found[key]
        for word in words
        if (key := word if word in found else split_word(word)[0]) in found
    }
    if not covered:
        raise InputError(
            f"{file} has none of the corpus's words, such as {split_word(words[0])[0]}.\n"
            "Give vectors in the corpus's language, whose keys are words or lemma-pos."
        )
    log.log(NOTICE, "%s covers %s of %s targets.", file, f"{len(covered):,}", f"{len(words):,}")
    write_vectors(vectors, covered)
