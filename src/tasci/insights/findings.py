"""All the tables of one question."""

import re
from dataclasses import dataclass

import numpy as np

from tasci.insights.reviews import Feedback
from tasci.insights.tables.change import Change, find_change
from tasci.insights.tables.comparison import Comparison, compare_groups
from tasci.insights.tables.coverage import CoverageRow, coverage_row, skew_warnings
from tasci.insights.tables.intents import IntentRow, LeavingRow, SentenceRow, intent_rows, leaving_rows, sentence_rows
from tasci.insights.tables.periods import Period
from tasci.insights.tables.ranking import SevereRow, ThemeRow, severe_rows, theme_rows
from tasci.insights.tables.section import QUESTION, SUGGESTION, Section
from tasci.tables.headings import Kind, kind_of

_VERSION = re.compile(r"version|release|build", re.IGNORECASE)


@dataclass
class Findings:
    section: Section
    coverage: CoverageRow
    warnings: list[str]
    themes: list[ThemeRow]
    overall: list[ThemeRow]
    severe: list[SevereRow]
    intents: list[IntentRow]
    leaving: list[LeavingRow]
    suggestions: list[SentenceRow]
    questions: list[SentenceRow]
    change: Change | None
    mix_column: str | None  # whose values the test of change holds equal
    comparison: Comparison | None
    in_stars: bool  # or in points, on a longer scale
    is_asked: bool  # its texts answer a question

    @classmethod
    def of(
        cls, section: Section, feedback: Feedback, periods: tuple[Period, Period] | None, min_base: int, is_survey: bool
    ) -> "Findings":
        role, reviews = _mix_role(feedback), section.reviews
        products = [getattr(review, role) if role else None for review in reviews]
        in_stars = not np.any(section.ratings > 5)
        is_asked = is_survey or kind_of(section.question) is Kind.QUESTION
        return cls(
            section,
            coverage_row(section.rows),
            skew_warnings(section.rows, in_stars, empty_counts=not is_asked),
            *theme_rows(section),
            severe_rows(section),
            intent_rows(section),
            leaving_rows(section),
            sentence_rows(section, SUGGESTION),
            sentence_rows(section, QUESTION),
            find_change(section, products, periods),
            feedback.columns[role] if role and len(set(products)) > 1 else None,
            compare_groups(section, min_base) if "group" in feedback.columns else None,
            in_stars,
            is_asked,
        )


def _mix_role(feedback: Feedback) -> str | None:
    """Versions follow one another, so to hold them equal would hide the very change that a release brings."""
    if "product" in feedback.columns:
        return "product"
    return "group" if "group" in feedback.columns and not _VERSION.search(feedback.columns["group"]) else None
