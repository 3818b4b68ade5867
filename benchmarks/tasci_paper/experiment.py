"""Training and scoring one run."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import torch

from benchmarks.tasci_paper.resources import DependencyVocabulary, glove
from recipes import first_round, packaged_model
from recipes.corpora import Corpora
from tasci.corpus import LabelledSentence, Layer, read_corpus
from tasci.corpus.splits import hold_out, without
from tasci.evaluation.scoring import Score, score
from tasci.model.config import Parts
from tasci.network.model import TorchModel
from tasci.training.examples import make_examples
from tasci.training.predict import predict_sentences
from tasci.training.trainer import Schedule, train

TESTS = ("rest14", "lap14", "twitter14")
DEV_SHARE = 0.15
_ENCODERS: dict[str, tuple[str, dict[str, Any]]] = {
    "roberta": (first_round.TEACHER, {"attention_probs_dropout_prob": 0.0}),
    "modernbert": ("answerdotai/ModernBERT-base", {}),
}


@dataclass(frozen=True)
class Run:
    """`start` is a published encoder, or the teacher or the student ("packaged") of the recipe's first round."""

    corpora: tuple[str, ...]  # trained on together, and each scored
    start: Literal["roberta", "modernbert", "teacher", "packaged"]
    epochs: int
    rate: float
    frozen_layers: int = 0
    batch_tokens: int = 500
    extra: tuple[str, ...] = ()  # further corpora, for their polarities
    without: tuple[str, ...] = ()  # parts that are switched off
    dependency_graph: bool = False
    glove: bool = False
    marked: bool = False  # the one given aspect is put in brackets
    averaged: int = 1  # so many fine-tunings of the same start, with their weights averaged
    seed: int = 0
    split: Literal["dev", "test"] = "test"  # a dev run trains without a part of train and is scored on that


class Experiments:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work

    def scores(self, name: str, run: Run) -> dict[str, dict[str, Score]]:
        training, scored = self._data(run)
        start = self._start(run)
        examples = make_examples(training, start.vocabulary, start.network.config.labels)
        total: dict[str, torch.Tensor] = {}
        for number in range(run.averaged):
            model = replace(start.adapted(), vocabulary=start.vocabulary)
            schedule = Schedule(
                run.epochs,
                run.batch_tokens,
                run.rate,
                head_rate=3e-4 if run.start == "teacher" else 1e-3,
                warmup=0.1,
                train_embeddings=False,
                frozen_layers=run.frozen_layers,
                seed=run.seed + 100 * number,
            )
            checkpoint = None if run.start == "packaged" else self.work / name / f"{number}.safetensors"
            train(model, examples, schedule, checkpoint=checkpoint)
            total = {key: total.get(key, 0) + value for key, value in model.network.state_dict().items()}
        model.network.load_state_dict({key: value / run.averaged for key, value in total.items()})
        return {corpus: score(sentences, predict_sentences(model, sentences)) for corpus, sentences in scored.items()}

    def _data(self, run: Run) -> tuple[list[LabelledSentence], dict[str, list[LabelledSentence]]]:
        training, scored = [], {}
        for corpus in run.corpora:
            # Twitter marks one target and leaves other terms unmarked.
            tags = "tagger" not in run.without and corpus != "twitter14"
            layers = Layer.TERMS | Layer.POLARITY if tags else Layer.POLARITY
            sentences = self._read(corpus, "train", layers, held_out=(*TESTS, corpus))
            if run.split == "dev":
                sentences, scored[corpus] = hold_out(sentences, round(DEV_SHARE * len(sentences)))
            else:
                scored[corpus] = self._read(corpus, "test", layers)
            training += sentences
        for corpus in run.extra:
            extra = self._read(corpus, "train", Layer.POLARITY, held_out=TESTS)
            training += without(extra, (sentence for part in scored.values() for sentence in part))
        training = [s for s in training if Layer.TERMS in s.layers or any(aspect.span for aspect in s.aspects)]
        if run.marked:
            return list(map(_marked, training)), {name: list(map(_marked, part)) for name, part in scored.items()}
        return training, scored

    def _read(self, corpus: str, split: str, layers: Layer, held_out: tuple[str, ...] = ()) -> list[LabelledSentence]:
        return read_corpus(self.data / f"aspects/{corpus}/{split}.jsonl.gz", layers, held_out=held_out).sentences

    def _start(self, run: Run) -> TorchModel:
        parts = Parts(opinions=False, implicit=False, category=False, **dict.fromkeys(run.without, False))
        source = self._teacher if run.start == "teacher" else self._student
        torch.manual_seed(run.seed)
        if run.start in _ENCODERS:
            name, settings = _ENCODERS[run.start]
            return TorchModel.from_encoder(name, source.vocabulary.lexicon, parts=parts, **settings)
        model = source.adapted(parts=parts, vectors=glove() if run.glove else None)
        if run.start == "packaged":
            # Trained heads would favour the full model, which they were trained in, over its ablations.
            for name, head in model.network.named_children():
                for layer in head.modules() if name not in ("encoder", "intent") else ():
                    getattr(layer, "reset_parameters", lambda: None)()
        if run.dependency_graph:
            return replace(model, vocabulary=DependencyVocabulary(model.vocabulary.tokenizer, model.vocabulary.lexicon))
        return model

    @cached_property
    def _teacher(self) -> TorchModel:
        return first_round.teacher(Corpora(self.data), packaged_model.WORK)

    @cached_property
    def _student(self) -> TorchModel:
        return first_round.student(Corpora(self.data), packaged_model.WORK)


def _marked(sentence: LabelledSentence) -> LabelledSentence:
    """Put every mention of a tweet's target in brackets."""
    (aspect,) = sentence.aspects
    assert aspect.span is not None
    start, end = aspect.span
    target = sentence.text[start:end]
    rest = re.sub(rf"(?<!\w){re.escape(target)}(?!\w)", lambda match: f"[ {match[0]} ]", sentence.text[end:])
    return replace(
        sentence,
        text=f"{sentence.text[:start]}[ {target} ]{rest}",
        aspects=(replace(aspect, span=(start + 2, end + 2)),),
    )
