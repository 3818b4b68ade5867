"""A trained classifier as plain arrays, so that it is stored without pickle and outlives scikit-learn's versions."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import count, takewhile
from os import PathLike
from pathlib import Path

import numpy as np

from tasci.engine.analyzer import Analyzer
from tasci.errors import ModelError
from tasci.hybrid.documents import Document
from tasci.hybrid.features import paper_features
from tasci.hybrid.mining import FrequentAspect
from tasci.hybrid.pairing import to_analysis
from tasci.hybrid.reader import Reader
from tasci.hybrid.scoring import Scoring
from tasci.model.files import opened, with_settings, write_folder
from tasci.model.folder import StoredModel
from tasci.results import Analysis, Prediction
from tasci.text.limits import checked_texts

FORMAT_VERSION = 1
_SETTINGS, _WEIGHTS, _FEATURES, _SCORES, _NEURAL = (
    "hybrid.json",
    "weights.npz",
    "features.json",
    "scores.json",
    "neural",
)
_NOTICE = b"""scores.json is derived from SentiWordNet 3.0 (Baccianella, Esuli and Sebastiani; copyright 2010 ISTI-CNR)
by averaging over each word's senses. Share it only under CC BY-SA: https://creativecommons.org/licenses/by-sa/3.0/
"""
_ACTIVATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "identity": lambda values: values,
    "logistic": lambda values: (1 + np.tanh(values / 2)) / 2,
    "relu": lambda values: np.maximum(values, 0),
    "tanh": np.tanh,
}
_DIGITS = 4


@dataclass(frozen=True, repr=False, eq=False)
class HybridModel:
    """Classifies texts, and analyses them with the aspects that it was trained on. Get one from `train` or `load`.

    It holds its own word scores and neural model, so no later change to either changes its answers.
    """

    labels: list[str]
    aspects: list[FrequentAspect]
    features: list[str]  # the first layer has a row for each of these, then one for each extra feature
    layers: list[tuple[np.ndarray, np.ndarray]]  # weights and biases; the first has the ranking and PCA folded in
    activation: str
    scoring: Scoring
    neural: StoredModel | None

    def predict(self, texts: Iterable[str]) -> Iterator[Prediction]:
        """Each text's class, lazily and in order."""
        return map(self._predict, self._reader.read(checked_texts(texts)))

    def analyze(self, text: str) -> Analysis:
        return next(self.analyze_many([text]))

    def analyze_many(self, texts: Iterable[str]) -> Iterator[Analysis]:
        """Analyse any number of texts lazily and in order. Each analysis has a `prediction`."""
        return map(self._analyze, self._reader.read(checked_texts(texts)))

    def save(self, path: str | PathLike[str]) -> None:
        """Create a new model folder."""
        arrays: dict[str, np.ndarray] = {}
        for number, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights_{number}": weights, f"biases_{number}": biases}
        np.savez(archive := io.BytesIO(), allow_pickle=False, **arrays)
        files = {
            _WEIGHTS: archive.getvalue(),
            _FEATURES: json.dumps(self.features).encode(),
            _SCORES: self.scoring.to_json(),
        }
        settings = {
            "labels": self.labels,
            "activation": self.activation,
            "extra_features": self.neural is not None,
            # An example is a customer's sentence, which a model that is handed on should not carry.
            "aspects": [asdict(aspect) | {"example": ""} for aspect in self.aspects],
        }
        files = with_settings(files, _SETTINGS, FORMAT_VERSION, settings) | {"NOTICE.txt": _NOTICE}
        neural = self.neural.files() if self.neural else {}
        write_folder(Path(path), files | {f"{_NEURAL}/{name}": content for name, content in neural.items()})

    def _analyze(self, document: Document) -> Analysis:
        analysis = to_analysis(document, self._keys)
        analysis.prediction = self._predict(document)
        return analysis

    def _predict(self, document: Document) -> Prediction:
        if not (document.english and document.text.strip()):
            return Prediction()
        found = {
            self._rows[name]: value
            for name, value in paper_features(document, self._keys).items()
            if name in self._rows
        }
        (weights, biases), *later = self.layers
        values = biases + np.array(list(found.values())) @ weights[list(found)]
        if self.neural:
            values = values + document.extra @ weights[len(self.features) :]
        for weights, biases in later:
            values = _ACTIVATIONS[self.activation](values) @ weights + biases
        logits = np.r_[0, values] if len(values) == 1 else values  # two classes share one output
        odds = np.exp(logits - logits.max())
        return Prediction(self.labels[odds.argmax()], round(float(1 / odds.sum()), _DIGITS))

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self.scoring, Analyzer(self.neural, 1) if self.neural else None)

    @cached_property
    def _keys(self) -> set[str]:
        return {aspect.key for aspect in self.aspects}

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.features)}


def load(path: str | PathLike[str]) -> HybridModel:
    """Load a folder that `tasci hybrid train` or `HybridModel.save` made."""
    folder = Path(path)
    if not (folder / _SETTINGS).is_file():
        raise ModelError(f"{folder} is not a model folder from `tasci hybrid train`: it has no {_SETTINGS}")
    with opened(folder / _SETTINGS, FORMAT_VERSION) as (settings, files):
        arrays = np.load(io.BytesIO(files[_WEIGHTS]))
        numbers = takewhile(lambda number: f"weights_{number}" in arrays, count())
        layers = [(arrays[f"weights_{number}"], arrays[f"biases_{number}"]) for number in numbers]
        labels, activation = list(settings["labels"]), settings["activation"]
        if activation not in _ACTIVATIONS or len(labels) != max(len(layers[-1][1]), 2):
            raise ValueError("its activation or labels do not fit the weights")
        return HybridModel(
            labels,
            [FrequentAspect(**aspect) for aspect in settings["aspects"]],
            json.loads(files[_FEATURES]),
            layers,
            activation,
            Scoring(**json.loads(files[_SCORES])),
            StoredModel.read(folder / _NEURAL) if settings["extra_features"] else None,
        )
