"""Labelled sentences as the network's inputs and targets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from tasci.corpus import LabelledAspect, LabelledSentence, Layer
from tasci.corpus.labelled import CONFLICT
from tasci.errors import InputError
from tasci.model.config import Labels
from tasci.model.inputs import Inputs, Vocabulary, context_words, cut_windows
from tasci.model.scores import BEGIN, END, INSIDE, OUTSIDE, SINGLE, TAG_COUNT, Scores
from tasci.text.words import Span, find_words, words_under


@dataclass(slots=True)
class Example:
    """One window with its context. A row of zeros in the targets is unlabelled and costs nothing."""

    inputs: Inputs
    previous: Inputs | None
    targets: Scores
    layers: Layer


def make_examples(sentences: Iterable[LabelledSentence], vocabulary: Vocabulary, labels: Labels) -> list[Example]:
    """Give each window of each sentence an example, in order. A sentence with no words gives none."""
    examples: list[Example] = []
    last_text = None
    for sentence in sentences:
        words = find_words(sentence.text)
        if not words:
            continue
        # Sharing the object lets a batch encode a sentence once, for itself and as context.
        previous = examples[-1].inputs if examples and sentence.previous == last_text else None
        if previous is None and sentence.previous and (context := context_words(find_words(sentence.previous))):
            previous = vocabulary.encode(sentence.previous, context)
        for window in cut_windows(len(words)):
            own_words = words[window.start : window.end]
            inputs = vocabulary.encode(sentence.text, own_words)
            examples.append(Example(inputs, previous, _targets(sentence, own_words, labels), sentence.layers))
            previous = inputs
        last_text = sentence.text
    return examples


def _targets(sentence: LabelledSentence, words: Sequence[Span], labels: Labels) -> Scores:
    widths = (TAG_COUNT, TAG_COUNT, 2, len(labels.polarities), len(labels.categories), len(words))
    targets = Scores._make(
        [
            *(np.zeros((len(words), width), np.float16) for width in widths),
            np.zeros(len(labels.intents), np.float16),
        ]
    )
    targets.terms[:, OUTSIDE] = targets.opinions[:, OUTSIDE] = 1
    if Layer.INTENT in sentence.layers and sentence.intent is not None:
        targets.intent[_index(sentence.intent, labels.intents)] = 1

    for aspect in sentence.aspects:
        term = slice(*words_under(words, aspect.span)) if aspect.span else slice(0, 0)
        _tag(targets.terms, term)
        _judge(targets, term, aspect, sentence.layers, labels)
        for span in aspect.opinions if Layer.OPINIONS in sentence.layers else ():
            opinion = slice(*words_under(words, span))
            _tag(targets.opinions, opinion)
            _judge(targets, opinion, aspect, sentence.layers, labels)
            targets.links[term, opinion] = 1
            targets.implicit[opinion, int(aspect.span is None)] = Layer.IMPLICIT in sentence.layers
    # A word that is judged twice, under two categories say, shares its target between them.
    for rows in (targets.implicit, targets.polarity, targets.category):
        rows /= np.maximum(rows.sum(1, keepdims=True), 1)
    return targets


def _tag(tags: np.ndarray, words: slice) -> None:
    """Mark a span, unless it is outside the window or crosses one that is already marked."""
    length = words.stop - words.start
    if length > 0 and tags[words, OUTSIDE].all():
        tags[words] = np.eye(TAG_COUNT)[[SINGLE] if length == 1 else [BEGIN, *[INSIDE] * (length - 2), END]]


def _judge(targets: Scores, words: slice, aspect: LabelledAspect, layers: Layer, labels: Labels) -> None:
    if Layer.POLARITY in layers and aspect.polarity is not None and aspect.polarity != CONFLICT:
        targets.polarity[words, _index(aspect.polarity, labels.polarities)] += 1
    if Layer.CATEGORY in layers and aspect.category is not None:
        targets.category[words, _index(aspect.category, labels.categories)] += 1


def _index(name: str, names: Sequence[str]) -> int:
    if name not in names:
        raise InputError(f"The label {name!r} is not one of the model's: {', '.join(names)}")
    return names.index(name)
