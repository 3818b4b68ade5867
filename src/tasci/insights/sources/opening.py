"""Whatever was given for a report, as sources."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from io import IOBase
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from tasci.errors import InputError
from tasci.insights.sources.reading import Source
from tasci.results import Analysis
from tasci.tables.reading import open_table
from tasci.tables.table import Table, unique_names

_READING = {"format": "kind", "encoding": "encoding", "sheet": "sheet", "header_row": "header_row"}


def input_files(data: Any) -> list[Path | BinaryIO]:
    """Empty if the data is in memory."""
    items: Sequence[Any] = data if isinstance(data, list | tuple) else [data]
    if not all(isinstance(item, str | PathLike | IOBase) for item in items):
        return []
    return [Path(item) if isinstance(item, str | PathLike) else item for item in items]


def open_sources(data: Any, text_columns: Sequence[str], reading: Mapping[str, Any], files: ExitStack) -> list[Source]:
    if unknown := reading.keys() - _READING.keys():
        raise TypeError(f"report() got an unexpected keyword argument {min(unknown)!r}")
    if not (inputs := input_files(data)):
        return [Source.of("Feedback", _table_of(data), text_columns)]
    # A page is sent around, so it names files without their folders.
    names = unique_names(source.name if isinstance(source, Path) else "standard input" for source in inputs)
    options = {_READING[name]: value for name, value in reading.items()}
    sources = []
    for name, source in zip(names, inputs, strict=True):
        table = files.enter_context(open_table(source, **options))
        try:
            sources.append(Source.of(name, table, text_columns))
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
    return sources


def _table_of(data: Any) -> Table:
    if hasattr(data, "iloc") and hasattr(data, "columns"):  # pandas, whose missing values are of many kinds
        data = data.astype(object).where(data.notna(), None).to_dict("records")
    for method in ("to_dicts", "to_pylist"):  # Polars, Arrow
        data = getattr(data, method)() if hasattr(data, method) else data
    rows = (
        [row.to_dict() if isinstance(row, Analysis) else row for row in data] if hasattr(data, "__iter__") else [data]
    )
    if not all(isinstance(row, Mapping) for row in rows):
        raise InputError("A report takes files, a data frame, analyses, or rows such as [{'review': '...'}]")
    names = list(dict.fromkeys(name for row in rows for name in row)) or ["text"]
    return Table.scan(map(str, names), lambda: (list(map(row.get, names)) for row in rows))
