"""From the grid of cells that a CSV file or a worksheet is to a table with headings."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise, repeat

from tasci.errors import InputError
from tasci.tables.reading.header import find_header
from tasci.tables.table import Row, Table, as_text, is_number_or_date

# Each row comes with its line or row number, for messages. A blank line has no cells.
Grid = Callable[[], Iterator[tuple[int, Row]]]
_TOP_ROWS = 100
_MOST_COLUMNS = 100_000
_FOOTER_LABEL = re.compile(r"(?:grand )?totals?:?|sum:?|```", re.IGNORECASE)


def table_from_grid(grid: Grid, header_row: int | None, *, empty: str | None) -> Table:
    """`empty` is what a missing cell holds."""
    top_cells = [cells for _, cells in islice(grid(), _TOP_ROWS + (header_row or 0))]
    if (width := max(map(len, top_cells), default=0)) > _MOST_COLUMNS:
        raise InputError(f"it has {width:,} columns; the limit is {_MOST_COLUMNS:,}")
    top = [[as_text(cell) for cell in cells] for cells in top_cells]
    if not any(cell.strip() for row in top for cell in row):
        raise InputError("it is empty")
    header = find_header(top, header_row)
    names = header.names
    if any(names):  # data that is wider than its headings is a fault, not more columns
        names = names[: max(map(len, top[: header.first_data_row][-3:]))]
    row_notes: dict[str, str] = {}  # the first of each kind

    def numbered() -> Iterator[tuple[int, Row]]:
        data = _without_blank_end(islice(grid(), header.first_data_row, None), len(names))
        for (number, cells), (following, _) in pairwise(chain(data, [(0, ())])):
            if not following and len(names) > 1 and _is_footer(cells):
                row_notes["footer"] = f"Skipped the footer {as_text(cells[0])!r} on line {number}."
                continue
            if 0 < len(cells) < len(names):
                row_notes.setdefault("short", f"Line {number} has fewer cells than headings; the rest are left empty.")
            yield number, cells if len(cells) == len(names) else _fitted(cells, len(names), empty, number)

    table = Table.scan(names, lambda: (row for _, row in numbered()))
    # A column with neither heading nor content at either edge is only a margin.
    used = [index for index, column in enumerate(table.columns) if names[index] or column.sample]
    kept = slice(used[0], used[-1] + 1) if used else slice(None)
    notes = [*header.notes, *row_notes.values()]
    return Table(
        table.columns[kept],
        lambda: (row[kept] for _, row in numbered()),
        table.row_count,
        notes,
        line_numbers=lambda: (number for number, _ in numbered()),
    )


def _without_blank_end(rows: Iterator[tuple[int, Row]], width: int) -> Iterator[tuple[int, Row]]:
    """Drop blank lines, and the empty rows that a spreadsheet leaves below its data.

    In a table of one column, a blank line between rows is an empty text.
    """
    held_back = 0
    for number, cells in rows:
        if not cells:
            held_back += width == 1
        elif width > 1 and all(cell is None or cell == "" for cell in cells):
            held_back += 1
        else:
            yield from repeat((number, ()), held_back)
            held_back = 0
            yield number, cells


def _is_footer(cells: Row) -> bool:
    label, *rest = (as_text(cell).strip() for cell in cells)
    has_gap = not rest or not all(rest)
    return bool(_FOOTER_LABEL.fullmatch(label)) and has_gap and all(map(is_number_or_date, filter(None, rest)))


def _fitted(cells: Row, width: int, empty: str | None, number: int) -> Row:
    if any(as_text(cell).strip() for cell in cells[width:]):
        raise InputError(
            f"line {number} has {len(cells)} cells but the table has {width} columns; "
            "a cell that holds the separator must be in quotes"
        )
    return [*cells[:width], *repeat(empty, width - len(cells))]
