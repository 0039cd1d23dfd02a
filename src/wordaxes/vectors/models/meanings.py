"""The vectors by which a word's neighbours say what it means in a sentence."""

from weakref import WeakKeyDictionary

from threadpoolctl import threadpool_limits

from wordaxes.arrays import Singles
from wordaxes.vectors.backgrounds.join import MEANING_DIMENSIONS, WHITENING
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.principal import on_components

_MEANINGS: WeakKeyDictionary[StoredModel, Singles] = WeakKeyDictionary()


def meanings_of(model: StoredModel) -> Singles:
    """A unit vector for each word: what its background taught, or with none, its own values."""
    if model not in _MEANINGS:
        if model.has_background:
            _MEANINGS[model] = model.meanings
        else:
            with threadpool_limits(1):
                _MEANINGS[model] = on_components(model.values, MEANING_DIMENSIONS, WHITENING)
    return _MEANINGS[model]
