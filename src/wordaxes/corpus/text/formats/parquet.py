"""Parquet: each row is a document."""

from itertools import chain
from typing import IO

from wordaxes.corpus.text.cells import records_of
from wordaxes.corpus.text.opened import binary_format
from wordaxes.corpus.text.records import Fields, Records, require_fields


def read_parquet(content: IO[bytes], path: str, fields: Fields) -> Records:
    import pyarrow.parquet as pq

    _check(content, path, fields)
    with pq.ParquetFile(content) as file:
        rows = chain.from_iterable(batch.to_pylist() for batch in file.iter_batches(1000))
        cells = ((number, list(row.values())) for number, row in enumerate(rows, start=1))
        yield from records_of(file.schema_arrow.names, cells, fields, path)


def _check(content: IO[bytes], path: str, fields: Fields) -> None:
    import pyarrow.parquet as pq

    require_fields(pq.read_schema(content).names, fields, path)


FORMAT = binary_format("parquet", read_parquet, _check)
