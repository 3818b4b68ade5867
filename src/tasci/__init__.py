"""Aspects, opinions, polarity and intent in customer feedback.

>>> import tasci
>>> [(a.term, a.polarity) for a in tasci.load().analyze("The screen is lovely.").aspects]
[('screen', 'positive')]
"""

from tasci.engine.analyzer import Analyzer, load
from tasci.errors import InputError, ModelError, OutputError, TasciError
from tasci.results import Analysis, Aspect, Opinion, Sentence

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "Analyzer",
    "Aspect",
    "InputError",
    "ModelError",
    "Opinion",
    "OutputError",
    "Sentence",
    "TasciError",
    "load",
]
