"""Finding the columns of dates, ratings and products."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache

from tasci.errors import InputError
from tasci.insights.sources.dates import looks_like_a_date
from tasci.tables.headings import words_of
from tasci.tables.table import Column, Table
from tasci.tables.text_columns import find_column

NONE = "none"  # in place of a column's name: use no such column
_NUMBER = r"(\d{1,3}(?:[.,]\d+)?)"
_RATING = re.compile(
    rf"(?:rated|rating:?)?\s*{_NUMBER}\s*(?:(?:/|out of|of)\s*\d+(?:\.0)?)?\s*(?:stars?|[★⭐]|[-–(:]\s*[a-z][a-z )]*)?",
    re.IGNORECASE,
)
_STARS = re.compile(r"([★⭐]+)☆*")
_DATE_WORDS = frozenset("date time at created submitted posted published timestamp when day month".split())
_OTHER_DATES = frozenset("replied reply response responded birth dob scraped crawled exported joined since".split())
_LESSER_DATES = frozenset("updated modified edited purchase order stay visit experience flown start".split())
_RATING_WORDS = frozenset("rating rate star score nps csat".split())
_OTHER_RATINGS = frozenset("average avg mean count number total helpful sentiment evidence confidence".split())
_LESSER_RATINGS = frozenset("overall overal product".split())
_PRODUCTS = "variation variant product model item sku asin restaurant hotel branch store shop course app brand".split()
_NAMING = frozenset("name title id type".split())


@lru_cache(maxsize=4_096)
def read_rating(cell: str) -> float | None:
    """The number in `4`, `4,5`, `4/5`, `5.0 out of 5 stars`, `5 - very good` or `★★★☆☆`."""
    cell = cell.strip().replace("\ufe0f", "")
    if stars := _STARS.fullmatch(cell):
        return len(stars[1])
    return float(match[1].replace(",", ".")) if (match := _RATING.fullmatch(cell)) else None


def date_column(table: Table, name: str | None, taken: Collection[int]) -> int | None:
    def merit(column: Column) -> int:
        words = set(words_of(column.name))
        if words & _OTHER_DATES or not _mostly(column, looks_like_a_date):
            return 0
        if words & _DATE_WORDS:
            return 2 if words & _LESSER_DATES else 3
        # Under any other heading, digits and dots are more likely an id or a version.
        return int(not all(re.fullmatch(r"[\d.]+", cell) for cell in column.sample))

    return _choose(table, name, taken, merit, looks_like_a_date, "dates")


def rating_column(table: Table, name: str | None, taken: Collection[int]) -> int | None:
    def merit(column: Column) -> int:
        words = words_of(column.name)
        is_headed = (_RATING_WORDS.intersection(words) or words == ["overall"]) and len(words) <= 3
        if not is_headed or _OTHER_RATINGS.intersection(words) or "rate" in words[1:]:
            return 0
        if not _mostly(column, lambda cell: (value := read_rating(cell)) is not None and value <= 10):
            return 0
        # "Overall rating" may be the product's average, but it does beat "Food rating".
        return 3 if set(words) <= _RATING_WORDS | {"review"} else 2 if _LESSER_RATINGS.intersection(words) else 1

    return _choose(table, name, taken, merit, lambda cell: read_rating(cell) is not None, "ratings")


def product_column(table: Table, name: str | None, taken: Collection[int]) -> int | None:
    def merit(column: Column) -> int:
        words = [word for word in words_of(column.name) if word not in _NAMING]
        is_product = words and set(words) <= set(_PRODUCTS) and len(set(column.sample)) > 1
        return len(_PRODUCTS) - min(map(_PRODUCTS.index, words)) if is_product else 0

    return _choose(table, name, taken, merit, bool, "values")


def _mostly(column: Column, fits: Callable[[str], bool]) -> bool:
    values = [cell for cell in column.sample if cell.upper() not in ("N/A", "NA", "-")]
    return sum(map(fits, values)) > 0.6 * len(values)


def _choose(
    table: Table,
    name: str | None,
    taken: Collection[int],
    merit: Callable[[Column], int],
    fits: Callable[[str], bool],
    what: str,
) -> int | None:
    if name is None:
        merits = {index: merit(column) for index, column in enumerate(table.columns) if index not in taken}
        return max((index for index in merits if merits[index]), key=merits.__getitem__, default=None)
    if name == NONE and all(column.name != NONE for column in table.columns):
        return None
    column = table.columns[index := find_column(table, name)]
    if not any(map(fits, column.sample)):
        example = f", such as {column.sample[0][:40]!r}" if column.sample else ""
        raise InputError(f"{column.name!r} holds no {what} that can be read{example}")
    return index
