"""Choose what gives a corpus's uses their vectors: an encoder, or else their neighbours."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.queries.matches import Matches
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.senses.encoded import EncodedUses, is_english
from wordaxes.analysis.senses.groups import SenseRule
from wordaxes.arrays import Singles
from wordaxes.errors import InputError
from wordaxes.vectors.encoders.fetch import Unreachable
from wordaxes.vectors.encoders.names import ENGLISH, MULTILINGUAL
from wordaxes.vectors.models.storage import StoredModel

# A machine that is offline should not wait for the network with each question.
SECONDS_TO_NEXT_TRY = 60
_NEXT_TRY: dict[str, float] = {}


class UseReader(Protocol):
    # The encoder's, or "" if there is none.
    name: str
    rule: SenseRule

    @property
    def method(self) -> str: ...

    def vectors(self, matches: Matches) -> Singles:
        """Give each use a vector, of unit length unless nothing is known of it."""


def reader_for(collection: Collection) -> UseReader:
    """Give the project's encoder. If that can't be fetched, say so, and do without."""
    if name := collection.index.encoder():
        if name == "auto":
            name = ENGLISH if is_english(collection) else MULTILINGUAL
        elif (folder := collection.index.project / Path(name).expanduser()).is_dir():
            name = str(folder)
        if time.monotonic() >= _NEXT_TRY.get(name, 0):
            with suppress(Unreachable):
                return EncodedUses(collection, name)
            _NEXT_TRY[name] = time.monotonic() + SECONDS_TO_NEXT_TRY
        text = (
            f"The encoder {name} could not be fetched, so the uses are judged by their neighbours' "
            "vectors, which tell senses apart far less well."
        )
        Caution("offline", text, Remedy("Connect to the internet, and ask again")).warn()
    # Only this should wait for the compiler to load.
    from wordaxes.analysis.senses.by_neighbours import UsesByNeighbours

    lexicon = collection.lexicon
    if (model := lexicon if isinstance(lexicon, StoredModel) else collection.index.model()) is None:
        raise InputError("With no encoder, this needs a model.\nName one in the config's models.")
    return UsesByNeighbours(model)
