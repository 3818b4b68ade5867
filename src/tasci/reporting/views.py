"""One question's findings, arranged for the page."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import dropwhile
from typing import Any, NamedTuple

import numpy as np

from tasci.insights.findings import Findings
from tasci.insights.tables.change import COMPLAINTS, FELL, MIX, ROSE, UNCLEAR, ChangeRow
from tasci.insights.tables.comparison import ComparisonRow
from tasci.insights.tables.intents import SentenceRow
from tasci.insights.tables.ranking import SevereRow
from tasci.insights.tables.section import LEAVING, WARNING

_BARS = 12
_FEWEST_FOR_A_CHART = 5  # reviews of the commonest theme
FEW_ANSWERS = 20
_FEWEST_ANSWERS = 3
_TRENDS = 6
THIN_PERIOD = 10  # reviews; a share of fewer is not drawn
_TELLING_QUOTE = range(25, 200)


class Quoted(NamedTuple):
    name: str
    reviews: int
    quotes: list[str]


class View:
    def __init__(self, number: int, found: Findings, is_survey: bool) -> None:
        self.number, self.found, self.section = number, found, found.section
        self.themes = {theme.name: place for place, theme in enumerate(found.section.themes)}
        self.negative = int(found.section.is_negative.sum())
        self.leaving = int(found.section.has_intent(LEAVING, WARNING).sum())
        self.intents = {row.intent: row.reviews for row in found.intents}
        ratings = found.section.ratings[~np.isnan(found.section.ratings)]
        self.rated, self.rating = len(ratings), float(ratings.mean()) if len(ratings) else None
        self.has_stars = any(row.stars is not None for row in found.themes)
        # A few answers are better read than counted, and a theme of one or two answers is mostly noise.
        self.is_quoted_whole = is_survey and found.coverage.read <= FEW_ANSWERS
        self.listed = [row for row in found.themes if not is_survey or row.reviews >= _FEWEST_ANSWERS]
        self.has_bars = len(self.listed) > 2 and max(row.reviews for row in self.listed) >= _FEWEST_FOR_A_CHART
        self.has_own_list = any(theme.is_listed for theme in found.section.themes)

    def quoted(self, rows: Iterable[SentenceRow | SevereRow], most: int = 3) -> list[Quoted]:
        """Rows by their theme or category, each with a few different quotes that can stand alone."""
        groups: dict[str, list[SentenceRow | SevereRow]] = {}
        for row in rows:
            groups.setdefault(row[0], []).append(row)
        return [
            Quoted(name, len({(row.file, row.row) for row in own}), _telling([row.quote for row in own])[:most])
            for name, own in groups.items()
        ]

    def changes(self, *verdicts: str) -> list[ChangeRow]:
        """One row for each theme with such a verdict: that of its complaints, if they have it."""
        rows = [row for row in (self.found.change.rows if self.found.change else []) if row.verdict in verdicts]
        by_complaints = {row.theme for row in rows if row.measure == COMPLAINTS}
        return [row for row in rows if row.measure == COMPLAINTS or row.theme not in by_complaints]

    @cached_property
    def moved(self) -> list[ChangeRow]:
        return self.changes(ROSE, FELL)

    @cached_property
    def unclear(self) -> list[ChangeRow]:
        return _other_themes(self.changes(UNCLEAR), self.moved)

    @cached_property
    def only_mix(self) -> list[ChangeRow]:
        return _other_themes(self.changes(MIX), self.moved + self.unclear)

    @cached_property
    def trends(self) -> list[str]:
        """The themes that are drawn over time."""
        change = self.found.change
        if change is None or len({row.period for row in change.timeline if row.reviews >= THIN_PERIOD}) < 2:
            return []
        moved = [row.theme for row in self.moved if row.measure == COMPLAINTS]
        return list(dict.fromkeys([*moved, *(row.theme for row in self.found.themes if row.negative)]))[:_TRENDS]

    @cached_property
    def compared(self) -> dict[str, list[ComparisonRow]]:
        rows: dict[str, list[ComparisonRow]] = {}
        for row in self.found.comparison.rows if self.found.comparison else []:
            rows.setdefault(row.group, []).append(row)
        return rows

    def charts(self) -> Iterator[dict[str, Any]]:
        """What charts.js draws."""
        if self.has_bars:
            bars = [[self.themes[r.theme], r.negative, r.neutral, r.positive] for r in self.listed[:_BARS]]
            yield {"id": f"bars-{self.number}", "section": self.number, "bars": bars}
        for name in self.trends:
            rows = [row for row in (self.found.change.timeline if self.found.change else []) if row.theme == name]
            periods = [
                [r.period, str(r.first_day), str(r.last_day), r.partial, r.reviews, r.complaints, r.expected_share]
                for r in dropwhile(lambda row: row.reviews < THIN_PERIOD, rows)  # or years of strays squeeze the rest
            ]
            theme = self.themes[name]
            yield {
                "id": f"trend-{self.number}-{theme}",
                "section": self.number,
                "theme": theme,
                "periods": periods,
                "thin": THIN_PERIOD,
            }


def _other_themes(rows: Sequence[ChangeRow], shown: Sequence[ChangeRow]) -> list[ChangeRow]:
    return [row for row in rows if all(row.theme != other.theme for other in shown)]


def _telling(quotes: Sequence[str]) -> list[str]:
    return sorted(dict.fromkeys(quotes), key=lambda quote: len(quote) not in _TELLING_QUOTE)
