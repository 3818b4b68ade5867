"""What a word counts for."""

import json
import tomllib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from os import PathLike
from pathlib import Path

from tasci.hybrid.sentiwordnet import Lexicon, load_lexicon

# A sentiment word's positive and negative scores add up to this much, and differ by the second figure.
_LEAST_SUBJECTIVITY = {"a": 0.25, "r": 0.375, "v": 0.25, "n": 0.3}
_LEAST_LEANING = 0.05
_CORRECTED = {"positive": 0.5, "negative": -0.5, "neutral": 0.0}


@dataclass(frozen=True)
class Scoring:
    """SentiWordNet, and the scores that replace its own for some entries."""

    lexicon: Lexicon
    corrections: Mapping[str, float]

    @classmethod
    def load(cls, sentiwordnet: str | PathLike[str] | None, *, corrected: bool) -> "Scoring":
        return cls(load_lexicon(sentiwordnet), _feedback_corrections() if corrected else {})

    def to_json(self) -> bytes:
        return json.dumps({"lexicon": self.lexicon, "corrections": self.corrections}, separators=(",", ":")).encode()

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.to_json())

    def has(self, entry: str) -> bool:
        return entry in self.lexicon or entry in self.corrections

    def net(self, entry: str) -> float:
        """SentiWordNet's positive score less its negative one."""
        positive, negative = self.lexicon.get(entry, (0.0, 0.0))
        return round(positive - negative, 3)

    def score(self, entry: str) -> float:
        """Zero, unless the entry is a sentiment word."""
        if entry in self.corrections:
            return self.corrections[entry]
        if sum(self.lexicon.get(entry, ())) < _LEAST_SUBJECTIVITY[entry[-1]]:
            return 0.0
        return net if abs(net := self.net(entry)) >= _LEAST_LEANING else 0.0


@cache
def _feedback_corrections() -> dict[str, float]:
    lists = tomllib.loads(Path(__file__).with_name("corrections.toml").read_text(encoding="utf-8"))
    return {
        f"{word}#{part}": _CORRECTED[polarity]
        for polarity, parts in lists.items()
        for part, words in parts.items()
        for word in words.split()
    }
