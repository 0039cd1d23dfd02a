"""Files to values and values to files, by the name that a rule gives to each.

Everything is imported when it is used, since a job should load only what it needs, and a parser's
environment has little else.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache, lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from wordaxes.axes import Axes
from wordaxes.textfiles import as_cell, from_cell, read_json, read_tsv, write_json, write_tsv

Reader = Callable[[Any], Any]
Writer = Callable[[str, Any], Any]


def ours(name: str, **fixed: Any) -> Callable[..., Any]:
    return theirs(f"wordaxes.{name}", **fixed)


def theirs(name: str, **fixed: Any) -> Callable[..., Any]:
    return lambda *given, **named: resolve_name(name)(*given, **fixed, **named)


class Each(Sequence[Any]):
    """A file is read whenever its value is asked for, so that they need not all fit in memory."""

    def __init__(self, read: Reader, paths: Sequence[Any]) -> None:
        self._read, self._paths = read, paths

    def __len__(self) -> int:
        return len(self._paths)

    def __getitem__(self, place: Any) -> Any:
        return self._read(self._paths[place])


def each(read: Reader) -> Reader:
    return partial(Each, read)


def rows(kind: str) -> tuple[Reader, Writer]:
    """A table whose rows are of this dataclass."""
    read, write = ours("evaluation.results:read_rows"), ours("evaluation.results:write_rows")
    of_rows = partial(resolve_name, f"wordaxes.{kind}")
    return lambda path: read(path, of_rows()), lambda path, given: write(path, of_rows(), given)


def fields(kind: str) -> tuple[Reader, Writer]:
    """A named tuple, as JSON."""
    return lambda path: ours(kind)(*read_json(path)), write_json


def _read_vectors(path: str) -> Any:
    return dict(ours("teachers.vectors:read_vectors")(path, lambda word: True))


def _read_votes(path: str) -> Any:
    cells = (row.values() for row in read_tsv(path))
    return [ours("selection.vote:Votes")(from_cell(w), int(v), int(n)) for w, v, n in cells]


def _write_votes(path: str, votes: Any) -> None:
    write_tsv(path, ["word", "votes", "count"], ([as_cell(word), *rest] for word, *rest in votes))


def _read_subset(path: str) -> Any:
    about, frequencies, edges = read_json(path)
    selection = ours("corpus.subsets:Selection")(edges)
    return ours("vocabulary.subset:Subset")(about, frequencies, selection)


def _write_subset(path: str, subset: Any) -> None:
    write_json(path, [subset.about, subset.frequencies, subset.selection.edges], indent=None)


def _write_skipped(path: str, skipped: Iterable[Sequence[object]]) -> None:
    cells = ([as_cell(" ".join(str(cell).split())) for cell in row] for row in skipped)
    write_tsv(path, ["file", "line", "kind", "reason"], cells)


def _write_text(path: str, text: str) -> None:
    Path(path).write_text(text, encoding="utf-8")


def _write_lines(path: str, lines: Iterable[str]) -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)


def _write_arrays(path: str, arrays: Mapping[str, Any]) -> None:
    theirs("numpy:savez")(path, **arrays)


def _write_table(path: str, table: Any) -> None:
    theirs("pyarrow.parquet:write_table")(table, path, compression="zstd", write_page_checksum=True)


def _read_benchmarks(listed: Sequence[Mapping[str, Any]]) -> Any:
    read = ours("evaluation.pairs:read_pairs")
    return {one["name"]: read(one["file"], one["pos"], one["encoding"]) for one in listed}


def _read(name: str, path: str) -> Any:
    return READERS[name](path)


# The models of one job share their small files. Of the large ones, only the last is held.
_SHARED = cache(_read)
_LARGE: dict[str, Callable[..., Any]] = {"counts": lru_cache(1)(_read), "top_members": _read}


def _read_materials(recipe: Mapping[str, Any]) -> Any:
    """A subset's recipe has that of the `whole` corpus, whose axes it shares."""
    files = recipe["files"].items()
    values = {need: partial(_LARGE.get(need, _SHARED), need, path) for need, path in files}
    if "whole" in recipe:
        values["learned"] = _read_materials(recipe["whole"]).axes
    name = ours("kinds.table:parse_axes")(recipe["axes"], recipe["matrix"])
    return ours("kinds.materials:Materials")(name, recipe["settings"], **values)


_ARRAYS = theirs("numpy:load"), _write_arrays
_AXES = lambda path: Axes.from_json(read_json(path)), lambda p, axes: write_json(p, axes.as_json())
_JSON = read_json, write_json
_MATRIX = theirs("scipy.sparse:load_npz"), theirs("scipy.sparse:save_npz", compressed=False)
_TABLE = lambda path: theirs("pyarrow.parquet:ParquetFile")(path).read(), _write_table
_TEXT = lambda path: Path(path).read_text(encoding="utf-8"), _write_text
_VECTORS = _read_vectors, ours("teachers.vectors:write_vectors")
_WORDS = ours("vocabulary.lists:read_word_counts"), ours("vocabulary.lists:write_word_counts")

# How a value is read, and how it is written.
_STORED: dict[str, tuple[Reader, Writer]] = {
    "parse": (ours("parsing.parses:read_parse"), ours("parsing.parses:write_parse")),
    **dict.fromkeys(["documents", "tally"], _TABLE),
    **dict.fromkeys(["targets", "contexts"], _WORDS),
    "keep_and_drop": fields("vocabulary.contexts:KeepAndDrop"),
    "subset": (_read_subset, _write_subset),
    **dict.fromkeys(["summary", "manifest", "forms", "ballot", "checked", "sharing"], _JSON),
    # gensim reads the sentences itself.
    "sentences": (str, _write_lines),
    **dict.fromkeys(["vectors", "centred", "teacher"], _VECTORS),
    **dict.fromkeys(["part", "counts", "ppmi"], _MATRIX),
    "sums": (ours("counting.sums:read_pooled"), ours("counting.sums:write_pooled")),
    **dict.fromkeys(
        ["top_members", "liking"],
        (theirs("numpy:load", mmap_mode="r"), theirs("numpy:save")),
    ),
    **dict.fromkeys(["pools", "learned"], _AXES),
    "votes": (_read_votes, _write_votes),
    "contents": (ours("models.storage:StoredModel"), ours("models.storage:write_model")),
    "scores": rows("evaluation.results:Score"),
    "differences": rows("evaluation.results:Difference"),
    "readability": rows("evaluation.results:Readability"),
    "training": (
        lambda path: ours("adaptation.rated:RatedPairs")(**_ARRAYS[0](path)),
        lambda path, pairs: _write_arrays(path, asdict(pairs)),
    ),
    "batch": _ARRAYS,
    "runs": rows("adaptation.rows:Run"),
    "means": rows("adaptation.rows:Mean"),
    "tests": rows("adaptation.rows:Comparison"),
    "scales": rows("adaptation.rows:Scale"),
    "sweeps": rows("adaptation.rows:Swept"),
    "section": fields("reports.html:Section"),
    **dict.fromkeys(["corpus", "report", "tables", "plot", "page"], _TEXT),
}
WRITERS = {name: write for name, (_, write) in _STORED.items()} | {"skipped": _write_skipped}
READERS: dict[str, Reader] = {name: read for name, (read, _) in _STORED.items()}
READERS |= {
    # Lists of files.
    "parses": each(READERS["parse"]),
    **dict.fromkeys(["labels", "chunks"], each(ours("text.store:read_stored"))),
    "tallies": each(READERS["tally"]),
    "parts": each(READERS["part"]),
    "blocks": each(READERS["sums"]),
    "ballots": lambda paths: list(map(read_json, paths)),
    "batches": each(READERS["batch"]),
    "swept": each(READERS["sweeps"]),
    "sections": each(READERS["section"]),
    "examples": each(READERS["contents"]),
    "teachers": lambda paths: {name: _read_vectors(path) for name, path in paths.items()},
    # What a rule describes in `reads`.
    "survey": lambda survey: ours("text.survey:Survey")(**survey),
    "parsed": ours("parsing.identity:all_parsed_chunks"),
    "chunk": ours("text.store:read_stored"),
    "shards": ours("corpus.shards:shards_in"),
    "index": ours("indexing.listed:indexed_in"),
    "benchmarks": _read_benchmarks,
    "names": each(ours("kinds.table:parse_model")),
    "model": lambda given: (READERS["contents"] if isinstance(given, str) else _read_materials)(
        given
    ),
    "models": lambda recipes: list(map(_read_materials, recipes)),
}
