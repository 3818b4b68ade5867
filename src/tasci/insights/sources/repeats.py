"""Rows that must not count twice."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from tasci.insights.reviews import Review, Status
from tasci.insights.sources.dates import looks_like_a_date
from tasci.tables.headings import Kind, kind_of
from tasci.tables.table import Row, Table, as_text

# Two people may well write "Very good service, thank you", but hardly this many words alike.
LONG_WORDS = 8
_WORD = re.compile(r"\w+(?:['’]\w+)?")
# What may change in a row between two exports of it.
_VOLATILE = re.compile(
    r"thumb|like|helpful|vote|count\b|follow|metadata|price|overal|scrap|export|url|^column_1$|unnamed|index|^row$",
    re.IGNORECASE,
)


class ReadFile(NamedTuple):
    table: Table
    rows: Sequence[tuple[Row, Sequence[Review]]]
    used: set[int]  # the columns of its texts, date and rating


def mark_repeats(reviews: Iterable[Review]) -> None:
    seen: set[tuple[str, str]] = set()
    for review in reviews:
        if review.status is Status.READ and len(words := _words(review)) >= LONG_WORDS:
            if (key := (review.question, " ".join(words))) in seen:
                review.status = Status.REPEAT
            seen.add(key)


def mark_overlaps(files: Sequence[ReadFile]) -> None:
    """Mark the rows that an earlier file has too. If that had a row twice, a third in this one is new."""
    if len(files := [file for file in files if file.rows]) < 2:
        return
    shared = sorted(set.intersection(*map(_lasting_columns, files)))
    has_dates = all(any(own[0].date for _, own in file.rows) for file in files)
    has_ratings = all(any(own[0].rating is not None for _, own in file.rows) for file in files)
    earlier: Counter[Hashable] = Counter()
    for file in files:
        names = [column.name for column in file.table.columns]
        places = [names.index(name) for name in shared]
        counts: Counter[Hashable] = Counter()
        matched: list[Review] = []
        for row, own in file.rows:
            cells = (as_text(row[place]).strip().removesuffix(".0").casefold() for place in places)
            texts = (" ".join(_words(review)) for review in own)
            counts[key := (has_dates and own[0].date, has_ratings and own[0].rating, *texts, *cells)] += 1
            matched += own if counts[key] <= earlier[key] else ()
        earlier |= counts
        # Two branches' files both have a "Good" on the same day, but only a true overlap has its share of long texts.
        has_names = any(len({as_text(row[place]) for row, _ in file.rows}) > len(file.rows) / 2 for place in places)
        everything = [review for _, own in file.rows for review in own]
        if matched and (has_names or (has_dates and _long_share(matched) >= _long_share(everything) / 2)):
            for review in matched:
                review.status = Status.OVERLAP


def _lasting_columns(file: ReadFile) -> set[str]:
    """The headings of the other cells that stay the same from one export to the next, as a date's spelling does not."""
    return {
        column.name
        for place, column in enumerate(file.table.columns)
        if place not in file.used
        and not _VOLATILE.search(column.name)
        and kind_of(column.name) not in (Kind.REPLY, Kind.ANSWER)
        and sum(looks_like_a_date(cell) and not cell.isdigit() for cell in column.sample) <= len(column.sample) / 2
    }


def _words(review: Review) -> list[str]:
    return _WORD.findall(review.analysis.text.casefold())


def _long_share(reviews: Sequence[Review]) -> float:
    return sum(len(_words(review)) >= LONG_WORDS for review in reviews) / len(reviews)
