"""Add fields and dates to the table of documents."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.corpus.metadata.dating import find_dates
from wordaxes.corpus.metadata.documents import list_documents, repeating
from wordaxes.corpus.metadata.fields import (
    WORK,
    Column,
    derived_fields,
    listed,
    own_fields,
    works_of,
)
from wordaxes.corpus.metadata.names import fields_in_names
from wordaxes.corpus.metadata.table import MetadataTable, addition_of, join_table
from wordaxes.corpus.settings import MetadataSettings
from wordaxes.corpus.text.store import SplitText
from wordaxes.errors import InputError, counted, excerpt
from wordaxes.progress import NOTICE, log

Fields = dict[str, str]
_DATING = b"wordaxes.dating"


def describe_corpus(
    folders: Sequence[str], metadata: MetadataSettings, text: str | None = None
) -> pa.Table:
    """Describe the documents of the shards in `folders`, by the config's `corpus.metadata`.

    `text` is the folder of the split text, if there is any.
    """
    documents = list_documents(folders)
    if text and (split := SplitText.open(text)).foreign:
        documents = _with_languages(documents, split)
    documents = describe(documents, **addition_of(**vars(metadata)))
    if years := sorted(date[:4] for date in documents["date"].drop_null().unique().to_pylist()):
        dated = f"{len(documents['date'].drop_null()):,} of {counted(len(documents), 'document')}"
        log.log(NOTICE, "Found dates for %s, from %s to %s.", dated, years[0], years[-1])
    for doubt in doubts_of(documents):
        log.warning("%s", doubt)
    # What a vertical file has between its units goes by its work's id.
    is_rest = pc.equal(documents["id"], pa.array(works_of(documents), pa.string()))
    names = documents["id"].filter(pc.invert(is_rest.fill_null(False))).value_counts()
    if shared := names.field("values").filter(pc.greater(names.field("counts"), 1)).to_pylist():
        log.warning(
            "Several documents have the id %s%s. A part or a table's row that names it means them "
            "all. If another field tells them apart, set corpus.id_field.",
            excerpt(shared[0]),
            f", and so for {len(shared) - 1:,} more" if len(shared) > 1 else "",
        )
    return documents


def _with_languages(documents: pa.Table, split: SplitText) -> pa.Table:
    """Give every document a field for its language, unless all are in the parser's."""
    foreign = {(source, name): language for source, name, language in split.foreign}
    keys = zip(listed(documents["source"]), documents["id"].to_pylist(), strict=True)
    if not any(languages := list(map(foreign.get, keys))):
        return documents
    is_taken = "language" in map(str.casefold, own_fields(documents))
    name = "recognised_language" if is_taken else "language"
    fields, added = (
        listed(documents["metadata"], json.loads),
        {own: {name: own or split.language} for own in set(languages)},
    )
    _add(fields, dict(enumerate(map(added.__getitem__, languages))), [], "")
    return _with_fields(documents, fields)


def _with_fields(documents: pa.Table, fields: Sequence[Fields]) -> pa.Table:
    """Values that look the same are given one spelling, so that they are one group."""
    _, firsts, places = np.unique(list(map(id, fields)), return_index=True, return_inverse=True)
    texts = (json.dumps(fields[first], ensure_ascii=False) for first in np.sort(firsts))
    spelled = [normalize("NFC", text.replace("\xa0", " ")) for text in texts]
    column = repeating(spelled, firsts.argsort().argsort()[places])
    return documents.set_column(documents.column_names.index("metadata"), "metadata", column)


def dated_documents(folders: Sequence[str], metadata: MetadataSettings) -> pa.Table:
    """The same table, for a job that leaves it to `describe_corpus` to remark on the metadata."""
    was_disabled, log.disabled = log.disabled, True
    try:
        return describe(list_documents(folders), **addition_of(**vars(metadata)))
    finally:
        log.disabled = was_disabled


def describe(
    documents: pa.Table,
    patterns: Sequence[str] = (),
    tables: Sequence[MetadataTable] = (),
    date_field: str | None = None,
    date_format: str | None = None,
) -> pa.Table:
    """A table's fields win over an earlier table's, a name's, and the document's own."""
    ids, sources = documents["id"].to_pylist(), listed(documents["source"])
    fields: list[Fields] = listed(documents["metadata"], json.loads)
    if patterns:
        by_path = fields_in_names(set(sources), patterns)
        if not by_path:
            raise InputError(
                f"The pattern {excerpt(patterns[0])} fits no file, such as {sources[0]}.\n"
                "It must fit a whole name, or the end of a path. * stands for anything."
            )
        named = {at: by_path[path] for at, path in enumerate(sources) if path in by_path}
        _add(fields, named, ids, "The pattern does not fit")
    before = documents.schema.metadata or {}
    earlier = json.loads(before.get(_DATING, "{}"))
    dating = {"field": date_field or earlier.get("field")}
    dating["format"] = date_format or earlier.get("format")
    for table in tables:
        _add_table(fields, table, ids, sources, works_of(documents), dating)
    dates, doubts, *_ = find_dates(fields, sources, dating["field"], dating["format"])
    place = documents.column_names.index("date")
    documents = _with_fields(
        documents.set_column(place, "date", pa.array(dates, pa.string())), fields
    )
    about = json.dumps(dating | {"doubts": doubts})
    return documents.replace_schema_metadata(before | {_DATING: about})


def doubts_of(documents: pa.Table) -> list[str]:
    """What `describe` could not make of the dates."""
    return json.loads(documents.schema.metadata.get(_DATING, "{}")).get("doubts", [])


def _add_table(
    fields: list[Fields],
    table: MetadataTable,
    ids: list[str],
    sources: list[str],
    works: Column,
    dating: Mapping[str, str | None],
) -> None:
    def dates() -> Column:
        # The date's field may be one that a table has yet to give.
        with suppress(InputError):
            return find_dates(fields, sources, dating["field"], dating["format"]).dates
        return [None] * len(fields)

    before = dates()
    join = join_table(table, ids, sources, _known_fields(fields, sources, works, before), works)
    by = f", which goes by {join.by}," if join.by else ""
    _add(fields, join.fields, ids, f"{table.name}{by} has no row for")
    if join.by and any(
        old and old[:4] != (new or "")[:4] for old, new in zip(before, dates(), strict=True)
    ):
        raise InputError(
            f"{table.name}{by} would change the documents' dates.\nRename its column that holds a "
            "date or a year, as to born."
        )


def _known_fields(
    fields: list[Fields], sources: list[str], works: Column, dates: Column
) -> dict[str, Column]:
    """The fields that the documents have so far, by their names in lower case."""
    columns = {"id": sources, "source": sources, "date": dates, WORK: works, "metadata": sources}
    table = pa.table({name: pa.array(column, pa.string()) for name, column in columns.items()})
    documents = _with_fields(table, fields)
    derived = {name: column for name, column in derived_fields(documents).items() if any(column)}
    del derived["id"], derived["source"]
    return derived | {name.casefold(): column for name, column in own_fields(documents).items()}


def _add(fields: list[Fields], added: Mapping[int, Fields], ids: list[str], lack: str) -> None:
    """Documents that shared their fields, and get the same ones, go on sharing them."""
    joined, earlier = dict[tuple[int, int], Fields](), fields[:]
    for place, new in added.items():
        if (key := (id(old := earlier[place]), id(new))) not in joined:
            taken = set(map(str.casefold, new))
            joined[key] = {k: v for k, v in old.items() if k.casefold() not in taken} | new
        fields[place] = joined[key]
    if others := [name for place, name in enumerate(ids) if place not in added]:
        log.warning("%s %s, such as %s.", lack, counted(len(others), "document"), others[0])
