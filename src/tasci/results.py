"""What an analysis returns. Offsets count code points of the text exactly as it was given."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(slots=True)
class Opinion:
    """Words that carry a judgement."""

    text: str
    start: int
    end: int

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "start": self.start, "end": self.end}


@dataclass(slots=True)
class Aspect:
    """Something the writer judges.

    An implicit aspect has no `term`, `start` or `end`. A term that was asked for but is not in the
    text has nothing but its `term`. `confidence` is the probability of the polarity.
    """

    term: str | None
    start: int | None = None
    end: int | None = None
    sentence: int | None = None
    category: str | None = None
    polarity: str | None = None
    confidence: float | None = None
    opinions: list[Opinion] = field(default_factory=list)
    vector: np.ndarray | None = field(default=None, compare=False, repr=False)  # only on request

    def to_dict(self) -> dict[str, Any]:
        return {
            "term": self.term,
            "start": self.start,
            "end": self.end,
            "sentence": self.sentence,
            "category": self.category,
            "polarity": self.polarity,
            "confidence": self.confidence,
            "opinions": [opinion.to_dict() for opinion in self.opinions],
        }


@dataclass(slots=True)
class Sentence:
    """Where a sentence lies, what the writer is doing with it, and the probability of that intent."""

    start: int
    end: int
    intent: str | None
    confidence: float | None

    def to_dict(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end, "intent": self.intent, "confidence": self.confidence}


@dataclass(slots=True)
class Analysis:
    """One text with its sentences and aspects. A text that is not English has neither."""

    text: str
    english: bool = True
    sentences: list[Sentence] = field(default_factory=list)
    aspects: list[Aspect] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "english": self.english,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "aspects": [aspect.to_dict() for aspect in self.aspects],
        }
