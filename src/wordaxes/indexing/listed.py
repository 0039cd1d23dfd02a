"""The shards that an index lists."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordaxes.indexing.arrays import FORMAT_VERSION, Damaged
from wordaxes.indexing.postings import Postings
from wordaxes.textfiles import file_digest, read_json

CONTENTS = "contents.json"


@dataclass(frozen=True)
class IndexedShard:
    path: Path
    digest: str
    postings: str
    postings_digests: Mapping[str, str] | None
    version: int = FORMAT_VERSION

    def open(self) -> Postings:
        return Postings(self.postings, self.version, self.postings_digests)

    def checked(self) -> Path:
        if file_digest(self.path) != self.digest:
            raise Damaged(self.path)
        return self.path


def indexed_in(folders: Iterable[str]) -> list[IndexedShard]:
    """`index_shards` filled the `folders`."""
    return [
        IndexedShard(Path(s["shard"]), s["digest"], f"{folder}/{s['postings']}", s["digests"])
        for folder in folders
        for s in read_json(Path(folder, CONTENTS))["shards"]
    ]


def spread(shards: Sequence[IndexedShard], most_tokens: int) -> list[IndexedShard]:
    """All of them, or about that many tokens' worth from all over the corpus."""
    sizes = [each.open().size for each in shards]
    share, chosen, owed = most_tokens / max(sum(sizes), 1), [], 0.0
    for shard, size in zip(shards, sizes, strict=True):
        if (owed := owed + share * size) > 0:
            chosen.append(shard)
            owed -= size
    return chosen
