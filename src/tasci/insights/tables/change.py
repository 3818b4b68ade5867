"""Themes over time, and what has risen or fallen beyond chance."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import numpy as np

from tasci.errors import InputError
from tasci.insights.tables.periods import ONE_DAY, UNITS, Period, period_of, periods_over
from tasci.insights.tables.section import Section
from tasci.insights.tables.statistics import FALSE_ALARMS, Split

COMPLAINTS, MENTIONS = "complaints", "mentions"
ROSE, FELL, MIX, UNCLEAR, CHANCE = "rose", "fell", "mix", "unclear", "within chance"
LEAST_SIDE = 20  # reviews
_LEAST_HITS = 10  # a rarer theme could show no change, and would only blunt the others' tests
_MOST_PERIODS = 30
_AMPLE_PERIOD = 40  # reviews, on average
_CUTS = (0.5, 0.75, 0.9)  # where "before" may end, as a share of the reviews
_DAYS = {"day": 1, "week": 7, "month": 30.4, "quarter": 91, "year": 365}


class TimelineRow(NamedTuple):
    """`expected_share` is what the period's mix of products alone would give."""

    period: str
    first_day: date
    last_day: date
    partial: bool
    reviews: int
    theme: str
    mentions: int
    complaints: int
    complaint_share: float | None
    expected_share: float | None


class ChangeRow(NamedTuple):
    """`same_mix_...` are the shares with the products weighted alike on both sides. `p_value` is corrected."""

    theme: str
    measure: str
    verdict: str
    before: str
    after: str
    count_before: int
    count_after: int
    share_before: float
    share_after: float
    same_mix_before: float | None
    same_mix_after: float | None
    p_value: float


@dataclass
class Change:
    span: Period
    unit: str
    undated: int
    timeline: list[TimelineRow]
    rows: list[ChangeRow] = field(default_factory=list)
    sides: tuple[Period, Period] | None = None
    sizes: tuple[int, int] = (0, 0)
    compared: int = 0  # reviews of products that are on both sides
    tests: int = 0


def find_change(section: Section, products: Sequence[str | None], named: tuple[Period, Period] | None) -> Change | None:
    """None without dates. `products` has one for each review."""
    days = np.array([review.date.toordinal() if review.date else 0 for review in section.reviews], int)
    if not (dated := days[days > 0]).size:
        return None
    span = Period(date.fromordinal(dated.min()), date.fromordinal(dated.max()))
    numbers: dict[str | None, int] = {}
    strata = np.array([numbers.setdefault(product, len(numbers)) for product in products])
    unit = _unit(span, len(dated))
    periods = periods_over(span, unit)
    change = Change(span, unit, len(days) - len(dated), _timeline(section, days, strata, periods, span))

    measures = {COMPLAINTS: section.complaints, MENTIONS: section.mentioned}
    tested = [
        (theme, name, flags[:, theme])
        for theme in section.ranking
        for name, flags in measures.items()
        if flags[days > 0, theme].sum() >= _LEAST_HITS
    ]
    candidates = [named] if named else _candidates(dated, periods, span)
    candidates = [
        pair for pair in candidates if min(_within(days, side).sum() for side in pair) >= (1 if named else LEAST_SIDE)
    ]
    change.tests = len(tested) * len(candidates)
    results = [(_compare(section, days, strata, sides, tested, change.tests), sides) for sides in candidates]
    if results:
        # Every cut was paid for in the correction, so the one with most to show may be chosen.
        change.rows, change.sides = max(results, key=lambda result: _strength(result[0]))
        before, after = (_within(days, side) for side in change.sides)
        change.sizes, change.compared = (int(before.sum()), int(after.sum())), Split(before, after, strata).compared
    return change


def check_periods(before: Period, after: Period, dates: Sequence[date]) -> None:
    if before.last >= after.first:
        raise InputError(f"The first period, {before}, must end before the second, {after}, begins")
    if not dates:
        raise InputError("Periods need dates, and none was found; name their column with --date-column")
    for period in (before, after):
        if not any(period.first <= day <= period.last for day in dates):
            raise InputError(f"No review is dated {period}; they run from {Period(min(dates), max(dates))}")


def _within(days: np.ndarray, period: Period) -> np.ndarray:
    return (days >= period.first.toordinal()) & (days <= period.last.toordinal())


def _unit(span: Period, reviews: int) -> str:
    """The finest unit that gives neither too many periods nor too thin ones, but more than one if it can."""
    length = (span.last - span.first).days + 1
    units = [unit for unit in UNITS if unit == "day" or period_of(span.first, unit).last < span.last]
    most = min(_MOST_PERIODS, max(reviews / _AMPLE_PERIOD, 6))
    return next((unit for unit in units if length / _DAYS[unit] <= most), units[-1])


def _candidates(dated: np.ndarray, periods: Sequence[Period], span: Period) -> list[tuple[Period, Period]]:
    """Earlier against later, cut in up to three places so that a recent change is not watered down."""
    for starts in ([period.first.toordinal() for period in periods[1:]], np.unique(dated)[1:].tolist()):
        earlier = dict(zip(starts, np.searchsorted(np.sort(dated), starts).tolist(), strict=True))
        if fit := [start for start, count in earlier.items() if LEAST_SIDE <= count <= len(dated) - LEAST_SIDE]:
            gaps = np.abs(np.array([earlier[start] for start in fit])[:, None] - np.array(_CUTS) * len(dated))
            cuts = [date.fromordinal(fit[place]) for place in dict.fromkeys(gaps.argmin(0).tolist())]
            return [(Period(span.first, cut - ONE_DAY), Period(cut, span.last)) for cut in cuts]
    return []


def _compare(
    section: Section,
    days: np.ndarray,
    strata: np.ndarray,
    sides: tuple[Period, Period],
    tested: Sequence[tuple[int, str, np.ndarray]],
    tests: int,
) -> list[ChangeRow]:
    before, after = (_within(days, side) for side in sides)
    as_it_is, like_for_like, rows = Split(before, after), Split(before, after, strata), []
    for theme, measure, flags in tested:
        raw = as_it_is.test(flags)
        fair = like_for_like.test(flags) if strata.any() else raw
        verdict = CHANCE
        if fair.p_value * tests < FALSE_ALARMS:
            verdict = ROSE if fair.second > fair.first else FELL
        elif raw.p_value * tests < FALSE_ALARMS:
            # Too few reviews to compare like for like is no proof that the mix is the cause.
            is_explained = like_for_like.compared and (fair.second - fair.first) / (raw.second - raw.first) < 0.5
            verdict = MIX if is_explained else UNCLEAR
        counts = int(flags[before].sum()), int(flags[after].sum())
        same_mix = fair[:2] if strata.any() and like_for_like.compared else (None, None)
        name, p_value = section.themes[theme].name, min(fair.p_value * tests, 1.0)
        rows.append(ChangeRow._make([name, measure, verdict, *map(str, sides), *counts, *raw[:2], *same_mix, p_value]))
    return sorted(rows, key=lambda row: row.p_value)


def _strength(rows: Sequence[ChangeRow]) -> tuple[int, float]:
    found = [row for row in rows if row.verdict in (ROSE, FELL)]
    return len({row.theme for row in found}), -min((row.p_value for row in found), default=1.0)


def _timeline(
    section: Section, days: np.ndarray, strata: np.ndarray, periods: Sequence[Period], span: Period
) -> list[TimelineRow]:
    dated = days > 0
    places = np.searchsorted([period.last.toordinal() for period in periods], days[dated])
    strata, sizes, rows = strata[dated], np.bincount(places, minlength=len(periods)).tolist(), []
    has_mix = bool(strata.any())
    # A file with only months for dates has every review on the first, yet its last month is whole.
    end = (
        period_of(span.last, "month").last
        if all(r.date is None or r.date.day == 1 for r in section.reviews)
        else span.last
    )
    labels = [(str(period), *period, period.first < span.first or period.last > end) for period in periods]
    for theme in section.ranking:
        complains = section.complaints[dated, theme]
        rates = np.bincount(strata, complains) / np.maximum(np.bincount(strata), 1)
        tallies = [
            np.bincount(places, weights, len(periods)).tolist()
            for weights in (section.mentioned[dated, theme], complains, rates[strata])
        ]
        for label, size, mentions, complaints, expected in zip(labels, sizes, *tallies, strict=True):
            shares = (complaints / size, expected / size if has_mix else None) if size else (None, None)
            rows.append(
                TimelineRow._make([*label, size, section.themes[theme].name, int(mentions), int(complaints), *shares])
            )
    return rows
