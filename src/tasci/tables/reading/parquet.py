"""Parquet."""

from collections.abc import Iterator
from pathlib import Path

import polars

from tasci.errors import InputError
from tasci.tables.table import Row, Table


def read_parquet(path: Path) -> Table:
    frame = polars.scan_parquet(path.resolve(), glob=False)

    def rows() -> Iterator[Row]:
        for batch in frame.collect_batches(chunk_size=5_000):
            # By way of text, a 32-bit 4.1 stays 4.1 and does not become 4.099999904632568.
            yield from batch.with_columns(polars.col(polars.Float32).cast(str).cast(float)).iter_rows()

    try:
        schema = frame.collect_schema()
        table = Table.scan(schema.names(), rows)
    except (polars.exceptions.PolarsError, polars.exceptions.PanicException) as error:
        raise InputError(f"it cannot be read as Parquet ({error})") from error
    for column, parquet_type in zip(table.columns, schema.dtypes(), strict=True):
        column.parquet_type = parquet_type
    return table
