"""One sentence's labels against a model's, as the scores and the list of errors both see them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tasci.corpus import LabelledAspect, LabelledSentence, Layer
from tasci.corpus.labelled import CONFLICT
from tasci.evaluation.predictions import Prediction
from tasci.results import Aspect
from tasci.text.words import Span

EXTRACTIONS = {
    "term": Layer.TERMS,
    "term_polarity": Layer.TERMS | Layer.POLARITY,
    "triplet": Layer.TERMS | Layer.POLARITY | Layer.OPINIONS,
    "category_polarity": Layer.CATEGORY | Layer.POLARITY,
}
CLASSIFICATIONS = {"polarity": Layer.POLARITY, "category": Layer.CATEGORY, "intent": Layer.INTENT}


class Decision(NamedTuple):
    measure: str
    span: Span | None  # None for the intent
    true: str
    predicted: str | None
    confidence: float | None


def extracted(sentence: LabelledSentence, prediction: Prediction) -> Iterator[tuple[str, set[Any], set[Any]]]:
    """For each measure that the sentence labels, the true and the predicted facts. Spans match to the character."""
    found = list(map(_as_label, prediction.analysis.aspects))
    for measure, layers in EXTRACTIONS.items():
        if layers not in sentence.layers:
            continue
        if Layer.CATEGORY in layers and not all(aspect.category for aspect in sentence.aspects):
            continue
        # What is labelled "conflict", or has no polarity, counts neither for a model nor against it.
        true, predicted = _facts(measure, sentence.aspects), _facts(measure, found)
        if Layer.POLARITY in layers:
            unscored = {fact[:-1] for fact in true if fact[-1] in (CONFLICT, None)}
            true, predicted = ({fact for fact in facts if fact[:-1] not in unscored} for facts in (true, predicted))
        yield measure, true, predicted


def _facts(measure: str, aspects: Iterable[LabelledAspect]) -> set[Any]:
    if measure == "category_polarity":
        return {(aspect.category, aspect.polarity) for aspect in aspects}
    named = [aspect for aspect in aspects if aspect.span]
    if measure == "triplet":
        return {(aspect.span, opinion, aspect.polarity) for aspect in named for opinion in aspect.opinions}
    return {aspect.span if measure == "term" else (aspect.span, aspect.polarity) for aspect in named}


def _as_label(aspect: Aspect) -> LabelledAspect:
    span = None if aspect.start is None or aspect.end is None else (aspect.start, aspect.end)
    opinions = tuple((opinion.start, opinion.end) for opinion in aspect.opinions)
    return LabelledAspect(span, aspect.polarity, aspect.category, opinions)


def decisions(sentence: LabelledSentence, prediction: Prediction) -> list[Decision]:
    """The polarity and category of each labelled term, and the intent. A repeated label counts once."""
    made = []
    for aspect in sentence.aspects:
        if aspect.span:
            given = prediction.given[aspect.span]
            if aspect.polarity and aspect.polarity != CONFLICT:
                made.append(Decision("polarity", aspect.span, aspect.polarity, given.polarity, given.confidence))
            if aspect.category:
                made.append(Decision("category", aspect.span, aspect.category, given.category, None))
    if sentence.intent:
        verdicts = [(found.intent, found.confidence) for found in prediction.analysis.sentences]
        made.append(Decision("intent", None, sentence.intent, *(verdicts or [(None, None)])[0]))
    return [decision for decision in dict.fromkeys(made) if CLASSIFICATIONS[decision.measure] in sentence.layers]
