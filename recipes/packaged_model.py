"""Build the packaged model, in two rounds of distillation.

DATA holds `feedback/`, `aspects/`, `unlabelled/` and `lexicons/`. Every stage keeps its state in the
work folder, so the same command goes on where a killed run stopped. The encoders are downloaded once.
"""

import argparse
import logging
import shutil
from pathlib import Path

from recipes.calibration import calibrate
from recipes.corpora import Corpora
from recipes.model_card import write_card
from recipes.second_round import SecondRound
from tasci.model.folder import PACKAGED_MODEL
from tasci.network.export import save
from tasci.network.model import TorchModel
from tasci.training.thresholds import tune_thresholds

WORK = Path("build/packaged-model")


def start(description: str | None) -> tuple[Corpora, Path]:
    """Read a recipe's command line, and have it log its progress."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--work", type=Path, default=WORK)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("tasci").setLevel(logging.INFO)
    return Corpora(arguments.data), arguments.work


def finish(model: TorchModel, corpora: Corpora, folder: Path) -> None:
    calibrate(model, corpora.dev)
    tune_thresholds(model, corpora.dev)
    shutil.rmtree(folder, ignore_errors=True)
    save(model, folder)


def main() -> None:
    corpora, work = start(__doc__)
    finish(SecondRound(corpora, work).student(), corpora, built := work / "model")
    write_card(built, corpora.data)
    shutil.copytree(built, PACKAGED_MODEL, dirs_exist_ok=True)
    print(f"Wrote {PACKAGED_MODEL}")


if __name__ == "__main__":
    main()
