"""Build the packaged model: train a teacher, let it score unlabelled feedback, and train a student on both.

DATA holds `feedback/`, `aspects/`, `unlabelled/` and `lexicons/`. Every stage keeps its state in the
work folder, so the same command goes on where a killed run stopped. The encoders are downloaded once.
"""

import argparse
import logging
import shutil
from pathlib import Path

import torch

from recipes.model_card import write_card
from recipes.unlabelled import unlabelled_sentences
from tasci.corpus import LabelledSentence, Layer, read_corpus
from tasci.model.folder import PACKAGED_MODEL
from tasci.network.export import save
from tasci.network.model import TorchModel
from tasci.training.distil import taught_examples
from tasci.training.examples import Example, make_examples
from tasci.training.thresholds import tune_thresholds
from tasci.training.trainer import Schedule, train

WORK = Path("build/packaged-model")
TEACHER = "FacebookAI/roberta-base"
TEACHER_SCHEDULE = Schedule(epochs=3, encoder_rate=5e-5, head_rate=7e-4, train_embeddings=False)
STUDENT = "intfloat/e5-small-v2"
STUDENT_LAYERS = 8
STUDENT_SCHEDULE = Schedule(epochs=3, batch_tokens=1500, encoder_rate=2.5e-4, warmup=0.03)
SENTENCES_PER_DOMAIN = 7_000
SEMEVAL_TESTS = ("rest14", "aste-rest14", "arts-rest14")


class Recipe:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        self.lexicon = read_vader(data / "lexicons/vader/vader_lexicon.txt")
        self.dev = read_corpus(data / "feedback/dev.jsonl.gz").sentences
        self.labelled = [
            *read_corpus(data / "feedback/train.jsonl.gz").sentences,
            # Polarity alone: MAMS also marks terms that are merely mentioned.
            *read_corpus(data / "aspects/mams/train.jsonl.gz", Layer.POLARITY, held_out=SEMEVAL_TESTS).sentences,
        ]

    def teacher(self) -> TorchModel:
        torch.manual_seed(0)
        model = TorchModel.from_encoder(TEACHER, self.lexicon, attention_probs_dropout_prob=0.0)
        checkpoint = self.work / "teacher.safetensors"
        train(model, self._examples(model), TEACHER_SCHEDULE, dev=self.dev, checkpoint=checkpoint)
        return model

    def student(self) -> TorchModel:
        torch.manual_seed(0)
        # With this much data the student needs no dropout, which is slow on a CPU.
        model = TorchModel.from_encoder(
            STUDENT,
            self.lexicon,
            num_hidden_layers=STUDENT_LAYERS,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        taught = taught_examples(self.teacher(), model.vocabulary, self.unlabelled(), self.work / "taught")
        checkpoint = self.work / "student.safetensors"
        train(model, self._examples(model) + taught, STUDENT_SCHEDULE, dev=self.dev, checkpoint=checkpoint)
        tune_thresholds(model, self.dev)
        return model

    def unlabelled(self, per_domain: int = SENTENCES_PER_DOMAIN) -> list[LabelledSentence]:
        test = read_corpus(self.data / "feedback/test.jsonl.gz").sentences
        held_out = [sentence.text for sentence in (*self.dev, *test)]
        return unlabelled_sentences(self.data / "unlabelled", held_out, per_domain)

    def _examples(self, model: TorchModel) -> list[Example]:
        return make_examples(self.labelled, model.vocabulary, model.network.config.labels)


def read_vader(path: Path) -> dict[str, float]:
    """VADER's words with their mean ratings, scaled from -4..4 to -1..1."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {word: round(float(rating) / 4, 3) for word, rating, *_ in rows if word.isalpha() and word.islower()}


def recipe_from_arguments(description: str | None) -> Recipe:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--work", type=Path, default=WORK)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("tasci").setLevel(logging.INFO)
    return Recipe(arguments.data, arguments.work)


def main() -> None:
    recipe = recipe_from_arguments(__doc__)
    built, student = recipe.work / "model", recipe.student()
    shutil.rmtree(built, ignore_errors=True)
    save(student, built)
    write_card(built, recipe.data)
    shutil.copytree(built, PACKAGED_MODEL, dirs_exist_ok=True)
    print(f"Wrote {PACKAGED_MODEL}")


if __name__ == "__main__":
    main()
