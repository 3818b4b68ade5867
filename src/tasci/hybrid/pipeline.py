"""Steps 5 and 6 as scikit-learn estimators: features, information gain, PCA and the MLP."""

import warnings
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import xlogy
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from threadpoolctl import threadpool_limits

from tasci.errors import InputError
from tasci.hybrid.documents import Document
from tasci.hybrid.features import GROUPS, paper_features
from tasci.hybrid.mining import Thresholds, mine
from tasci.hybrid.reader import Reader, packaged_analyzer
from tasci.hybrid.scoring import Scoring

_FEWEST_TEXTS = 2  # a feature that is seen once would only be learned by heart
_AMPLE_CLASS = 150  # rows; the MLP's penalty is set for classes of at least this size


def make_pipeline(*, sentiwordnet: str | PathLike[str] | None = None, paper: bool = False, seed: int = 0) -> Pipeline:
    """An unfitted classifier of texts. `paper=True` leaves out the neural model's outputs and the corrections."""
    lexical = Pipeline(
        [("count", PaperFeatures()), ("gain", InformationGain()), ("pca", Reduction(300, weight=1 if paper else 0.6))]
    )
    extra = Pipeline(
        [("outputs", FunctionTransformer(_stack_extras)), ("standard", StandardScaler()), ("pca", Reduction(200))]
    )
    return Pipeline(
        [
            ("read", TextReader(sentiwordnet, paper)),
            ("features", FeatureUnion([("paper", lexical), ("extra", "drop" if paper else extra)])),
            ("mlp", BriefMLP((50,), "relu", solver="lbfgs", alpha=5, max_iter=40, random_state=seed)),
        ]
    )


def parse(
    texts: Iterable[str | Document], *, sentiwordnet: str | PathLike[str] | None = None, paper: bool = False
) -> list[Document]:
    """Parse once, for a pipeline to take in place of the texts. Otherwise every fit of a search parses again."""
    return TextReader(sentiwordnet, paper).transform(texts)


class TextReader(TransformerMixin, BaseEstimator):
    """Texts, or what `parse` made of them, to documents."""

    def __init__(self, sentiwordnet: str | PathLike[str] | None = None, paper: bool = False) -> None:
        self.sentiwordnet, self.paper = sentiwordnet, paper

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def transform(self, X: Iterable[str | Document]) -> list[Document]:
        return Reader(self.scoring(), None if self.paper else packaged_analyzer()).read_all(X)

    def scoring(self) -> Scoring:
        return Scoring.load(self.sentiwordnet, corrected=not self.paper)

    def __sklearn_is_fitted__(self) -> bool:
        return True


class PaperFeatures(TransformerMixin, BaseEstimator):
    """Documents to a sparse matrix. The explicit aspects are mined from the documents that it is fitted on."""

    def __init__(self, groups: Sequence[str] = GROUPS, thresholds: Thresholds | None = None) -> None:
        self.groups, self.thresholds = groups, thresholds

    def fit(self, X: Sequence[Document], y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Sequence[Document], y: Any = None) -> sparse.csr_array:
        if not self.groups or not set(self.groups) <= set(GROUPS):
            raise InputError(f"groups must be some of {', '.join(GROUPS)}, not {self.groups!r}")
        self.aspects_ = mine(X, self.thresholds or Thresholds())
        self.vectorizer_ = DictVectorizer(dtype=np.float32)
        return self.vectorizer_.fit_transform(self._named(X))

    def transform(self, X: Sequence[Document]) -> sparse.csr_array:
        return self.vectorizer_.transform(self._named(X))

    def _named(self, documents: Sequence[Document]) -> Iterable[dict[str, float]]:
        keys = {aspect.key for aspect in self.aspects_}
        return (paper_features(document, keys, self.groups) for document in documents)


def information_gain(X: Any, y: Any) -> np.ndarray:
    """For each column, by how many nats knowing that it is not zero lowers the entropy of the class.

    scikit-learn's `mutual_info_classif` gives the same, but a column at a time and a thousand times slower.
    """
    _, classes = np.unique(y, return_inverse=True)
    members = np.eye(classes.max() + 1)[classes]
    having = (X != 0).T @ members

    def entropy(counts: np.ndarray) -> np.ndarray:  # times the number of rows
        return xlogy(counts.sum(-1), counts.sum(-1)) - xlogy(counts, counts).sum(-1)

    sizes = members.sum(0)
    return np.maximum(entropy(sizes) - entropy(having) - entropy(sizes - having), 0) / len(classes)


class InformationGain(TransformerMixin, BaseEstimator):
    """Keeps the `k` most informative columns, and weights them, or PCA would favour those that are merely common."""

    def __init__(self, k: int = 2_000) -> None:
        self.k = k

    def fit(self, X: Any, y: Any) -> Self:
        self.gains_ = information_gain(X, y)
        texts = np.asarray((X != 0).sum(0)).ravel()
        eligible = np.flatnonzero(texts >= min(_FEWEST_TEXTS, texts.max()))
        self.kept_ = eligible[np.argsort(-self.gains_[eligible], kind="stable")[: self.k]]
        self.weights_ = ((self.gains_ / np.maximum(texts, 1))[self.kept_] ** 0.25).astype(np.float32)
        return self

    def transform(self, X: Any) -> sparse.csr_array:
        return sparse.csr_array(X[:, self.kept_]) @ sparse.diags_array(self.weights_)


class Reduction(TransformerMixin, BaseEstimator):
    """PCA to at most `n_components`, scaled so that the whole block has the spread `weight`.

    With few rows to a class the spread is wider, or the MLP's penalty would leave it answering with the majority.
    """

    def __init__(self, n_components: int = 300, weight: float = 1.0) -> None:
        self.n_components, self.weight = n_components, weight

    def fit(self, X: Any, y: Any) -> Self:
        # Columns that never vary have no share of the variance. Threads stall it when the cores are busy.
        with np.errstate(invalid="ignore"), threadpool_limits(1, "blas"):
            self.pca_ = PCA(min(self.n_components, *X.shape), svd_solver="covariance_eigh").fit(X)
        minorities = np.sort(np.unique(y, return_counts=True)[1])[:-1]
        widening = max(_AMPLE_CLASS / minorities.mean(), 1) if len(minorities) else 1
        self.scale_ = self.weight * float(widening / (self.pca_.explained_variance_.sum() or 1)) ** 0.5
        return self

    def transform(self, X: Any) -> np.ndarray:
        return self.pca_.transform(X) * self.scale_


class BriefMLP(MLPClassifier):
    """An MLP that is meant to stop at `max_iter`, and so does not warn of it."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        # NumPy's and SciPy's thread pools take turns here, and each would spin through the other's turn.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), threadpool_limits(1, "blas"):
            return super().fit(X, y, sample_weight)


def _stack_extras(documents: Sequence[Document]) -> np.ndarray:
    if any(document.extra is None for document in documents):
        raise InputError("The extra features need a reader with paper=False")
    return np.array([document.extra for document in documents])
