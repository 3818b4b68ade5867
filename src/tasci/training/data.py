"""The sentences that a training run learns from and is scored on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tasci.corpus import LabelledSentence, Layer, read_corpus
from tasci.corpus.labelled import layers_in
from tasci.corpus.names import NAMED_LAYERS, settle_names
from tasci.corpus.splits import hold_out, without
from tasci.errors import InputError
from tasci.model.config import Labels
from tasci.text.words import find_words, plain_form

_DEV_SHARE, _LARGEST_DEV = 0.15, 1_000


@dataclass
class Data:
    training: list[LabelledSentence]
    dev: list[LabelledSentence]
    is_corrected_output: bool
    notes: list[str]


def read_data(paths: Sequence[Path], dev_paths: Sequence[Path], layers: Layer, known: Labels, seed: int) -> Data:
    # A corpus is named by its folder, and marks the rows that are also in a test set.
    names = [path.absolute().parent.name for path in (*paths, *dev_paths)]
    corpora = [read_corpus(path, layers, held_out=names) for path in paths]
    dev_corpora = [read_corpus(path, layers) for path in dev_paths]
    notes = [note for corpus in (*corpora, *dev_corpora) for note in corpus.notes]
    given, dev = ([s for corpus in part for s in corpus.sentences] for part in (corpora, dev_corpora))
    settled = settle_names([*given, *dev], known)
    given, dev = settled[: len(given)], settled[len(given) :]
    if dev_paths:
        training = without(given, dev)
        if len(training) < len(given):
            notes.append(
                f"Left out of training, as they are in the dev data: {len(given) - len(training):,} sentences."
            )
    else:
        training, dev = hold_out(given, min(math.ceil(_DEV_SHARE * len(given)), _LARGEST_DEV), seed)
    if not (dev and layers_in(training)):
        raise InputError(
            f"Too little data: {len(given):,} sentences, which cannot be cut into a labelled part to learn from and "
            "different sentences to score on. Add examples; about 200 sentences make a clear difference"
        )
    return Data(training, dev, any(corpus.is_corrected_output for corpus in corpora), notes)


def describe(data: Data, known: Labels, labels: Labels) -> list[str]:
    learned = layers_in(data.training).listed()
    notes = [f"Learning {learned} from {len(data.training):,} sentences; {len(data.dev):,} are held out for scores."]
    for kind in NAMED_LAYERS.values():
        if (names := getattr(labels, kind)) != getattr(known, kind):
            notes.append(f"The model's {kind} will be: {', '.join(names)}.")
    aspects = (aspect for sentence in data.training for aspect in sentence.aspects)
    if wordless := sum(not (aspect.span or aspect.opinions) for aspect in aspects):
        notes.append(f"Not learned from, as they have neither a term nor opinion words: {wordless:,} aspects.")
    return notes


def spellings(data: Data) -> set[str]:
    """The forms under which the data's words are looked up in word vectors."""
    sentences = (*data.training, *data.dev)
    written = {sentence.text[start:end] for sentence in sentences for start, end in find_words(sentence.text)}
    return {spelling for form in map(plain_form, written) for spelling in (form, form.lower())}
