"""Excel workbooks."""

import datetime
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import xlsxwriter

from tasci.errors import OutputError
from tasci.tables.records import Job, Record
from tasci.tables.writing.flat import flat_rows, headings, storable_text

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL = 32_767
_EXACT_INTEGERS = 10**15
_WIDTHS = {
    "text": 60,
    "intent": 12,
    "term": 22,
    "category": 12,
    "opinions": 30,
    "previous": 40,
    "place": 30,
    "evidence": 50,
    "theme": 22,
    "words": 100,
    "problems": 45,
    "praise": 35,
    "terms": 50,
    "quote": 90,
    "question": 50,
    "note": 120,
    "group": 30,
    "period": 22,
    "before": 26,
    "after": 26,
    "file": 24,
}
_DIGITS = {"^stars|^rating$": "0.00", "share|_low$|_high$|^same_mix": "0.0%", "^p_value$": "0.0000"}  # by heading
_WRAPPED = ("text", "term", "opinions", "previous")


def save_workbook(records: Iterable[Record], job: Job, path: Path) -> None:
    names = headings(job)
    # What the input already shows is refused before any analysis.
    _check_fits(job.record_count + 1, MAX_ROWS, "rows")
    _check_fits(len(names), MAX_COLUMNS, "columns")
    for column in job.table.columns:
        _check_fits(column.longest, MAX_CELL, f"characters in a cell (row {column.longest_row} of {column.name!r})")
    save_worksheet(names, flat_rows(records, job.extras), path)


def save_worksheet(
    names: Sequence[str],
    rows: Iterable[Sequence[Any]],
    path: Path,
    *,
    wrap: bool = False,
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    with _new_workbook(path) as workbook:
        sheet = _Sheet(workbook, "aspects", names, wrap).fill(rows)
        for name, values in (choices or {}).items():
            sheet.add_choices(names.index(name), values)


def save_worksheets(tables: Mapping[str, tuple[Sequence[str], Iterable[Sequence[Any]]]], path: Path) -> None:
    """Tables of figures, each with its headings and rows. One that outgrows a worksheet goes on in another."""
    with _new_workbook(path) as workbook:
        for title, (names, rows) in tables.items():
            rest = iter(rows)
            for part, first in enumerate(rest, 1):
                own = chain([first], islice(rest, MAX_ROWS - 2))
                _Sheet(workbook, f"{title} {part}" if part > 1 else title, names, wrap=False, figures=True).fill(own)


def _new_workbook(path: Path) -> xlsxwriter.Workbook:
    return xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})


def _check_fits(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise OutputError(f"The result needs more than xlsx's {limit:,} {what}; write .csv, .parquet or .jsonl")


class _Sheet:
    """Writes each value by its type, so that no text is taken for a formula, a link or a number."""

    def __init__(
        self, workbook: xlsxwriter.Workbook, title: str, names: Sequence[str], wrap: bool, figures: bool = False
    ) -> None:
        self._sheet = workbook.add_worksheet(title)
        self._formats = {
            datetime.time: workbook.add_format({"num_format": "hh:mm:ss"}),
            datetime.timedelta: workbook.add_format({"num_format": "[h]:mm:ss"}),
            datetime.date: workbook.add_format({"num_format": "yyyy-mm-dd"}),
            datetime.datetime: workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        self._row, self._width = 0, len(names)
        for index, name in enumerate(names):
            style = workbook.add_format({"text_wrap": name in _WRAPPED, "valign": "top"}) if wrap else None
            if figures and (digits := next((d for pattern, d in _DIGITS.items() if re.search(pattern, name)), None)):
                style = workbook.add_format({"num_format": digits})
            self._sheet.set_column(index, index, _WIDTHS.get(name, min(max(len(name) + 4, 11), 30)), style)
        self._sheet.set_row(0, None, workbook.add_format({"bold": True}))
        self._sheet.freeze_panes(1, 0)
        self.append(names)

    def append(self, values: Sequence[Any]) -> None:
        _check_fits(self._row + 1, MAX_ROWS, "rows")
        for index, value in enumerate(values):
            if value is not None and value == value:  # NaN is an empty cell
                self._write(index, value)
        self._row += 1

    def fill(self, rows: Iterable[Sequence[Any]]) -> "_Sheet":
        for row in rows:
            self.append(row)
        self._sheet.autofilter(0, 0, self._row - 1, self._width - 1)
        return self

    def add_choices(self, index: int, values: Sequence[str]) -> None:
        """Offer the values without insisting on them. Excel's list is one short string, cut at its commas."""
        if len(",".join(values)) <= 255 and not any("," in value or '"' in value for value in values):
            options = {"validate": "list", "source": list(values), "show_error": False}
            self._sheet.data_validation(1, index, MAX_ROWS - 1, index, options)

    def _write(self, index: int, value: Any) -> None:
        kind = type(value)
        if kind is bool:
            self._sheet.write_boolean(self._row, index, value)
        elif (kind is float and math.isfinite(value)) or (kind is int and abs(value) < _EXACT_INTEGERS):
            self._sheet.write_number(self._row, index, value)
        elif kind in self._formats and getattr(value, "year", 2000) > 1900 and not getattr(value, "tzinfo", None):
            self._sheet.write_datetime(self._row, index, value, self._formats[kind])
        elif text := storable_text(value):
            # Excel counts an emoji as two characters.
            _check_fits(len(text.encode("utf-16-le")) // 2, MAX_CELL, "characters in a cell")
            self._sheet.write_string(self._row, index, text)
