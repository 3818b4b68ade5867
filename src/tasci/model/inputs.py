"""From words to the arrays that the network reads."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from tasci.model.tokenizer import text_encoder
from tasci.model.vectors import WordVectors
from tasci.text.negation import negates
from tasci.text.words import Span, plain_form

# A full window of the longest words, 80 x 6 tokens, still fits an encoder's 512 positions.
WINDOW_WORDS = 80
WINDOW_OVERLAP = 24
WORD_TOKENS = 6
WORD_CHARS = 64
MOST_TOKENS = WINDOW_WORDS * WORD_TOKENS + 2

FEATURE_COUNT = 3  # positive score, negative score, negation cue
NO_WORD = -1
_NEIGHBOUR_REACH = 2


class Inputs(NamedTuple):
    """One window of a sentence."""

    token_ids: np.ndarray  # [tokens]
    token_words: np.ndarray  # [tokens]: the word each token spells, NO_WORD for the encoder's markers
    features: np.ndarray  # [words, FEATURE_COUNT], then each word's vector if the model has vectors
    graph: np.ndarray  # [words, any]: each word's neighbours, itself included, padded with NO_WORD


class Window(NamedTuple):
    """Words `start:end` of a sentence, read together. It answers for what begins in `own_start:own_end`."""

    start: int
    end: int
    own_start: int
    own_end: int


def cut_windows(word_count: int) -> list[Window]:
    """Cover a sentence with overlapping windows, so that every word is judged with context on both sides."""
    starts = range(0, max(word_count - WINDOW_OVERLAP, 1), WINDOW_WORDS - WINDOW_OVERLAP)
    borders = [0, *(start + WINDOW_OVERLAP // 2 for start in starts[1:]), word_count]
    return [
        Window(start, min(start + WINDOW_WORDS, word_count), borders[index], borders[index + 1])
        for index, start in enumerate(starts)
    ]


def context_words(words: Sequence[Span]) -> Sequence[Span]:
    """The words of a sentence that the next one sees: its last window."""
    return words[cut_windows(len(words))[-1].start :]


@cache
def neighbour_graph(word_count: int) -> np.ndarray:
    """The graph that needs no parser: each word is tied to those beside it."""
    neighbours = np.arange(word_count)[:, None] + np.arange(-_NEIGHBOUR_REACH, _NEIGHBOUR_REACH + 1)
    return np.where((neighbours >= 0) & (neighbours < word_count), neighbours, NO_WORD)


class Vocabulary:
    """A model's tokenizer, as JSON, its sentiment lexicon (lower-case words, scored from -1 to 1) and any vectors."""

    def __init__(self, tokenizer: str, lexicon: Mapping[str, float], vectors: WordVectors | None = None) -> None:
        self.tokenizer = tokenizer
        self.lexicon = lexicon
        self.vectors = vectors
        self._encode = text_encoder(tokenizer)
        self._opening, self._closing = self._encode("").ids
        # Feedback repeats a few thousand words, so most never reach the tokenizer.
        self._look_up = lru_cache(maxsize=16_384)(self._describe)

    def encode(self, text: str, words: Sequence[Span]) -> Inputs:
        """Build the inputs for at most WINDOW_WORDS words of a text."""
        token_ids, token_words = [self._opening], [NO_WORD]
        features: list[float] = []
        for index, (start, end) in enumerate(words):
            ids, word_features = self._look_up(text[start : min(end, start + WORD_CHARS)])
            token_ids += ids
            token_words += [index] * len(ids)
            features += word_features
        token_ids.append(self._closing)
        token_words.append(NO_WORD)
        return Inputs(
            np.array(token_ids, np.int64),
            np.array(token_words, np.int64),
            np.array(features, np.float32).reshape(len(words), -1),
            neighbour_graph(len(words)),
        )

    def knows(self, word: str) -> bool:
        """Whether the word is common enough to have a token of its own, or is in the lexicon."""
        return len(self._look_up(word[:WORD_CHARS])[0]) == 1 or word in self.lexicon

    def _describe(self, word: str) -> tuple[list[int], list[float]]:
        form = plain_form(word)
        # The space makes byte-level tokenizers treat it as the start of a word.
        ids = self._encode(f" {form}", add_special_tokens=False).ids or [self._closing]
        del ids[WORD_TOKENS - 1 : -1]
        lower = form.lower()
        score = self.lexicon.get(lower, 0.0)
        return ids, [
            max(score, 0.0),
            max(-score, 0.0),
            float(negates(lower)),
            *(self.vectors.of(form) if self.vectors else ()),
        ]
