"""The vectors of uses as an encoder reads them. Each is kept in the project once it is made."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from wordaxes.analysis.queries.matches import Matches
from wordaxes.analysis.queries.shards import CorpusTokens
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.senses.groups import SenseRule
from wordaxes.arrays import Singles
from wordaxes.vectors.encoders import encoder
from wordaxes.vectors.encoders.encoder import UseInText
from wordaxes.vectors.encoders.fetch import converted_folder
from wordaxes.vectors.encoders.names import LICENCE
from wordaxes.vectors.encoders.sense_map import SenseMap

KEPT = "work/encoded-uses.sqlite"
# So many tokens show how the dimensions of an encoder vary, if it has no map of its own.
STANDARD_TOKENS = 300
_SAVED_TOGETHER = 200
# They are a tenth or more of any English text, and next to nothing of any other.
_COMMONEST_IN_ENGLISH, _LEAST_SHARE = ["the", "and", "of", "to", "you", "that", "it"], 0.06


class EncodedUses:
    rule = SenseRule(one_sense_from=0.72, least_together=0.09, least_share=0.02)

    def __init__(self, collection: Collection, name: str) -> None:
        """Fetch the encoder of this name if need be, which may raise `Unreachable`."""
        self._collection, self.name, self._folder = collection, name, converted_folder(name)

    @property
    def method(self) -> str:
        licence = (self._folder / LICENCE).read_text(encoding="utf-8")
        name = Path(self.name).name if Path(self.name).is_absolute() else self.name
        text = f"The encoder {name} (licence: {licence}) reads each use in its sentence."
        if SenseMap.learned_for(self.name) is None:
            return text
        return f"{text} Its vector is then mapped as SemCor's senses taught (Miller et al., 1993)."

    def vectors(self, matches: Matches) -> Singles:
        sense_map = SenseMap.learned_for(self.name) or self._standardising()
        return sense_map.apply(self._encoded(matches))

    def _standardising(self) -> SenseMap:
        ends = self._collection.tokens.cumsum()
        starts = np.unique(np.random.default_rng(0).integers(ends[-1], size=STANDARD_TOKENS))
        tokens = Matches(self._collection, starts, starts + 1, ends.searchsorted(starts, "right"))
        return SenseMap.standardising(self._encoded(tokens))

    def _encoded(self, matches: Matches) -> Singles:
        passages = [
            UseInText(line["left"], line["node"], line["right"]) for line in matches.lines()
        ]
        keys = [_key_of(self._folder.name, passage) for passage in passages]
        file = self._collection.index.folder / KEPT
        known = _read(file, keys)
        if new := {key: text for key, text in zip(keys, passages, strict=True) if key not in known}:
            new_keys, unsaved = list(new), {}
            for at, vector in encoder.opened(self._folder).encode(list(new.values())):
                known[new_keys[at]] = unsaved[new_keys[at]] = vector.astype("<f2").tobytes()
                if len(unsaved) == _SAVED_TOGETHER:
                    _save(file, unsaved)
                    unsaved = {}
            _save(file, unsaved)
        cells = np.frombuffer(b"".join(known[key] for key in keys), "<f2")
        return cells.reshape(len(keys), -1).astype(np.float32)


def is_english(collection: Collection) -> bool:
    """Tell by the corpus's own words, since parsed files need no setting of their language."""
    ((shard, _),) = CorpusTokens(collection).by_shard(np.zeros(1, np.int64))
    forms = shard.columns.column("form")
    is_telling = np.isin(shard.columns.folded("form").to_numpy(False), _COMMONEST_IN_ENGLISH)
    return bool(is_telling[forms.ids].mean() >= _LEAST_SHARE)


def _key_of(model: str, passage: UseInText) -> bytes:
    reading = model, str([encoder.BEFORE, encoder.WITHIN, encoder.AFTER]), *passage
    return hashlib.blake2b("\n".join(reading).encode(), digest_size=16).digest()


def _read(file: Path, keys: Sequence[bytes]) -> dict[bytes, bytes]:
    if not file.exists():
        return {}
    with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as kept:
        asked = "SELECT key, vector FROM uses WHERE key = ?"
        return dict(row for key in keys for row in kept.execute(asked, [key]))
    return {}


def _save(file: Path, vectors: dict[bytes, bytes]) -> None:
    """Keep vectors if the project can be written to. If not, they are made again next time."""
    with suppress(sqlite3.Error, OSError):
        file.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(file)) as kept, kept:
            kept.execute("CREATE TABLE IF NOT EXISTS uses (key BLOB PRIMARY KEY, vector BLOB)")
            kept.executemany("INSERT OR IGNORE INTO uses VALUES (?, ?)", vectors.items())
