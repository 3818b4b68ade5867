"""What every corpus format is read into."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import reduce
from operator import or_

from tasci.errors import InputError
from tasci.text.words import Span

CONFLICT = "conflict"  # SemEval's fourth polarity, which the usual scores leave out


class Layer(Flag):
    """What a corpus labels completely. Training and scoring ignore the rest."""

    TERMS = auto()
    POLARITY = auto()
    OPINIONS = auto()
    IMPLICIT = auto()
    CATEGORY = auto()
    INTENT = auto()
    ALL = TERMS | POLARITY | OPINIONS | IMPLICIT | CATEGORY | INTENT

    @classmethod
    def union(cls, layers: Iterable["Layer"]) -> "Layer":
        return reduce(or_, layers, cls(0))

    @classmethod
    def named(cls, names: Iterable[str] | None) -> "Layer":
        """The layers that a user names, as a list or with commas. None means all."""
        if names is None:
            return cls.ALL
        wanted = (names if isinstance(names, str) else ",".join(names)).split(",")
        try:
            return cls.union(cls[name.strip().upper()] for name in wanted)
        except KeyError as error:
            raise InputError(f"{error.args[0].lower()!r} is not a layer; choose from {cls.ALL.listed()}") from None

    def listed(self) -> str:
        return ", ".join(str(layer.name).lower() for layer in self)


@dataclass(frozen=True, slots=True)
class LabelledAspect:
    span: Span | None  # None for an implicit aspect
    polarity: str | None = None
    category: str | None = None
    opinions: tuple[Span, ...] = ()
    place: str = field(default="", compare=False)  # its file and line, where those are not the sentence's


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    text: str
    aspects: tuple[LabelledAspect, ...] = ()
    intent: str | None = None
    previous: str | None = None
    layers: Layer = Layer.ALL
    group: str | None = None  # ARTS: one target, in its original sentence and the variants
    document: str | None = field(default=None, compare=False)  # the review that it is part of
    place: str = field(default="", compare=False)  # its file and line


@dataclass
class Corpus:
    sentences: list[LabelledSentence]
    notes: list[str] = field(default_factory=list)  # what the user should know about how it was read
    is_corrected_output: bool = False  # its labels began as a model's
    verdicts: list[list[bool]] = field(default_factory=list)  # a checked sample: by sentence, which rows were right


def layers_in(sentences: Iterable[LabelledSentence]) -> Layer:
    """The layers of which the sentences hold at least one label."""
    found = set()
    for sentence in sentences:
        labels: list[tuple[Layer, object]] = [(Layer.INTENT, sentence.intent)]
        for aspect in sentence.aspects:
            labels += [
                (Layer.TERMS, aspect.span),
                (Layer.POLARITY, aspect.polarity),
                (Layer.OPINIONS, aspect.opinions),
                (Layer.IMPLICIT, aspect.span is None and aspect.opinions),
                (Layer.CATEGORY, aspect.category),
            ]
        found |= {layer for layer, label in labels if label and layer in sentence.layers}
    return Layer.union(found)
