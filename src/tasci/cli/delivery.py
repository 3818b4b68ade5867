"""From a file or a text to results on the screen or in a file, by either method."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from tasci.cli.feedback import choose_job, source_of
from tasci.cli.messages import tell
from tasci.cli.summary import Summary
from tasci.cli.terminal import Screen
from tasci.errors import InputError
from tasci.results import Analysis
from tasci.tables.reading import open_table
from tasci.tables.records import Job, Record
from tasci.tables.table import Table
from tasci.tables.writing import check_output, write_file, write_json_lines

AnalyzeMany = Callable[[Iterable[str]], Iterator[Analysis]]


def checked_source(file: Path | None, text: str | None, output: Path | None) -> Path | BinaryIO | str:
    if (file is None) == (text is None):
        raise InputError('Give either a FILE, - for standard input, or --text "..."')
    source = None if file is None else source_of(file)
    if output is not None:
        check_output(output, source)
    return source or text or ""


def deliver(
    source: Path | BinaryIO | str,
    output: Path | None,
    prepare: Callable[[Job], AnalyzeMany],
    text_columns: Sequence[str] | None,
    reading: Mapping[str, Any],
    *,
    extras: Sequence[str] = (),
    as_json: bool = False,
) -> None:
    """A string is itself the text. `prepare` sees the job first, and says what analyses it."""
    if isinstance(source, str):
        job = Job(Table.scan(["text"], lambda: iter([[source]])), [0], extras)
        _send(map(Record, prepare(job)([source])), job, output, as_json)
        return

    started = time.monotonic()
    with open_table(source, **reading) as table:
        job, summary = replace(choose_job(table, text_columns or ()), extras=extras), Summary()
        _send(summary.watch(job.run(prepare(job))), job, output, as_json)
    tell(summary.totals(time.monotonic() - started) + (f" Saved to {output}." if output else ""))
    if output is not None or sys.stdout.isatty():
        for line in summary.findings():
            tell(line)


def _send(records: Iterator[Record], job: Job, output: Path | None, as_json: bool) -> None:
    screen = Screen(job.record_count)
    with closing(screen.track(records)) as tracked:
        if output is not None:
            write_file(tracked, job, output)
        elif sys.stdout.isatty() and not as_json:
            screen.show(tracked, name_columns=len(job.text_indices) > 1)
        else:
            write_json_lines(tracked, sys.stdout)
            sys.stdout.flush()
