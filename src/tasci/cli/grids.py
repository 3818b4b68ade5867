"""Rows of text as aligned columns on standard output."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tasci.cli.messages import printable

if TYPE_CHECKING:
    from tasci.evaluation.figures import Classification

_WIDEST_MATRIX = 20
_NAMED_COLUMNS = 4


def print_grid(rows: Sequence[Sequence[str]], *, ends_in_text: bool = False) -> None:
    """The first row is headings and the first column names. Lines are never cut or wrapped, so no figure is lost."""
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    console = Console(highlight=False, soft_wrap=True)
    for number, row in enumerate(cells):
        padding = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        if ends_in_text:
            padding[-1] = ""
        line = "  ".join([row[0] + padding[0], *map(str.__add__, padding[1:], row[1:])]).rstrip()
        console.print(Text(line.encode(console.encoding, "replace").decode(console.encoding), "" if number else "bold"))
    console.print()


def print_classes(title: str, scored: "Classification") -> None:
    """Each class's figures, and the confusion matrix."""
    from tasci.evaluation.summary import class_rows  # here, so that other commands start without the corpus readers

    print_grid(class_rows(title, scored))
    answers = list(next(iter(scored.confusion.values())))
    if len(answers) <= _WIDEST_MATRIX:
        # Many columns fit a terminal only by number.
        numbers = {true: str(n) for n, true in enumerate(scored.confusion, 1) if len(answers) > _NAMED_COLUMNS}
        rows = [
            [f"{numbers[true]:>2} {true}" if numbers else true, *map(str, counts.values())]
            for true, counts in scored.confusion.items()
        ]
        print_grid([["Labelled \\ predicted", *(numbers.get(answer, answer) for answer in answers)], *rows])
