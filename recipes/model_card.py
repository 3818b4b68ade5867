"""The packaged model's card, with scores measured on the exported model through the public interface."""

from pathlib import Path

import tasci
from tasci.corpus import read_corpus
from tasci.model.folder import CARD
from tasci.scoring import score

TEMPLATE = Path(__file__).with_suffix(".md")


def write_card(folder: Path, data: Path) -> None:
    analyzer = tasci.load(folder)
    figures: dict[str, float] = {}
    for split in ("dev", "test"):
        sentences = list(read_corpus(data / f"feedback/{split}.jsonl.gz"))
        analyses = [analyzer.analyze(s.text, previous=s.previous, split=False) for s in sentences]
        figures |= {f"{split}_{name}": value for name, value in score(sentences, analyses).items()}
    for corpus in ("rest14", "lap14"):
        figures[corpus] = _given_aspect_accuracy(analyzer, data / f"aspects/{corpus}/test.jsonl.gz")
    figures["megabytes"] = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
    card = TEMPLATE.read_text(encoding="utf-8").format_map({name: f"{value:.1f}" for name, value in figures.items()})
    (folder / CARD).write_text(card, encoding="utf-8")


def _given_aspect_accuracy(analyzer: tasci.Analyzer, corpus: Path) -> float:
    right = []
    for sentence in read_corpus(corpus):
        given = [(aspect.span, aspect.polarity) for aspect in sentence.aspects if aspect.span]
        judged = analyzer.classify(sentence.text, [span for span, _ in given], split=False)
        right += [found.polarity == true for (_, true), found in zip(given, judged, strict=True) if true != "conflict"]
    return 100 * sum(right) / len(right)
