"""The second round: a new teacher also learns the added labels, and corrects the student where it is least sure."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from recipes import first_round
from recipes.added_labels import labelled_among, written_sentences
from recipes.corpora import Corpora
from recipes.int8_training import compute_in_int8
from tasci.corpus import LabelledSentence
from tasci.model.inputs import WINDOW_WORDS
from tasci.model.scores import OUTSIDE
from tasci.network.model import TorchModel
from tasci.text.words import find_words
from tasci.training.distil import taught_examples
from tasci.training.examples import Example, make_examples
from tasci.training.trainer import Schedule, train

TEACHER_SCHEDULE = Schedule(
    epochs=2, batch_tokens=1200, encoder_rate=8e-5, head_rate=7e-4, train_embeddings=False, frozen_layers=3
)
STUDENT_SCHEDULE = Schedule(epochs=2, batch_tokens=2000, encoder_rate=2e-4, head_rate=5e-4, warmup=0.04)
SENTENCES_PER_DOMAIN = 20_000
CANDIDATES_PER_DOMAIN = 7_000  # the last of those, since the first round has seen the first
LESSON_TOKENS = 1_800_000
OWN_SHARE = 0.4  # of a lesson's targets: the two models together are better than the teacher alone
_SHORT_SENTENCE = 7  # words


class SecondRound:
    def __init__(self, corpora: Corpora, work: Path) -> None:
        self._corpora, self._work = corpora, work
        self._domains = corpora.unlabelled(SENTENCES_PER_DOMAIN)
        added = labelled_among(chain(*self._domains)) + written_sentences("domains", "pairs")
        # A context that is encoded just for one sentence doubles its cost, and a long sentence seldom needs it.
        added = [s if n % 4 == 0 or _is_short(s) else replace(s, previous=None) for n, s in enumerate(added)]
        self._labelled = [*corpora.labelled, *added]

    def teacher(self) -> TorchModel:
        torch.manual_seed(0)
        model = TorchModel.from_encoder(first_round.TEACHER, self._corpora.lexicon, **first_round.NO_DROPOUT)
        compute_in_int8(model.network.encoder)
        examples = make_examples(self._labelled, model.vocabulary, model.network.config.labels)
        return self.trained(model, examples, TEACHER_SCHEDULE, "second-teacher")

    def student(self) -> TorchModel:
        return self.trained(self._first_student(), self.examples, STUDENT_SCHEDULE, "second-student")

    @cached_property
    def examples(self) -> list[Example]:
        """The student's."""
        model, labelled = self._first_student(), [*self._labelled, *written_sentences("context", "mixed")]
        return make_examples(labelled, model.vocabulary, model.network.config.labels) + self._lessons(model)

    def trained(self, model: TorchModel, examples: list[Example], schedule: Schedule, name: str) -> TorchModel:
        train(model, examples, schedule, dev=self._corpora.dev, checkpoint=self._work / f"{name}.safetensors")
        return model

    def _first_student(self) -> TorchModel:
        # Its weights are about to move far from int8's steps, so they need no rounding by chance.
        model = replace(first_round.student(self._corpora, self._work), is_restored=False)
        compute_in_int8(model.network.encoder)
        return model

    def _lessons(self, student: TorchModel) -> list[Example]:
        known, cache = {sentence.text for sentence in self._labelled}, self._work / "taught"
        candidates = [
            sentence
            for domain in self._domains
            for sentence in domain[-CANDIDATES_PER_DOMAIN:]
            if sentence.text not in known and len(find_words(sentence.text)) <= WINDOW_WORDS
        ]
        guesses = taught_examples(student, student.vocabulary, candidates, cache)
        chosen = _most_doubtful(candidates, guesses)
        sentences = [
            candidates[n] if n - 1 in chosen or _is_short(candidates[n]) else replace(candidates[n], previous=None)
            for n in sorted(chosen)
        ]
        lessons = taught_examples(self.teacher(), student.vocabulary, sentences, cache)
        for lesson, n in zip(lessons, sorted(chosen), strict=True):
            for target, own in zip(lesson.targets, guesses[n].targets, strict=True):
                target += OWN_SHARE * (own - target)
        return lessons


def _is_short(sentence: LabelledSentence) -> bool:
    return len(sentence.text.split()) <= _SHORT_SENTENCE


def _most_doubtful(sentences: Sequence[LabelledSentence], guesses: Sequence[Example]) -> set[int]:
    """The places of the sentences that promise most for their cost, each text once, up to LESSON_TOKENS."""
    places = np.array(list({sentence.text.lower(): n for n, sentence in enumerate(sentences)}.values()))
    tokens = np.array([len(guesses[n].inputs.token_ids) for n in places])
    order = np.argsort(-np.array([_doubt(guesses[n]) for n in places]) / (tokens + _SHORT_SENTENCE), kind="stable")
    return set(places[order[tokens[order].cumsum() <= LESSON_TOKENS]].tolist())


def _doubt(guess: Example) -> float:
    """About how many mistakes the student expects to make in the sentence."""
    scores = guess.targets
    terms, opinions, polarity, category, intent = (
        1 - rows.max(-1).astype(np.float32)
        for rows in (scores.terms, scores.opinions, scores.polarity, scores.category, scores.intent)
    )
    is_aspect = 1 - scores.terms[:, OUTSIDE] + (1 - scores.opinions[:, OUTSIDE]) * scores.implicit[:, 1] / 2
    return float(terms.sum() + opinions.sum() / 4 + is_aspect @ (polarity + category) + 2 * intent)
