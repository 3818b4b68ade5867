"""Rows that must not count twice."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from tasci.insights.reviews import Review, Status
from tasci.tables.table import Table, as_text

# Two people may well write "Very good service, thank you", but hardly this many words alike.
LONG_WORDS = 8
_WORD = re.compile(r"\w+(?:['’]\w+)?")
# What may change in a row between two exports of it.
_VOLATILE = re.compile(
    r"thumb|like|helpful|vote|repl|respon(?!dent)|count\b|follow|metadata|price|overal|scrap|export|url|^column_1$|unnamed|index",
    re.IGNORECASE,
)


def lasting_columns(tables: Sequence[Table]) -> list[str]:
    """The headings that all the files share, of cells that stay the same from one export to the next."""
    shared = set.intersection(*({column.name for column in table.columns} for table in tables))
    return sorted(name for name in shared if not _VOLATILE.search(name))


def row_identity(cells: Sequence[Any]) -> Hashable:
    """The same from a workbook, which has numbers and dates, as from CSV, which has only text."""
    return tuple(as_text(cell).strip().removesuffix(".0").replace("T", " ").removesuffix(" 00:00:00") for cell in cells)


class Repeats:
    def __init__(self) -> None:
        self._long_texts: set[tuple[str, str]] = set()
        self._earlier_rows: Counter[Hashable] = Counter()
        self._own_rows: Counter[Hashable] = Counter()

    def next_file(self) -> None:
        self._earlier_rows |= self._own_rows
        self._own_rows = Counter()

    def is_overlap(self, identity: Hashable) -> bool:
        """If an earlier file had a row twice, the first two of this file are those, and a third is new."""
        self._own_rows[identity] += 1
        return self._own_rows[identity] <= self._earlier_rows[identity]

    def mark(self, review: Review) -> None:
        if review.status is Status.READ and len(words := _WORD.findall(review.analysis.text.casefold())) >= LONG_WORDS:
            if (key := (review.question, " ".join(words))) in self._long_texts:
                review.status = Status.REPEAT
            self._long_texts.add(key)
