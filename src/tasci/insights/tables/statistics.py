"""Telling a difference from chance, and what a complaint goes with."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from tasci.evaluation.figures import wilson

FALSE_ALARMS = 0.05  # the most that a whole family of tests may risk
_NEGLIGIBLE = 1e-16
_PLAINLY_CHANCE = 2.0  # standard deviations, within which no exact test is needed


def share_with_interval(count: int, total: int) -> tuple[float, float, float]:
    """A share and the ends of its 95% interval, all from 0 to 1."""
    low, high = wilson(count / total, total)
    return count / total, low / 100, high / 100


class Difference(NamedTuple):
    """Two shares, for the same mix of strata, and how likely a gap so wide is by chance."""

    first: float
    second: float
    p_value: float


class Split:
    """Rows on two sides, compared only within their strata."""

    def __init__(self, first: np.ndarray, second: np.ndarray, strata: np.ndarray | None = None) -> None:
        strata = np.zeros(len(first), int) if strata is None else strata
        self._count = int(strata.max(initial=0)) + 1
        self._sides = [(side, strata[side]) for side in (first, second)]
        sizes = np.array([np.bincount(own, minlength=self._count) for _, own in self._sides])
        self._shared = sizes.all(0)
        self._sizes = sizes[:, self._shared]
        self.compared = int(self._sizes.sum())  # rows whose stratum is on both sides
        self._log_factorials = np.r_[0, np.log(np.arange(1, self._sizes.sum(0).max(initial=0) + 1)).cumsum()]

    def test(self, happened: np.ndarray) -> Difference:
        """Mantel and Haenszel's shares, and the exact two-sided test, which holds for rare themes too."""
        if not self.compared:
            return Difference(0.0, 0.0, 1.0)
        hits = np.array([np.bincount(own[happened[side]], minlength=self._count) for side, own in self._sides])
        hits, sizes = hits[:, self._shared], self._sizes
        total, all_hits = sizes.sum(0), hits.sum(0)
        weights = sizes[0] * sizes[1] / total
        first, second = (hits / sizes) @ weights / weights.sum()
        excess = hits[1].sum() - (all_hits * sizes[1] / total).sum()
        spread = np.sqrt((weights * all_hits * (total - all_hits) / (total * (total - 1))).sum())
        if abs(excess) <= _PLAINLY_CHANCE * spread + 1e-9:
            p_value = 2 * NormalDist().cdf(-max(abs(excess) - 0.5, 0) / spread) if spread else 1.0
        else:
            p_value = self._exact(int(hits[1].sum()), all_hits)
        return Difference(float(first), float(second), p_value)

    def _exact(self, observed: int, all_hits: np.ndarray) -> float:
        """Under chance, the second side's hits are a sum of hypergeometric counts, one for each stratum."""
        chances, lowest, log = np.ones(1), 0, self._log_factorials
        for first, second, hits in zip(*self._sizes[:, all_hits > 0], all_hits[all_hits > 0], strict=True):
            counts = np.arange(max(0, hits - first), min(hits, second) + 1)
            logs = -(log[counts] + log[second - counts] + log[hits - counts] + log[first - hits + counts])
            own = np.exp(logs - logs.max())
            chances = np.convolve(chances, own / own.sum())
            kept = np.flatnonzero(chances > _NEGLIGIBLE)
            chances, lowest = chances[kept[0] : kept[-1] + 1], lowest + counts[0] + kept[0]
        counts = lowest + np.arange(len(chances))
        return min(2 * float(min(chances[counts <= observed].sum(), chances[counts >= observed].sum())), 1.0)


def regress(flags: np.ndarray, outcome: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Least squares with an intercept: each column's coefficient, and half the width of its 95% interval.

    The errors are HC3, since ratings vary more in some reviews than in others. Columns that always come together
    cannot be told apart, and get NaN.
    """
    design = np.hstack([flags, np.ones((len(flags), 1))])
    gram = design.T @ design
    inverse = np.linalg.pinv(gram, hermitian=True, rcond=1e-10)
    influence = design @ inverse
    coefficients = influence.T @ outcome
    leverage = np.minimum(np.einsum("ij,ij->i", influence, design), 0.999)
    residuals = (outcome - design @ coefficients) / (1 - leverage)
    errors = np.sqrt(np.einsum("ij,ij,i->j", influence, influence, residuals**2))
    coefficients[np.diag(inverse @ gram) < 0.999] = np.nan
    return coefficients[:-1], NormalDist().inv_cdf(0.975) * errors[:-1]
