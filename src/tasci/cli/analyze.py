"""`tasci analyze`."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, BinaryIO

from typer import Argument, Option

import tasci
from tasci.cli.messages import tell
from tasci.cli.summary import Summary
from tasci.cli.terminal import Screen
from tasci.tables.reading import FORMATS, open_table
from tasci.tables.records import Job, Record
from tasci.tables.table import Table
from tasci.tables.text_columns import Choice, choose_text_columns, listed
from tasci.tables.writing import check_output, write_file, write_json_lines


def analyze(
    file: Annotated[
        Path | None,
        Argument(
            metavar="FILE",
            readable=False,
            help="CSV, TSV, xlsx, JSON, JSON Lines, Parquet or text, gzipped or not; - for standard input.",
        ),
    ] = None,
    text: Annotated[str | None, Option(help="Analyse this text instead of a file.")] = None,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            readable=False,
            help="Save as .jsonl, or a row per aspect as .csv, .tsv, .xlsx or .parquet.",
        ),
    ] = None,
    text_column: Annotated[
        list[str] | None, Option(metavar="NAME", help="The column to analyse, by name or position. May be repeated.")
    ] = None,
    model: Annotated[Path | None, Option(readable=False, help="A model folder, in place of the packaged one.")] = None,
    kind: Annotated[str | None, Option("--format", help=f"The file's format: {', '.join(FORMATS)}.")] = None,
    encoding: Annotated[str | None, Option(help="The file's encoding, such as cp1251.")] = None,
    sheet: Annotated[str | None, Option(help="The worksheet to read.")] = None,
    header_row: Annotated[
        int | None, Option(min=0, metavar="N", help="The row with the headings, from 1; 0 for none.")
    ] = None,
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
        choice = choose_text_columns(table, text_column or ())
        job, summary = Job(table, choice.taken), Summary()
        for note in [*table.notes, *_describe(choice, table)]:
            tell(note)
        _deliver(summary.watch(job.run(analyzer.analyze_many)), job, output)
    tell(summary.totals(time.monotonic() - started) + (f" Saved to {output}." if output else ""))
    if output is not None or sys.stdout.isatty():
        for line in summary.findings():
            tell(line)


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
