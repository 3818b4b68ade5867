"""CSV and its kin, and plain text with one text to a line."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from tasci.errors import InputError
from tasci.tables.formulas import unguard
from tasci.tables.reading.grid import table_from_grid
from tasci.tables.reading.header import is_heading_row
from tasci.tables.table import Row, Table

Lines = Callable[[], Iterator[str]]
_SEPARATORS = "\t,;|"
_ONE_COLUMN = "\uffff"  # a separator that no text holds
_SAMPLE_LINES = 200
_LONGEST_CELL = 20_000_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*')


@dataclass(frozen=True)
class _Dialect:
    separator: str
    spaced: bool = False  # a space follows each separator
    quoted: bool = True
    skip: int = 0

    def records(self, lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(
            islice(lines, self.skip, None),
            delimiter=self.separator,
            skipinitialspace=self.spaced,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            strict=True,
        )
        line = self.skip + 1
        try:
            for cells in reader:
                spaces_only = len(cells) == 1 and self.separator != _ONE_COLUMN and not cells[0].strip()
                yield line, [] if spaces_only else list(map(unguard, cells))
                line = self.skip + reader.line_num + 1
        except csv.Error as error:
            if "field limit" in str(error):
                raise InputError(
                    f"the row on line {line} has an unclosed quote, or a cell of over {_LONGEST_CELL:,} characters"
                ) from error
            raise InputError(
                f"broken quoting in the row that starts on line {line}: a quote is not closed, "
                "or one inside a cell is not doubled"
            ) from error


def read_delimited(lines: Lines, header_row: int | None) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    dialect = _sniff(list(islice(lines(), _SAMPLE_LINES)), header_row)
    # Many tools write TSV with no quoting at all, so that a review may well begin with a quotation mark.
    if dialect.separator == "\t" and _is_unquoted(lines):
        dialect = replace(dialect, quoted=False)
    table = table_from_grid(lambda: dialect.records(lines()), header_row, empty="")
    if not dialect.quoted:
        table.notes.append("Quotation marks are read as part of the text, since each line is a whole row.")
    return table


def read_plain_text(lines: Lines) -> Table:
    def rows() -> Iterator[Row]:
        blank: list[Row] = []  # held back, since blank lines at the end are not rows
        for line in lines():
            blank.append([line.rstrip("\r\n")])
            if line.strip():
                yield from blank
                blank.clear()

    table = replace(Table.scan(["text"], rows), is_plain_text=True)
    if not table.row_count:
        raise InputError("it is empty")
    return table


def looks_delimited(lines: Lines) -> bool:
    """Whether text with no telling file name is a table, and not lines of prose with commas in them."""
    sample = list(islice(lines(), _SAMPLE_LINES))
    dialect = _sniff(sample)
    if not (rows := _loosely_parsed(sample[dialect.skip :], dialect.separator)):
        return False
    if dialect.separator == _ONE_COLUMN:
        return len(rows) > 1 and is_heading_row(rows[0])
    width, count = Counter(len(row) for row in rows).most_common(1)[0]
    if is_heading_row(rows[0]) and not dialect.spaced:
        return True
    headings = next(row for row in rows if len(row) == width)
    splits_numbers = dialect.separator == "," and any(cell[:1].isdigit() for cell in headings[1:])
    is_regular = width > 1 and count > max(len(rows) / 2, 1) and not splits_numbers
    return is_regular and (is_heading_row(headings) or not dialect.spaced)


def _loosely_parsed(lines: list[str], separator: str) -> list[list[str]]:
    rows = csv.reader((line[:100_000] for line in lines), delimiter=separator, skipinitialspace=True)
    return [row for row in rows if any(map(str.strip, row))]


def _sniff(sample: list[str], header_row: int | None = None) -> _Dialect:
    """Choose the separator that gives the most rows one width, or find that there is only one column."""
    if sample and (stated := _SEPARATOR_LINE.fullmatch(sample[0])):
        return _Dialect(stated[1], skip=1)
    sample = sample[max((header_row or 0) - 1, 0) :]
    best, best_fit = _Dialect(_ONE_COLUMN), (-1.0, 0)
    for separator in _SEPARATORS:
        rows = _loosely_parsed(sample, separator)
        if not (widths := Counter(len(row) for row in rows if len(row) > 1)):
            continue
        width, count = widths.most_common(1)[0]
        first_line = next((line for line in sample if line.count(separator) >= width - 1), "")
        spaced = separator != "\t" and _is_spaced(first_line, separator)
        in_first_row = len(rows[0]) > 1
        has_headings = any(len(row) == width and is_heading_row(row) for row in rows[:10])
        # Under a lone cell comes either a table with its title, or one column of prose with commas in it.
        if not in_first_row and (count < 2 or (not has_headings and (spaced or is_heading_row(rows[0])))):
            continue
        if (fit := (count / len(rows) + (in_first_row + has_headings - spaced) / 4, width)) > best_fit:
            best, best_fit = _Dialect(separator, spaced), fit
    return best


def _is_spaced(line: str, separator: str) -> bool:
    cells = [cell for cell in line.rstrip().split(separator)[1:] if cell[:1] not in ("", '"')]
    return bool(cells) and all(cell.startswith(" ") for cell in cells)


def _is_unquoted(lines: Lines) -> bool:
    """Whether tab-separated text has equally many tabs on every line, but would not if quotes counted."""
    if next(lines()).startswith('"') or len({line.count("\t") for line in lines() if line.strip()}) > 1:
        return False
    try:
        cells = (cell for _, row in _Dialect("\t").records(lines()) for cell in row)
        return any("\t" in cell and "\n" in cell for cell in cells)
    except InputError:
        return True
