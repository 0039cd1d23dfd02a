"""Write shards again without the copies that are dropped and the passages that are omitted."""

import json
import shutil
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Array, Flags
from wordaxes.corpus.metadata.describe import dated_documents
from wordaxes.corpus.metadata.subsets import Selection
from wordaxes.corpus.repeats.copies import find_copies
from wordaxes.corpus.repeats.shard_text import ShardText, starts_of_runs
from wordaxes.corpus.settings import MetadataSettings
from wordaxes.corpus.tokens.shards import (
    SCHEMA,
    SKIPPED,
    TOKEN_SCHEMA,
    Document,
    ShardWriter,
    Source,
    carried_over,
    list_shards,
    read_columns,
    read_manifest,
    shard_name,
)
from wordaxes.corpus.tokens.written import read_written


def choose_dropped(
    sketches: Iterable[pa.Table], folders: Sequence[str], metadata: MetadataSettings
) -> Selection:
    """The tokens of all copies. The config's `metadata` gives the dates that tell originals."""
    documents = dated_documents(folders, metadata)
    is_copy = find_copies(pa.concat_tables(sketches), documents)["copy_of"].to_numpy() >= 0
    return Selection.of(documents, is_copy, list_shards(*folders))


def trim_shards(
    folder: str,
    trimmed: str,
    shard_tokens: int,
    omit: Sequence[str],
    dropped: Selection | None = None,
) -> None:
    """Fill the folder `trimmed` from the shards in `folder`."""
    manifest, writer = read_manifest(folder), ShardWriter(trimmed, shard_tokens)
    formats = {source["path"]: source["format"] for source in manifest["sources"]}
    # The report warns of a file that gave no tokens, but need not of one that has lost them here.
    for path in (source["path"] for source in manifest["sources"] if not source["tokens"]):
        writer.begin_source(path, formats[path])
    carried, source = carried_over(folder), Source("", "")
    documents: dict[int, Document] = {}
    for shard in list_shards(folder):
        table, texts = _what_is_kept(shard, omit, dropped)
        starts = starts_of_runs(table["sentence"].to_numpy())
        numbers = table["document"].to_numpy()
        edges = np.append(starts_of_runs(numbers), len(table))
        openings = table.select(["document", "source", "document_id", "metadata"]).take(edges[:-1])
        for (first, stop), opening in zip(pairwise(edges), openings.to_pylist(), strict=True):
            number, path, identifier, metadata = opening.values()
            if source.path != path:
                source = writer.begin_source(path, formats[path])
            if number not in documents:
                documents[number] = Document(identifier, json.loads(metadata))
                if carried and number == 0:
                    source.documents -= 1
            own = starts[slice(*np.searchsorted(starts, [first, stop]))]
            tokens = table.select(TOKEN_SCHEMA.names)[first:stop]
            owners = [documents[number]] * len(own)
            writer.write(tokens, np.diff(own, append=stop), owners, texts[first:stop])
    writer.close(manifest["origin"])
    shutil.copyfile(Path(folder, SKIPPED), Path(trimmed, SKIPPED))


def _what_is_kept(
    shard: Path, omit: Sequence[str], dropped: Selection | None
) -> tuple[pa.Table, pa.Array]:
    """The shard's remaining rows, and how those tokens were written."""
    table, text = read_columns(shard, SCHEMA.names), ShardText(shard)
    kept, _ = text.without(omit)
    if dropped:
        kept &= ~dropped.holds(shard_name(shard), np.arange(len(kept)))
    edges = np.append(starts_of_runs(text.sentences), len(kept))
    heads = _heads_among(kept, table["head"].combine_chunks(), edges)
    table = table.set_column(SCHEMA.get_field_index("head"), "head", heads)
    texts = _spaced(kept, read_written(shard, len(kept)), table["form"].chunk(0), edges)
    return table.filter(kept), texts.filter(kept)


def _heads_among(kept: Flags, heads: pa.Array, edges: Array) -> pa.Array:
    """Number the heads anew. A token whose head goes hangs from the nearest above it that stays."""
    firsts, numbers = np.repeat(edges[:-1], np.diff(edges)), heads.fill_null(0).to_numpy()
    parents = np.where(numbers > 0, firsts + numbers - 1, -1)
    while len(orphans := np.flatnonzero(kept & (parents >= 0) & ~kept[parents])):
        parents[orphans] = parents[parents[orphans]]
    before = np.append(0, kept.cumsum())
    numbers = np.where(parents >= 0, before[parents] - before[firsts] + 1, 0)
    return pa.array(numbers, pa.int32(), mask=np.asarray(heads.is_null()))


def _spaced(kept: Flags, texts: pa.Array, forms: pa.Array, edges: Array) -> pa.Array:
    """The token before a gap ends in a space. If it is now its sentence's last, it has a text."""
    is_known = np.repeat(np.asarray(texts.is_valid())[edges[1:] - 1], np.diff(edges))
    before_gap = kept & ~np.append(kept[1:], True) & is_known
    own = pc.coalesce(texts.filter(before_gap), forms.filter(before_gap).cast(pa.string()))
    spaced = pc.binary_join_element_wise(pc.utf8_rtrim_whitespace(own), "", " ")
    return pc.replace_with_mask(texts, before_gap, spaced)
