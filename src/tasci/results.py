"""What an analysis returns. Offsets count code points of the text exactly as it was given."""

from collections.abc import Mapping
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
class Link:
    """How the hybrid method tied one sentiment word to an aspect.

    `sentiwordnet` is the word's positive score less its negative one, and `score` is what it counted for, after
    negation and any correction. `path` names the dependencies that were followed, and `pairs` their words.
    """

    word: str
    sentiwordnet: float
    score: float
    negated: bool
    rule: str
    path: str | None
    pairs: list[tuple[str, str]]

    def to_dict(self) -> dict[str, Any]:
        return {
            "word": self.word,
            "sentiwordnet": self.sentiwordnet,
            "score": self.score,
            "negated": self.negated,
            "rule": self.rule,
            "path": self.path,
            "pairs": list(map(list, self.pairs)),
        }

    def __str__(self) -> str:
        return f"{self.word}{' (negated)' * self.negated} {self.score:+.2f} by {self.path or self.rule}"


@dataclass(slots=True)
class Evidence:
    """Why the hybrid method gave an aspect. It is `explicit` if frequent in the corpus, and else `implicit`."""

    kind: str
    score: float = 0.0  # the sum over the links, whose sign is the polarity
    links: list[Link] = field(default_factory=list)  # one for each opinion

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "score": self.score, "links": [link.to_dict() for link in self.links]}

    def __str__(self) -> str:
        return f"{self.kind}: {'; '.join(map(str, self.links)) or 'no sentiment word'}"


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
    evidence: Evidence | None = None  # only from the hybrid method

    def to_dict(self) -> dict[str, Any]:
        shared = {
            "term": self.term,
            "start": self.start,
            "end": self.end,
            "sentence": self.sentence,
            "category": self.category,
            "polarity": self.polarity,
            "confidence": self.confidence,
            "opinions": [opinion.to_dict() for opinion in self.opinions],
        }
        return shared if self.evidence is None else shared | {"evidence": self.evidence.to_dict()}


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
class Prediction:
    """A trained hybrid model's class for a whole text, and its probability. Empty and foreign texts have neither."""

    label: str | None = None
    confidence: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"label": self.label, "confidence": self.confidence}


@dataclass(slots=True)
class Analysis:
    """One text with its sentences and aspects. A text that is not English has neither."""

    text: str
    english: bool = True
    sentences: list[Sentence] = field(default_factory=list)
    aspects: list[Aspect] = field(default_factory=list)
    prediction: Prediction | None = None  # only from the hybrid method, with a trained model

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Analysis":
        """Read back what `to_dict` gave, without the hybrid method's additions."""
        sentences = [Sentence(s["start"], s["end"], s["intent"], s["confidence"]) for s in stored["sentences"]]
        aspects = [
            Aspect(
                **{
                    name: a[name] for name in ("term", "start", "end", "sentence", "category", "polarity", "confidence")
                },
                opinions=[Opinion(o["text"], o["start"], o["end"]) for o in a["opinions"]],
            )
            for a in stored["aspects"]
        ]
        return cls(stored["text"], stored["english"], sentences, aspects)

    def to_dict(self) -> dict[str, Any]:
        shared = {
            "text": self.text,
            "english": self.english,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "aspects": [aspect.to_dict() for aspect in self.aspects],
        }
        return shared if self.prediction is None else shared | {"prediction": self.prediction.to_dict()}
