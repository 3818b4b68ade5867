"""Dates as exports spell them."""

import datetime
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tasci.errors import InputError
from tasci.tables.table import as_text

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = ORDERS = "day", "month", "year"
_MONTHS = "january february march april may june july august september october november december".split()
_MONTH_NUMBERS = {name[:size]: number for number, name in enumerate(_MONTHS, 1) for size in (3, 4, 9)}
_MONTH = f"(?P<month>{'|'.join(sorted(_MONTH_NUMBERS, key=len, reverse=True))})"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d(?!:))"
_SPELLINGS = [
    re.compile(rf"(?<![\w.]){pattern}(?!\d|\.\d)", re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark){_YEAR}",
        rf"{_DAY}(?:\.? (?:of )?|[-/]){_MONTH}\.?,?[ /-]{_YEAR}",
        rf"{_MONTH}\.?[ -]{_DAY},?(?: [\d:]{{8}} \S+)?[ -](?P<year>\d{{4}})",  # the last part is Twitter's
        rf"{_MONTH},? (?P<year>\d{{4}})",
        r"^(?P<year>(?:19|20)\d\d)-(?P<month>\d\d)$",
        r"^(?P<month>\d\d?)[-/](?P<year>(?:19|20)\d\d)$",
        r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)$",
    )
]
_UNIX_TIME = re.compile(r"(1\d{9}|9\d{8})(?:\d{3})?(?:\.\d+)?")
_SERIAL = re.compile(r"([345]\d{4})(?:[.,]\d+)?")  # a spreadsheet's date that lost its format
_SERIAL_ZERO = datetime.date(1899, 12, 30)
_LONGEST_CELL = 120
_YEARS = range(1971, 2200)  # an export writes 1900 or 1970 for a date that it lacks
Parts = dict[str, Any]


class AmbiguousDates(InputError):
    """A column whose dates could be day-first or month-first."""


@lru_cache(maxsize=4_096)
def _parts(cell: str) -> Parts | None:
    if len(cell) > _LONGEST_CELL:
        return None
    if seconds := _UNIX_TIME.fullmatch(cell):
        cell = datetime.datetime.fromtimestamp(int(seconds[1]), datetime.UTC).date().isoformat()
    elif days := _SERIAL.fullmatch(cell):
        cell = (_SERIAL_ZERO + datetime.timedelta(int(days[1]))).isoformat()
    cell = " ".join(cell.split())
    return next((match.groupdict() for spelling in _SPELLINGS if (match := spelling.search(cell))), None)


def looks_like_a_date(cell: str) -> bool:
    parts = _parts(cell)
    return parts is not None and any(_date(parts, order) for order in (DAY_FIRST, MONTH_FIRST))


def read_dates(cells: Sequence[Any], heading: str, order: str | None) -> list[datetime.date | None]:
    """Each cell's date, as written and whatever its time zone. The column itself must show which number is the day."""
    found = [_parts(as_text(cell).strip()) for cell in cells]
    numeric = [parts for parts in found if parts and "first" in parts]
    typed = [cell for cell in cells if isinstance(cell, datetime.date)]
    if numeric and any(cell.day != cell.month for cell in typed) and all(cell.day <= 12 for cell in typed):
        raise AmbiguousDates(
            f"In {heading!r} a spreadsheet took only some cells for dates, and has probably swapped their day and "
            "month; use the file as it was exported"
        )
    order = order or _order(numeric, heading)
    return [_date(parts, order) if parts else None for parts in found]


def _order(numeric: Sequence[Parts], heading: str) -> str:
    if numeric and all(map(_may_begin_with_the_year, numeric)):
        firsts, years = ([int(parts[name]) for parts in numeric] for name in ("first", "year"))
        if max(years) - min(years) > max(max(firsts) - min(firsts), 5):
            raise AmbiguousDates(f"The dates in {heading!r} may begin with the year; say with --date-order year or day")
    pairs = {(int(parts["first"]), int(parts["second"])) for parts in numeric}
    day_first, month_first = any(a > 12 >= b for a, b in pairs), any(b > 12 >= a for a, b in pairs)
    if day_first and month_first:
        raise AmbiguousDates(f"{heading!r} has both day-first and month-first dates; give them one spelling")
    if not (day_first or month_first) and (doubtful := sorted(pair for pair in pairs if pair[0] != pair[1])):
        raise AmbiguousDates(
            f"The dates in {heading!r}, such as {doubtful[0][0]}/{doubtful[0][1]}, could be day-first or month-first; "
            "say which with --date-order day or --date-order month"
        )
    return MONTH_FIRST if month_first else DAY_FIRST


def _may_begin_with_the_year(parts: Parts) -> bool:
    return parts["mark"] != "." and len(parts["year"]) == 2 and _date(parts, YEAR_FIRST) is not None


def _date(parts: Parts, order: str) -> datetime.date | None:
    day, month, digits = parts.get("day", "1"), parts.get("month", ""), parts["year"]
    if "first" in parts and order == YEAR_FIRST:
        digits, month, day = parts["first"], parts["second"], parts["year"]
    elif "first" in parts:
        day, month = (parts["first"], parts["second"])[:: 1 if order == DAY_FIRST else -1]
    year = int(digits)
    year += 0 if len(digits) == 4 else 2000 if year < 69 else 1900  # POSIX's rule
    try:
        return (
            datetime.date(year, _MONTH_NUMBERS.get(month.lower()) or int(month), int(day)) if year in _YEARS else None
        )
    except ValueError:
        return None
