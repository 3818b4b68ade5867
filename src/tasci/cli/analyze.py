"""`tasci analyze`."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, BinaryIO

from typer import Option

import tasci
from tasci.cli import options
from tasci.cli.feedback import choose_job
from tasci.cli.messages import tell
from tasci.cli.summary import Summary
from tasci.cli.terminal import Screen
from tasci.tables.reading import open_table
from tasci.tables.records import Job, Record
from tasci.tables.table import Table
from tasci.tables.writing import check_output, write_file, write_json_lines


def analyze(
    file: Annotated[Path | None, options.FEEDBACK] = None,
    text: Annotated[str | None, Option(help="Analyse this text instead of a file.")] = None,
    output: Annotated[
        Path | None, options.output("Save as .jsonl, or a row per aspect as .csv, .tsv, .xlsx or .parquet.")
    ] = None,
    text_column: options.TextColumn = None,
    model: options.Model = None,
    kind: options.Format = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
) -> None:
    """Find every aspect, opinion, polarity and intent in a file or a text.

    A terminal gets a coloured result, and a pipe gets JSON Lines.
    """
    if (file is None) == (text is None):
        raise tasci.InputError('Give either a FILE, - for standard input, or --text "..."')
    source: Path | BinaryIO | None = sys.stdin.buffer if str(file) == "-" else file
    if output is not None:
        check_output(output, source)
    analyzer = tasci.load(model)
    if source is None:
        job = Job(Table.scan(["text"], lambda: iter([[text]])), [0])
        _deliver(iter([Record(analyzer.analyze(text or ""))]), job, output)
        return

    started = time.monotonic()
    with open_table(source, kind=kind, encoding=encoding, sheet=sheet, header_row=header_row) as table:
        job, summary = choose_job(table, text_column or ()), Summary()
        _deliver(summary.watch(job.run(analyzer.analyze_many)), job, output)
    tell(summary.totals(time.monotonic() - started) + (f" Saved to {output}." if output else ""))
    if output is not None or sys.stdout.isatty():
        for line in summary.findings():
            tell(line)


def _deliver(records: Iterator[Record], job: Job, output: Path | None) -> None:
    screen = Screen(job.record_count)
    with closing(screen.track(records)) as tracked:
        if output is not None:
            write_file(tracked, job, output)
        elif sys.stdout.isatty():
            screen.show(tracked, name_columns=len(job.text_indices) > 1)
        else:
            write_json_lines(tracked, sys.stdout)
            sys.stdout.flush()
