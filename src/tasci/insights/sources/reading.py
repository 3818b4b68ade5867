"""Choosing each file's columns, and making reviews of its rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tasci.errors import InputError
from tasci.insights.reviews import Feedback, Review, Status
from tasci.insights.sources.columns import date_column, product_column, rating_column, read_ratings
from tasci.insights.sources.dates import ORDERS, AmbiguousDates, read_dates
from tasci.insights.sources.repeats import ReadFile, mark_overlaps, mark_repeats
from tasci.insights.sources.saved import read_saved
from tasci.results import Analysis
from tasci.tables.records import check_lengths
from tasci.tables.table import Row, Table, as_text
from tasci.tables.text_columns import choose_text_columns, describe_choice, find_column, is_non_answer
from tasci.tables.writing.flat import storable_text
from tasci.text.masking import mask_contacts
from tasci.text.words import has_letters

_MISSING = re.compile(r"\s*+(?:n/?a|null|nan|-*+)\s*+", re.IGNORECASE)
_LONGEST_LABEL = 200


@dataclass(frozen=True)
class Columns:
    """What the user named. The rest is found, and `"none"` uses no such column."""

    text: Sequence[str] = ()
    date: str | None = None
    rating: str | None = None
    product: str | None = None
    by: str | None = None
    shown: Sequence[str] = ()
    date_order: str | None = None

    def __post_init__(self) -> None:
        if self.date_order not in (None, *ORDERS):
            raise InputError(f"The date order is one of {', '.join(ORDERS)}, not {self.date_order!r}")


@dataclass
class Source:
    """One file, with the columns that it is read by."""

    name: str
    table: Table
    texts: Sequence[int]
    row_numbers: Sequence[int]
    analyses: Mapping[str, Analysis] = field(default_factory=dict)  # those that were saved
    lacks_intents: bool = False
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, name: str, table: Table, named: Sequence[str]) -> "Source":
        if saved := read_saved(table, name):
            texts = list(dict.fromkeys(find_column(saved.table, column) for column in named)) or saved.text_indices
            notes = ["Using the saved analysis."]
            return cls(name, saved.table, texts, saved.row_numbers, saved.analyses, saved.lacks_intents, notes)
        choice = choose_text_columns(table, named)
        check_lengths(table.columns[index] for index in choice.taken)
        return cls(
            name, table, choice.taken, range(table.row_count), notes=[*table.notes, *describe_choice(choice, table)]
        )


def gather(sources: Sequence[Source], named: Columns) -> Feedback:
    """Every cell of text as a review, not yet analysed, with empty and repeated ones marked."""
    feedback, files = Feedback([], [source.name for source in sources], {}, [], []), []
    is_survey = any(len(source.texts) > 1 for source in sources)
    for source in sources:
        try:
            files.append(_read(source, named, feedback, is_survey))
        except InputError as error:
            raise InputError(f"{source.name}: {error}" if len(sources) > 1 else str(error)) from error
        feedback.notes += [f"{source.name}: {note}" if len(sources) > 1 else note for note in source.notes]
    feedback.reviews = [review for file in files for _, own in file.rows for review in own]
    if not is_survey:
        for review in feedback.reviews:  # "review" in one export and "content" in another
            review.question = feedback.reviews[0].question
    mark_overlaps(files)
    mark_repeats(feedback.reviews)
    return feedback


def _read(source: Source, named: Columns, feedback: Feedback, is_survey: bool) -> ReadFile:
    table, rows = source.table, list(source.table.rows())
    roles = {
        "date": date_column(table, named.date, source.texts),
        "rating": rating_column(table, named.rating, source.texts),
        "product": product_column(table, named.product, source.texts),
        "group": None if named.by is None else find_column(table, named.by),
    }
    for role, name in (("date", named.date), ("rating", named.rating)):
        if roles[role] is None and name is None and len(table.columns) > len(source.texts):
            source.notes.append(f"No {role} column was found; if there is one, name it with --{role}-column.")
    dates = _dates(source, rows, roles, named, feedback)
    places = {role: place for role, place in roles.items() if place is not None}
    for role, place in places.items():
        feedback.columns.setdefault(role, table.columns[place].name)
        if role != "group":
            source.notes.append(f"{role.capitalize()} column: {table.columns[place].name!r}")
    ratings = _ratings(source, rows, places["rating"]) if "rating" in places else []
    shown = {table.columns[place].name: place for place in (find_column(table, name) for name in named.shown)}

    read = []
    for index, (number, row) in enumerate(zip(source.row_numbers, rows, strict=True)):
        details = (
            dates[index] if dates else None,
            ratings[index] if ratings else None,
            _label(row[places["group"]]) or None if "group" in places else None,
            _label(row[places["product"]]) if "product" in places else None,
            {name: storable_text(row[place]) for name, place in shown.items()},
        )
        reviews = []
        for place in source.texts:
            text, question = as_text(row[place]), "" if table.is_plain_text else table.columns[place].name
            # In a review, unlike an answer, a lone emoji says something.
            is_empty = _MISSING.fullmatch(text) or (is_non_answer(text) and (is_survey or has_letters(text)))
            status, masked = Status.EMPTY if is_empty else Status.READ, mask_contacts(storable_text(text))
            reviews.append(Review(source.name, number, question, masked, status, Analysis(text), *details))
        read.append((row, reviews))
    return ReadFile(table, read, {*source.texts, *(places[role] for role in ("date", "rating") if role in places)})


def _ratings(source: Source, rows: Sequence[Row], place: int) -> list[float | None]:
    cells = [as_text(row[place]) for row in rows]
    ratings = read_ratings(cells)
    if unread := [c for c, rating in zip(cells, ratings, strict=True) if rating is None and not _MISSING.fullmatch(c)]:
        source.notes.append(f"Not taken for ratings: {len(unread):,} of its cells, such as {unread[0][:40]!r}.")
    return ratings


def _dates(
    source: Source, rows: Sequence[Row], roles: dict[str, int | None], named: Columns, feedback: Feedback
) -> Sequence[Any]:
    """The rows' dates. A column that was only found, and is ambiguous, is given up with a warning."""
    if (place := roles["date"]) is None:
        return []
    try:
        return read_dates([row[place] for row in rows], source.table.columns[place].name, named.date_order)
    except AmbiguousDates as error:
        if named.date is not None:
            raise
        roles["date"] = None
        feedback.warnings.append(f"{error}. The dates of {source.name} are not used.")
        return []


def _label(cell: Any) -> str:
    return " ".join(storable_text(cell).split())[:_LONGEST_LABEL]
