"""What a report is made from."""

import datetime
from dataclasses import dataclass, field
from enum import StrEnum

from tasci.results import Analysis

POSITIVE, NEGATIVE = "positive", "negative"


class Status(StrEnum):
    READ = "read"
    EMPTY = "empty"  # or a non-answer, such as "N/A"
    FOREIGN = "not English"
    REPEAT = "repeat"  # a long text that an earlier row has too
    OVERLAP = "overlap"  # a row that an earlier file has too


@dataclass(slots=True)
class Review:
    """One cell of text. `text` has contact details masked, at the same length, so the analysis's offsets hold."""

    file: str
    row: int
    question: str
    text: str
    status: Status
    analysis: Analysis
    date: datetime.date | None = None
    rating: float | None = None
    group: str | None = None  # its value in the column that is compared by
    product: str | None = None  # never shown: it keeps a shift in the mix from passing for a trend
    shown: dict[str, str] = field(default_factory=dict)  # the other columns that the user asked for


@dataclass
class Feedback:
    """Every row of every file, and the headings of the columns that were used."""

    reviews: list[Review]
    files: list[str]
    columns: dict[str, str]  # by role: date, rating, group, product
    notes: list[str]  # how the files were read
    warnings: list[str]  # what the reader of the page must know too
