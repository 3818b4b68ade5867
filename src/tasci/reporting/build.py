"""`tasci.report`."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Any

from tasci.engine.analyzer import Analyzer, as_analyzer
from tasci.errors import InputError
from tasci.insights.findings import Findings
from tasci.insights.reviews import Feedback, Review, Status
from tasci.insights.sources.analysing import Watch, analyse
from tasci.insights.sources.opening import input_files, open_sources
from tasci.insights.sources.reading import Columns, gather
from tasci.insights.tables.change import check_periods
from tasci.insights.tables.comparison import MIN_BASE
from tasci.insights.tables.periods import Period, read_period
from tasci.insights.tables.section import Section
from tasci.insights.themes.finder import Themes
from tasci.insights.themes.theme_list import read_theme_list
from tasci.reporting.report import SUFFIXES, Report
from tasci.tables.writing import check_output


def report(
    data: Any,
    output: str | PathLike[str] | None = None,
    *,
    text_column: str | Sequence[str] | None = None,
    date_column: str | None = None,
    date_order: str | None = None,
    rating_column: str | None = None,
    product_column: str | None = None,
    by: str | None = None,
    min_base: int = MIN_BASE,
    before: str | None = None,
    after: str | None = None,
    themes: str | PathLike[str] | Mapping[str, Iterable[str]] | None = None,
    show_column: str | Sequence[str] | None = None,
    title: str | None = None,
    model: str | PathLike[str] | Analyzer | None = None,
    watch: Watch = lambda analyses, _: analyses,
    **reading: Any,
) -> Report:
    """Sum up feedback: a file, a list of files, a data frame or a list of dictionaries. Files may be saved analyses.

    With `output`, an .html or .xlsx file, it is also saved. `reading` is `format`, `encoding`, `sheet`, `header_row`.
    """
    inputs = [*input_files(data), *([Path(themes)] if isinstance(themes, str | PathLike) else [])]
    if output is not None:
        for source in (None, *inputs):
            check_output(Path(output), source, SUFFIXES)
    if min_base < 1:
        raise InputError(f"The minimum base must be at least 1, not {min_base}")
    named = Columns(
        _listed(text_column), date_column, rating_column, product_column, by, _listed(show_column), date_order
    )
    periods, listed, analyzer = _periods(before, after), read_theme_list(themes), as_analyzer(model)

    with ExitStack() as files:
        sources = open_sources(data, named.text, reading, files)
        feedback = gather(sources, named)
    if periods:
        _check_periods(periods, feedback)
    analyse(feedback.reviews, sources, analyzer, watch)

    found = Themes([review for review in feedback.reviews if review.status is Status.READ], listed, analyzer.knows)
    questions: dict[str, list[Review]] = {}
    for review in feedback.reviews:
        questions.setdefault(review.question, []).append(review)
    findings = [
        Findings.of(Section(question, rows, found), feedback, periods, min_base, is_survey=len(questions) > 1)
        for question, rows in (questions or {"": []}).items()
    ]
    result = Report(title or ", ".join(feedback.files), feedback, findings, found.found, inputs)
    if output is not None:
        result.save(output)
    return result


def _listed(names: str | Sequence[str] | None) -> Sequence[str]:
    return [names] if isinstance(names, str) else names or ()


def _periods(before: str | None, after: str | None) -> tuple[Period, Period] | None:
    if before is None and after is None:
        return None
    if before is None or after is None:
        raise InputError("Name both periods, with --before and --after, or neither")
    return read_period(str(before)), read_period(str(after))


def _check_periods(periods: tuple[Period, Period], feedback: Feedback) -> None:
    dates = [review.date for review in feedback.reviews if review.date and review.status is Status.READ]
    if feedback.warnings and not dates:
        raise InputError(feedback.warnings[0])
    check_periods(*periods, dates)
