"""The dictionaries of simplemma (Barbaresi), which give the lemma of each form that they have."""

from collections.abc import Mapping

_CODES = {"hr": "hbs"}


def dictionary_of(language: str) -> Mapping[str, str]:
    """Give the language's dictionary, which is empty if it has none."""
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    try:
        return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(_CODES.get(language, language))
    except ValueError:
        return {}
