"""Choosing what to read in a feedback file, and saying so."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from tasci.cli.messages import tell
from tasci.tables.records import Job
from tasci.tables.table import Table
from tasci.tables.text_columns import choose_text_columns, describe_choice


def source_of(file: Path) -> Path | BinaryIO:
    return sys.stdin.buffer if str(file) == "-" else file


def choose_job(table: Table, named_columns: Sequence[str]) -> Job:
    choice = choose_text_columns(table, named_columns)
    job = Job(table, choice.taken)
    for note in [*table.notes, *describe_choice(choice, table)]:
        tell(note)
    return job
