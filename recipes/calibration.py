"""Making `confidence` mean what it says, and measuring how far it does."""

from collections.abc import Sequence

import numpy as np
import torch

from tasci.corpus import LabelledSentence
from tasci.evaluation.predictions import Prediction
from tasci.network.model import TorchModel
from tasci.text.words import words_under
from tasci.training.predict import score_sentences

_TEMPERATURES = np.arange(0.5, 3, 0.05)
_BINS = 10


def calibrate(model: TorchModel, dev: Sequence[LabelledSentence]) -> None:
    """Divide each head's last layer by the temperature under which dev's labels are likeliest."""
    network, labels = model.network, model.network.config.labels
    polarities, intents = [], []
    for sentence, scored in zip(dev, score_sentences(model, dev), strict=True):
        if len(scored.windows) == 1 and sentence.intent:
            scores = scored.windows[0].scores
            intents.append((scores.intent[None], labels.intents.index(sentence.intent)))
            polarities += [
                (
                    scores.polarity[slice(*words_under(scored.words, aspect.span))],
                    labels.polarities.index(aspect.polarity),
                )
                for aspect in sentence.aspects
                if aspect.span and aspect.polarity
            ]
    assert network.intent
    with torch.no_grad():
        for layer, cases in ((network.polarity, polarities), (network.intent.classifier, intents)):
            temperature = _TEMPERATURES[np.argmax([_likelihood(cases, value) for value in _TEMPERATURES])]
            layer.weight.div_(float(temperature))
            layer.bias.div_(float(temperature))


def _likelihood(cases: Sequence[tuple[np.ndarray, int]], temperature: float) -> float:
    """Each case has a row of probabilities for each of its words, which the decoder averages."""
    softened = ((rows ** (1 / temperature), label) for rows, label in cases if len(rows))
    return sum(np.log((rows[:, label] / rows.sum(1)).mean()) for rows, label in softened)


def calibration_errors(sentences: Sequence[LabelledSentence], predictions: Sequence[Prediction]) -> dict[str, float]:
    """The expected calibration error of the labelled terms' polarities, and of the intents."""
    verdicts: dict[str, list[tuple[float | None, bool]]] = {"polarity": [], "intent": []}
    for sentence, (analysis, given) in zip(sentences, predictions, strict=True):
        verdicts["intent"] += [(one.confidence, one.intent == sentence.intent) for one in analysis.sentences]
        judged = [(given[aspect.span], aspect.polarity) for aspect in sentence.aspects if aspect.span]
        verdicts["polarity"] += [(found.confidence, found.polarity == right) for found, right in judged]
    errors = {}
    for name, pairs in verdicts.items():
        confidence, is_right = np.array([pair for pair in pairs if pair[0] is not None]).T
        bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
        errors[name] = float(np.abs(np.bincount(bins, confidence - is_right)).sum() / len(bins))
    return errors
