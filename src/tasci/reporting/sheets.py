"""The findings as plain tables, for data frames and the workbook alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple, get_args, get_type_hints

from tasci.insights.findings import Findings
from tasci.insights.tables.change import ChangeRow, TimelineRow
from tasci.insights.tables.comparison import ComparisonRow, GroupRow
from tasci.insights.tables.coverage import CoverageRow
from tasci.insights.tables.intents import IntentRow, LeavingRow, SentenceRow
from tasci.insights.tables.ranking import SevereRow, ThemeRow


class MentionRow(NamedTuple):
    """One aspect. An overall verdict has no theme."""

    theme: str | None
    polarity: str | None
    term: str | None
    opinions: str
    quote: str
    date: date | None
    rating: float | None
    group: str | None
    file: str
    row: int


def _mention_rows(findings: Findings) -> Iterator[MentionRow]:
    section = findings.section
    for row, column, aspect in section.mentions():
        review = section.reviews[row]
        yield MentionRow(
            None if column == section.overall else section.themes[column].name,
            aspect.polarity,
            aspect.term and review.text[aspect.start : aspect.end],
            "; ".join(review.text[opinion.start : opinion.end] for opinion in aspect.opinions),
            section.quote(row, aspect.sentence or 0),
            review.date,
            review.rating,
            review.group,
            review.file,
            review.row,
        )


SHEETS: dict[str, tuple[type, Callable[[Findings], Iterable[Sequence[Any]]]]] = {
    "themes": (ThemeRow, lambda found: found.themes),
    "overall": (ThemeRow, lambda found: found.overall),
    "severe": (SevereRow, lambda found: found.severe),
    "intents": (IntentRow, lambda found: found.intents),
    "leaving": (LeavingRow, lambda found: found.leaving),
    "suggestions": (SentenceRow, lambda found: found.suggestions),
    "questions": (SentenceRow, lambda found: found.questions),
    "changes": (ChangeRow, lambda found: found.change.rows if found.change else []),
    "timeline": (TimelineRow, lambda found: found.change.timeline if found.change else []),
    "groups": (GroupRow, lambda found: found.comparison.groups if found.comparison else []),
    "comparison": (ComparisonRow, lambda found: found.comparison.rows if found.comparison else []),
    "coverage": (CoverageRow, lambda found: [found.coverage]),
    "mentions": (MentionRow, _mention_rows),
}


def sheet(name: str, findings: Sequence[Findings]) -> tuple[dict[str, type], Iterator[Sequence[Any]]]:
    """A table's column types and its rows. A survey's tables begin with the question."""
    row_type, rows_of = SHEETS[name]
    types = {column: (get_args(hint) or [hint])[0] for column, hint in get_type_hints(row_type).items()}
    if len(findings) == 1:
        return types, iter(rows_of(findings[0]))
    return {"question": str} | types, ((found.section.question, *row) for found in findings for row in rows_of(found))
