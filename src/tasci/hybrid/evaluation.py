"""Scoring the classifier: by cross-validation, or a trained one on other rows."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

from tasci.errors import InputError
from tasci.evaluation.figures import RESAMPLES, Classification, classification
from tasci.hybrid.examples import Examples, tally, wording
from tasci.hybrid.model import HybridModel
from tasci.hybrid.pipeline import make_pipeline, parse

FOLDS = 5


@dataclass(frozen=True)
class HybridScores(Classification):
    """In percent. `majority` is the accuracy of always answering with the commonest label."""

    weighted_f1: float
    majority: float
    folds: int | None  # None for a trained model
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def evaluate(
    texts: Iterable[str],
    labels: Iterable[Any],
    model: HybridModel | None = None,
    *,
    folds: int = FOLDS,
    sentiwordnet: str | PathLike[str] | None = None,
    paper: bool = False,
    seed: int = 0,
) -> HybridScores:
    """Cross-validate what `train` would make of these rows; or, given a model, score that on them."""
    examples = Examples.of(texts, labels)
    if model is not None:
        return score(examples, _answers(model, examples), None)
    notes = examples.check_for_folds(folds)
    documents = parse(examples.texts, sentiwordnet=sentiwordnet, paper=paper)
    pipeline = make_pipeline(sentiwordnet=sentiwordnet, paper=paper, seed=seed)
    predicted = cross_val_predict(pipeline[1:], documents, examples.labels, cv=split(examples, folds, seed))
    return score(examples, predicted.tolist(), folds, notes)


def split(examples: Examples, folds: int = FOLDS, seed: int = 0) -> list[tuple[np.ndarray, np.ndarray]]:
    """The training and test rows of each stratified fold. Near-duplicates stay in one."""
    numbers: dict[str, int] = {}  # NumPy would pad every wording to the length of the longest
    groups = [numbers.setdefault(wording(text), len(numbers)) for text in examples.texts]
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of a small class, which has its own note
        splits = StratifiedGroupKFold(folds, shuffle=True, random_state=seed).split(groups, examples.labels, groups)
        return [(training, test) for training, test in splits if len(test)]


def score(
    examples: Examples, predicted: Sequence[str | None], folds: int | None, notes: Sequence[str] = ()
) -> HybridScores:
    scored = classification(list(zip(map(wording, examples.texts), examples.labels, predicted, strict=True)), RESAMPLES)
    sizes = [match.support for match in scored.classes.values()]
    weighted_f1 = float(np.average([match.f1 for match in scored.classes.values()], weights=sizes))
    majority = 100 * max(sizes) / scored.support
    return HybridScores(
        **vars(scored), weighted_f1=weighted_f1, majority=majority, folds=folds, notes=[*examples.notes, *notes]
    )


def _answers(model: HybridModel, examples: Examples) -> list[str | None]:
    """The model's labels, spelt as the examples spell them."""
    if not examples.texts:
        raise InputError("Too few rows: no row has both a text and a label")
    known = {label.casefold() for label in model.labels}
    if unknown := Counter(label for label in examples.labels if label.casefold() not in known):
        raise InputError(f"The model knows only {', '.join(map(repr, model.labels))}, but rows have: {tally(unknown)}")
    spellings = {label.casefold(): label for label in examples.labels}
    return [p.label and spellings.get(p.label.casefold(), p.label) for p in model.predict(examples.texts)]
