"""The network's outputs for one window. Training targets have the same form."""

from typing import NamedTuple

import numpy as np

# A word's place in a term, and likewise in an opinion.
OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
TAG_COUNT = 5


class Scores(NamedTuple):
    """Probabilities. Polarity and category are those of the term or opinion that the word belongs to."""

    terms: np.ndarray  # [words, TAG_COUNT]
    opinions: np.ndarray  # [words, TAG_COUNT]
    implicit: np.ndarray  # [words, 2]: the opinion has a named target, or has none
    polarity: np.ndarray  # [words, polarities]
    category: np.ndarray  # [words, categories]
    links: np.ndarray  # [term word, opinion word]
    intent: np.ndarray  # [intents]


WORD_HEADS = Scores._fields[:5]
