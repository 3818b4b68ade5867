"""Rows of text as aligned columns on standard output."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tasci.cli.messages import printable


def print_grid(rows: Sequence[Sequence[str]]) -> None:
    """The first row is headings and the first column names. Lines are never cut or wrapped, so no figure is lost."""
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    console = Console(highlight=False, soft_wrap=True)
    for number, row in enumerate(cells):
        padding = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        line = "  ".join([row[0] + padding[0], *map(str.__add__, padding[1:], row[1:])]).rstrip()
        console.print(Text(line.encode(console.encoding, "replace").decode(console.encoding), "" if number else "bold"))
    console.print()
