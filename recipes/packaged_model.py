"""Build the packaged model: train a teacher, let it score unlabelled feedback, and train a student on both.

    python recipes/packaged_model.py DATA

DATA holds `feedback/`, `aspects/`, `unlabelled/` and `lexicons/`. Every stage keeps its state in the
work folder, so the same command goes on where a killed run stopped.
"""

import argparse
import logging
from pathlib import Path

import torch

from tasci.corpus import LabelledSentence, Layer, read_corpus
from tasci.network.model import TorchModel
from tasci.training.examples import make_examples
from tasci.training.trainer import Schedule, train

TEACHER = "FacebookAI/roberta-base"
TEACHER_SCHEDULE = Schedule(epochs=3, encoder_rate=5e-5, head_rate=7e-4, train_embeddings=False)
SEMEVAL_TESTS = ("rest14", "aste-rest14", "arts-rest14")


def read_vader(path: Path) -> dict[str, float]:
    """VADER's words with their mean ratings, scaled from -4..4 to -1..1."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {word: round(float(rating) / 4, 3) for word, rating, *_ in rows if word.isalpha() and word.islower()}


def labelled_sentences(data: Path) -> list[LabelledSentence]:
    """Feedback with every layer, and MAMS for polarity alone: it also marks terms that are merely mentioned."""
    return [
        *read_corpus(data / "feedback/train.jsonl.gz"),
        *read_corpus(data / "aspects/mams/train.jsonl.gz", Layer.POLARITY, held_out=SEMEVAL_TESTS),
    ]


def trained_teacher(data: Path, work: Path) -> TorchModel:
    torch.manual_seed(0)
    lexicon = read_vader(data / "lexicons/vader/vader_lexicon.txt")
    teacher = TorchModel.from_encoder(TEACHER, lexicon, attention_probs_dropout_prob=0.0)
    examples = make_examples(labelled_sentences(data), teacher.vocabulary, teacher.network.config.labels)
    dev = list(read_corpus(data / "feedback/dev.jsonl.gz"))
    train(teacher, examples, TEACHER_SCHEDULE, dev=dev, checkpoint=work / "teacher.safetensors")
    return teacher


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/packaged-model"))
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("tasci").setLevel(logging.INFO)
    trained_teacher(arguments.data, arguments.work)


if __name__ == "__main__":
    main()
