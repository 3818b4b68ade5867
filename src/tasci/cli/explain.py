"""`tasci explain`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tasci
from tasci.cli import options
from tasci.cli.messages import tell


def explain(
    text: Annotated[str, Argument(metavar="TEXT", help="A review, or any few sentences.")],
    output: Annotated[Path, options.output("The page to write, ending in .html.")],
    previous: Annotated[str | None, Option(help="The sentence before the text, as context.")] = None,
    model: options.Model = None,
) -> None:
    """Show where the model looked, as heat maps on an offline page."""
    tasci.explain(text, output, previous=previous, model=model)
    tell(f"Saved to {output}.")
