"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tasci.tables.reading import FORMATS

# Nothing is checked for reading here, since the readers' own messages say more.
FEEDBACK = Argument(
    metavar="FILE",
    readable=False,
    help="CSV, TSV, xlsx, JSON, JSON Lines, Parquet or text, gzipped or not; - for standard input.",
)
TextColumn = Annotated[
    list[str] | None, Option(metavar="NAME", help="The column to analyse, by name or position. May be repeated.")
]
Model = Annotated[Path | None, Option(readable=False, help="A model folder, in place of the packaged one.")]
Threads = Annotated[int | None, Option(min=1, metavar="N", help="Use at most this many cores.")]
Device = Annotated[str, Option(metavar="cpu|cuda", help="Where the model runs.")]
Format = Annotated[str | None, Option("--format", help=f"The file's format: {', '.join(FORMATS)}.")]
Encoding = Annotated[str | None, Option(help="The file's encoding, such as cp1251.")]
Sheet = Annotated[str | None, Option(help="The worksheet to read.")]
HeaderRow = Annotated[int | None, Option(min=0, metavar="N", help="The row with the headings, from 1; 0 for none.")]

Data = Annotated[
    list[Path],
    Argument(
        metavar="DATA...",
        readable=False,
        help="Files of labels: a sheet with text, term and polarity columns, corrected tasci output, "
        "corpus JSON Lines, SemEval XML, $T$ lines or ASTE triplets.",
    ),
]
Layers = Annotated[
    list[str] | None,
    Option(metavar="NAMES", help="Use only these labels: terms, polarity, opinions, implicit, category, intent."),
]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")]


def output(meaning: str) -> Any:
    return Option("--output", "-o", readable=False, help=meaning)


Text = Annotated[str | None, Option(help="Analyse this text instead of a file.")]
Results = Annotated[Path | None, output("Save as .jsonl, or a row per aspect as .csv, .tsv, .xlsx or .parquet.")]
