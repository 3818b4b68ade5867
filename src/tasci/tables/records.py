"""A table's rows with their analyses."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tasci.errors import InputError
from tasci.results import Analysis
from tasci.tables.table import Column, Table, as_text
from tasci.text.limits import MAX_CHARACTERS


@dataclass(slots=True)
class Record:
    """The analysis of one cell. A text that came from no file has no `column`."""

    analysis: Analysis
    row: int = 0
    column: str | None = None
    fields: dict[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        if self.column is None:
            return self.analysis.to_dict()
        return {"row": self.row, "column": self.column, **self.analysis.to_dict(), "fields": self.fields}


def check_lengths(text_columns: Iterable[Column]) -> None:
    for column in text_columns:
        if column.longest > MAX_CHARACTERS:
            raise InputError(
                f"Row {column.longest_row} of {column.name!r} has {column.longest:,} characters; "
                f"the limit is {MAX_CHARACTERS:,}"
            )


@dataclass(frozen=True)
class Job:
    """A table and which of its columns to analyse."""

    table: Table
    text_indices: Sequence[int]
    extras: Sequence[str] = ()  # which of the hybrid method's additions the results have: "evidence", "prediction"

    def __post_init__(self) -> None:
        check_lengths(self.text_columns)

    @property
    def text_columns(self) -> list[Column]:
        return [self.table.columns[index] for index in self.text_indices]

    @property
    def fields(self) -> dict[int, Column]:
        """The other columns, by position."""
        return {index: column for index, column in enumerate(self.table.columns) if index not in self.text_indices}

    @property
    def record_count(self) -> int:
        return self.table.row_count * len(self.text_indices)

    def texts(self) -> Iterator[str]:
        return (as_text(row[index]) for row in self.table.rows() for index in self.text_indices)

    def run(self, analyze_many: Callable[[Iterable[str]], Iterator[Analysis]]) -> Iterator[Record]:
        """One record for each row and text column, in the file's order."""
        waiting: deque[tuple[int, str, dict[str, Any]]] = deque()
        field_names = {index: column.name for index, column in self.fields.items()}

        def texts() -> Iterator[str]:
            for number, row in enumerate(self.table.rows()):
                fields = {name: row[index] for index, name in field_names.items()}
                for index in self.text_indices:
                    waiting.append((number, self.table.columns[index].name, fields))
                    yield as_text(row[index])

        return (Record(analysis, *waiting.popleft()) for analysis in analyze_many(texts()))
