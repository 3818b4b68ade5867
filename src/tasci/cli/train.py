"""`tasci train`."""

import logging
import os
from pathlib import Path
from typing import Annotated

from typer import Option

import tasci
from tasci.cli import options
from tasci.cli.extras import require_extra
from tasci.cli.grids import print_grid
from tasci.cli.messages import tell


class _Teller(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def train(
    data: options.Data,
    output: Annotated[Path, options.output("The new model folder.")],
    dev: Annotated[
        list[Path] | None,
        Option(metavar="FILE", readable=False, help="Labels to score on, in place of a held-out 15%."),
    ] = None,
    model: Annotated[Path | None, Option(readable=False, help="Fine-tune this model, not the packaged one.")] = None,
    encoder: Annotated[
        str | None, Option(metavar="NAME", help="Start afresh from a Hugging Face encoder, which is downloaded.")
    ] = None,
    vectors: Annotated[
        Path | None, Option(metavar="FILE", readable=False, help="Word vectors in GloVe's text format.")
    ] = None,
    layers: options.Layers = None,
    epochs: Annotated[int | None, Option(help="Passes over the data. By default, from its size.")] = None,
    learning_rate: Annotated[float | None, Option(help="The encoder's peak learning rate.")] = None,
    seed: options.Seed = 0,
) -> None:
    """Teach a model your own domain or labels. Needs the "train" extra."""
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")  # or it lists every weight that no head needs
    require_extra("tasci.training.train")
    from tasci.evaluation.scoring import main_figures
    from tasci.evaluation.summary import comparison_rows

    logger = logging.getLogger("tasci")
    logger.setLevel(logging.INFO)
    logger.addHandler(_Teller())
    training = tasci.train(
        data,
        output,
        dev=dev,
        model=model,
        encoder=encoder,
        vectors=vectors,
        layers=layers,
        epochs=epochs,
        learning_rate=learning_rate,
        seed=seed,
    )
    print_grid(comparison_rows(training.before, training.after))
    for note in training.after.notes:
        tell(note)
    before, after = (main_figures(stage.scores) if stage else {} for stage in (training.before, training.after))
    if sum(after[name] - before[name] for name in before.keys() & after.keys()) < 0:
        tell("On the held-out sentences the new model scores lower than the one it started from.")
    tell(f"Saved to {output}. Use it with --model.")
