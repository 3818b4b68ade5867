"""`tasci.train`: from files of labels to a model folder."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from tasci.corpus import LabelledSentence, Layer
from tasci.corpus.labelled import layers_in
from tasci.engine.analyzer import Analyzer
from tasci.errors import InputError
from tasci.evaluation.evaluate import PART_OF, Evaluation, File, evaluate_sentences, files, predicted_layers
from tasci.model.config import Labels, Parts
from tasci.model.files import check_new_folder
from tasci.model.folder import PACKAGED_MODEL, StoredModel
from tasci.model.vectors import WordVectors, read_glove
from tasci.network.encoder import can_pack
from tasci.network.export import exported, restore
from tasci.network.model import TorchModel
from tasci.training import trainer
from tasci.training.card import model_card
from tasci.training.data import describe, read_data, spellings
from tasci.training.examples import Example, make_examples
from tasci.training.naming import choose_labels, start_new_names
from tasci.training.rehearsal import rehearsed_examples
from tasci.training.trainer import Schedule

logger = logging.getLogger(__name__)
_FINE_TUNING = Schedule(batch_tokens=400, encoder_rate=1.5e-4, head_rate=1e-3, warmup=0.1, train_embeddings=False)
_FROM_ENCODER = Schedule(batch_tokens=500, encoder_rate=5e-5, head_rate=1e-3, warmup=0.1, train_embeddings=False)
# Little data needs many passes, to take enough steps; much data needs few.
_STEPS = {_FINE_TUNING: 200, _FROM_ENCODER: 600}
_FEWEST_EPOCHS, _MOST_EPOCHS = 3, 20


@dataclass
class Training:
    """Scores on the dev sentences, of the starting model if there was one, and of the saved model."""

    folder: Path
    before: Evaluation | None
    after: Evaluation
    notes: list[str]


def train(
    data: File | Iterable[File],
    output: File,
    *,
    dev: File | Iterable[File] | None = None,
    model: File | None = None,
    encoder: str | None = None,
    vectors: File | None = None,
    layers: Iterable[str] | None = None,
    epochs: int | None = None,
    learning_rate: float | None = None,
    seed: int = 0,
) -> Training:
    """Fine-tune the packaged model, or `model`, or else train new heads on a Hugging Face `encoder`.

    A run that was stopped goes on from its last checkpoint when it is called again in the same way.
    """
    _check_options(model, encoder, epochs, learning_rate, seed)
    check_new_folder(folder := Path(output))
    paths, source = files(data), PACKAGED_MODEL if model is None else Path(model)
    stored = StoredModel.read(source)
    read = read_data(paths, files(dev or ()), Layer.named(layers), stored.config.labels, seed)
    labels = choose_labels(
        [*read.training, *read.dev],
        stored.config.labels,
        is_new_model=encoder is not None,
        is_corrected_output=read.is_corrected_output,
    )
    notes = [*read.notes, *describe(read, stored.config.labels, labels)]
    for note in notes:
        logger.info(note)

    word_vectors = None if vectors is None else read_glove(Path(vectors), spellings(read))
    torch.manual_seed(seed)
    if encoder is None:
        before = evaluate_sentences(Analyzer(stored), read.dev)
        student, examples = _fine_tuning(restore(source), read.training, labels, word_vectors)
    else:
        before = None
        student, examples = _from_encoder(encoder, stored, read.training, labels, word_vectors)
    schedule = _schedule(_FROM_ENCODER if encoder else _FINE_TUNING, examples, epochs, learning_rate, seed)
    checkpoint = folder.absolute().with_name(f"{folder.absolute().name}.checkpoint")
    trainer.train(student, examples, schedule, checkpoint=checkpoint)

    logger.info("Exporting and scoring the model.")
    trained = exported(student)
    after = evaluate_sentences(Analyzer(trained), read.dev)
    facts = {
        "Start": Path(encoder).name if encoder else "the packaged model" if model is None else source.absolute().name,
        "Data": ", ".join(path.name for path in paths),
        "Sentences": f"{len(read.training):,} for training, {len(read.dev):,} held out",
        "Labelled layers": layers_in(read.training).listed(),
        "Word vectors": "none added" if vectors is None else Path(vectors).name,
        "Schedule": f"{schedule.epochs} epochs, learning rate {schedule.encoder_rate:g}, seed {seed}",
    }
    trained.write(folder, model_card(trained.config, facts, before, after))
    checkpoint.unlink()
    return Training(folder, before, after, notes)


def _check_options(model: File | None, encoder: str | None, epochs: int | None, rate: float | None, seed: int) -> None:
    if model is not None and encoder is not None:
        raise InputError("Start from a model or from an encoder, not both")
    if epochs is not None and not 1 <= epochs <= 1_000:
        raise InputError(f"The epochs must be from 1 to 1,000, not {epochs}")
    if rate is not None and not 0 < rate <= 0.1:
        raise InputError(f"The learning rate must be above 0 and at most 0.1, not {rate}")
    if not 0 <= seed < 2**32:
        raise InputError(f"The seed must be from 0 to {2**32 - 1}, not {seed}")


def _parts(layers: Layer, base: Parts) -> Parts:
    return replace(base, **{part: layer in layers for layer, part in PART_OF.items()})


def _fine_tuning(
    start: TorchModel, sentences: Sequence[LabelledSentence], labels: Labels, vectors: WordVectors | None
) -> tuple[TorchModel, list[Example]]:
    parts = start.network.config.parts
    parts = _parts(predicted_layers(parts) | layers_in(sentences), parts)
    student = start.adapted(labels=labels, parts=parts, vectors=vectors)
    start_new_names(start, student, sentences)
    return student, rehearsed_examples(start, student, sentences)


def _from_encoder(
    name: str, packaged: StoredModel, sentences: Sequence[LabelledSentence], labels: Labels, vectors: WordVectors | None
) -> tuple[TorchModel, list[Example]]:
    """A head that the data cannot teach is left out, so that the model gives null there and not noise."""
    layers = layers_in(sentences)
    if Layer.POLARITY not in layers:
        raise InputError("A model from an encoder needs polarities to learn, and the data has none; fine-tune instead")
    model = TorchModel.from_encoder(name, packaged.vocabulary.lexicon, parts=_parts(layers, Parts()), labels=labels)
    model = model.adapted(vectors=vectors) if vectors else model
    if not can_pack(model.network.encoder):  # a less usual kind: find out now, not after hours, if it cannot be saved
        Analyzer(exported(model), 1).analyze("A first check.")
    return model, make_examples(sentences, model.vocabulary, labels)


def _schedule(
    base: Schedule, examples: Sequence[Example], epochs: int | None, rate: float | None, seed: int
) -> Schedule:
    steps = sum(len(example.inputs.token_ids) for example in examples) / base.batch_tokens
    epochs = epochs or min(max(round(_STEPS[base] / max(steps, 1)), _FEWEST_EPOCHS), _MOST_EPOCHS)
    return replace(base, epochs=epochs, encoder_rate=rate or base.encoder_rate, seed=seed)
