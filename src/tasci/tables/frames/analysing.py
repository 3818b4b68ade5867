"""A frame's texts, and the frame with a row for each aspect."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from tasci.errors import InputError
from tasci.results import Analysis
from tasci.tables.frames.kinds import renamed, wrapped
from tasci.tables.records import Record
from tasci.tables.table import as_text
from tasci.tables.writing.flat import OWN_COLUMNS, flat_rows, storable_text

LABEL_COLUMNS = tuple(name for name in OWN_COLUMNS if name not in ("row", "column", "text"))


def analyze_frame(
    native: Any,
    column: Hashable,
    analyze_many: Callable[[Iterable[str]], Iterator[Analysis]],
    own: Sequence[str] = tuple(OWN_COLUMNS),
) -> Any:
    """The frame's columns, and then those of a flat file that are in `own`."""
    frame = wrapped(native)
    place = place_of(column, names := frame.names())
    texts = (_text(cell, column) for cell in frame.cells(place))
    records = (Record(analysis, row, str(column)) for row, analysis in enumerate(analyze_many(texts)))
    found: dict[str, list[Any]] = {name: [] for name in OWN_COLUMNS}
    for cells in flat_rows(records):
        for values, cell in zip(found.values(), cells, strict=True):
            values.append(cell)
    rows = found["row"]
    text_rows = [None if text is None else row for row, text in zip(rows, found["text"], strict=True)]
    text_cells = frame.pick(place, text_rows)

    def own_column(name: str) -> Any:
        if name == "text":
            return text_cells
        values = [cell and storable_text(cell) for cell in found[name]] if OWN_COLUMNS[name] is str else found[name]
        return frame.new_column(values, OWN_COLUMNS[name])

    kept = [index for index in range(len(names)) if not (index == place and column == "text" and "text" in own)]
    columns = [text_cells if index == place else frame.pick(index, rows) for index in kept]
    new_names = [*renamed([names[index] for index in kept], own), *own]
    return frame.assemble(new_names, [*columns, *map(own_column, own)], rows, kept)


def place_of(column: Hashable, names: Sequence[Any]) -> int:
    if (count := list(names).count(column)) != 1:
        fault = "several columns are" if count else "no column is"
        raise InputError(f"In the frame, {fault} named {column!r}. The columns are: {', '.join(map(repr, names[:20]))}")
    return list(names).index(column)


def _text(cell: Any, column: Hashable) -> str:
    if isinstance(cell, float) and np.isnan(cell):
        return ""
    if isinstance(cell, Collection) and not isinstance(cell, str):
        raise InputError(f"The column {column!r} holds {type(cell).__name__}, not text")
    return as_text(cell)
