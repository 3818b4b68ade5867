"""Labelled sentences in the corpus format, JSON Lines, as training and scoring read them."""

import gzip
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Flag, auto
from pathlib import Path
from typing import Any

from tasci.errors import InputError
from tasci.text.words import Span


class Layer(Flag):
    """What a corpus labels completely and by tasci's conventions. Training ignores the rest."""

    TERMS = auto()
    POLARITY = auto()
    OPINIONS = auto()
    IMPLICIT = auto()
    CATEGORY = auto()
    INTENT = auto()
    ALL = TERMS | POLARITY | OPINIONS | IMPLICIT | CATEGORY | INTENT


@dataclass(frozen=True, slots=True)
class LabelledAspect:
    span: Span | None  # None for an implicit aspect
    polarity: str | None = None
    category: str | None = None
    opinions: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    text: str
    aspects: tuple[LabelledAspect, ...] = ()
    intent: str | None = None
    previous: str | None = None
    layers: Layer = Layer.ALL


def read_corpus(path: Path, layers: Layer = Layer.ALL, *, held_out: Collection[str] = ()) -> Iterator[LabelledSentence]:
    """Read a corpus, gzipped or not, without the rows whose `overlaps` name a `held_out` test set."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                row = json.loads(line)
                if not any(name in held_out for name in row.get("overlaps", ())):
                    aspects = tuple(map(_aspect, row["aspects"]))
                    yield LabelledSentence(row["text"], aspects, row.get("intent"), row.get("previous"), layers)
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise InputError(f"{path}, line {number}: not a corpus row ({error!r})") from error


def _aspect(stored: dict[str, Any]) -> LabelledAspect:
    span = None if stored.get("start") is None else (stored["start"], stored["end"])
    opinions = tuple((start, end) for start, end in stored.get("opinions", ()))
    return LabelledAspect(span, stored.get("polarity"), stored.get("category"), opinions)
