"""Accuracy against speed, as a table and a chart."""

from collections.abc import Mapping
from pathlib import Path
from statistics import mean

from matplotlib.figure import Figure

import tasci
from tasci.evaluation.scoring import main_figures
from tasci.evaluation.summary import markdown_table

CHART = Path("docs/curve.png")
MEASURES = ("term", "term_polarity", "category_polarity", "triplet", "intent")


def draw_curve(ratios: Mapping[Path | None, float], dev: Path) -> None:
    """`ratios` has each model folder's speed over SetFit's; None is the packaged model."""
    figure = Figure((6.4, 3.6), dpi=120, layout="constrained")
    axes = figure.add_subplot(xlabel="Speed, times SetFit ABSA", ylabel="Mean of five F1 scores on dev")
    rows = [["Model", "Times SetFit", *MEASURES, "mean"]]
    for folder, ratio in sorted(ratios.items(), key=lambda item: item[1]):
        figures = main_figures(tasci.evaluate(dev, folder).scores)
        name, scores = folder.name if folder else "packaged", [figures[measure] for measure in MEASURES]
        rows.append([name, f"{ratio:.0f}", *(f"{value:.1f}" for value in (*scores, mean(scores)))])
        axes.plot(ratio, mean(scores), "o", color="tab:gray" if folder else "tab:blue")
        axes.annotate(name, (ratio, mean(scores)), (6, 4), textcoords="offset points")
    axes.margins(0.15)
    axes.set_xlim(left=0)
    axes.grid(alpha=0.3)
    figure.savefig(CHART)
    print(markdown_table(rows), f"Wrote {CHART}", sep="\n")
