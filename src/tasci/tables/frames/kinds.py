"""pandas, Polars and Arrow behind one interface. None of them is imported unasked."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from tasci.errors import InputError
from tasci.tables.table import unique_names
from tasci.tables.writing.flat import OWN_COLUMNS

Places = Sequence[int | None]


class Frame(ABC):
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
    def assemble(self, names: Sequence[Any], columns: Sequence[Any], rows: Places, kept: Sequence[int]) -> Any:
        """The first columns are the frame's `kept` ones, at `rows`."""


class _Pandas(Frame):
    def names(self) -> list[Any]:
        return list(self.native.columns)

    def cells(self, column: int) -> Iterable[Any]:
        series = self.native.iloc[:, column]
        return (None if is_missing else cell for cell, is_missing in zip(series, series.isna(), strict=True))

    def pick(self, column: int, rows: Places) -> Any:
        import pandas

        series = self.native.iloc[:, column]
        places = np.array([-1 if row is None else row for row in rows], np.intp)
        cells = series.array.take(places, allow_fill=None in rows)
        return pandas.Series(cells, dtype=series.dtype)

    def new_column(self, values: Sequence[Any], kind: type) -> Any:
        import pandas

        return pandas.Series(values, dtype={int: "Int64", float: "float64", bool: "bool", str: "str"}[kind])

    def assemble(self, names: Sequence[Any], columns: Sequence[Any], rows: Places, kept: Sequence[int]) -> Any:
        import pandas

        frame = pandas.concat(columns, axis=1, ignore_index=True)
        frame.columns = pandas.Index(names, name=self.native.columns.name, tupleize_cols=False)
        index = self.native.index.take(np.array(rows, np.intp))
        frame.index, frame.attrs = index.set_names(renamed(index.names, list(OWN_COLUMNS))), self.native.attrs
        return frame


class _Polars(Frame):
    def names(self) -> list[Any]:
        return list(self.native.columns)

    def cells(self, column: int) -> Iterable[Any]:
        return self.native.to_series(column).to_list()

    def pick(self, column: int, rows: Places) -> Any:
        return self.native.to_series(column).gather(self.new_column(rows, int))

    def new_column(self, values: Sequence[Any], kind: type) -> Any:
        import polars

        return polars.Series(values, dtype=polars.DataType.from_python(kind))

    def assemble(self, names: Sequence[Any], columns: Sequence[Any], rows: Places, kept: Sequence[int]) -> Any:
        import polars

        return polars.DataFrame(dict(zip(names, columns, strict=True)))


class _Arrow(Frame):
    def names(self) -> list[Any]:
        return list(self.native.schema.names)

    def cells(self, column: int) -> Iterable[Any]:
        return self.native.column(column).to_pylist()

    def pick(self, column: int, rows: Places) -> Any:
        cells, places = self.native.column(column), self.new_column(rows, int)
        return cells.cast(_without_views(cells.type)).take(places).cast(cells.type)

    def new_column(self, values: Sequence[Any], kind: type) -> Any:
        import pyarrow

        return pyarrow.array(values, {int: "int64", float: "float64", bool: "bool", str: "string"}[kind])

    def assemble(self, names: Sequence[Any], columns: Sequence[Any], rows: Places, kept: Sequence[int]) -> Any:
        import pyarrow

        old = {name: self.native.schema.field(place) for name, place in zip(names, kept, strict=False)}
        fields = [
            old[name].with_name(name).with_nullable(old[name].nullable or cells.null_count > 0)
            if name in old
            else pyarrow.field(name, cells.type)
            for name, cells in zip(names, columns, strict=True)
        ]
        metadata = dict(self.native.schema.metadata or {})
        if b"pandas" in metadata:
            metadata[b"pandas"] = _pandas_metadata(metadata[b"pandas"], {f.name: name for name, f in old.items()})
        return type(self.native).from_arrays(columns, schema=pyarrow.schema(fields, metadata or None))


def _without_views(kind: Any) -> Any:
    """Polars exports strings as views, which Arrow cannot take rows from."""
    import pyarrow

    if pyarrow.types.is_struct(kind):
        return pyarrow.struct([field.with_type(_without_views(field.type)) for field in kind])
    if pyarrow.types.is_large_list(kind):
        return pyarrow.large_list(kind.value_field.with_type(_without_views(kind.value_type)))
    if pyarrow.types.is_fixed_size_list(kind):
        return pyarrow.list_(kind.value_field.with_type(_without_views(kind.value_type)), kind.list_size)
    return {"string_view": pyarrow.large_string(), "binary_view": pyarrow.large_binary()}.get(str(kind), kind)


def _pandas_metadata(stored: bytes, new_names: dict[str, str]) -> str:
    """What gives a table its index and types back in pandas. A range of row numbers no longer fits."""
    about = json.loads(stored)
    about["index_columns"] = [new_names[name] for name in about["index_columns"] if str(name) in new_names]
    about["columns"] = [column for column in about["columns"] if column["field_name"] in new_names]
    for column in about["columns"]:
        if (name := new_names[column["field_name"]]) != column["field_name"]:
            column |= {"name": name, "field_name": name}
    return json.dumps(about)


_KINDS: dict[tuple[str, str], type[Frame]] = {
    ("pandas", "DataFrame"): _Pandas,
    ("polars", "DataFrame"): _Polars,
    ("pyarrow", "Table"): _Arrow,
    ("pyarrow", "RecordBatch"): _Arrow,
}


def renamed(names: Sequence[Any], own: Sequence[str], fold: Callable[[str], str] = str) -> list[Any]:
    """As in a file, the user's `category` becomes `category_2`. Names that `fold` makes equal collide too."""
    folded = [fold(str(name)) for name in names]
    free = unique_names(folded, reserved=own)
    return [name + new[len(old) :] if old in own else name for name, old, new in zip(names, folded, free, strict=True)]


def wrapped(native: Any) -> Frame:
    for kind in type(native).__mro__:
        if wrapper := _KINDS.get((kind.__module__.partition(".")[0], kind.__name__)):
            return wrapper(native)
    raise InputError(f"This takes a pandas or Polars DataFrame or an Arrow table, not {type(native).__name__}")
