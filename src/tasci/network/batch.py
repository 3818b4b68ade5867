"""Many sentences as one set of tensors, packed so that the encoder spends little on padding."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tasci.model.inputs import NO_WORD, Inputs

NO_SENTENCE = -1
_ROW_TOKENS = 64


class Batch(NamedTuple):
    """Several sentences share a row of tokens; their words are numbered through the whole batch."""

    token_ids: Tensor  # [rows, tokens]
    positions: Tensor  # [rows, tokens]: each token's place in its sentence
    token_sentences: Tensor  # [rows, tokens]
    token_words: Tensor  # [rows * tokens]
    openings: Tensor  # [sentences]: where each sentence's first token lies in rows * tokens
    features: Tensor  # [words, features]
    graph: Tensor  # [words, neighbours]
    word_mask: Tensor  # [sentences, most words]
    previous: Tensor  # [sentences]: the sentence before each, or NO_SENTENCE

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))


def _place(lengths: Sequence[int]) -> tuple[list[int], int, int]:
    """Fit sentences into rows, longest first. Returns their offsets, the row count and the row length."""
    row_length = max(_ROW_TOKENS, -(-max(lengths) // 16) * 16)  # few distinct shapes keep kernels cached
    filled: list[int] = []
    offsets = [0] * len(lengths)
    for sentence in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        row = next((row for row, used in enumerate(filled) if used + lengths[sentence] <= row_length), None)
        if row is None:
            row = len(filled)
            filled.append(0)
        offsets[sentence] = row * row_length + filled[row]
        filled[row] += lengths[sentence]
    return offsets, len(filled), row_length


def pack(sentences: Sequence[Inputs], previous: Sequence[int]) -> Batch:
    """Make a batch. `previous` gives for each sentence the index of the one before it, or NO_SENTENCE."""
    offsets, rows, row_length = _place([len(inputs.token_ids) for inputs in sentences])
    token_ids, positions = np.zeros((2, rows * row_length), np.int64)
    token_sentences = np.full(rows * row_length, NO_SENTENCE)
    token_words = np.full(rows * row_length, NO_WORD)
    word_counts = np.array([len(inputs.features) for inputs in sentences])
    graph = np.full((word_counts.sum(), max(inputs.graph.shape[1] for inputs in sentences)), NO_WORD)

    first_word = 0
    for index, (inputs, offset) in enumerate(zip(sentences, offsets, strict=True)):
        place = slice(offset, offset + len(inputs.token_ids))
        token_ids[place] = inputs.token_ids
        positions[place] = np.arange(len(inputs.token_ids))
        token_sentences[place] = index
        token_words[place] = _renumber(inputs.token_words, first_word)
        word_count, reach = inputs.graph.shape
        graph[first_word : first_word + word_count, :reach] = _renumber(inputs.graph, first_word)
        first_word += word_count

    arrays = (
        *(array.reshape(rows, row_length) for array in (token_ids, positions, token_sentences)),
        token_words,
        np.array(offsets),
        np.concatenate([inputs.features for inputs in sentences]),
        graph,
        np.arange(word_counts.max()) < word_counts[:, None],
        np.array(previous),
    )
    return Batch(*map(torch.from_numpy, arrays))


def _renumber(words: np.ndarray, first_word: int) -> np.ndarray:
    return np.where(words == NO_WORD, NO_WORD, words + first_word)
