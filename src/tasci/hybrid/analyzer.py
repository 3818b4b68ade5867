"""Steps 1 to 4 for users: the aspects of a corpus, and each text's analysis."""

import heapq
import random
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import NamedTuple

from tasci.hybrid.documents import Document
from tasci.hybrid.mining import FrequentAspect, Thresholds, mine
from tasci.hybrid.pairing import to_analysis
from tasci.hybrid.reader import Reader
from tasci.hybrid.scoring import Scoring
from tasci.results import Analysis
from tasci.text.limits import checked_texts

# About 50,000 sentences, which place a share of 1% to within a tenth of itself.
SAMPLE_CHARACTERS = 4_000_000
_PER_TEXT = 10  # so that a sample of empty texts is bounded too


class Sample(NamedTuple):
    texts: list[str]
    drawn_from: int


def draw_sample(texts: Iterable[str]) -> Sample:
    """All the texts if they fit the limit, else the same random choice every time. It takes one pass."""
    rng, size, count = random.Random(0), 0, 0
    kept: list[tuple[float, int, str]] = []
    bar = 0.0  # a lot that was once too low stays so, or short texts would slip in more often than long ones
    for count, text in enumerate(checked_texts(texts), 1):
        if (lot := rng.random()) >= bar:
            heapq.heappush(kept, (lot, count, text))
            size += len(text) + _PER_TEXT
        while size > SAMPLE_CHARACTERS:
            bar, _, dropped = heapq.heappop(kept)
            size -= len(dropped) + _PER_TEXT
    return Sample([text for _, _, text in sorted(kept, key=lambda entry: entry[1])], count)


def find_aspects(texts: Iterable[str], thresholds: Thresholds | None = None) -> list[FrequentAspect]:
    """The frequent aspects of a corpus, commonest first. It needs no labels and no lexicon."""
    return mine(Reader().read_all(draw_sample(texts).texts), thresholds or Thresholds())


class HybridAnalyzer:
    """Pairs sentiment words with aspects by rule. Until `fit` has seen a corpus, no aspect is explicit.

    `sentiwordnet` names the lexicon's file. `paper=True` takes its scores as they are, without corrections.
    """

    def __init__(self, *, sentiwordnet: str | PathLike[str] | None = None, paper: bool = False) -> None:
        self.aspects: list[FrequentAspect] = []
        self._reader = Reader(Scoring.load(sentiwordnet, corrected=not paper))
        self._seen: dict[str, Document] = {}

    def fit(self, texts: Iterable[str], thresholds: Thresholds | None = None) -> "HybridAnalyzer":
        """Find the explicit aspects. Those texts will not need parsing again."""
        documents = self._reader.read_all(draw_sample(texts).texts)
        self.aspects = mine(documents, thresholds or Thresholds())
        self._seen = {document.text: document for document in documents}
        return self

    def analyze(self, text: str) -> Analysis:
        return next(self.analyze_many([text]))

    def analyze_many(self, texts: Iterable[str]) -> Iterator[Analysis]:
        """Analyse any number of texts lazily and in order."""
        keys = {aspect.key for aspect in self.aspects}
        return (to_analysis(document, keys) for document in self._reader.read(checked_texts(texts), self._seen))
