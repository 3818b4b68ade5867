"""The neural model's outputs for a text, as one vector. The paper has no such features."""

import numpy as np

from tasci.engine.analyzer import Analyzer
from tasci.model.scores import OUTSIDE

_ANY_WORD = 0.02  # every word's weight as an opinion, for a text that has none
_NO_WORDS = "0"  # stands in for a text of only punctuation


def extra_features(analyzer: Analyzer, text: str) -> np.ndarray:
    """Its word states and polarities, averaged over all words and over the opinions, and its intents.

    The text is read as one sentence, which is both faster and better for judging the whole of it.
    """
    sentences = list(analyzer.score_sentences(text, split=False, vectors=True))
    (sentence,) = sentences or analyzer.score_sentences(_NO_WORDS, vectors=True)
    windows = sentence.windows
    polarity = np.concatenate([part.scores.polarity for part in windows])
    words = np.hstack([np.concatenate([part.states for part in windows]), polarity])
    opinion = 1 - np.concatenate([part.scores.opinions[:, OUTSIDE] for part in windows])
    weights = (opinion + _ANY_WORD) / (opinion + _ANY_WORD).sum()
    strongest = (polarity * opinion[:, None]).max(0)
    intents = np.mean([part.scores.intent for part in windows], 0)
    return np.concatenate([words.mean(0), (weights[:, None] * words).sum(0), strongest, intents])
