"""`tasci hybrid train` and `evaluate`, on a table with a label for each text."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, echo

from tasci.cli import options
from tasci.cli.extras import require_extra
from tasci.cli.feedback import source_of
from tasci.cli.grids import print_classes, print_grid
from tasci.cli.hybrid.shared import Paper, SentiWordNet, refuse_with_model
from tasci.cli.messages import counted, tell
from tasci.model.files import check_new_folder
from tasci.tables.label_column import choose_text_and_label
from tasci.tables.reading import open_table
from tasci.tables.records import Job

if TYPE_CHECKING:
    from tasci.hybrid.examples import Examples

TextColumn = Annotated[str | None, Option(metavar="NAME", help="The column of texts, by name or position.")]
LabelColumn = Annotated[str | None, Option(metavar="NAME", help="The column of labels, by name or position.")]
Keep = Annotated[
    list[str] | None, Option(metavar="LABEL", help="Use only the rows with this label. Repeat it for each class.")
]


def train(
    file: Annotated[Path, options.FEEDBACK],
    output: Annotated[Path, options.output("The new model folder.")],
    as_json: Annotated[bool, Option("--json", help="Print what was learned from as JSON.")] = False,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    keep: Keep = None,
    sentiwordnet: SentiWordNet = None,
    paper: Paper = False,
    seed: options.Seed = 0,
    kind: options.Format = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
) -> None:
    """Learn to give each text the label that a column gives it."""
    check_new_folder(output)
    require_extra("tasci.hybrid")
    from tasci import hybrid
    from tasci.hybrid.examples import tally

    reading = {"kind": kind, "encoding": encoding, "sheet": sheet, "header_row": header_row}
    examples = _read(file, text_column, label_column, keep, reading)
    for note in examples.check_for_training():
        tell(note)
    model = hybrid.train(examples.texts, examples.labels, sentiwordnet=sentiwordnet, paper=paper, seed=seed)
    model.save(output)
    classes = Counter(examples.labels)
    if as_json:
        terms = [aspect.term for aspect in model.aspects]
        echo(
            json.dumps({"model": str(output), "rows": classes.total(), "classes": classes, "aspects": terms}, indent=2)
        )
    if not model.aspects:
        tell("No aspect is frequent, so the model goes by its other features.")
    tell(f"Learned from {counted(classes.total(), 'row')}: {tally(classes)}.")
    tell(f"Saved to {output}. Use it with: tasci hybrid analyze FILE --model {output}")


def evaluate(
    file: Annotated[Path, options.FEEDBACK],
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    keep: Keep = None,
    model: Annotated[
        Path | None, Option(readable=False, help="Score this folder from `hybrid train`, and do not cross-validate.")
    ] = None,
    folds: Annotated[int | None, Option(metavar="N", help="The number of folds: 5.")] = None,
    sentiwordnet: SentiWordNet = None,
    paper: Paper = False,
    seed: options.Seed = 0,
    kind: options.Format = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
) -> None:
    """Cross-validate what `hybrid train` would make of a file."""
    require_extra("tasci.hybrid")
    from tasci import hybrid
    from tasci.evaluation.summary import with_interval
    from tasci.hybrid.evaluation import FOLDS

    if model is not None:
        refuse_with_model(sentiwordnet=sentiwordnet, paper=paper, folds=folds)
    trained = None if model is None else hybrid.load(model)
    reading = {"kind": kind, "encoding": encoding, "sheet": sheet, "header_row": header_row}
    examples, folds = _read(file, text_column, label_column, keep, reading), FOLDS if folds is None else folds
    scores = hybrid.evaluate(
        examples.texts, examples.labels, trained, folds=folds, sentiwordnet=sentiwordnet, paper=paper, seed=seed
    )
    if as_json:
        echo(json.dumps(scores.to_dict() | {"notes": [*examples.notes, *scores.notes]}, indent=2))
    else:
        print_grid(
            [
                ["Measure", "Score (95% interval)"],
                ["Accuracy", with_interval(scores.accuracy, scores.accuracy_interval)],
                ["Macro-F1", with_interval(scores.macro_f1, scores.macro_f1_interval)],
                ["Weighted F1", f"{scores.weighted_f1:.1f}"],
                ["Always the commonest label", f"{scores.majority:.1f}"],
            ]
        )
        print_classes("Class", scores)
    for note in scores.notes:
        tell(note)
    how = f"in {folds} folds, with near-duplicates kept in one" if trained is None else f"with {model}"
    tell(f"Scored {counted(scores.support, 'row')} {how}.")


def _read(
    file: Path, text_column: str | None, label_column: str | None, keep: list[str] | None, reading: dict[str, Any]
) -> "Examples":
    from tasci.hybrid.examples import Examples

    with open_table(source_of(file), **reading) as table:
        text, label = choose_text_and_label(table, text_column, label_column)
        for note in table.notes:
            tell(note)
        tell(f"Text column: {table.columns[text].name!r}. Label column: {table.columns[label].name!r}.")
        examples = Examples.of(Job(table, [text]).texts(), (row[label] for row in table.rows()), keep or ())
    for note in examples.notes:
        tell(note)
    return examples
