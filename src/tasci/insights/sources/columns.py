"""Finding the columns of dates, ratings and products."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from tasci.errors import InputError
from tasci.insights.sources.dates import looks_like_a_date
from tasci.tables.headings import Kind, kind_of, words_of
from tasci.tables.table import Column, Table
from tasci.tables.text_columns import find_column

NONE = "none"  # in place of a column's name: use no such column
_NUMBER = r"(\d{1,3}(?:[.,]\d+)?)"
_RATING = re.compile(
    rf"(?:rated|rating:?)?\s*{_NUMBER}\s*(?:(?:/|out of|of)\s*\d+(?:\.0)?)?\s*(?:[★⭐]|[-–(:=.]?\s*[a-z][a-z )]*)?",
    re.IGNORECASE,
)
_LABELLED = re.compile(rf"[a-z ]+\({_NUMBER}\)", re.IGNORECASE)
_STARS = re.compile(r"([★⭐]+)☆*")
_DATE_WORDS = frozenset("date time at created submitted posted published timestamp when day month".split())
_OTHER_DATES = frozenset("replied reply birth dob scraped crawled exported joined since".split())
_OWN_DATES = frozenset("review reviewed feedback comment survey tweet submission end completed of utc".split())
_RATING_WORDS = frozenset("rating rate star score np csat".split())
_OTHER_RATINGS = frozenset("average avg mean count number total helpful sentiment evidence confidence".split())
_ASKS_FOR_A_RATING = re.compile(r"recommend|satisf|\byou rate\b|rating out of", re.IGNORECASE)
_LESSER_RATINGS = frozenset("overall overal product".split())
_PRODUCTS = "variation variant product model item sku asin restaurant hotel branch store shop course app brand".split()
_LONGEST_RATING = 80
_MOSTLY = 0.6
_NAMING = frozenset("name title id type".split())


@lru_cache(maxsize=4_096)
def read_rating(cell: str) -> float | None:
    """The number in `4`, `4,5`, `4/5`, `5.0 out of 5 stars`, `5 - very good` or `★★★☆☆`."""
    cell = cell.strip().replace("\ufe0f", "")
    if stars := _STARS.fullmatch(cell):
        return len(stars[1])
    match = len(cell) <= _LONGEST_RATING and (_RATING.fullmatch(cell) or _LABELLED.fullmatch(cell))
    return float(match[1].replace(",", ".")) if match else None


def read_ratings(cells: Iterable[str]) -> list[float | None]:
    """On a scale of up to ten, a 99 is a code for "don't know"."""
    ratings = list(map(read_rating, cells))
    values = [rating for rating in ratings if rating is not None]
    if sum(value <= 10 for value in values) <= _MOSTLY * len(values):
        return ratings
    return [None if rating is None or rating > 10 else rating for rating in ratings]


def date_column(table: Table, name: str | None, taken: Collection[int]) -> int | None:
    others = [column for index, column in enumerate(table.columns) if index not in taken]

    def merit(column: Column) -> int:
        words = set(words_of(column.name))
        if words & _OTHER_DATES or not _mostly(column, looks_like_a_date):
            return 0
        if words & {"response", "responded"}:  # a survey's own date, or that of the company's answer
            return 0 if any(kind_of(other.name) in (Kind.REPLY, Kind.ANSWER) for other in others) else 3
        if words & _DATE_WORDS:
            return 4 if words <= _DATE_WORDS | _OWN_DATES else 2
        # Under any other heading, digits and dots are more likely an id or a version.
        return int(not all(re.fullmatch(r"[\d.]+", cell) for cell in column.sample))

    return _choose(table, name, taken, merit, looks_like_a_date, "dates")


def rating_column(table: Table, name: str | None, taken: Collection[int]) -> int | None:
    def merit(column: Column) -> int:
        words = words_of(column.name)
        is_headed = (_RATING_WORDS.intersection(words) or words == ["overall"]) and len(words) <= 3
        is_headed = is_headed and not _OTHER_RATINGS.intersection(words) and "rate" not in words[1:]
        is_asked = _ASKS_FOR_A_RATING.search(column.name) and any((read_rating(c) or 0) > 2 for c in column.sample)
        if not (is_headed or is_asked):
            return 0
        if not _mostly(column, lambda cell: (value := read_rating(cell)) is not None and value <= 10):
            return 0
        # "Overall rating" may be the product's average, but it does beat "Food rating".
        is_of_the_whole = _LESSER_RATINGS.intersection(words) or "recommend" in words
        return 3 if set(words) <= _RATING_WORDS | {"review"} else 2 if is_of_the_whole else 1

    return _choose(table, name, taken, merit, lambda cell: read_rating(cell) is not None, "ratings")


def product_column(table: Table, name: str | None, taken: Collection[int]) -> int | None:
    def merit(column: Column) -> int:
        words = [word for word in words_of(column.name) if word not in _NAMING]
        is_product = words and set(words) <= set(_PRODUCTS) and column.sample
        return len(_PRODUCTS) - min(map(_PRODUCTS.index, words)) if is_product else 0

    return _choose(table, name, taken, merit, bool, "values")


def _mostly(column: Column, fits: Callable[[str], bool]) -> bool:
    values = [cell for cell in column.sample if cell.upper() not in ("N/A", "NA", "-")]
    return sum(map(fits, values)) > _MOSTLY * len(values)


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
