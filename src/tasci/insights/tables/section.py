"""The reviews of one question, and what each says of each theme."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

import numpy as np

from tasci.insights.reviews import NEGATIVE, POSITIVE, Review, Status
from tasci.insights.themes.finder import Themes
from tasci.results import Aspect

LEAVING, WARNING, SUGGESTION, QUESTION = "churn", "warn", "suggestion", "question"
_SAFETY, _HYGIENE = "safety", "cleanliness"
_LONGEST_QUOTE = 2_000


class Stance(IntEnum):
    """A review's word on a theme is the highest of its mentions: one complaint outweighs any praise."""

    SILENT = 0
    NEUTRAL = 1
    POSITIVE = 2
    NEGATIVE = 3


_STANCES: dict[str | None, Stance] = {NEGATIVE: Stance.NEGATIVE, POSITIVE: Stance.POSITIVE}


def stance_of(aspect: Aspect) -> Stance:
    return _STANCES.get(aspect.polarity, Stance.NEUTRAL)


class Section:
    """`stances` has a row for each review that was read, and a column for each theme and then for overall verdicts."""

    def __init__(self, question: str, rows: Sequence[Review], themes: Themes) -> None:
        self.question, self.rows = question, rows
        self.reviews = [review for review in rows if review.status is Status.READ]
        self.themes = themes.found
        self.overall = len(self.themes)
        self.columns = [  # for each review, that of each of its aspects
            [
                self.overall if (theme := themes.of(review, aspect)) is None else theme
                for aspect in review.analysis.aspects
            ]
            for review in self.reviews
        ]
        self.stances = np.zeros((len(self.reviews), self.overall + 1), np.int8)
        if cells := [(row, column, stance_of(aspect)) for row, column, aspect in self.mentions()]:
            places, columns, stances = np.array(cells).T
            np.maximum.at(self.stances, (places, columns), stances)
        self.complaints = self.stances[:, : self.overall] == Stance.NEGATIVE
        self.mentioned = self.stances[:, : self.overall] != Stance.SILENT
        self.is_negative = (self.stances == Stance.NEGATIVE).any(1)
        complaints, mentions = self.complaints.sum(0), self.mentioned.sum(0)
        self.ranking: list[int] = sorted(
            np.flatnonzero(mentions).tolist(), key=lambda t: (-complaints[t], -mentions[t], self.themes[t].name)
        )
        # Where a smell is mostly praised it is what is sold, and to dislike it is no matter of hygiene.
        praise = (self.stances == Stance.POSITIVE).sum(0)
        self._scents = {t for t, theme in enumerate(self.themes) if theme.is_a_smell and praise[t] > complaints[t]}
        self.ratings = np.array([review.rating for review in self.reviews], float)  # NaN where there is none

    def mentions(self) -> Iterator[tuple[int, int, Aspect]]:
        """Every aspect, with its row and column in `stances`."""
        for row, (review, columns) in enumerate(zip(self.reviews, self.columns, strict=True)):
            for aspect, column in zip(review.analysis.aspects, columns, strict=True):
                yield row, column, aspect

    def is_severe(self, aspect: Aspect, column: int) -> bool:
        is_hygiene = aspect.category == _HYGIENE and column not in self._scents
        return aspect.polarity == NEGATIVE and (is_hygiene or aspect.category == _SAFETY)

    def has_intent(self, *intents: str) -> np.ndarray:
        return np.array([any(s.intent in intents for s in review.analysis.sentences) for review in self.reviews], bool)

    def sentence_themes(self, row: int) -> dict[int | None, int]:
        """For each sentence of a review that has one, the theme of its first aspect that is no overall verdict."""
        pairs = zip(self.reviews[row].analysis.aspects, self.columns[row], strict=True)
        return dict(reversed([(aspect.sentence, column) for aspect, column in pairs if column != self.overall]))

    def quote(self, row: int, sentence: int) -> str:
        review = self.reviews[row]
        found = review.analysis.sentences[sentence]
        return " ".join(review.text[found.start : min(found.end, found.start + _LONGEST_QUOTE)].split())
