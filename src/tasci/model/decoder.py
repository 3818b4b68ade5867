"""From a sentence's scores to its intent and aspects."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tasci.model.config import ModelConfig
from tasci.model.inputs import Window
from tasci.model.scores import BEGIN, END, INSIDE, OUTSIDE, SINGLE, Scores
from tasci.results import Analysis, Aspect, Opinion, Sentence
from tasci.text.words import Span, has_letters

_DIGITS = 4
_FAINTEST_SPAN = 0.1


class ScoredWindow(NamedTuple):
    window: Window
    scores: Scores
    states: np.ndarray | None = None  # [words, width], when aspects are to have vectors


class ScoredSentence(NamedTuple):
    """A sentence of `text`, its number there, its words, and the scores of each of its windows."""

    text: str
    number: int
    words: Sequence[Span]
    windows: Sequence[ScoredWindow]


def best_spans(tags: np.ndarray, threshold: float) -> list[Span]:
    """Choose word ranges that do not overlap, likeliest first, and return them in reading order.

    A range is as likely as its weakest part: its beginning, its end, or a join between two of its
    words. Tags of one span rise and fall together, so a product would undervalue long spans.
    """
    rows = tags.tolist()
    candidates = []
    for first, row in enumerate(rows):
        strength = row[BEGIN] + row[SINGLE]
        last = first
        while strength >= threshold:
            here = rows[last]
            candidates.append((min(strength, here[END] + here[SINGLE]), first, last + 1))
            last += 1
            if last == len(rows):
                break
            strength = min(strength, (here[BEGIN] + here[INSIDE] + rows[last][INSIDE] + rows[last][END]) / 2)
    chosen: list[Span] = []
    for strength, start, end in sorted(candidates, reverse=True):
        if strength >= threshold and all(end <= other[0] or other[1] <= start for other in chosen):
            chosen.append((start, end))
    return sorted(chosen)


def _likeliest(rows: np.ndarray, names: Sequence[str]) -> tuple[str, float]:
    """The class with the highest mean probability over some words, and that probability."""
    totals = [sum(column) for column in zip(*rows.tolist(), strict=True)]
    best = max(totals)
    return names[totals.index(best)], round(best / len(rows), _DIGITS)


class Decoder:
    """Reads scores by a model's labels and thresholds."""

    def __init__(self, config: ModelConfig) -> None:
        self._labels, self._parts, self._thresholds = config.labels, config.parts, config.thresholds

    def add_to(self, analysis: Analysis, scored: ScoredSentence) -> None:
        """Append a sentence and its aspects to the analysis of its text."""
        analysis.sentences.append(self._sentence(scored))
        analysis.aspects += self._aspects(scored)

    def given_aspect(self, scored: ScoredSentence, span: Span, words: Span) -> Aspect:
        """Judge the characters `span`, which lie on the sentence's word range `words`."""
        part = next(part for part in scored.windows if words[0] < part.window.own_end)
        local = (words[0] - part.window.start, min(words[1], part.window.end) - part.window.start)
        return self._named(scored, part, local, span, self._opinions(part.scores))

    def _sentence(self, scored: ScoredSentence) -> Sentence:
        """The sentence with its intent: where its windows disagree, the one of highest precedence."""
        span = scored.words[0][0], scored.words[-1][1]
        if not self._parts.intent:
            return Sentence(*span, None, None)
        names = self._labels.intents
        verdicts = [_likeliest(part.scores.intent[None], names) for part in scored.windows]
        return Sentence(*span, *min(verdicts, key=lambda pair: (names.index(pair[0]), -pair[1])))

    def _aspects(self, scored: ScoredSentence) -> list[Aspect]:
        """The sentence's named aspects in reading order, then its implicit ones."""
        named: list[Aspect] = []
        implicit: dict[tuple[str | None, str | None], Aspect] = {}
        taken_to = 0  # windows overlap, but terms must not
        for part in scored.windows:
            opinions = self._opinions(part.scores)
            for words in _owned(self._terms(part.scores), part.window):
                span = _characters(scored, part.window, words)
                if span[0] >= taken_to and has_letters(scored.text[slice(*span)]):
                    named.append(self._named(scored, part, words, span, opinions))
                    taken_to = span[1]
            for words in _owned(self._untargeted(part.scores), part.window):
                aspect = self._judge(scored, part, words)
                # Opinions that agree in category and polarity are one aspect.
                aspect = implicit.setdefault((aspect.category, aspect.polarity), aspect)
                aspect.opinions.append(_opinion(scored, part.window, words))
        return [*named, *implicit.values()]

    def _terms(self, scores: Scores) -> list[Span]:
        return best_spans(scores.terms, self._thresholds.term) if self._parts.tagger else []

    def _opinions(self, scores: Scores) -> list[Span]:
        return best_spans(scores.opinions, self._thresholds.opinion) if self._parts.opinions else []

    def _untargeted(self, scores: Scores) -> list[Span]:
        """Opinions with no named target. Their ends are often in doubt, which should not cost the whole aspect."""
        chance, needed = (1 - scores.opinions[:, OUTSIDE]) * scores.implicit[:, 1], self._thresholds.implicit
        if not (self._parts.implicit and self._parts.opinions) or chance.max() < needed:
            return []
        return [(a, b) for a, b in best_spans(scores.opinions, _FAINTEST_SPAN) if _mean(chance[a:b]) >= needed]

    def _judge(self, scored: ScoredSentence, part: ScoredWindow, words: Span) -> Aspect:
        aspect, rows = Aspect(None, sentence=scored.number), slice(*words)
        aspect.polarity, aspect.confidence = _likeliest(part.scores.polarity[rows], self._labels.polarities)
        if self._parts.category:
            aspect.category, _ = _likeliest(part.scores.category[rows], self._labels.categories)
        if part.states is not None:
            aspect.vector = part.states[rows].mean(0)
        return aspect

    def _named(
        self, scored: ScoredSentence, part: ScoredWindow, words: Span, span: Span, opinions: list[Span]
    ) -> Aspect:
        aspect = self._judge(scored, part, words)
        aspect.start, aspect.end = span
        aspect.term = scored.text[slice(*span)]
        links = part.scores.links[slice(*words)]
        aspect.opinions = [
            _opinion(scored, part.window, opinion)
            for opinion in opinions
            if _mean(links[:, slice(*opinion)]) >= self._thresholds.link
        ]
        return aspect


def _mean(values: np.ndarray) -> float:
    return sum(values.ravel().tolist()) / values.size  # several times faster than NumPy on a few numbers


def _owned(ranges: Iterable[Span], window: Window) -> list[Span]:
    return [words for words in ranges if window.own_start <= window.start + words[0] < window.own_end]


def _characters(scored: ScoredSentence, window: Window, words: Span) -> Span:
    return scored.words[window.start + words[0]][0], scored.words[window.start + words[1] - 1][1]


def _opinion(scored: ScoredSentence, window: Window, words: Span) -> Opinion:
    start, end = _characters(scored, window, words)
    return Opinion(scored.text[start:end], start, end)
