"""Analysing a text once, however often it recurs in a run: exports are full of "Good" and of reviews sent twice."""

from collections.abc import Callable
from functools import lru_cache

from tasci.results import Analysis

# Together they bound the memory, to some tens of megabytes at the very worst.
_REMEMBERED_TEXTS = 2_048
_LONGEST_REMEMBERED = 1_000  # characters


def remembering(analyze: Callable[[str], Analysis]) -> Callable[[str], Analysis]:
    """The same function, for any number of threads. Each result is a new object, which its caller may change."""
    stored = lru_cache(_REMEMBERED_TEXTS)(analyze)
    return lambda text: analyze(text) if len(text) > _LONGEST_REMEMBERED else Analysis.from_dict(stored(text).to_dict())
