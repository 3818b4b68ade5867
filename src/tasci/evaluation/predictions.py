"""What a model says about labelled sentences."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from tasci.corpus import LabelledSentence, Layer
from tasci.engine.analyzer import Analyzer
from tasci.results import Analysis, Aspect
from tasci.text.words import Span


class Prediction(NamedTuple):
    analysis: Analysis  # of the sentence, unaided
    given: dict[Span, Aspect]  # its judgement of each labelled term, found or not

    @property
    def is_english(self) -> bool:
        """Where only given terms were judged, the sign of another language is that none has a polarity."""
        return self.analysis.english and (not self.given or any(aspect.polarity for aspect in self.given.values()))


def predictions_of(analyzer: Analyzer, sentences: Sequence[LabelledSentence]) -> list[Prediction]:
    pool = ThreadPoolExecutor(analyzer.threads)
    try:
        return list(pool.map(partial(_predict, analyzer), sentences))
    finally:
        pool.shutdown(cancel_futures=True)


def _predict(analyzer: Analyzer, sentence: LabelledSentence) -> Prediction:
    analysis = Analysis(sentence.text)
    if sentence.layers != Layer.POLARITY:
        analysis = analyzer.analyze(sentence.text, previous=sentence.previous, split=False)
    # A term that was found has the labels that `classify` would give it, which spares most second passes.
    given = {(a.start, a.end): a for a in analysis.aspects if a.start is not None and a.end is not None}
    if missed := [aspect.span for aspect in sentence.aspects if aspect.span and aspect.span not in given]:
        given |= zip(
            missed, analyzer.classify(sentence.text, missed, previous=sentence.previous, split=False), strict=True
        )
    return Prediction(analysis, given)
