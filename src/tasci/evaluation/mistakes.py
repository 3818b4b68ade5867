"""Where a model and the labels disagree."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tasci.corpus import LabelledSentence
from tasci.evaluation.comparison import decisions, extracted
from tasci.evaluation.predictions import Prediction


class Mistake(NamedTuple):
    kind: str  # polarity, intent, category, missed term or extra term
    term: str | None
    labelled: str | None
    predicted: str | None
    confidence: float | None
    text: str
    place: str  # the label's file and line


def worst_first(sentences: Sequence[LabelledSentence], predictions: Sequence[Prediction]) -> list[Mistake]:
    """Wrong polarities and intents, surest first; then terms and categories, from the sentences with most."""
    ranked = []
    for pair in zip(sentences, predictions, strict=True):
        own = list(_mistakes(*pair))
        ranked += [((mistake.confidence or 0, len(own)), mistake) for mistake in own]
    return [mistake for _, mistake in sorted(ranked, key=lambda item: item[0], reverse=True)]


def _mistakes(sentence: LabelledSentence, prediction: Prediction) -> Iterator[Mistake]:
    text = sentence.text
    places = {aspect.span: aspect.place for aspect in sentence.aspects if aspect.span}
    for measure, span, true, predicted, confidence in decisions(sentence, prediction):
        if true != predicted:
            place = (span and places[span]) or sentence.place
            yield Mistake(measure, span and text[slice(*span)], true, predicted, confidence, text, place)
    for measure, labelled, found in extracted(sentence, prediction):
        for span in sorted(labelled ^ found) if measure == "term" else ():
            kind = "missed term" if span in labelled else "extra term"
            yield Mistake(kind, text[slice(*span)], None, None, None, text, places.get(span) or sentence.place)
