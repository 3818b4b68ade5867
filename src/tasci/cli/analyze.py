"""`tasci analyze`."""

from pathlib import Path
from typing import Annotated

import tasci
from tasci.cli import options
from tasci.cli.delivery import checked_source, deliver
from tasci.model.folder import identity


def analyze(
    file: Annotated[Path | None, options.FEEDBACK] = None,
    text: options.Text = None,
    output: options.Results = None,
    text_column: options.TextColumn = None,
    model: options.Model = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    kind: options.Format = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
) -> None:
    """Find every aspect, opinion, polarity and intent in a file or a text.

    A terminal gets a coloured result, and a pipe gets JSON Lines. With -o, the same command resumes a stopped run.
    """
    source = checked_source(file, text, output)
    analyzer = tasci.load(model, threads=threads if text is None else 1, device=device)
    maker = f"{tasci.__version__} {identity(model)} {device}"
    reading = {"kind": kind, "encoding": encoding, "sheet": sheet, "header_row": header_row}
    deliver(source, output, lambda _: analyzer.analyze_many, text_column, reading, maker=maker)
