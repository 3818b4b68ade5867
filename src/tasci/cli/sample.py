"""`tasci sample`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import tasci
from tasci.cli import options
from tasci.cli.feedback import choose_job, source_of
from tasci.cli.messages import counted, tell
from tasci.tables.reading import open_table
from tasci.tables.table import as_text


def sample(
    file: Annotated[Path, options.FEEDBACK],
    output: Annotated[Path, options.output("The new sheet: .xlsx, .csv or .tsv.")],
    size: Annotated[int, Option("--size", "-n", help="How many sentences to draw.")] = 100,
    text_column: options.TextColumn = None,
    model: options.Model = None,
    seed: options.Seed = 0,
    kind: options.Format = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
) -> None:
    """Draw random predictions from your own file, as a sheet to tick or correct."""
    from tasci.evaluation.sample import Source, check_sample_output, write_sample  # slow to import

    check_sample_output(output)
    analyzer = tasci.load(model)
    source = source_of(file)
    with open_table(source, kind=kind, encoding=encoding, sheet=sheet, header_row=header_row) as table:
        job = choose_job(table, text_column or ())
        cells = (
            Source(as_text(row[index]), number, table.columns[index].name)
            for number, row in enumerate(table.rows())
            for index in job.text_indices
        )
        count = write_sample(cells, output, analyzer, size, seed)
    tell(f"Saved {counted(count, 'sentence')} to {output}.")
    tell("Type yes under `correct` where a row is right. Where it is wrong, correct its cells, or type no.")
    tell(f"Then run: tasci evaluate {output}")
