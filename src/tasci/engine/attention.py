"""The network's attention weights, from tokens to words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tasci.text.words import Span


@dataclass(frozen=True)
class Attention:
    """Where each word of a sentence looks. A sentence longer than a window has one of these for each.

    `words` are offsets into the text. So are `previous_words`, except that those of the first
    sentence are offsets into the `previous` argument. Every row of weights adds up to 1.
    """

    sentence: int
    words: Sequence[Span]
    within: np.ndarray  # the encoder's, as [layers, heads, words, words]
    previous_words: Sequence[Span]
    onto_previous: np.ndarray  # the intent module's, as [words, previous words]


def between_words(layers: Sequence[np.ndarray], token_words: np.ndarray) -> np.ndarray:
    """Pool each layer's [1, heads, tokens, tokens] weights by word, leaving out the encoder's markers."""
    spelling = (np.arange(token_words.max() + 1)[:, None] == token_words).astype(np.float32)
    weights = spelling @ np.concatenate(layers) @ spelling.T
    return weights / weights.sum(-1, keepdims=True).clip(min=np.finfo(np.float32).tiny)
