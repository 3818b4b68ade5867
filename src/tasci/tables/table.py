"""A file's rows, whatever its format."""

import datetime
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

Row = Sequence[Any]
_SAMPLE_VALUES = 300
_SAMPLE_CHARACTERS = 1_000
_NUMBER_OR_DATE = re.compile(
    r"[-+(]?[$£€₹]?\s?\d[\d\s.,:/+TZeE-]{0,40}(?:%|\)|[AaPp][Mm])?"
    r"|\d\d?[- ][A-Z][a-z]{2,8}[- ]\d+|(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]* \d\d?,? \d{4}"
)


@dataclass
class Column:
    """A column's name, and what one pass over the file found in it."""

    name: str
    sample: list[str] = field(default_factory=list)  # the beginnings of its first values that are not blank
    types: set[type] = field(default_factory=set)
    longest: int = 0
    longest_row: int = 0
    parquet_type: Any = None  # set when the column came from Parquet


@dataclass
class Table:
    """Rows can be read any number of times, and are not held in memory where the format allows."""

    columns: list[Column]
    rows: Callable[[], Iterator[Row]]
    row_count: int
    notes: list[str]  # what the user should know about how the file was read
    is_plain_text: bool = False  # one text to a row, with no heading
    line_numbers: Callable[[], Iterator[int]] | None = None  # where each row starts, in a format that has lines

    def lines(self) -> Iterator[str]:
        """Where each row is, for a message."""
        if self.line_numbers:
            return (f"line {number}" for number in self.line_numbers())
        return (f"item {number}" for number in count(1))

    @classmethod
    def scan(cls, names: Iterable[str], rows: Callable[[], Iterator[Row]], notes: Iterable[str] = ()) -> "Table":
        """Read the rows through once, so that a fault anywhere in the file is found before any work is done."""
        columns = [Column(name) for name in unique_names(names)]
        row_count = 0
        for row_count, row in enumerate(rows(), 1):
            for column, value in zip(columns, row, strict=True):
                if value is None:
                    continue
                column.types.add(type(value))
                text = as_text(value)
                if len(text) > column.longest:
                    column.longest, column.longest_row = len(text), row_count - 1
                if len(column.sample) < _SAMPLE_VALUES and text.strip():
                    column.sample.append(text[:_SAMPLE_CHARACTERS].strip())
        return cls(columns, rows, row_count, list(notes))


def unique_names(names: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """Name a blank heading by its position, and number those that repeat or are reserved: `text_2`."""
    wanted = [name or f"column_{place}" for place, name in enumerate(names, 1)]
    used = set(reserved)
    unavailable = used | set(wanted)
    last_suffix: dict[str, int] = {}
    result = []
    for name in wanted:
        chosen = name
        while name in used and chosen in unavailable:
            last_suffix[name] = last_suffix.get(name, 1) + 1
            chosen = f"{name}_{last_suffix[name]}"
        used.add(chosen)
        unavailable.add(chosen)
        result.append(chosen)
    return result


def as_text(value: Any) -> str:
    """A cell as a string: dates in ISO form, lists and objects as JSON."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=as_text)
    return value.hex() if isinstance(value, bytes) else str(value)


def is_number_or_date(text: str) -> bool:
    return _NUMBER_OR_DATE.fullmatch(text) is not None
