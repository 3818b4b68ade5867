"""`tasci report`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tasci
from tasci.cli import options
from tasci.cli.feedback import source_of
from tasci.cli.messages import tell
from tasci.cli.terminal import Screen
from tasci.tables.writing import SHEET_SUFFIXES, check_output

_PERIOD = "2025, 2025-Q1, 2025-03, 2025-03-14, or FIRST..LAST."


def report(
    files: Annotated[
        list[Path],
        Argument(metavar="FILE...", readable=False, help="Exports, or saved output of `analyze`. They may overlap."),
    ],
    output: Annotated[list[Path], options.output("The page, .html, or its tables, .xlsx. Repeat it for both.")],
    text_column: options.TextColumn = None,
    date_column: Annotated[str | None, Option(metavar="NAME", help="The column of dates, or none.")] = None,
    date_order: Annotated[str | None, Option(metavar="day|month|year", help="Which comes first in 03/04/2025.")] = None,
    rating_column: Annotated[str | None, Option(metavar="NAME", help="The column of ratings, or none.")] = None,
    product_column: Annotated[
        str | None, Option(metavar="NAME", help="The column whose changing mix must not pass for a trend, or none.")
    ] = None,
    by: Annotated[str | None, Option(metavar="NAME", help="Compare the products, branches or versions in it.")] = None,
    min_base: Annotated[int, Option(metavar="N", help="The reviews that one of those needs to be compared.")] = 30,
    before: Annotated[str | None, Option(metavar="PERIOD", help=f"The earlier period: {_PERIOD}")] = None,
    after: Annotated[str | None, Option(metavar="PERIOD", help="The later period.")] = None,
    themes: Annotated[
        Path | None, Option(metavar="FILE", readable=False, help="Your own themes, each with example words.")
    ] = None,
    save_themes: Annotated[
        Path | None, Option(metavar="FILE", readable=False, help="Save the themes, to edit: .csv, .tsv or .xlsx.")
    ] = None,
    show_column: Annotated[
        list[str] | None, Option(metavar="NAME", help="Show this column beside each review. May be repeated.")
    ] = None,
    title: Annotated[str | None, Option(help="The page's heading, in place of the file's name.")] = None,
    model: options.Model = None,
    threads: options.Threads = None,
    kind: options.Format = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
) -> None:
    """Sum up a file of feedback on one page: what to fix first, who is leaving, and what changed."""
    from tasci.reporting.report import SUFFIXES

    sources = list(map(source_of, files))
    targets = [*((path, SUFFIXES) for path in output), *([(save_themes, SHEET_SUFFIXES)] if save_themes else [])]
    if len({path.resolve() for path, _ in targets}) < len(targets):
        raise tasci.OutputError("Two outputs have the same name; give each its own")
    for path, suffixes in targets:
        for source in (*sources, themes):
            check_output(path, source, suffixes)

    def watch(analyses: Iterator[tasci.Analysis], total: int) -> Iterator[tasci.Analysis]:
        return Screen(total).track(analyses)

    result = tasci.report(
        sources,
        text_column=text_column,
        date_column=date_column,
        date_order=date_order,
        rating_column=rating_column,
        product_column=product_column,
        by=by,
        min_base=min_base,
        before=before,
        after=after,
        themes=themes,
        show_column=show_column,
        title=title,
        model=tasci.load(model, threads=threads),
        watch=watch,
        format=kind,
        encoding=encoding,
        sheet=sheet,
        header_row=header_row,
    )
    for path in output:
        result.save(path)
    if save_themes:
        result.save_themes(save_themes)
    for line in (*result.notes, *result.warnings, *result.summary()):
        tell(line)
    tell(f"Saved to {', '.join(str(path) for path, _ in targets)}.")
