"""Files to values and values to files, by the name that a rule gives to each.

Everything is imported when it is used, since a job should load only what it needs, and a parser's
environment has little else.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache, lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import msgspec

from wordaxes.axes import Axes
from wordaxes.portable import MAPPING
from wordaxes.textfiles import as_cell, from_cell, read_json, read_tsv, write_json, write_tsv
from wordaxes.workflow.jobs import paths


class ValueFormat(NamedTuple):
    """How a value is read, and how it is written if a job makes it."""

    read: Callable[[Any], Any]
    write: Callable[[str, Any], Any] | None = None


def lazy(name: str, package: str = "wordaxes.", **fixed: Any) -> Callable[..., Any]:
    """The function `module:name`, which is imported when it is first called."""
    return lambda *values, **named: resolve_name(package + name)(*values, **fixed, **named)


library = partial(lazy, package="")


class OneAtATime(Sequence[Any]):
    """A file is read whenever its value is asked for, so that they need not all fit in memory."""

    def __init__(self, read: Callable[[Any], Any], paths: Sequence[Any]) -> None:
        self._read, self._paths = read, paths

    def __len__(self) -> int:
        return len(self._paths)

    def __getitem__(self, place: Any) -> Any:
        return self._read(self._paths[place])


def pair(read: str, write: str) -> ValueFormat:
    return ValueFormat(lazy(read), lazy(write))


def list_of(item: ValueFormat) -> ValueFormat:
    return ValueFormat(partial(OneAtATime, item.read))


def rows_of(dataclass: str) -> ValueFormat:
    read, write = lazy("evaluation.results:read_rows"), lazy("evaluation.results:write_rows")
    row = partial(resolve_name, f"wordaxes.{dataclass}")
    return ValueFormat(lambda path: read(path, row()), lambda path, rows: write(path, row(), rows))


def json_of(named_tuple: str) -> ValueFormat:
    return ValueFormat(lambda path: lazy(named_tuple)(*read_json(path)), write_json)


def _read_votes(path: str) -> Any:
    rows, votes = read_tsv(path), lazy("vectors.selection.vote:Votes")
    return [votes(from_cell(row["word"]), int(row["votes"]), int(row["count"])) for row in rows]


def _write_votes(path: str, votes: Any) -> None:
    write_tsv(path, ["word", "votes", "count"], ([as_cell(word), *rest] for word, *rest in votes))


def _read_subset(path: str) -> Any:
    about, frequencies, edges = read_json(path)
    selection = lazy("corpus.metadata.subsets:Selection")(edges)
    return lazy("corpus.vocabulary.subset:Subset")(about, frequencies, selection)


def _write_subset(path: str, subset: Any) -> None:
    write_json(path, [subset.about, subset.frequencies, subset.selection.edges], indent=None)


def _listed_under(*header: str) -> ValueFormat:
    """Rows for the user to read, whose cells may be any text."""

    def write(path: str, rows: Iterable[Sequence[object]]) -> None:
        cells = ([as_cell(" ".join(str(cell).split())) for cell in row] for row in rows)
        write_tsv(path, header, cells)

    return ValueFormat(read_tsv, write)


def _write_lines(path: str, lines: Iterable[str]) -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)


def _read_benchmarks(listed: Sequence[Mapping[str, str]]) -> Any:
    read = lazy("evaluation.pairs:read_pairs")
    return {one["name"]: read(one["file"], one["pos"], one["encoding"]) for one in listed}


def typed(name: str, value: object) -> Any:
    """Turn plain data into the dataclass `module:name`."""
    return msgspec.convert(value, resolve_name(f"wordaxes.{name}"))


def _read_materials(told: object) -> Any:
    """Read a model's materials by its recipe. Each file is read when its value is first needed."""
    recipe = typed("workflow.jobs.recipes:Recipe", told)
    name = lazy("vectors.kinds.table:parse_axes")(recipe.axes, recipe.matrix)
    values: dict[str, object] = {
        need: partial(_MATERIALS[need], path) for need, path in recipe.files.items()
    }
    values |= {"edits": recipe.edits, "pins": partial(_PINS, paths.PINS, str(name), "axes")}
    if recipe.earlier:
        values["earlier"] = partial(_INHERITANCE, recipe.earlier)
    if recipe.whole:
        values["learned"] = _read_materials(msgspec.to_builtins(recipe.whole)).all_axes
    return lazy("vectors.kinds.materials:Materials")(name, recipe.settings, **values)


def _read_single_words(place: str) -> list[str]:
    earlier = _INHERITANCE(place)
    return [word for axis in earlier.axes for word in axis.members] if earlier else []


def _write_table(path: str, table: Any) -> None:
    write = library("pyarrow.parquet:write_table")
    write(table, path, compression="zstd", write_page_checksum=True)


def _read_vectors(path: str) -> Any:
    return dict(lazy("vectors.teachers.vectors:read_vectors")(path, lambda word: True))


def _read_general(path: str) -> Any:
    stored = library("numpy:load")(path)
    return dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))


def _write_general(path: str, vectors: Any) -> None:
    """Unlike word2vec's format, this can hold no words at all."""
    library("numpy:savez")(path, words=list(vectors), vectors=list(vectors.values()))


_ARRAY = ValueFormat(library("numpy:load", mmap_mode=MAPPING), library("numpy:save"))
_ARRAYS = ValueFormat(
    library("numpy:load"), lambda path, named: library("numpy:savez")(path, **named)
)
_AXES = ValueFormat(
    lambda p: Axes.from_json(read_json(p)), lambda p, ax: write_json(p, ax.as_json())
)
_INHERITANCE = cache(lazy("vectors.models.kept:read_inheritance"))
_PINS = lazy("vectors.models.kept:pins_at")
_KEEP_AND_DROP = json_of("corpus.vocabulary.contexts:KeepAndDrop")
_SAVE_MATRIX = library("scipy.sparse:save_npz", compressed=False)
_MATRIX = ValueFormat(library("scipy.sparse:load_npz"), _SAVE_MATRIX)
_MODEL = pair("vectors.models.storage:StoredModel", "vectors.models.storage:write_model")
_PARSE = pair("corpus.parsing.parses:read_parse", "corpus.parsing.parses:write_parse")
_SECTION = json_of("presentation.reports.markdown:Section")
_STORED_TEXT = ValueFormat(lazy("corpus.text.store:read_stored"))
_SUMS = pair("vectors.counting.sums:read_pooled", "vectors.counting.sums:write_pooled")
_SWEEPS = rows_of("evaluation.adaptation.rows:Swept")
_TABLE = ValueFormat(lambda path: library("pyarrow.parquet:ParquetFile")(path).read(), _write_table)
_TEXT = ValueFormat(
    lambda p: Path(p).read_text("utf-8"), lambda p, t: Path(p).write_text(t, "utf-8")
)
_VECTORS = ValueFormat(_read_vectors, lazy("vectors.teachers.vectors:write_vectors"))
_WORDS = pair("corpus.vocabulary.lists:read_counts", "corpus.vocabulary.lists:write_counts")
# The models of one job share their small files. Of the counts, only the last are held.
_MATERIALS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(["targets", "contexts"], cache(_WORDS.read)),
    **dict.fromkeys(["pools", "learned"], cache(_AXES.read)),
    **dict.fromkeys(["liking", "meanings"], _ARRAY.read),
    "top_members": lazy("vectors.counting.sums:read_top_members"),
    **dict.fromkeys(["ballot", "origin"], cache(read_json)),
    "keep_and_drop": cache(_KEEP_AND_DROP.read),
    **dict.fromkeys(["teacher", "own_teacher"], cache(_read_vectors)),
    "votes": cache(_read_votes),
    "counts": lru_cache(1)(_MATRIX.read),
}
# Each key lists the values that have this format. A job's code includes the entries that it uses.
FORMATS = {
    "survey": ValueFormat(partial(typed, "corpus.text.survey:Survey")),
    "chunk": _STORED_TEXT,
    "chunks labels sample": list_of(_STORED_TEXT),
    "parse": _PARSE,
    "reused": ValueFormat(lambda places: lazy("corpus.parsing.parses:read_reused")(*places)),
    "parses": list_of(_PARSE),
    "tagger": pair("corpus.quick.tagger:read_tagger", "corpus.quick.tagger:write_tagger"),
    "parsed": ValueFormat(lazy("corpus.parsing.identity:all_parsed_chunks")),
    "shards": ValueFormat(lazy("corpus.tokens.shards:shards_in")),
    "skipped": _listed_under("file", "line", "kind", "reason"),
    "encodings": _listed_under("file", "line", "encoding", "text"),
    "languages": _listed_under("file", "document", "language"),
    "copies": _listed_under("document", "copy_of", "similarity", "tokens"),
    "passages": _listed_under("passage", "documents", "occurrences"),
    "mends": _listed_under("form", "was", "now", "tokens", "reason"),
    "terms": _listed_under("term", "count", "documents", "association"),
    "corrections": json_of("corpus.vocabulary.corrections:Corrections"),
    "dropped": ValueFormat(
        lambda path: lazy("corpus.metadata.subsets:Selection")(read_json(path)),
        lambda path, selection: write_json(path, selection.edges, indent=None),
    ),
    "documents duplicates tally": _TABLE,
    "sketch": ValueFormat(_TABLE.read, lazy("corpus.repeats.sketches:write_sketch")),
    "sketches tallies": list_of(_TABLE),
    "targets contexts": _WORDS,
    "keep_and_drop": _KEEP_AND_DROP,
    "subset": ValueFormat(_read_subset, _write_subset),
    "summary checked sharing encoder manifest forms ballot fetched origin": ValueFormat(
        read_json, write_json
    ),
    "index": ValueFormat(lazy("corpus.indexing.listed:indexed_in")),
    "part counts ppmi": _MATRIX,
    "parts": list_of(_MATRIX),
    "sums": _SUMS,
    "blocks": list_of(_SUMS),
    "by_axis": ValueFormat(_MATRIX.read, lazy("vectors.counting.sums:write_by_axis")),
    "top_members": ValueFormat(
        _MATERIALS["top_members"], lazy("vectors.counting.sums:write_top_members")
    ),
    "liking meanings": _ARRAY,
    "earlier": ValueFormat(_INHERITANCE),
    "earlier_axes": ValueFormat(_read_single_words),
    "earlier_words": ValueFormat(lazy("vectors.models.kept:read_earlier_words")),
    "pins": ValueFormat(lambda place: _PINS(paths.PINS, *place)),
    "record": ValueFormat(read_json, lambda path, record: write_json(path, asdict(record))),
    "own_terms": _listed_under("word", "tokens", "reason"),
    "general": ValueFormat(_read_general, _write_general),
    # gensim reads the sentences itself.
    "sentences": ValueFormat(str, _write_lines),
    "vectors centred teacher": _VECTORS,
    "teachers": ValueFormat(lambda paths: {name: _read_vectors(paths[name]) for name in paths}),
    "ballots": ValueFormat(lambda paths: list(map(read_json, paths))),
    "votes": ValueFormat(_read_votes, _write_votes),
    "pools learned": _AXES,
    "names": list_of(ValueFormat(lazy("vectors.kinds.table:parse_model"))),
    "model": ValueFormat(_read_materials),
    "models": ValueFormat(lambda recipes: list(map(_read_materials, recipes))),
    "stored compared": _MODEL,
    "examples": list_of(_MODEL),
    "benchmarks": ValueFormat(_read_benchmarks),
    "scores": rows_of("evaluation.results:Score"),
    "differences": rows_of("evaluation.results:ScoreDifference"),
    "readability": rows_of("evaluation.results:Readability"),
    "training": ValueFormat(
        lambda path: lazy("evaluation.adaptation.rated:RatedPairs")(**_ARRAYS.read(path)),
        lambda path, pairs: library("numpy:savez")(path, **asdict(pairs)),
    ),
    "batch": _ARRAYS,
    "batches": list_of(_ARRAYS),
    "runs": rows_of("evaluation.adaptation.rows:Run"),
    "means": rows_of("evaluation.adaptation.rows:Mean"),
    "tests": rows_of("evaluation.adaptation.rows:MethodComparison"),
    "scales": rows_of("evaluation.adaptation.rows:DimensionScale"),
    "sweeps": _SWEEPS,
    "swept": list_of(_SWEEPS),
    "section": _SECTION,
    "sections": list_of(_SECTION),
    "corpus repeats report tables plot page": _TEXT,
}
READERS = {name: own.read for names, own in FORMATS.items() for name in names.split()}
WRITERS = {name: of.write for names, of in FORMATS.items() for name in names.split() if of.write}


def forget_values() -> None:
    """Drop what one job has read, since a later one may replace those files."""
    for read in [_INHERITANCE, *_MATERIALS.values()]:
        getattr(read, "cache_clear", bool)()
