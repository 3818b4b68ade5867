"""MuLeHyABSC: aspects mined from a corpus, sentiment traced to rules, and an MLP. Needs the `hybrid` extra.

step 1  cleaning, parsing, tokens          step 4  pairing
step 2  candidates, mining                 step 5  features, extra_features, pipeline
step 3  tree, scoring, sentiment_words,    step 6  pipeline, training, evaluation, model
            negation, paths
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if not all(map(find_spec, ("spacy", "efficient_apriori", "sklearn", "nltk"))):
    raise ImportError('The hybrid method needs the "hybrid" extra. In the tasci checkout, run: pip install ".[hybrid]"')

from tasci.hybrid.analyzer import HybridAnalyzer, find_aspects
from tasci.hybrid.mining import FrequentAspect, Thresholds
from tasci.hybrid.model import HybridModel, load

if TYPE_CHECKING:
    from tasci.hybrid.evaluation import evaluate as evaluate
    from tasci.hybrid.pipeline import make_pipeline as make_pipeline
    from tasci.hybrid.pipeline import parse as parse
    from tasci.hybrid.training import from_pipeline as from_pipeline
    from tasci.hybrid.training import train as train

__all__ = ["FrequentAspect", "HybridAnalyzer", "HybridModel", "Thresholds", "find_aspects", "load"]
# These are imported on first use, since scikit-learn slows the start.
_ON_DEMAND = {
    "evaluate": "evaluation",
    "from_pipeline": "training",
    "make_pipeline": "pipeline",
    "parse": "pipeline",
    "train": "training",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'tasci.hybrid' has no attribute {name!r}")
    return getattr(import_module(f"tasci.hybrid.{_ON_DEMAND[name]}"), name)
