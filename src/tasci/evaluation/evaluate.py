"""`tasci.evaluate`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from tasci.corpus import LabelledSentence, Layer, read_corpus
from tasci.corpus.labelled import CONFLICT, layers_in
from tasci.corpus.names import NAMED_LAYERS, names_used, settle_names
from tasci.engine.analyzer import Analyzer, as_analyzer
from tasci.errors import InputError
from tasci.evaluation.figures import share
from tasci.evaluation.mistakes import Mistake, worst_first
from tasci.evaluation.predictions import predictions_of
from tasci.evaluation.scoring import Score, score
from tasci.model.config import Parts

File = str | PathLike[str]
# The part of the network that predicts each layer. Every model has polarity.
PART_OF = {
    Layer.TERMS: "tagger",
    Layer.OPINIONS: "opinions",
    Layer.IMPLICIT: "implicit",
    Layer.CATEGORY: "category",
    Layer.INTENT: "intent",
}


@dataclass
class Evaluation:
    """`scores` holds each measure that both the data and the model have; `notes` say why one is missing."""

    sentences: int
    scores: dict[str, Score]
    errors: list[Mistake] = field(repr=False)
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {"sentences": self.sentences, **scores_to_dict(self.scores), "notes": self.notes}


def scores_to_dict(scores: Mapping[str, Score]) -> dict[str, Any]:
    return {name: _rounded(asdict(scored)) for name, scored in scores.items()}


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_rounded, value))
    return round(value, 2) if isinstance(value, float) else value


def files(data: File | Iterable[File]) -> list[Path]:
    return [Path(data)] if isinstance(data, str | PathLike) else list(map(Path, data))


def evaluate(
    data: File | Iterable[File], model: File | Analyzer | None = None, *, layers: Iterable[str] | None = None
) -> Evaluation:
    """Score a model, by default the packaged one, on files of labels. `layers` limits which labels are used."""
    analyzer = as_analyzer(model)
    corpora = [read_corpus(path, Layer.named(layers)) for path in files(data)]
    sentences = settle_names([sentence for corpus in corpora for sentence in corpus.sentences], analyzer.labels)
    evaluation = evaluate_sentences(analyzer, sentences)
    if verdicts := [cluster for corpus in corpora for cluster in corpus.verdicts]:
        evaluation.scores = {"checked": share(verdicts), **evaluation.scores}
    if not evaluation.scores:
        raise InputError(" ".join(["The data and the model have no labels in common.", *evaluation.notes]))
    evaluation.notes[:0] = [note for corpus in corpora for note in corpus.notes]
    return evaluation


def evaluate_sentences(analyzer: Analyzer, sentences: Sequence[LabelledSentence]) -> Evaluation:
    usable, notes = _comparable(analyzer, sentences)
    sentences = [replace(sentence, layers=sentence.layers & usable) for sentence in sentences]
    predictions = predictions_of(analyzer, sentences)
    if foreign := sum(not prediction.is_english for prediction in predictions):
        notes.append(f"Taken for another language, so that their labels count as missed: {foreign:,} sentences.")
    if conflicts := names_used(sentences, Layer.POLARITY)[CONFLICT]:
        notes.append(f"Left out of every score with polarity: {conflicts:,} aspects labelled {CONFLICT}.")
    return Evaluation(len(sentences), score(sentences, predictions), worst_first(sentences, predictions), notes)


def predicted_layers(parts: Parts) -> Layer:
    return Layer.union(layer for layer in Layer if layer not in PART_OF or getattr(parts, PART_OF[layer]))


def _comparable(analyzer: Analyzer, sentences: Sequence[LabelledSentence]) -> tuple[Layer, list[str]]:
    """The layers that the model predicts, and by mostly the same names as the data."""
    usable, notes = predicted_layers(analyzer.parts), []
    if absent := layers_in(sentences) & ~usable:
        notes.append(f"Not scored, as the model does not predict them: {absent.listed()}.")
    for layer, kind in NAMED_LAYERS.items():
        used, known = names_used(sentences, layer), getattr(analyzer.labels, kind)
        unknown = [name for name, _ in used.most_common() if name not in (*known, CONFLICT)]
        if not unknown or layer not in usable:
            continue
        listed = ", ".join(unknown[:5]) + (", ..." if len(unknown) > 5 else "")
        if 2 * sum(used[name] for name in unknown) > used.total():
            usable &= ~layer
            notes.append(f"Not scored: {layer.listed()}, since the model does not have the data's names ({listed}).")
        else:
            notes.append(f"Counted as wrong, since the model has no such {layer.listed()}: {listed}.")
    return usable, notes
