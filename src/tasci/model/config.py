"""The settings that define a model, as stored in its folder's `config.json`."""

from dataclasses import dataclass, field
from typing import Any

POLARITIES = ("positive", "negative", "neutral")
CATEGORIES = (
    "overall", "price", "quality", "reliability", "speed", "usability", "features", "design",
    "comfort", "people", "delivery", "process", "cleanliness", "location", "safety",
)  # fmt: skip
# In order of precedence: a sentence that does several things takes the first.
INTENTS = ("churn", "warn", "recommend", "suggestion", "question", "complaint", "praise", "inform")


@dataclass(frozen=True)
class Labels:
    """The names of the classes, in the order of the network's outputs."""

    polarities: tuple[str, ...] = POLARITIES
    categories: tuple[str, ...] = CATEGORIES
    intents: tuple[str, ...] = INTENTS


@dataclass(frozen=True)
class Parts:
    """Which parts the network has. What a missing part would predict is left out of the results."""

    tagger: bool = True
    intent: bool = True
    context: bool = True  # the intent module's attention over the previous sentence
    aspect_vector: bool = True
    graph_attention: bool = True
    sentiment_features: bool = True
    opinions: bool = True
    implicit: bool = True
    category: bool = True


@dataclass(frozen=True)
class Thresholds:
    """The probability at which the decoder accepts a term, an opinion, their link or an implicit aspect."""

    term: float = 0.45
    opinion: float = 0.35
    link: float = 0.5
    implicit: float = 0.35


@dataclass(frozen=True)
class ModelConfig:
    """All that is needed, beside weights and vocabulary, to build the network and read its outputs."""

    encoder: dict[str, Any]  # a Hugging Face configuration
    labels: Labels = field(default_factory=Labels)
    parts: Parts = field(default_factory=Parts)
    thresholds: Thresholds = field(default_factory=Thresholds)
    intent_width: int = 128
    graph: str = "neighbours"  # for the record: no other kind can be exported
    vector_width: int = 0  # of the word vectors behind the aspect vector; with none, the input embeddings serve

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "ModelConfig":
        nested: dict[str, Any] = {
            "labels": Labels(**{kind: tuple(names) for kind, names in stored["labels"].items()}),
            "parts": Parts(**stored["parts"]),
            "thresholds": Thresholds(**{name: float(value) for name, value in stored["thresholds"].items()}),
        }
        return cls(**(stored | nested))
