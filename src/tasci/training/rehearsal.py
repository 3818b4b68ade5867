"""Keeping what a model knows while it learns from data that labels only some of it.

The starting model's own scores become the targets wherever the data is silent: on the user's sentences,
and on everyday feedback in `rehearsal.txt`, since one domain seldom shows every intent and category.
"""

from collections.abc import Iterable, Sequence
from importlib.resources import files

import numpy as np

from tasci.corpus import LabelledSentence, Layer
from tasci.corpus.labelled import layers_in
from tasci.corpus.names import NAMED_LAYERS, names_used
from tasci.evaluation.comparison import CLASSIFICATIONS
from tasci.evaluation.evaluate import predicted_layers
from tasci.model.scores import OUTSIDE, Scores
from tasci.network.model import TorchModel
from tasci.text.sentences import split_sentences
from tasci.training.examples import Example, make_examples
from tasci.training.predict import score_windows

_HEADS = {layer: head for head, layer in CLASSIFICATIONS.items()}
_OVERRULED = 3  # sentences


def everyday_sentences() -> list[LabelledSentence]:
    sentences = []
    for text in files("tasci.training").joinpath("rehearsal.txt").read_text(encoding="utf-8").splitlines():
        previous = None
        for words in split_sentences(text):
            sentences.append(LabelledSentence(text[words[0][0] : words[-1][1]], previous=previous, layers=Layer(0)))
            previous = sentences[-1].text
    return sentences


def rehearsed_examples(teacher: TorchModel, student: TorchModel, data: Sequence[LabelledSentence]) -> list[Example]:
    """The student's examples for the data and the everyday sentences, with the gaps filled by the teacher."""
    everyday, labelled = everyday_sentences(), layers_in(data)
    known = predicted_layers(teacher.network.config.parts)
    own, answers = answered_examples(teacher, student, data)
    heads = {layer: head for layer, head in _HEADS.items() if layer in known}
    carry = {
        head: _carry(teacher, student, data, layer, zip(own, answers, strict=True)) for layer, head in heads.items()
    }
    extra, extra_answers = answered_examples(teacher, student, everyday)
    # What the data labels is the data's to define, so the everyday sentences must not argue with it.
    for examples, scores, taught in ((own, answers, known), (extra, extra_answers, known & ~labelled)):
        for example, answer in zip(examples, scores, strict=True):
            _fill_spans(example, answer, known, taught)
            _fill_classes(example.targets, answer, carry, Layer.IMPLICIT in labelled)
    return own + extra


def answered_examples(
    teacher: TorchModel, student: TorchModel, sentences: Sequence[LabelledSentence]
) -> tuple[list[Example], list[Scores]]:
    """The student's examples, and the teacher's scores for each."""
    scores = score_windows(teacher, sentences)
    return make_examples(sentences, student.vocabulary, student.network.config.labels), list(scores)


def _carry(
    teacher: TorchModel,
    student: TorchModel,
    data: Sequence[LabelledSentence],
    layer: Layer,
    answered: Iterable[tuple[Example, Scores]],
) -> tuple[np.ndarray, np.ndarray]:
    """A matrix from the teacher's classes to the student's, and which of the teacher's the data says nothing about.

    It says something about a class that it uses, and about one that it keeps overruling, as when renaming it.
    """
    before, after = (getattr(model.network.config.labels, NAMED_LAYERS[layer]) for model in (teacher, student))
    used = names_used(data, layer)
    answered_in = np.zeros(len(before))
    for example, scores in answered:
        rows, probabilities = np.atleast_2d(getattr(example.targets, _HEADS[layer]), getattr(scores, _HEADS[layer]))
        answered_in[probabilities[rows.any(1)].argmax(1)] += 1  # once for a sentence, however many words
    unused = np.array([name not in used for name in before])
    return np.array(before)[:, None] == np.array(after), unused & (answered_in < _OVERRULED)


def _fill_spans(example: Example, scores: Scores, known: Layer, taught: Layer) -> None:
    """Spans are filled in even where they are not taught, since they say which words' classes matter."""
    targets, missing = example.targets, known & ~example.layers
    if Layer.TERMS in missing:
        unmarked = targets.terms[:, OUTSIDE] == 1
        targets.terms[unmarked] = scores.terms[unmarked]
    if Layer.OPINIONS in missing:
        targets.opinions[:], targets.links[:] = scores.opinions, scores.links
    if Layer.IMPLICIT in missing & taught:
        # Data without implicit aspects, such as ASTE's, leaves their opinion words unmarked.
        unmarked = (targets.opinions[:, OUTSIDE] == 1) & (scores.implicit[:, 1] > 0.5)
        marked = (targets.opinions[:, OUTSIDE] == 0) & (Layer.OPINIONS in example.layers)
        targets.opinions[unmarked] = scores.opinions[unmarked]
        targets.implicit[:] = np.where(marked[:, None], [1, 0], scores.implicit)
        taught |= Layer.OPINIONS
    example.layers |= taught & (Layer.TERMS | Layer.OPINIONS)


def _fill_classes(
    targets: Scores, scores: Scores, carry: dict[str, tuple[np.ndarray, np.ndarray]], has_implicit: bool
) -> None:
    is_opinion = (targets.opinions[:, OUTSIDE] < 0.5) & (targets.terms[:, OUTSIDE] > 0.5)
    for head, (mapping, unused) in carry.items():
        rows, probabilities = np.atleast_2d(getattr(targets, head), getattr(scores, head))
        wanted = unused[probabilities.argmax(1)]
        if head != "intent" and not has_implicit:
            # An implicit aspect is judged at its opinion words, so those learn the names from their terms.
            inherited = (targets.links > 0.5).T.astype(np.float32) @ rows.astype(np.float32)
            heirs = is_opinion & inherited.any(1) & ~rows.any(1)
            rows[heirs] = inherited[heirs] / inherited[heirs].sum(1, keepdims=True)
            wanted |= is_opinion
        wanted &= ~rows.any(1)
        rows[wanted] = probabilities[wanted] @ mapping
