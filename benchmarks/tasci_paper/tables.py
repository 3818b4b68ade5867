"""The recorded scores as Markdown."""

from collections.abc import Iterable, Mapping
from statistics import fmean, stdev
from typing import Any

from benchmarks.tasci_paper import runs
from benchmarks.tasci_paper.experiment import TESTS, Run
from tasci.evaluation.summary import Rows, markdown_table, with_interval
from tasci.model.config import POLARITIES

Results = Mapping[str, Mapping[str, Any]]  # by run, then corpus, then measure
CORPORA = ["Restaurant", "Laptop", "Twitter"]
PAPER = {
    "full": ["89.10 / 83.38", "84.81 / 78.63", "79.08 / 77.27"],
    "without-intent": ["86.75 / 80.48", "82.90 / 76.32", "77.92 / 76.12"],
    "without-sentiment-features": ["87.20 / 81.34", "83.12 / 77.10", "78.45 / 76.98"],
    "gat-only": ["88.15 / 82.50", "84.05 / 78.45", "79.15 / 77.85"],
}
MAIN_ROWS = {
    "Headline: roberta-base": (runs.HEADLINE, "Feedback corpus and MAMS first; Restaurant and Laptop together"),
    "Plain: roberta-base": (runs.NO_EXTRA_DATA, "None"),
    "Packaged model, int8": (["packaged"], "Feedback corpus, MAMS and unlabelled feedback only"),
}


def tables(results: Results) -> str:
    main = {
        title: {corpus: scores for name in names for corpus, scores in results[name].items()}
        for title, (names, _) in MAIN_ROWS.items()
    }
    sections = {
        "Polarity of given aspects: accuracy / macro-F1": _polarity(main),
        "Their 95% intervals": _intervals(main),
        "Per class: precision / recall / F1": _per_class(main),
        "Finding the terms: F1, with its interval": _extraction(main),
        "Ablations with the small encoder: accuracy / macro-F1": _ablations(results),
        "The previous sentence: accuracy / macro-F1": _context(results),
        "The packaged model on ARTS": _arts(results["packaged"]),
        "The packaged model on ASTE: F1, with its interval": _aste(results["packaged"]),
        "Trials on dev": _trials(results),
    }
    return (
        "# The TASCI paper's table\n\nWritten by `python -m benchmarks.tasci_paper DATA` from `scores/`. "
        "[The method and what the figures say](../../docs/tasci-paper.md).\n"
    ) + "".join(f"\n## {title}\n\n{markdown_table(rows)}\n" for title, rows in sections.items())


def _pair(scores: Iterable[Mapping[str, Any]]) -> str:
    """Over several seeds, the mean and standard deviation."""
    columns = zip(*((one["accuracy"], one["macro_f1"]) for one in scores), strict=True)
    return " / ".join(f"{fmean(values):.2f}" + (f" ± {stdev(values):.2f}" if values[1:] else "") for values in columns)


def _figure(scores: Mapping[str, Any], name: str) -> str:
    return with_interval(scores[name], scores[f"{name}_interval"])


def _polarity(main: Results) -> Rows:
    return [["Model", "Extra training data", *CORPORA], ["The paper", "", *PAPER["full"]]] + [
        [title, MAIN_ROWS[title][1], *(_pair([scores[corpus]["polarity"]]) for corpus in TESTS)]
        for title, scores in main.items()
    ]


def _intervals(main: Results) -> Rows:
    return [["Model", "Measure", *CORPORA]] + [
        [title, label, *(_figure(scores[corpus]["polarity"], measure) for corpus in TESTS)]
        for title, scores in main.items()
        for label, measure in (("Accuracy", "accuracy"), ("Macro-F1", "macro_f1"))
    ]


def _per_class(main: Results) -> Rows:
    def cell(match: Mapping[str, float]) -> str:
        return " / ".join(f"{match[key]:.1f}" for key in ("precision", "recall", "f1"))

    return [["Model", "Class", *CORPORA]] + [
        [title, name, *(cell(scores[corpus]["polarity"]["classes"][name]) for corpus in TESTS)]
        for title, scores in main.items()
        for name in POLARITIES
    ]


def _extraction(main: Results) -> Rows:
    cells = [(corpus, measure) for corpus in runs.REVIEWS for measure in ("term", "term_polarity")]
    return [["Model", "Restaurant terms", "With polarity", "Laptop terms", "With polarity"]] + [
        [title, *(_figure(scores[corpus][measure], "f1") for corpus, measure in cells)]
        for title, scores in main.items()
    ]


def _over_seeds(results: Results, names: Iterable[str], corpus: str) -> str:
    return _pair(results[name][corpus]["polarity"] for name in names if corpus in results[name])


def _ablations(results: Results) -> Rows:
    rows = [["Variant", "Restaurant, 3 seeds", *CORPORA[1:], "The paper's"]]
    for variant, names in runs.ABLATIONS.items():
        ours = [_over_seeds(results, names, corpus) for corpus in TESTS]
        rows.append([variant, *ours, "; ".join(PAPER.get(variant, []))])
    return rows


def _context(results: Results) -> Rows:
    packaged = [results["packaged"][name] for name in ("feedback", "feedback-alone")]
    return [
        ["Test set and measure", "With it", "Without"],
        ["rest16 polarity, 3 seeds", *(_over_seeds(results, names, "rest16") for names in runs.CONTEXT.values())],
        *(
            [f"Feedback {measure}, packaged model", *(_pair([scores[measure]]) for scores in packaged)]
            for measure in ("polarity", "intent")
        ),
    ]


def _arts(packaged: Mapping[str, Any]) -> Rows:
    return [["Test set", "Accuracy", "Groups with every row right"]] + [
        [name, *(_figure(scores[measure], "accuracy") for measure in ("polarity", "arts"))]
        for name, scores in packaged.items()
        if name.startswith("arts")
    ]


def _aste(packaged: Mapping[str, Any]) -> Rows:
    return [["Test set", "Terms", "With polarity", "Triplets"]] + [
        [name, *(_figure(scores[measure], "f1") for measure in ("term", "term_polarity", "triplet"))]
        for name, scores in packaged.items()
        if name.startswith("aste")
    ]


def _trials(results: Results) -> Rows:
    rows = [["Settings", "Corpus", "Accuracy / macro-F1", "Term F1", "With polarity"]]
    for name, run in runs.TRIALS.items():
        for corpus, scores in results[name].items():
            found = [
                f"{scores[measure]['f1']:.2f}" if measure in scores else "" for measure in ("term", "term_polarity")
            ]
            rows.append([_settings(run), corpus, _pair([scores["polarity"]]), *found])
    return rows


def _settings(run: Run) -> str:
    words = [run.start, f"{run.epochs} epochs at {run.rate:g}", f"{run.frozen_layers} layers frozen"]
    words += [f"with {corpus}" for corpus in run.extra] + ["target marked"] * run.marked
    return ", ".join(words + [f"{run.averaged} runs averaged"] * (run.averaged > 1))
