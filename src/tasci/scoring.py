"""Strict scores, in percent, of analyses against labelled sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from tasci.corpus import LabelledAspect, LabelledSentence
from tasci.results import Analysis, Aspect


def _facts(aspects: Iterable[LabelledAspect]) -> dict[str, set[object]]:
    """What each measure compares in one sentence. Spans must match to the character."""
    every = list(aspects)
    named = [aspect for aspect in every if aspect.span]
    return {
        "term": {aspect.span for aspect in named},
        "term_polarity": {(aspect.span, aspect.polarity) for aspect in named},
        "category_polarity": {(aspect.category, aspect.polarity) for aspect in every},
        "triplet": {(a.span, opinion, a.polarity) for a in named for opinion in a.opinions},
    }


def _as_label(aspect: Aspect) -> LabelledAspect:
    span = None if aspect.start is None or aspect.end is None else (aspect.start, aspect.end)
    opinions = tuple((opinion.start, opinion.end) for opinion in aspect.opinions)
    return LabelledAspect(span, aspect.polarity, aspect.category, opinions)


def macro_f1(true: Sequence[str | None], predicted: Sequence[str | None]) -> float:
    """The mean F1 of the classes that occur on either side. None is no class, and always wrong."""
    right = Counter(label for label, guess in zip(true, predicted, strict=True) if label == guess)
    seen = Counter(label for label in (*true, *predicted) if label is not None)
    return fmean([200 * right[label] / count for label, count in seen.items()] or [0.0])


def score(sentences: Sequence[LabelledSentence], analyses: Sequence[Analysis]) -> dict[str, float]:
    """F1 of terms, terms with polarity, categories with polarity and triplets; macro-F1 of intents."""
    right: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for sentence, analysis in zip(sentences, analyses, strict=True):
        predicted = _facts(map(_as_label, analysis.aspects))
        for measure, true in _facts(sentence.aspects).items():
            right[measure] += len(true & predicted[measure])
            seen[measure] += len(true) + len(predicted[measure])
    scores = {measure: 200 * right[measure] / max(count, 1) for measure, count in seen.items()}
    intents = [analysis.sentences[0].intent if analysis.sentences else None for analysis in analyses]
    return scores | {"intent": macro_f1([sentence.intent for sentence in sentences], intents)}
