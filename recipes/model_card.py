"""The packaged model's card, with scores measured on the exported model through the public interface."""

from pathlib import Path

import tasci
from recipes.calibration import calibration_errors
from tasci.corpus import read_corpus
from tasci.evaluation.predictions import predictions_of
from tasci.evaluation.scoring import main_figures, score
from tasci.model.folder import CARD

TEMPLATE = Path(__file__).with_suffix(".md")


def write_card(folder: Path, data: Path) -> None:
    analyzer = tasci.load(folder)
    figures: dict[str, float] = {}
    errors: dict[str, float] = {}
    for split in ("dev", "test"):
        sentences = read_corpus(data / f"feedback/{split}.jsonl.gz").sentences
        predictions = predictions_of(analyzer, sentences)
        scores = score(sentences, predictions, resamples=0)
        errors |= {f"{split}_{name}_error": value for name, value in calibration_errors(sentences, predictions).items()}
        figures |= {f"{split}_{name}": value for name, value in main_figures(scores).items()}
    for corpus in ("rest14", "lap14"):
        scores = tasci.evaluate(data / f"aspects/{corpus}/test.jsonl.gz", analyzer).scores
        figures[corpus] = main_figures(scores)["polarity"]
    figures["megabytes"] = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
    shown = {name: f"{value:.1f}" for name, value in figures.items()}
    shown |= {name: f"{value:.3f}" for name, value in errors.items()}
    card = TEMPLATE.read_text(encoding="utf-8").format_map(shown)
    (folder / CARD).write_text(card, encoding="utf-8")
