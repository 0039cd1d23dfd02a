"""A run's index of its corpus, and the vocabulary that goes with it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import pyarrow as pa
import pyarrow.parquet as pq

from wordaxes.corpus.indexing.arrays import SUFFIXES, Damaged
from wordaxes.corpus.indexing.listed import IndexedShard
from wordaxes.corpus.indexing.postings import MANIFEST
from wordaxes.corpus.metadata.describe import describe
from wordaxes.corpus.metadata.documents import list_documents, shards_mark, sharing
from wordaxes.corpus.metadata.subsets import Selection, select
from wordaxes.corpus.repeats.copies import are_of, find_copies
from wordaxes.corpus.settings import Conditions
from wordaxes.corpus.vocabulary.lexicon import Lexicon, Vocabulary
from wordaxes.corpus.vocabulary.lists import read_counts
from wordaxes.errors import InputError
from wordaxes.progress import bar
from wordaxes.textfiles import file_digest, read_json
from wordaxes.vectors.models.storage import StoredModel

DOCUMENTS, SHARING = "corpus/documents.parquet", "corpus/sharing.json"
DUPLICATES, ENCODER = "corpus/duplicates.parquet", "corpus/encoder.json"
TARGETS, FORMS = "vocabulary/targets.tsv", "index/forms.json"


class NotAtHand(Exception):
    """The message says why the corpus can't be found."""


@dataclass(frozen=True)
class Index:
    """The index in a run's `results/` folder. Its stamp says which corpus and vocabulary it has."""

    folder: Path
    shards: list[IndexedShard]
    stamp: str
    # The digest of the list of targets, and the language. An earlier release stored neither.
    vocabulary: tuple[str, str] | None
    # The settings by which tokens became words, which it didn't store either.
    wording: dict[str, Any] | None

    def documents(self) -> pa.Table:
        """Results that have no table of these shards get one made for the occasion."""
        table, mark = self._stored(DOCUMENTS), shards_mark(shard.digest for shard in self.shards)
        if table and (table.schema.metadata or {}).get(b"wordaxes.shards") == mark.encode():
            return table
        folders = dict.fromkeys(str(shard.checked().parent) for shard in self.shards)
        return describe(list_documents(list(folders)))

    def duplicates(self, documents: pa.Table) -> pa.Table:
        """Which `documents` are copies. If no run has stored that, they are compared now."""
        table = self._stored(DUPLICATES)
        if table and are_of(table, documents):
            return table
        # Only such results should wait for numba to load.
        from wordaxes.corpus.repeats.sketches import sketch_documents

        shards = bar(
            self.shards, "Looking for copies, which a new run would store", len(self.shards)
        )
        sketches = pa.concat_tables(sketch_documents([shard.checked()]) for shard in shards)
        return find_copies(sketches, documents)

    def lexicon(self) -> Lexicon:
        """The words that are indexed. Those of an earlier release's index come from a model."""
        if self.vocabulary:
            return _read_vocabulary(self.folder, self.stamp, *self.vocabulary)
        if model := self.model():
            return model
        raise NotAtHand(f"an earlier release made the index in {self.folder}, and no model of it")

    def model(self) -> StoredModel | None:
        """Open any model of this corpus."""
        models = (
            StoredModel(str(f.parent)) for f in sorted(self.folder.glob("models/*/model.json"))
        )
        return next((model for model in models if model.counting.stamp == self.stamp), None)

    @property
    def project(self) -> Path:
        """The folder that has the user's own files."""
        return Path(os.path.abspath(self.folder)).parent

    def encoder(self) -> str | None:
        """Give the setting of that name. A run of an earlier release has not stored it."""
        with suppress(OSError, ValueError):
            return read_json(self.folder / ENCODER)
        return "auto"

    def may_be_quoted(self) -> bool:
        """Whether the run has allowed sentences in a page that is made to be passed on."""
        try:
            return read_json(self.folder / SHARING) == sharing(True)
        except (OSError, ValueError):
            return False

    def selection(self, subset: Mapping[str, Any] | None) -> Selection | None:
        """A model may hold the tokens of its `subset`, or only the conditions."""
        if not subset:
            return None
        if "selection" in subset:
            return Selection.unpack(subset["selection"])
        documents, shards = self.documents(), [shard.path for shard in self.shards]
        return Selection.of(documents, select(documents, cast(Conditions, subset)), shards)

    def _stored(self, name: str) -> pa.Table | None:
        try:
            return pq.ParquetFile(self.folder / name, page_checksum_verification=True).read()
        except FileNotFoundError:
            return None
        except (OSError, pa.ArrowInvalid):
            raise Damaged(self.folder / name) from None


@lru_cache(4)
def _read_vocabulary(results: Path, stamp: str, digest: str, language: str) -> Vocabulary:
    """The `stamp` keeps the forms of an earlier run from being used again."""
    with suppress(OSError, ValueError):
        if file_digest(results / TARGETS) == digest:
            counts = read_counts(results / TARGETS)
            return Vocabulary(counts, read_json(results / FORMS), language)
    raise Damaged(f"{results / TARGETS} or {results / FORMS}")


def open_index(results: Path, stamp: str | None = None) -> Index:
    """Open the index in this folder, which must have the `stamp` if one is given."""
    if not (results / MANIFEST).exists():
        raise NotAtHand(f"{results} has no {MANIFEST}")
    try:
        manifest = read_json(results / MANIFEST)
        if stamp not in (None, manifest["stamp"]):
            raise NotAtHand(f"the corpus or vocabulary in {results} has changed in the meantime")
        if (version := manifest["format_version"]) not in SUFFIXES:
            raise NotAtHand(f"another release made the index in {results}")
        shards = []
        for entry in manifest["shards"]:
            path, postings = results / entry["shard"], str(results / entry["postings"])
            if not path.exists():
                raise NotAtHand(f"the corpus in {results} is incomplete, since {path} is missing")
            if path.stat().st_size != entry["bytes"]:
                raise Damaged(path)
            digests = entry.get("digests")
            shards.append(IndexedShard(path, entry["digest"], postings, digests, version))
        return Index(
            results, shards, manifest["stamp"], manifest.get("vocabulary"), manifest.get("wording")
        )
    except (OSError, ValueError, KeyError, TypeError):
        raise Damaged(results / MANIFEST) from None


def find_index(model: StoredModel, results: str | Path | None = None) -> Index:
    """Look in `results`, or else above the model, in the working directory, and where it points."""
    if results:
        return open_index(Path(results).expanduser(), model.counting.stamp)
    above = [*model.folder.parents[:4], *model.folder.resolve().parents[:4]]
    absence, damage = NotAtHand(f"no folder above the model has an {MANIFEST}"), None
    for folder in [*above, Path("results"), model.results]:
        try:
            if (folder / MANIFEST).exists():
                return open_index(folder, model.counting.stamp)
        except NotAtHand as error:
            absence = error
        except Damaged as error:
            damage = damage or error
    raise damage or absence


def why_not(error: NotAtHand | Damaged, consequence: str) -> str:
    if isinstance(error, Damaged):
        cause = f"{error} is missing, or is not as it was written. `wordaxes run` makes it again."
        return f"The corpus's index is damaged, so {consequence}: {cause}"
    return (
        f"The corpus is no longer at hand, so {consequence}: {error}. If its results have "
        "moved, name their folder. If some are lost, `wordaxes run` makes them again."
    )


@contextmanager
def needing_corpus() -> Iterator[None]:
    """Turn a missing or damaged corpus into an error for the user."""
    try:
        yield
    except (NotAtHand, Damaged) as error:
        raise InputError(why_not(error, "there is no answer")) from None
