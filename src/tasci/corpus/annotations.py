"""From labels that a person can type, which name words and not offsets, to labelled sentences."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tasci.corpus.faults import Faults, quoted
from tasci.corpus.labelled import LabelledAspect, LabelledSentence
from tasci.corpus.spans import next_span, span_near, spans_of
from tasci.errors import InputError
from tasci.text.sentences import split_sentences
from tasci.text.words import Span


@dataclass(frozen=True)
class Annotation:
    """One row about a text: an aspect, its sentence's intent, or both. Offsets are hints, since edits move them."""

    line: str
    term: str | None = None
    polarity: str | None = None
    category: str | None = None
    opinions: tuple[tuple[str, int | None], ...] = ()  # their words, and where they start
    intent: str | None = None
    start: int | None = None
    sentence: int | None = None
    ordinal: int | None = None  # which occurrence of the term, from 0

    @property
    def is_aspect(self) -> bool:
        return bool(self.term or self.polarity)


def annotated_sentences(
    text: str, annotations: Sequence[Annotation], faults: Faults, *, previous: str | None = None, split: bool = True
) -> list[LabelledSentence]:
    """Cut the text as `analyze` does, and give each sentence its labels."""
    bounds = [(words[0][0], words[-1][1]) for words in split_sentences(text)] if split else []
    bounds = bounds or [(0, len(text))]
    placed: list[tuple[Annotation, Span | None, Span]] = []
    named: Counter[str] = Counter()
    for annotation in annotations:
        with faults.at(annotation.line):
            term = _term(text, annotation, bounds, named)
            placed.append((annotation, term, term or _stretch(text, annotation, bounds)))
    bounds = _joined(bounds, [stretch for _, _, stretch in placed])

    first = f"{faults.file}, {annotations[0].line}"
    sentences = [LabelledSentence(text[slice(*span)], document=first, place=first) for span in bounds]
    starts = [start for start, _ in bounds]
    for annotation, term, stretch in placed:
        with faults.at(annotation.line) as place:
            number = max(bisect_right(starts, stretch[0]) - 1, 0)
            own = _without_later_opinions(annotation, text, bounds[number], bounds[number + 1 : number + 2])
            sentences[number] = _labelled(sentences[number], starts[number], own, term, place)
    before = [previous, *(sentence.text for sentence in sentences)]
    return [replace(sentence, previous=context) for sentence, context in zip(sentences, before, strict=False)]


def _term(text: str, annotation: Annotation, bounds: Sequence[Span], named: Counter[str]) -> Span | None:
    if not annotation.term:
        return None
    if annotation.start is not None:
        return span_near(text, annotation.term, annotation.start)
    spans = spans_of(text, annotation.term)
    if annotation.ordinal is not None:
        if annotation.ordinal >= len(spans):
            raise InputError(f"{quoted(annotation.term)} has no occurrence {annotation.ordinal}, counting from 0")
        return spans[annotation.ordinal]
    if annotation.sentence is not None and annotation.sentence < len(bounds):
        start, end = bounds[annotation.sentence]
        spans = [span for span in spans if start <= span[0] < end] or spans
    return next_span(spans, f"{annotation.sentence} {annotation.term}", named)


def _stretch(text: str, annotation: Annotation, bounds: Sequence[Span]) -> Span:
    """Where a row with no term belongs. With nothing to go by, it is about the whole text."""
    own = None
    if annotation.sentence is not None and 0 <= annotation.sentence < len(bounds):
        own = bounds[annotation.sentence]
    if annotation.is_aspect and annotation.opinions:
        words, start = annotation.opinions[0]
        if own is None or words.lower() not in text[slice(*own)].lower():
            return span_near(text, words, start or 0)
    if own is None and annotation.start is not None and annotation.start < len(text):
        return annotation.start, annotation.start
    has_label = annotation.is_aspect or annotation.intent
    return own or (bounds[0][0], bounds[-1][1] if has_label else bounds[0][0])


def _joined(bounds: Sequence[Span], stretches: Sequence[Span]) -> list[Span]:
    """Join the sentences that a label runs across."""
    joined: list[Span] = []
    for start, end in sorted([*bounds, *(span for span in stretches if span[0] < span[1])]):
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _without_later_opinions(annotation: Annotation, text: str, own: Span, following: Sequence[Span]) -> Annotation:
    """The hybrid method finds opinions in the next sentence, but a labelled sentence holds only its own."""

    def is_in(span: Span, words: str, start: int | None) -> bool:
        return words.lower() in text[slice(*span)].lower() and (start is None or span[0] <= start < span[1])

    kept = [o for o in annotation.opinions if is_in(own, *o) or not any(is_in(span, *o) for span in following)]
    return replace(annotation, opinions=tuple(kept))


def _labelled(
    sentence: LabelledSentence, offset: int, annotation: Annotation, term: Span | None, place: str
) -> LabelledSentence:
    if annotation.intent and sentence.intent and annotation.intent.lower() != sentence.intent.lower():
        raise InputError(
            f"the intent is {quoted(annotation.intent)}, but an earlier row gives the same sentence "
            f"{quoted(sentence.intent)}; a sentence has one"
        )
    if not sentence.intent and not sentence.aspects:
        sentence = replace(sentence, place=place)
    sentence = replace(sentence, intent=sentence.intent or annotation.intent)
    if not annotation.is_aspect:
        return sentence
    span = term and (term[0] - offset, term[1] - offset)
    opinions = tuple(
        span_near(sentence.text, words, start - offset)
        if start is not None
        else min(spans_of(sentence.text, words), key=lambda found: _gap(found, span or (0, 0)))
        for words, start in annotation.opinions
    )
    aspect = LabelledAspect(span, annotation.polarity, annotation.category, opinions, place)
    return sentence if aspect in sentence.aspects else replace(sentence, aspects=(*sentence.aspects, aspect))


def _gap(first: Span, second: Span) -> int:
    return max(first[0] - second[1], second[0] - first[1])
