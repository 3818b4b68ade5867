"""Choosing what to read in a feedback file, and saying so."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from tasci.cli.messages import tell
from tasci.tables.records import Job
from tasci.tables.table import Table
from tasci.tables.text_columns import Choice, choose_text_columns, listed


def source_of(file: Path) -> Path | BinaryIO:
    return sys.stdin.buffer if str(file) == "-" else file


def choose_job(table: Table, named_columns: Sequence[str]) -> Job:
    choice = choose_text_columns(table, named_columns)
    job = Job(table, choice.taken)
    for note in [*table.notes, *_describe(choice, table)]:
        tell(note)
    return job


def _describe(choice: Choice, table: Table) -> Iterator[str]:
    if table.is_plain_text:
        yield "Reading each line as one text."
    elif len(choice.taken) == 1:
        yield f"Text column: {table.columns[choice.taken[0]].name!r}"
    else:
        yield f"{len(choice.taken)} text columns (choose with --text-column, by name or number):"
        yield from (f"{index + 1:>5}  {table.columns[index].name}" for index in choice.taken)
    if others := [table.columns[index] for index in choice.also_plausible]:
        yield f"Also text, not analysed (choose with --text-column): {listed(others)}"
