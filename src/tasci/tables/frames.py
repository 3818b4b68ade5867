"""A data frame's texts, and the same kind of frame with a row for each aspect. No library is imported unasked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

from tasci.errors import InputError
from tasci.results import Analysis
from tasci.tables.records import Record
from tasci.tables.table import as_text, unique_names
from tasci.tables.writing.flat import OWN_COLUMNS, flat_rows, storable_text

# What says where a text came from, and the labels proper.
PLACE_COLUMNS = ("row", "column", "text")
LABEL_COLUMNS = tuple(name for name in OWN_COLUMNS if name not in PLACE_COLUMNS)
Places = Sequence[int | None]


class _Frame(ABC):
    def __init__(self, native: Any) -> None:
        self.native = native

    @abstractmethod
    def names(self) -> list[Any]: ...

    @abstractmethod
    def cells(self, column: int) -> Iterable[Any]:
        """Python's values, and None for every kind of missing one."""

    @abstractmethod
    def pick(self, column: int, rows: Places) -> Any:
        """A column's cells at some rows, in its own type."""

    @abstractmethod
    def new_column(self, values: Sequence[Any], kind: type) -> Any: ...

    @abstractmethod
    def assemble(self, names: Sequence[Any], columns: Sequence[Any], rows: Places) -> Any: ...


class _Pandas(_Frame):
    def names(self) -> list[Any]:
        return list(self.native.columns)

    def cells(self, column: int) -> Iterable[Any]:
        series = self.native.iloc[:, column]
        return (None if is_missing else cell for cell, is_missing in zip(series, series.isna(), strict=True))

    def pick(self, column: int, rows: Places) -> Any:
        import pandas

        series = self.native.iloc[:, column]
        cells = series.array.take([-1 if row is None else row for row in rows], allow_fill=None in rows)
        return pandas.Series(cells, dtype=series.dtype)

    def new_column(self, values: Sequence[Any], kind: type) -> Any:
        import pandas

        return pandas.Series(values, dtype={int: "Int64", float: "float64", bool: "bool", str: "str"}[kind])

    def assemble(self, names: Sequence[Any], columns: Sequence[Any], rows: Places) -> Any:
        import pandas

        frame = pandas.concat(columns, axis=1, ignore_index=True)
        frame.columns, frame.index = pandas.Index(names, tupleize_cols=False), self.native.index.take(list(rows))
        return frame


class _Polars(_Frame):
    def names(self) -> list[Any]:
        return list(self.native.columns)

    def cells(self, column: int) -> Iterable[Any]:
        return self.native.to_series(column).to_list()

    def pick(self, column: int, rows: Places) -> Any:
        return self.native.to_series(column).gather(self.new_column(rows, int))

    def new_column(self, values: Sequence[Any], kind: type) -> Any:
        import polars

        return polars.Series(values, dtype=polars.DataType.from_python(kind))

    def assemble(self, names: Sequence[Any], columns: Sequence[Any], rows: Places) -> Any:
        import polars

        return polars.DataFrame(dict(zip(names, columns, strict=True)))


class _Arrow(_Frame):
    def names(self) -> list[Any]:
        return list(self.native.schema.names)

    def cells(self, column: int) -> Iterable[Any]:
        return self.native.column(column).to_pylist()

    def pick(self, column: int, rows: Places) -> Any:
        import pyarrow

        cells, places = self.native.column(column), self.new_column(rows, int)
        if pyarrow.types.is_string_view(cells.type):  # Polars's strings, which Arrow cannot take from
            return cells.cast("large_string").take(places).cast(cells.type)
        return cells.take(places)

    def new_column(self, values: Sequence[Any], kind: type) -> Any:
        import pyarrow

        return pyarrow.array(values, {int: "int64", float: "float64", bool: "bool", str: "string"}[kind])

    def assemble(self, names: Sequence[Any], columns: Sequence[Any], rows: Places) -> Any:
        return type(self.native).from_arrays(columns, names)


_KINDS: dict[tuple[str, str], type[_Frame]] = {
    ("pandas", "DataFrame"): _Pandas,
    ("polars", "DataFrame"): _Polars,
    ("pyarrow", "Table"): _Arrow,
    ("pyarrow", "RecordBatch"): _Arrow,
}


def analyze_frame(
    native: Any,
    column: Hashable,
    analyze_many: Callable[[Iterable[str]], Iterator[Analysis]],
    own: Sequence[str] = tuple(OWN_COLUMNS),
) -> Any:
    """The frame's columns, and then those of a flat file that are in `own`."""
    frame = _wrapped(native)
    place = place_of(column, names := frame.names())
    texts = (_text(cell, column) for cell in frame.cells(place))
    records = (Record(analysis, row, str(column)) for row, analysis in enumerate(analyze_many(texts)))
    found: dict[str, list[Any]] = {name: [] for name in OWN_COLUMNS}
    for cells in flat_rows(records):
        for values, cell in zip(found.values(), cells, strict=True):
            values.append(cell)
    rows = found["row"]
    text_rows = [None if text is None else row for row, text in zip(rows, found["text"], strict=True)]

    def own_column(name: str) -> Any:
        if name == "text":
            return frame.pick(place, text_rows)
        values = [cell and storable_text(cell) for cell in found[name]] if OWN_COLUMNS[name] is str else found[name]
        return frame.new_column(values, OWN_COLUMNS[name])

    kept = [index for index in range(len(names)) if not (index == place and column == "text" and "text" in own)]
    columns = [frame.pick(index, text_rows if index == place else rows) for index in kept]
    return frame.assemble(
        [*renamed([names[index] for index in kept], own), *own], [*columns, *map(own_column, own)], rows
    )


def place_of(column: Hashable, names: Sequence[Any]) -> int:
    if (count := list(names).count(column)) != 1:
        fault = "several columns are" if count else "no column is"
        raise InputError(f"In the frame, {fault} named {column!r}. The columns are: {', '.join(map(repr, names[:20]))}")
    return list(names).index(column)


def renamed(names: Sequence[Any], own: Sequence[str], fold: Callable[[str], str] = str) -> list[Any]:
    """As in a file, the user's `category` becomes `category_2`. Names that `fold` makes equal collide too."""
    folded = [fold(str(name)) for name in names]
    free = unique_names(folded, reserved=own)
    return [name + new[len(old) :] if old in own else name for name, old, new in zip(names, folded, free, strict=True)]


def _wrapped(native: Any) -> _Frame:
    for kind in type(native).__mro__:
        if wrapper := _KINDS.get((kind.__module__.partition(".")[0], kind.__name__)):
            return wrapper(native)
    raise InputError(f"This takes a pandas or Polars DataFrame or an Arrow table, not {type(native).__name__}")


def _text(cell: Any, column: Hashable) -> str:
    if isinstance(cell, bytes | list | dict):
        raise InputError(f"The column {column!r} holds {type(cell).__name__}, not text")
    return as_text(cell)
