"""The first round: a teacher learns the feedback corpus, and a small pretrained encoder learns from both."""

from itertools import chain
from pathlib import Path
from typing import Any

import torch

from recipes.corpora import Corpora
from tasci.network.export import restore, save
from tasci.network.model import TorchModel
from tasci.training.distil import taught_examples
from tasci.training.examples import make_examples
from tasci.training.trainer import Schedule, train

TEACHER = "FacebookAI/roberta-base"
TEACHER_SCHEDULE = Schedule(epochs=3, encoder_rate=5e-5, head_rate=7e-4, train_embeddings=False)
STUDENT = "intfloat/e5-small-v2"
STUDENT_LAYERS = 8
STUDENT_SCHEDULE = Schedule(epochs=3, batch_tokens=1500, encoder_rate=2.5e-4, warmup=0.03)
SENTENCES_PER_DOMAIN = 7_000
# With this much data a model needs no dropout, which is slow on a CPU.
NO_DROPOUT: dict[str, Any] = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}


def teacher(corpora: Corpora, work: Path) -> TorchModel:
    torch.manual_seed(0)
    model = TorchModel.from_encoder(TEACHER, corpora.lexicon, attention_probs_dropout_prob=0.0)
    examples = make_examples(corpora.labelled, model.vocabulary, model.network.config.labels)
    train(model, examples, TEACHER_SCHEDULE, dev=corpora.dev, checkpoint=work / "teacher.safetensors")
    return model


def student(corpora: Corpora, work: Path) -> TorchModel:
    """Read from its model folder, which is built if it is not there."""
    if not (folder := work / "first-round").exists():
        save(_trained_student(corpora, work), folder)
    return restore(folder)


def _trained_student(corpora: Corpora, work: Path) -> TorchModel:
    torch.manual_seed(0)
    model = TorchModel.from_encoder(STUDENT, corpora.lexicon, num_hidden_layers=STUDENT_LAYERS, **NO_DROPOUT)
    unlabelled = list(chain(*corpora.unlabelled(SENTENCES_PER_DOMAIN)))
    taught = taught_examples(teacher(corpora, work), model.vocabulary, unlabelled, work / "taught")
    examples = make_examples(corpora.labelled, model.vocabulary, model.network.config.labels) + taught
    train(model, examples, STUDENT_SCHEDULE, dev=corpora.dev, checkpoint=work / "student.safetensors")
    return model
