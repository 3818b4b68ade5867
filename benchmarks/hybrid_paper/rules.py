"""How well the rules alone find terms and their polarity. The paper does not measure this."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import tasci
from tasci import hybrid
from tasci.corpus import LabelledSentence, read_corpus
from tasci.evaluation.predictions import Prediction
from tasci.evaluation.scoring import main_figures, score

CORPORA = {"Feedback": "feedback", "Restaurant": "aspects/rest14", "Laptop": "aspects/lap14"}


def _cell(sentences: Sequence[LabelledSentence], analyses: Iterable[tasci.Analysis]) -> str:
    predictions = [Prediction(analysis, defaultdict(lambda: tasci.Aspect(None))) for analysis in analyses]
    figures = main_figures(score(sentences, predictions, resamples=0))
    return f"{figures['term']:.1f} / {figures['term_polarity']:.1f}"


def rule_rows(data: Path) -> list[list[str]]:
    rows = [["", *CORPORA], ["Rules, SentiWordNet as it is"], ["Rules, with corrections"], ["The packaged model"]]
    for folder in CORPORA.values():
        sentences = read_corpus(data / folder / "test.jsonl.gz").sentences
        texts = [sentence.text for sentence in sentences]
        methods = [hybrid.HybridAnalyzer(paper=paper).fit(texts).analyze_many for paper in (True, False)]
        for row, analyze_many in zip(rows[1:], [*methods, tasci.load().analyze_many], strict=True):
            row.append(_cell(sentences, analyze_many(texts)))
    return rows
