"""Parquet."""

import datetime
from collections.abc import Iterable
from itertools import count, islice
from pathlib import Path
from typing import Any

import polars

from tasci.tables.records import Job, Record
from tasci.tables.table import Column
from tasci.tables.writing.flat import flat_rows, headings, own_columns, storable_text

_PART_ROWS = 20_000
_TYPES: dict[frozenset[type], Any] = {
    frozenset({bool}): polars.Boolean,
    frozenset({int}): polars.Int64,
    frozenset({float}): polars.Float64,
    frozenset({int, float}): polars.Float64,
    frozenset({datetime.date}): polars.Date,
    frozenset({datetime.datetime}): polars.Datetime,
    frozenset({datetime.date, datetime.datetime}): polars.Datetime,
}


def save_parquet(records: Iterable[Record], job: Job, path: Path) -> None:
    """Polars cannot append to a file, so parts are saved beside it and then streamed into one."""
    own = (Column(name, types={kind}) for name, kind in own_columns(job).items())
    types = [_type(column) for column in (*own, *job.fields.values())]
    names = list(map(storable_text, headings(job)))
    rows, parts = flat_rows(records, job.extras), []
    for number in count():
        part = list(islice(rows, _PART_ROWS))
        columns = zip(*part, strict=True) if part else [()] * len(names)
        parts.append(path.resolve().with_name(f"part-{number}"))
        polars.DataFrame(list(map(_series, names, columns, types))).write_parquet(parts[-1], compression="lz4")
        if len(part) < _PART_ROWS:
            break
    polars.scan_parquet(parts, glob=False).sink_parquet(path.resolve(), row_group_size=_PART_ROWS)


def _type(column: Column) -> Any:
    """The column's own type where it has just one. Otherwise, or where digits would be lost, text."""
    if column.parquet_type is not None:
        return column.parquet_type
    too_long = int in column.types and column.longest > 18 and float not in column.types
    return polars.String if too_long else _TYPES.get(frozenset(column.types), polars.String)


def _series(name: str, values: Iterable[Any], kind: Any) -> polars.Series:
    if kind == polars.String:
        values = (None if value is None else storable_text(value) for value in values)
    elif kind == polars.Datetime:  # a workbook gives midnight as a bare date
        midnight = datetime.time()
        values = (datetime.datetime.combine(v, midnight) if type(v) is datetime.date else v for v in values)
    elif kind == polars.Float64:
        values = (None if value is None else float(value) for value in values)
    return polars.Series(name, list(values), kind)
