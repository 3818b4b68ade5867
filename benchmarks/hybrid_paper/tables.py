"""The scores as Markdown."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from benchmarks.hybrid_paper.experiment import (
    ABLATIONS,
    DEFAULT,
    MAJORITY,
    MLP_SETTINGS,
    OTHER_CLASSIFIERS,
    PAPER,
    TFIDF,
    Scores,
)
from benchmarks.hybrid_paper.tweets import SETS
from tasci.evaluation.summary import markdown_table, with_interval
from tasci.hybrid.evaluation import HybridScores

Results = Mapping[str, Scores]
_HEADLINE = (MAJORITY, TFIDF, PAPER, DEFAULT)


def _accuracy(scores: HybridScores) -> str:
    return f"{scores.accuracy:.1f}"


def _with_interval(scores: HybridScores) -> str:
    return with_interval(scores.accuracy, scores.accuracy_interval)


def _four_figures(scores: HybridScores) -> str:
    precision, recall = np.mean([(match.precision, match.recall) for match in scores.classes.values()], 0)
    return " / ".join(f"{value:.1f}" for value in (scores.accuracy, precision, recall, scores.macro_f1))


def _f_scores(scores: HybridScores) -> str:
    return f"{scores.macro_f1:.1f} / {scores.weighted_f1:.1f}"


def _table(results: Results, systems: Iterable[str], cell: Callable[[HybridScores], str], *above: list[str]) -> str:
    rows = [[system, *(cell(scores[system]) for scores in results.values())] for system in systems]
    return markdown_table([["", *results], *above, *rows])


def _verdict(results: Results) -> str:
    errors = {name: np.array([100 - scores[name].accuracy for scores in results.values()]) for name in _HEADLINE}
    lines = []
    for name in (PAPER, DEFAULT):
        losses = [tweets for tweets, scores in results.items() if scores[TFIDF].accuracy > scores[name].accuracy]
        misses = [tweets for tweets, scores in results.items() if scores[name].accuracy < SETS[tweets].paper_best]
        lines.append(
            f"- {name}: {errors[name].mean():.1f}% errors on average, against TF-IDF's {errors[TFIDF].mean():.1f}%. "
            f"Set by set, that is {100 * (1 - errors[name] / errors[TFIDF]).mean():.0f}% fewer on average. "
            f"TF-IDF wins on: {', '.join(losses) or 'none'}. Below the paper's best on: {', '.join(misses) or 'none'}."
        )
    return "\n".join(lines)


def tables(two: Results, three: Results, rules: list[list[str]]) -> str:
    sizes = [["Tweets", *(f"{scores[MAJORITY].support:,}" for scores in task.values())] for task in (two, three)]
    published = ["The paper's best", *(f"{SETS[name].paper_best:.2f}" for name in two)]
    sections = {
        "Positive against negative: accuracy (95% interval)": _table(
            two, _HEADLINE, _with_interval, sizes[0], published
        )
        + f"\n\n{_verdict(two)}",
        "The same: macro-F1 / weighted F1": _table(two, _HEADLINE, _f_scores),
        "With neutral as a third class: accuracy (95% interval)": _table(three, _HEADLINE, _with_interval, sizes[1]),
        "With neutral as a third class: macro-F1 / weighted F1": _table(three, _HEADLINE, _f_scores),
        "Feature groups: accuracy": _table(two, [PAPER, *ABLATIONS, DEFAULT], _accuracy),
        "The rules alone: F1 of terms / of terms with polarity": markdown_table(rules),
    }
    return _page("tables", "", sections)


def classifier_tables(two: Results) -> str:
    sections = {
        "MLP settings on the paper's features: accuracy / macro precision / recall / F1": _table(
            two, MLP_SETTINGS, _four_figures
        ),
        "Other classifiers on the paper's features: accuracy / macro precision / recall / F1": _table(
            two, OTHER_CLASSIFIERS, _four_figures
        ),
    }
    return _page("classifiers", " --classifiers", sections)


def _page(subject: str, options: str, sections: Mapping[str, str]) -> str:
    opening = (
        f"# The MuLeHyABSC paper's {subject}\n\nWritten by `python -m benchmarks.hybrid_paper{options}`. "
        "[The method, and what to make of them](../../docs/hybrid-paper.md)."
    )
    return "\n\n".join([opening, *(f"## {title}\n\n{body}" for title, body in sections.items())]) + "\n"
