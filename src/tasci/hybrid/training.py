"""Fitting the pipeline, and turning it into a model that can be stored."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline

from tasci.errors import InputError
from tasci.hybrid.examples import Examples
from tasci.hybrid.model import HybridModel
from tasci.hybrid.pipeline import make_pipeline
from tasci.model.folder import PACKAGED_MODEL, StoredModel


def train(
    texts: Iterable[str],
    labels: Iterable[Any],
    *,
    sentiwordnet: str | PathLike[str] | None = None,
    paper: bool = False,
    seed: int = 0,
) -> HybridModel:
    """Learn to give texts these labels. Rows without an English text or a label are left out."""
    examples = Examples.of(texts, labels)
    examples.check_for_training()
    pipeline = make_pipeline(sentiwordnet=sentiwordnet, paper=paper, seed=seed)
    return from_pipeline(pipeline.fit(examples.texts, examples.labels))


def from_pipeline(pipeline: Pipeline) -> HybridModel:
    """The model of a fitted `make_pipeline`, such as a search's `best_estimator_`. Its steps must be the usual."""
    _check_storable(pipeline)
    emphasis = pipeline["features"].transformer_weights or {}
    branches = {name: branch for name, branch in pipeline["features"].transformer_list if branch != "drop"}
    aspects, names, maps = [], [], []
    if paper := branches.get("paper"):
        counter, kept = paper["count"], paper["gain"].kept_
        aspects, names = counter.aspects_, [counter.vectorizer_.feature_names_[column] for column in kept]
        width = len(counter.vectorizer_.feature_names_)
        maps.append(_affine(paper[1:], sparse.eye_array(width, format="csr")[kept], emphasis.get("paper", 1)))
    if extra := branches.get("extra"):
        maps.append(_affine(extra[1:], np.eye(extra["standard"].n_features_in_), emphasis.get("extra", 1)))

    # All that lies between the features and the MLP is affine, and so folds into its first layer.
    mlp = pipeline["mlp"]
    parts = np.split(mlp.coefs_[0], np.cumsum([len(offset) for _, offset in maps])[:-1])
    weights = np.vstack([matrix @ part for (matrix, _), part in zip(maps, parts, strict=True)])
    biases = mlp.intercepts_[0] + np.concatenate([offset for _, offset in maps]) @ mlp.coefs_[0]
    layers = [(weights, biases), *zip(mlp.coefs_[1:], mlp.intercepts_[1:], strict=True)]
    neural = StoredModel.read(PACKAGED_MODEL) if extra else None
    labels = list(map(str, mlp.classes_))
    return HybridModel(labels, aspects, names, layers, mlp.activation, pipeline["read"].scoring(), neural)


def _check_storable(pipeline: Pipeline) -> None:
    settings = pipeline.get_params()
    dropped = tuple(name for name, value in settings.items() if isinstance(value, str) and value == "drop")
    for name, usual in make_pipeline().get_params().items():
        kind = MLPClassifier if name == "mlp" else type(usual)
        if (
            isinstance(usual, BaseEstimator)
            and not name.startswith(dropped)
            and not isinstance(settings.get(name), kind)
        ):
            raise InputError(f"This pipeline cannot be stored: its step {name} is not a {kind.__name__}")
    if len(getattr(pipeline["mlp"], "classes_", ())) < 2:
        raise InputError("This pipeline cannot be stored: fit it first, on two classes or more")


def _affine(steps: Pipeline, units: Any, weight: float) -> tuple[np.ndarray, np.ndarray]:
    """What the steps make of each unit vector, less what they make of zero; and the latter."""
    offset = steps.transform(units[:1] * 0)[0]
    return weight * (steps.transform(units) - offset), weight * offset
