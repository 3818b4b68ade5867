"""Excel workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tasci.errors import InputError
from tasci.tables.headings import is_body_heading
from tasci.tables.reading.grid import table_from_grid
from tasci.tables.reading.workbook_size import SizeGuard
from tasci.tables.table import Row, Table
from tasci.tables.text_columns import guess_text_columns

_SIDE_SHEET = re.compile(r"about|cover|info|instruction|note|overview|pivot|read ?me|summary", re.IGNORECASE)


def read_workbook(path: Path, sheet: str | None, header_row: int | None) -> Table:
    """Read the named worksheet, or else the first that looks most like feedback, and name the others."""
    try:
        guard = SizeGuard(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            name, table = _choose(workbook, guard, sheet, header_row)
            others = [repr(other) for other in workbook.sheet_names if other != name]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise InputError(f"it cannot be read as a workbook ({error})") from error
    if others:
        table.notes.insert(0, f"Read the worksheet {name!r}. Not read: {', '.join(others)} (choose with --sheet).")
    return table


def _choose(
    workbook: CalamineWorkbook, guard: SizeGuard, sheet: str | None, header_row: int | None
) -> tuple[str, Table]:
    def load(name: str) -> CalamineSheet:
        guard.admit(name)
        return workbook.get_sheet_by_name(name, load_merged_cells=False)

    worksheets = [about for about in workbook.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    if sheet is not None:
        if sheet not in (names := [about.name for about in worksheets]):
            raise InputError(f"it has no worksheet {sheet!r}, only {', '.join(map(repr, names))}")
        return sheet, _table(load(sheet), header_row)
    best: tuple[tuple[bool, ...], str, Table] | None = None
    for about in worksheets:
        if not (cells := load(about.name)).height:
            continue
        table = _table(cells, header_row)
        headings = [table.columns[index].name for index in guess_text_columns(table).taken]
        rank = (
            about.visible == SheetVisibleEnum.Visible and table.row_count > 0,
            not _SIDE_SHEET.search(about.name),
            any(map(is_body_heading, headings)),
            bool(headings),
            len(table.columns) > 1,
        )
        if best is None or rank > best[0]:
            best = rank, about.name, table
        if all(rank):
            break
    if best is None:
        raise InputError("it is empty")
    return best[1:]


def _table(sheet: CalamineSheet, header_row: int | None) -> Table:
    def grid() -> Iterator[tuple[int, Row]]:
        rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True) if sheet.height else iter(())
        for number, row in enumerate(rows, 1):
            yield number, list(map(_value, row)) if row.count(None) < len(row) else []

    return table_from_grid(grid, header_row, empty=None)


def _value(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)  # a workbook stores every number as a float
    return cell.value if isinstance(cell, CellError) else cell
