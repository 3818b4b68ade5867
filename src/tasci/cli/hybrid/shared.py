"""What the hybrid commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tasci.errors import InputError

SentiWordNet = Annotated[
    Path | None, Option(metavar="FILE", readable=False, help="SentiWordNet_3.0.0.txt, in place of NLTK's copy.")
]
Paper = Annotated[
    bool, Option("--paper", help="Use only what the paper does: no corrections to SentiWordNet, no neural features.")
]


def refuse_with_model(**settings: object) -> None:
    if given := [name for name, value in settings.items() if value is not None and value is not False]:
        raise InputError(f"--{given[0].replace('_', '-')} does not apply with --model, which has its own settings")
