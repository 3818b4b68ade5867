"""The packaged model's card, with scores measured on the exported model through the public interface."""

from pathlib import Path

import tasci
from tasci.evaluation.scoring import main_figures
from tasci.model.folder import CARD

TEMPLATE = Path(__file__).with_suffix(".md")


def write_card(folder: Path, data: Path) -> None:
    analyzer = tasci.load(folder)
    figures: dict[str, float] = {}
    for split in ("dev", "test"):
        scores = tasci.evaluate(data / f"feedback/{split}.jsonl.gz", analyzer).scores
        figures |= {f"{split}_{name}": value for name, value in main_figures(scores).items()}
    for corpus in ("rest14", "lap14"):
        scores = tasci.evaluate(data / f"aspects/{corpus}/test.jsonl.gz", analyzer).scores
        figures[corpus] = main_figures(scores)["polarity"]
    figures["megabytes"] = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
    card = TEMPLATE.read_text(encoding="utf-8").format_map({name: f"{value:.1f}" for name, value in figures.items()})
    (folder / CARD).write_text(card, encoding="utf-8")
