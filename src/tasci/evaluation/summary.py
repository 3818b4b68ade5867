"""Scores as rows of text, for a terminal or a model card."""

from collections.abc import Iterator

from tasci.evaluation.evaluate import Evaluation
from tasci.evaluation.figures import Classification, Extraction, Interval
from tasci.evaluation.scoring import Score, main_figure

TITLES = {
    "checked": "Checked rows that were right",
    "term": "Terms",
    "term_polarity": "Terms with polarity",
    "triplet": "Term, opinion and polarity",
    "category_polarity": "Categories with polarity",
    "polarity": "Polarity of given terms",
    "category": "Category of given terms",
    "intent": "Intent",
    "arts": "ARTS groups",
}
Rows = list[list[str]]


def with_interval(value: float, interval: Interval) -> str:
    return f"{value:.1f} ({interval[0]:.1f}–{interval[1]:.1f})"


def score_rows(evaluation: Evaluation) -> Rows:
    rows = [["Measure", "Labels", "", "Score (95% interval)", "Precision", "Recall"]]
    for name, scored in evaluation.scores.items():
        for number, cells in enumerate(_figures(scored)):
            rows.append([*(("", "") if number else (TITLES[name], f"{scored.support:,}")), *cells])
    return rows


def _figures(scored: Score) -> Iterator[list[str]]:
    if isinstance(scored, Extraction):
        yield ["F1", with_interval(scored.f1, scored.f1_interval), f"{scored.precision:.1f}", f"{scored.recall:.1f}"]
        return
    yield ["accuracy", with_interval(scored.accuracy, scored.accuracy_interval), "", ""]
    if isinstance(scored, Classification):
        yield ["macro-F1", with_interval(scored.macro_f1, scored.macro_f1_interval), "", ""]


def class_rows(title: str, scored: Classification) -> Rows:
    return [[title, "Labels", "Precision", "Recall", "F1"]] + [
        [name, f"{match.support:,}", *(f"{value:.1f}" for value in (match.precision, match.recall, match.f1))]
        for name, match in scored.classes.items()
    ]


def comparison_rows(before: Evaluation | None, after: Evaluation) -> Rows:
    """A measure has no score before if the starting model lacked its layer or its names."""
    stages = {"After": after} if before is None else {"Before": before, "After": after}
    rows = [["Measure", *stages]]
    for name, scored in after.scores.items():
        cells = [
            with_interval(*main_figure(name, stage.scores[name])[1:]) if name in stage.scores else "–"
            for stage in stages.values()
        ]
        rows.append([f"{TITLES[name]}, {main_figure(name, scored)[0]}", *cells])
    return rows


def markdown_table(rows: Rows) -> str:
    headings, *body = ([_escaped(cell) for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *body))


def _escaped(cell: str) -> str:
    return "".join(f"\\{char}" if char in "\\|<>[]*`" else char for char in " ".join(cell.split()))
