"""Finding the headings in a grid of cells: below a title, in two rows, or not there at all."""

from collections.abc import Sequence
from dataclasses import dataclass

from tasci.tables.table import is_number_or_date
from tasci.tables.text_columns import is_usual_heading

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
        names = rows[header_row - 1] if 0 < header_row <= len(rows) else [""] * width
        return Header(names, header_row, [])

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


def _is_prose(cell: str) -> bool:
    return (len(cell.split()) > 3 or cell.endswith(("!", "."))) and "?" not in cell and not cell.endswith(":")


def _has_usual_heading(row: Cells) -> bool:
    """Whether a cell reads like `Review` or `created_at`, and not like the review "Great product"."""
    return any(is_usual_heading(cell) and not _is_prose(cell) for cell in row)


def _is_data(row: Cells) -> bool:
    if len(row) == 1 and row[0].endswith(("!", ".")):
        return True
    return any(map(is_number_or_date, row)) and not _has_usual_heading(row)


def _below_title(rows: Sequence[Cells]) -> int:
    """The first row of labels that is wider than all above it, if those look like a title or export details."""
    first = next((index for index, row in enumerate(rows) if any(row)), 0)
    spans = list(map(_span, rows))
    for index, row in enumerate(rows[first + 1 : _DEEPEST_HEADER], first + 1):
        after_gap, usual, above = not spans[index - 1], _has_usual_heading(row), max(spans[:index])
        if _is_labels(row) and above < min(spans[index], max(spans[index + 1 :], default=0)):
            mostly_prose = sum(map(_is_prose, row)) * 2 >= spans[index]
            much_wider = above <= 2 and spans[index] > 2 * above
            if (usual and above <= 2) or ((after_gap or much_wider) and not mostly_prose):
                return index
        # In a single column, only a usual heading after a gap shows that a title came first.
        if index == first + 2 and after_gap and usual and above == 1 and not _has_usual_heading(rows[first]):
            return index
    return first


def _is_second_header(upper: Cells, lower: Cells, data: Sequence[Cells]) -> bool:
    """Mistaking data for headings would lose a row, so this takes two signs, or a survey tool's own words."""
    if not _is_labels(lower):
        return False
    if any(cell in _SURVEY_PLACEHOLDERS for cell in lower):
        return True
    numeric = {index for index in range(len(lower)) if _holds_numbers([row[index] for row in data])}
    if all(index in numeric and cell.lower() not in _MISSING - {"-"} for index, cell in enumerate(lower) if cell):
        return True  # a row of units, with no text to lose
    pairs = list(zip(upper, lower, strict=True))
    if any(is_usual_heading(above) and _is_prose(below) for above, below in pairs):
        return False
    over_numbers = sum(lower[index].lower() not in _MISSING for index in numeric)
    under_gaps = sum(bool(below and not above) for above, below in pairs)
    renames = sum(is_usual_heading(cell) and len(cell.split()) == 1 for cell in lower) > 1
    return (bool(numeric) or renames) and over_numbers + under_gaps + renames >= 2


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
        return [f"{above}: {below}" if "?" in below or _is_prose(below) else above for above, below in pairs]
    if is_complete(lower) and not any("?" in cell for cell in upper):
        return list(lower)
    names, group = [], ""
    for above, below in zip(upper, lower, strict=True):
        group = above or group
        detail = "" if below in _SURVEY_PLACEHOLDERS else below
        names.append(": ".join(filter(None, (group, detail))) if above or below else "")
    return names
