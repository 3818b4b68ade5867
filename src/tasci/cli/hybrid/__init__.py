"""`tasci hybrid`."""

import typer

from tasci.cli.hybrid.classifier import evaluate, train
from tasci.cli.hybrid.rules import analyze, aspects

app = typer.Typer(
    help='Aspects mined from your own texts, and sentiment traced to rules (MuLeHyABSC). Needs the "hybrid" extra.',
    no_args_is_help=True,
    rich_markup_mode=None,
)
for command in (aspects, analyze, train, evaluate):
    app.command()(command)
