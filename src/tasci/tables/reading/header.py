"""Finding the headings in a grid of cells: below a title, in two rows, or not there at all."""

from collections.abc import Sequence
from dataclasses import dataclass

from tasci.errors import InputError
from tasci.tables.headings import is_body_heading, is_usual_heading
from tasci.tables.table import is_number_or_date

Cells = Sequence[str]
_DEEPEST_HEADER = 20
_SURVEY_PLACEHOLDERS = ("Response", "Open-Ended Response")
_MISSING = frozenset({"", "-", "?", "#n/a", "n/a", "na", "nan", "none", "null", "unknown"})


@dataclass(frozen=True)
class Header:
    names: list[str]  # one for each column of the grid; some may be blank
    first_data_row: int
    notes: list[str]


def find_header(top: Sequence[Cells], header_row: int | None = None) -> Header:
    """Read the top rows of a grid. `header_row` counts from 1, and 0 means that there are no headings."""
    width = max(map(len, top))
    rows = [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in top]
    if header_row is not None:
        if header_row > len(rows):
            raise InputError(f"it has no row {header_row} to take headings from")
        return Header(rows[header_row - 1] if header_row else [""] * width, header_row, [])

    start = _below_title(rows)
    titles = sum(map(any, rows[:start]))
    notes = [f"Skipped {titles} title {'row' if titles == 1 else 'rows'} above the headings."] if titles else []
    upper, *below = rows[start:]
    if _is_data(upper):
        return Header([""] * width, start, [*notes, "Found no headings, so the first row is read as data."])
    if len(below) > 1 and below[1][0].startswith('{"ImportId"'):  # Qualtrics adds a third row, of identifiers
        count = 3
    elif below and _is_second_header(upper, below[0], below[1:]):
        count = 2
    else:
        return Header(upper, start + 1, notes)
    return Header(_joined(upper, below[0]), start + count, [*notes, f"Read {count} rows as headings."])


def _span(row: Cells) -> int:
    filled = [index for index, cell in enumerate(row) if cell]
    return filled[-1] - filled[0] + 1 if filled else 0


def _is_labels(row: Cells) -> bool:
    return any(row) and not any(map(is_number_or_date, row))


def _is_statement(cell: str) -> bool:
    return (len(cell.split()) > 5 or cell.endswith(("!", "."))) and "?" not in cell and not cell.endswith(":")


def is_heading_row(row: Cells) -> bool:
    """Whether cells can hardly be anything but headings: labels, among them one for a review or two usual ones."""
    usual = [cell for cell in map(str.strip, row) if is_usual_heading(cell)]
    return _is_labels(row) and (len(usual) > 1 or any(map(is_body_heading, usual)))


def _is_data(row: Cells) -> bool:
    if any(map(is_usual_heading, row)):
        return False
    return any(map(is_number_or_date, row)) or (any(map(_is_statement, row)) and not any("?" in cell for cell in row))


def _below_title(rows: Sequence[Cells]) -> int:
    """The first row of labels, if those above it look like a title or export details."""
    first = next((index for index, row in enumerate(rows) if any(row)), 0)
    spans = list(map(_span, rows))
    for index, row in enumerate(rows[first + 1 : _DEEPEST_HEADER], first + 1):
        after_gap, above = not spans[index - 1], max(spans[:index])
        if _is_labels(row) and above < min(spans[index], max(spans[index + 1 :], default=0)):
            mostly_prose = sum(map(_is_statement, row)) * 2 >= spans[index]
            much_wider = above <= 2 and spans[index] > 2 * above
            if (above <= 2 and any(map(is_usual_heading, row))) or ((after_gap or much_wider) and not mostly_prose):
                return index
        if after_gap and index <= first + 6 and is_heading_row(row) and not any(map(is_heading_row, rows[:index])):
            return index
    return first


def _is_second_header(upper: Cells, lower: Cells, data: Sequence[Cells]) -> bool:
    """Mistaking data for headings would lose a row, so each way of being sure is narrow."""
    if not _is_labels(lower):
        return False
    if any(cell in _SURVEY_PLACEHOLDERS for cell in lower):
        return True
    numeric = {index for index in range(len(lower)) if _holds_numbers([row[index] for row in data])}
    over_numbers = [lower[index] for index in numeric if lower[index].lower() not in _MISSING]
    are_units = all(
        index in numeric and cell.lower() not in _MISSING - {"-"} for index, cell in enumerate(lower) if cell
    )
    if are_units or any(cell.endswith("?") and " " in cell for cell in over_numbers):
        return True
    # What remains is a row of groups, each named once, over a row of their members.
    pairs = list(zip(upper, lower, strict=True))
    under_gaps = sum(bool(below and not above) for above, below in pairs[1:])
    if is_heading_row(lower):
        return under_gaps > 0 or len(set(upper)) < len(upper)
    has_review = any(below and (is_body_heading(above) or _is_statement(below)) for above, below in pairs)
    return bool(numeric) and under_gaps > 0 and under_gaps + len(over_numbers) > 1 and not has_review


def _holds_numbers(cells: Cells) -> bool:
    values = [cell for cell in cells if cell.lower() not in _MISSING]
    return bool(values) and all(map(is_number_or_date, values))


def _joined(upper: Cells, lower: Cells) -> list[str]:
    """One name for each column. A row that tells every column apart is enough, unless the other asks questions."""
    used = [index for index, pair in enumerate(zip(upper, lower, strict=True)) if any(pair)]

    def is_complete(row: Cells) -> bool:
        return len({row[index] for index in used if row[index] not in ("", *_SURVEY_PLACEHOLDERS)}) == len(used)

    if is_complete(upper):
        pairs = zip(upper, lower, strict=True)
        return [f"{above}: {below}" if "?" in below or len(below.split()) > 3 else above for above, below in pairs]
    if is_complete(lower) and not any("?" in cell for cell in upper):
        return list(lower)
    names, group = [], ""
    for above, below in zip(upper, lower, strict=True):
        group = above or group
        detail = "" if below in _SURVEY_PLACEHOLDERS else below
        names.append(": ".join(filter(None, (group, detail))) if above or below else "")
    return names
