"""Every system's cross-validated scores on one set."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.parallel import Parallel, delayed

from tasci import hybrid
from tasci.hybrid.documents import Document
from tasci.hybrid.evaluation import HybridScores, score, split
from tasci.hybrid.examples import Examples
from tasci.hybrid.features import GROUPS

MAJORITY, TFIDF, PAPER, DEFAULT = (
    "Majority class",
    "TF-IDF, logistic regression",
    "Paper's features",
    "With extra features",
)
LAYERS = [(50,), (50, 50), (100,), (100, 100), (50, 50, 50), (100, 100, 100)]
ACTIVATIONS = ["identity", "logistic", "tanh", "relu"]
OTHER_CLASSIFIERS = {
    "k-neighbours": KNeighborsClassifier(),
    "Decision tree": DecisionTreeClassifier(random_state=0),
    "Logistic regression": LogisticRegression(),
    "SVC": SVC(),
    "Gaussian naive Bayes": GaussianNB(),
    "AdaBoost": ensemble.AdaBoostClassifier(random_state=0),
    "Gradient boosting": ensemble.GradientBoostingClassifier(random_state=0),
    "Random forest": ensemble.RandomForestClassifier(random_state=0),
    "Extra trees": ensemble.ExtraTreesClassifier(random_state=0),
}
Scores = dict[str, HybridScores]


def _mlp(layers: tuple[int, ...], activation: str) -> Any:
    mlp = hybrid.make_pipeline()["mlp"].set_params(hidden_layer_sizes=layers, activation=activation)
    # A logistic layer passes on a quarter of its input, so the same penalty would silence the network.
    return mlp.set_params(alpha=mlp.alpha / 4 ** len(layers)) if activation == "logistic" else mlp


MLP_SETTINGS = {
    f"{layers} {name}".replace(",)", ")"): _mlp(layers, name) for layers, name in product(LAYERS, ACTIVATIONS)
}


def _ablations() -> dict[str, Pipeline]:
    def only(groups: Sequence[str]) -> Pipeline:
        return hybrid.make_pipeline(paper=True).set_params(features__paper__count__groups=groups)

    return {
        **{f"Without {group}": only([other for other in GROUPS if other != group]) for group in GROUPS},
        **{f"Only {group}": only([group]) for group in GROUPS},
        "With corrected scores": hybrid.make_pipeline(paper=True).set_params(read__paper=False),
        "Only extra features": hybrid.make_pipeline().set_params(features__paper="drop"),
    }


ABLATIONS = _ablations()


class Experiment:
    def __init__(self, examples: Examples, documents: Mapping[str, Document]) -> None:
        self._examples, self._folds, self._labels = examples, split(examples), np.array(examples.labels)
        parsed = [documents[text] for text in examples.texts]
        self._documents = {paper: hybrid.parse(parsed, paper=paper) for paper in (False, True)}

    def headline(self) -> Scores:
        words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
        baselines = {MAJORITY: DummyClassifier(), TFIDF: LogisticRegression(C=10, max_iter=1_000)}
        pipelines = {PAPER: hybrid.make_pipeline(paper=True), DEFAULT: hybrid.make_pipeline()}
        return self._compare(self._examples.texts, words, baselines) | self._whole(pipelines)

    def ablations(self) -> Scores:
        return self._whole(ABLATIONS)

    def classifiers(self) -> Scores:
        features = hybrid.make_pipeline(paper=True)["features"]
        return self._compare(self._documents[True], features, OTHER_CLASSIFIERS | MLP_SETTINGS, jobs=-1)

    def _whole(self, pipelines: Mapping[str, Pipeline]) -> Scores:
        scores: Scores = {}
        for name, steps in pipelines.items():
            scores |= self._compare(self._documents[steps["read"].paper], steps["features"], {name: steps["mlp"]})
        return scores

    def _compare(self, inputs: Sequence[Any], features: Any, classifiers: Mapping[str, Any], jobs: int = 1) -> Scores:
        """The features are fitted once in each fold, and serve every classifier."""
        predicted = {name: np.empty_like(self._labels) for name in classifiers}
        for training, test in self._folds:
            fitted, labels = clone(features), self._labels[training]
            seen = fitted.fit_transform([inputs[row] for row in training], labels)
            unseen = fitted.transform([inputs[row] for row in test])
            answers = Parallel(jobs)(delayed(_answer)(each, seen, labels, unseen) for each in classifiers.values())
            for name, answer in zip(classifiers, answers, strict=True):
                predicted[name][test] = answer
        return {name: score(self._examples, labels.tolist(), len(self._folds)) for name, labels in predicted.items()}


def _answer(classifier: Any, seen: Any, labels: np.ndarray, unseen: Any) -> np.ndarray:
    return clone(classifier).fit(seen, labels).predict(unseen)
