"""Days, weeks, months, quarters and years."""

import calendar
import re
from datetime import date, timedelta
from typing import NamedTuple

from tasci.errors import InputError

UNITS = ("day", "week", "month", "quarter", "year")
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_NAMED = re.compile(r"(\d{4})(?:-?Q([1-4])|-(\d\d?)(?:-(\d\d?))?)?", re.IGNORECASE)
ONE_DAY = timedelta(1)


class Period(NamedTuple):
    """Both days are part of it."""

    first: date
    last: date

    @property
    def start(self) -> str:
        return str(period_of(self.first, "month" if self.first.day == 1 else "day"))

    def __str__(self) -> str:
        first, last = self
        if self == period_of(first, "year"):
            return str(first.year)
        if self == period_of(first, "quarter"):
            return f"{first.year} Q{(first.month + 2) // 3}"
        is_months = first.day == 1 and last == period_of(last, "month").last
        start, end = (f"{'' if is_months else f'{day.day} '}{_MONTH_NAMES[day.month - 1]} {day.year}" for day in self)
        return end if start == end else f"{start.removesuffix(f' {last.year}')} to {end}"


def period_of(day: date, unit: str) -> Period:
    if unit == "day":
        return Period(day, day)
    if unit == "week":
        monday = day - timedelta(day.weekday())
        return Period(monday, monday + timedelta(6))
    month = day.month - (day.month - 1) % _MONTHS[unit]
    end = month + _MONTHS[unit] - 1
    return Period(date(day.year, month, 1), date(day.year, end, calendar.monthrange(day.year, end)[1]))


def periods_over(span: Period, unit: str) -> list[Period]:
    periods = [period_of(span.first, unit)]
    while periods[-1].last < span.last:
        periods.append(period_of(periods[-1].last + ONE_DAY, unit))
    return periods


def read_period(words: str) -> Period:
    """`2025`, `2025-Q1`, `2025-03`, `2025-03-14`, or two of those joined by `..`."""
    start, joined, end = words.partition("..")
    try:
        period = Period(_named(start).first, _named(end if joined else start).last)
    except ValueError:
        raise InputError(
            f"{words!r} is not a period; write 2025, 2025-Q1, 2025-03 or 2025-03-14, or two of those joined by .."
        ) from None
    if period.first > period.last:
        raise InputError(f"The period {words!r} ends before it begins")
    return period


def _named(words: str) -> Period:
    if not (match := _NAMED.fullmatch(words.strip())):
        raise ValueError(words)
    year, quarter, month, day = match.groups()
    first = date(int(year), int(month or 3 * int(quarter or 1) - 2), int(day or 1))
    return period_of(first, "day" if day else "month" if month else "quarter" if quarter else "year")
