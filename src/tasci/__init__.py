"""Aspects, opinions, polarity and intent in customer feedback.

>>> import tasci
>>> [(a.term, a.polarity) for a in tasci.load().analyze("The screen is lovely.").aspects]
[('screen', 'positive')]
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tasci.engine.analyzer import Analyzer, load
from tasci.errors import InputError, ModelError, OutputError, TasciError
from tasci.results import Analysis, Aspect, Evidence, Link, Opinion, Prediction, Sentence

if TYPE_CHECKING:
    from tasci.evaluation.evaluate import evaluate as evaluate
    from tasci.evaluation.sample import sample as sample
    from tasci.explanation.page import explain as explain
    from tasci.reporting.build import report as report
    from tasci.reporting.report import Report as Report
    from tasci.training.train import train as train

__version__ = "0.6.0"
__all__ = [
    "Analysis",
    "Analyzer",
    "Aspect",
    "Evidence",
    "InputError",
    "Link",
    "ModelError",
    "Opinion",
    "OutputError",
    "Prediction",
    "Sentence",
    "TasciError",
    "load",
]
# These are imported on first use, since they slow the start and `train` needs PyTorch.
_ON_DEMAND = {
    "Report": "tasci.reporting.report",
    "evaluate": "tasci.evaluation.evaluate",
    "explain": "tasci.explanation.page",
    "report": "tasci.reporting.build",
    "sample": "tasci.evaluation.sample",
    "train": "tasci.training.train",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'tasci' has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)
