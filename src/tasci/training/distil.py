"""A teacher's probabilities on unlabelled sentences, as a student's training examples."""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from tasci.corpus import LabelledSentence
from tasci.model.inputs import Vocabulary
from tasci.model.scores import Scores
from tasci.network.model import TorchModel
from tasci.training.examples import Example, make_examples
from tasci.training.predict import predict

logger = logging.getLogger(__name__)
_SHARD_SENTENCES = 10_000


def taught_examples(
    teacher: TorchModel, student: Vocabulary, sentences: Sequence[LabelledSentence], cache: Path
) -> list[Example]:
    """Score the sentences with the teacher, keeping each shard in `cache` so that none is scored twice.

    Scores belong to words, not tokens, so the two models need not share a tokenizer.
    """
    cache.mkdir(parents=True, exist_ok=True)
    labels = teacher.network.config.labels
    teacher_id = teacher.network.polarity.weight.detach().cpu().numpy().tobytes()
    examples: list[Example] = []
    for start in range(0, len(sentences), _SHARD_SENTENCES):
        shard = sentences[start : start + _SHARD_SENTENCES]
        texts = repr([(sentence.text, sentence.previous) for sentence in shard]).encode()
        path = cache / f"{hashlib.sha256(teacher_id + texts).hexdigest()[:16]}.safetensors"
        if not path.exists():
            _save(list(predict(teacher.network, make_examples(shard, teacher.vocabulary, labels))), path)
            logger.info("the teacher has scored %d of %d sentences", start + len(shard), len(sentences))
        examples += _with_targets(make_examples(shard, student, labels), load_file(path))
    return examples


def _save(scores: Sequence[Scores], path: Path) -> None:
    heads = zip(Scores._fields, zip(*scores, strict=True), strict=True)
    partial = path.with_suffix(".partial")
    save_file({head: np.concatenate(arrays, None, dtype=np.float16) for head, arrays in heads}, partial)
    partial.replace(path)


def _with_targets(examples: list[Example], stored: dict[str, np.ndarray]) -> list[Example]:
    """Fill the examples' targets, whose shapes say where each lies in the flat stored arrays."""
    for head, values in stored.items():
        start = 0
        for example in examples:
            target = getattr(example.targets, head)
            target[...] = values[start : start + target.size].reshape(target.shape)
            start += target.size
    return examples
