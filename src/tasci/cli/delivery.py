"""From a file or a text to results on the screen or in a file, by either method."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from tasci.cli.feedback import choose_job, source_of
from tasci.cli.messages import counted, tell
from tasci.cli.summary import Summary
from tasci.cli.terminal import Screen
from tasci.errors import InputError
from tasci.results import Analysis
from tasci.runs.journal import Journal
from tasci.runs.workspace import workspace_of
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
    maker: str | None = None,
) -> None:
    """A string is itself the text. `prepare` sees the job first, and says what analyses it.

    With a `maker`, which names what the analyses depend on, a run to a file can be resumed.
    """
    started = time.monotonic()
    with ExitStack() as stack:
        space = None if output is None else stack.enter_context(workspace_of(output))
        staging = space.staging if space else None
        if isinstance(source, str):
            job = Job(Table.scan(["text"], lambda: iter([[source]])), [0], extras)
            _send(map(Record, prepare(job)([source])), job, output, staging, as_json)
            return
        table = stack.enter_context(open_table(source, scratch_in=staging, **reading))
        job, summary = replace(choose_job(table, text_columns or ()), extras=extras), Summary()
        analyze_many, journal = prepare(job), Journal(space.journal, maker) if space and maker else None
        if journal:
            analyze_many = partial(journal.run, analyze_many)
        try:
            _send(summary.watch(job.run(analyze_many)), job, output, staging, as_json)
        except (KeyboardInterrupt, SystemExit):
            if journal:
                tell("Stopped. The same command will go on from here.")
            raise
    if journal and journal.reused:
        tell(f"Resumed after {counted(journal.reused, 'text')}.")
    tell(summary.totals(time.monotonic() - started) + (f" Saved to {output}." if output else ""))
    if output is not None or sys.stdout.isatty():
        for line in summary.findings():
            tell(line)


def _send(records: Iterator[Record], job: Job, output: Path | None, staging: Path | None, as_json: bool) -> None:
    screen = Screen(job.record_count)
    with closing(screen.track(records)) as tracked:
        if output is not None:
            write_file(tracked, job, output, staging)
        elif sys.stdout.isatty() and not as_json:
            screen.show(tracked, name_columns=len(job.text_indices) > 1)
        else:
            write_json_lines(tracked, sys.stdout)
            sys.stdout.flush()
