"""One loss for labels and for a teacher's probabilities, blind to what a corpus does not label."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tasci.corpus import Layer
from tasci.model.scores import BEGIN, END, INSIDE, SINGLE, TAG_COUNT, WORD_HEADS
from tasci.network.tasci import Logits
from tasci.training.examples import Example

# A word's share of its span by its tag, so that a long span weighs about as much as a short one.
_SHARES = np.zeros(TAG_COUNT, np.float32)
_SHARES[[BEGIN, INSIDE, END, SINGLE]] = 0.5, 0.2, 0.5, 1.0
# `classify` may be asked about any word, so a teacher's view of every word counts a little.
_ANY_WORD = 0.03
_WEIGHTS = {"terms": 1.0, "opinions": 0.6, "implicit": 0.6, "polarity": 1.0, "category": 0.7, "intent": 1.0}


def loss(logits: Logits, examples: Sequence[Example]) -> Tensor:
    """The mean over sentences of every head's cross-entropy. The batch's extra contexts come last, unscored."""

    def tensor(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(logits.terms.device, torch.float32)

    word_counts = [len(example.inputs.features) for example in examples]

    def labelled(layer: Layer) -> np.ndarray:
        return np.repeat([layer in example.layers for example in examples], word_counts)

    targets = {
        head: np.concatenate([getattr(example.targets, head) for example in examples], dtype=np.float32)
        for head in WORD_HEADS
    }
    targets["intent"] = np.stack([example.targets.intent for example in examples])
    as_term, as_opinion = targets["terms"] @ _SHARES, targets["opinions"] @ _SHARES
    # An opinion's own polarity and category are only read when it has no term.
    as_aspect = as_term + as_opinion * (0.3 + 0.7 * targets["implicit"][:, 1]) + _ANY_WORD
    importance = {
        "terms": labelled(Layer.TERMS),
        "opinions": labelled(Layer.OPINIONS),
        "implicit": as_opinion,
        "polarity": as_aspect,
        "category": as_aspect,
        "intent": np.ones(len(examples)),
    }
    total = logits.terms.new_zeros((), dtype=torch.float32)
    for head, target in targets.items():
        log_probabilities = getattr(logits, head)[: len(target)].float().log_softmax(-1)
        total = total - _WEIGHTS[head] * (tensor(target * importance[head][:, None]) * log_probabilities).sum()

    links, link_importance = np.zeros((2, *logits.links.shape), np.float32)
    for index, (example, end) in enumerate(zip(examples, np.cumsum(word_counts), strict=True)):
        count = word_counts[index]
        links[index, :count, :count] = example.targets.links
        link_importance[index, :count, :count] = np.outer(as_term[end - count : end], as_opinion[end - count : end])
    total = total + functional.binary_cross_entropy_with_logits(
        logits.links.float(), tensor(links), tensor(link_importance), reduction="sum"
    )
    return total / len(examples)
