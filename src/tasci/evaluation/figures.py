"""Scores in percent, with 95% intervals."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

RESAMPLES = 1_000
NO_ANSWER = "(none)"  # the model gave no label, as for a text that it takes for another language
Interval = tuple[float, float]


@dataclass(frozen=True)
class Match:
    """How well what was found matches what is labelled. `support` counts the labelled ones."""

    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True)
class Extraction(Match):
    f1_interval: Interval


@dataclass(frozen=True)
class Share:
    accuracy: float
    accuracy_interval: Interval
    support: int


@dataclass(frozen=True)
class Classification(Share):
    """Macro-F1 is the mean over the classes that are labelled or predicted. `confusion[true][predicted]` counts."""

    macro_f1: float
    macro_f1_interval: Interval
    classes: dict[str, Match]
    confusion: dict[str, dict[str, int]]


def _percent(part: np.ndarray | float, whole: np.ndarray | float) -> np.ndarray:
    return 100 * np.asarray(part) / np.maximum(whole, 1)


def _match(right: float, labelled: float, predicted: float) -> Match:
    ratios = (right, predicted), (right, labelled), (2 * right, labelled + predicted)
    precision, recall, f1 = (float(_percent(*ratio)) for ratio in ratios)
    return Match(precision, recall, f1, int(labelled))


def _bootstrap(units: Sequence[object], statistic: Callable[[np.ndarray], float], resamples: int) -> Interval:
    """Resample whole units, since the items of one sentence go right and wrong together.

    `statistic` gets how often each item was drawn. The seed is fixed, so an interval repeats.
    """
    numbers: dict[object, int] = {}
    owners = np.array([numbers.setdefault(unit, len(numbers)) for unit in units])
    rng, count = np.random.default_rng(0), len(numbers)
    draws = (np.bincount(rng.integers(count, size=count), minlength=count)[owners] for _ in range(resamples))
    low, high = np.percentile([statistic(weights) for weights in draws] or [np.nan], [2.5, 97.5])
    # When every unit scores the same, as a handful easily do, resampling would claim certainty.
    return wilson(float(low) / 100, count) if low == high else (float(low), float(high))


def extraction(items: Sequence[tuple[object, int, int, int]], resamples: int) -> Extraction:
    """Each item is a sentence: its unit, and its counts of right, labelled and predicted things."""
    counts = np.array([item[1:] for item in items])
    interval = _bootstrap([item[0] for item in items], lambda weights: _match(*weights @ counts).f1, resamples)
    return Extraction(**vars(_match(*counts.sum(0))), f1_interval=interval)


def classification(items: Sequence[tuple[object, str, str | None]], resamples: int) -> Classification:
    """Each item is a unit, a true label and a predicted one. None is no class, and always wrong."""
    units = [unit for unit, _, _ in items]
    pairs = Counter((true, NO_ANSWER if guess is None else guess) for _, true, guess in items)
    names = sorted({name for _, *labels in items for name in labels if name is not None})
    index: dict[str | None, int] = {None: len(names)} | {name: number for number, name in enumerate(names)}
    true, predicted = np.array([(index[label], index[guess]) for _, label, guess in items]).T
    is_right = true == predicted

    def tallies(weights: np.ndarray) -> list[np.ndarray]:
        columns = (true, weights * is_right), (true, weights), (predicted, weights)
        return [np.bincount(labels, counted, len(index))[:-1] for labels, counted in columns]

    def accuracy(weights: np.ndarray) -> float:
        return float(_percent(weights @ is_right, weights.sum()))

    def macro_f1(weights: np.ndarray) -> float:
        right, labelled, guessed = tallies(weights)
        return float(_percent(2 * right, labelled + guessed)[labelled + guessed > 0].mean())

    once = np.ones(len(items))
    answers = [*names, NO_ANSWER] if len(names) in predicted else names
    return Classification(
        accuracy(once),
        _bootstrap(units, accuracy, resamples),
        len(items),
        macro_f1(once),
        _bootstrap(units, macro_f1, resamples),
        {name: _match(*counts) for name, *counts in zip(names, *tallies(once), strict=True)},
        {name: {answer: pairs[name, answer] for answer in answers} for name in names},
    )


def share(verdicts: Sequence[Sequence[bool]]) -> Share:
    """The share of true verdicts, which come in clusters.

    The interval is Wilson's, which unlike a bootstrap stays honest when a small sample is all right.
    The sample counts as smaller by as much as the clusters raise its variance.
    """
    right, sizes = np.array([(sum(cluster), len(cluster)) for cluster in verdicts]).T
    total = int(sizes.sum())
    rate = float(right.sum() / total)
    variance = float(((right - rate * sizes) ** 2).sum()) / total**2
    size = min(rate * (1 - rate) / variance, total) if variance else len(sizes)
    return Share(100 * rate, wilson(rate, size), total)


def wilson(rate: float, size: float) -> Interval:
    """The 95% interval, in percent, of a share from 0 to 1."""
    z = NormalDist().inv_cdf(0.975)
    middle, spread = rate + z * z / (2 * size), z * (rate * (1 - rate) / size + (z / (2 * size)) ** 2) ** 0.5
    low, high = (min(max(100 * (middle + sign * spread) / (1 + z * z / size), 0.0), 100.0) for sign in (-1, 1))
    return low, high
