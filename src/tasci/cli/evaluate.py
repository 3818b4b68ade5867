"""`tasci evaluate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, echo

import tasci
from tasci.cli import options
from tasci.cli.grids import print_classes, print_grid
from tasci.cli.messages import counted, tell
from tasci.tables.writing import SHEET_SUFFIXES, check_output, write_sheet

if TYPE_CHECKING:
    from tasci.evaluation.evaluate import Evaluation


def evaluate(
    data: options.Data,
    model: options.Model = None,
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
    errors: Annotated[
        Path | None, Option(metavar="FILE", readable=False, help="Save the errors, worst first: .csv, .tsv or .xlsx.")
    ] = None,
    layers: options.Layers = None,
) -> None:
    """Score a model against labels, or read back a checked sample."""
    from tasci.evaluation.mistakes import Mistake  # here, so that other commands start without the corpus readers

    if errors:
        for path in data:
            check_output(errors, path, SHEET_SUFFIXES)
    evaluation = tasci.evaluate(data, model, layers=layers)
    if errors:
        write_sheet(Mistake._fields, evaluation.errors, errors)
    if as_json:
        echo(json.dumps(evaluation.to_dict(), indent=2))
    else:
        _show(evaluation)
    for note in evaluation.notes:
        tell(note)
    saved = f" Saved {counted(len(evaluation.errors), 'error')} to {errors}." if errors else ""
    tell(f"Scored {counted(evaluation.sentences, 'sentence')}.{saved}")


def _show(evaluation: "Evaluation") -> None:
    from tasci.evaluation.figures import Classification
    from tasci.evaluation.summary import TITLES, score_rows

    print_grid(score_rows(evaluation))
    for name, scored in evaluation.scores.items():
        if isinstance(scored, Classification):
            print_classes(TITLES[name], scored)
