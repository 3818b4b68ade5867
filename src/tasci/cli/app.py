"""The commands, and how their failures reach the user."""

import signal
import sys
from typing import Annotated

import typer

import tasci
from tasci.cli import hybrid
from tasci.cli.analyze import analyze
from tasci.cli.evaluate import evaluate
from tasci.cli.explain import explain
from tasci.cli.messages import tell
from tasci.cli.report import report
from tasci.cli.sample import sample
from tasci.cli.serve import serve
from tasci.cli.train import train

# A pretty traceback would print local variables, and with them the user's text.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (analyze, report, serve, explain, sample, evaluate, train):
    app.command()(command)
app.add_typer(hybrid.app, name="hybrid")


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"tasci {tasci.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find what customers talk about, how they feel about each thing, and what they mean to do."""


def main() -> None:
    # Unwinding, where the default is to die at once, removes half-written files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="tasci")
    except (tasci.TasciError, OSError) as error:
        tell(f"Error: {error}")
        sys.exit(1)
