"""Strict scores of predictions against labelled sentences."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tasci.corpus import LabelledSentence
from tasci.evaluation.comparison import CLASSIFICATIONS, EXTRACTIONS, decisions, extracted
from tasci.evaluation.figures import (
    RESAMPLES,
    Classification,
    Extraction,
    Interval,
    Share,
    classification,
    extraction,
    share,
)
from tasci.evaluation.predictions import Prediction

Score = Extraction | Classification | Share


def score(
    sentences: Sequence[LabelledSentence], predictions: Sequence[Prediction], resamples: int = RESAMPLES
) -> dict[str, Score]:
    """Every measure that the sentences have labels for."""
    counts, labels = defaultdict(list), defaultdict(list)
    groups: dict[str, bool] = {}
    for sentence, prediction in zip(sentences, predictions, strict=True):
        unit = sentence.group or sentence.document or sentence.text
        for measure, true, predicted in extracted(sentence, prediction):
            counts[measure].append((unit, len(true & predicted), len(true), len(predicted)))
        for decision in decisions(sentence, prediction):
            labels[decision.measure].append((unit, decision.true, decision.predicted))
            if sentence.group and decision.measure == "polarity":
                groups[sentence.group] = groups.get(sentence.group, True) and decision.true == decision.predicted
    scores: dict[str, Score] = {name: extraction(counts[name], resamples) for name in EXTRACTIONS if name in counts}
    scores |= {name: classification(labels[name], resamples) for name in CLASSIFICATIONS if name in labels}
    if groups:
        scores["arts"] = share([[is_right] for is_right in groups.values()])
    return scores


def main_figure(name: str, scored: Score) -> tuple[str, float, Interval]:
    """The one figure that sums up a measure: its kind, value and interval."""
    if isinstance(scored, Extraction):
        return "F1", scored.f1, scored.f1_interval
    if isinstance(scored, Classification) and name == "intent":  # the rare intents are the ones that matter
        return "macro-F1", scored.macro_f1, scored.macro_f1_interval
    return "accuracy", scored.accuracy, scored.accuracy_interval


def main_figures(scores: Mapping[str, Score]) -> dict[str, float]:
    return {name: main_figure(name, scored)[1] for name, scored in scores.items()}
